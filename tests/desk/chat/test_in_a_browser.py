import re

import pytest
from flask import Flask
from playwright.sync_api import expect

from tests.browser import serving
from tests.desk.chat.chatter import JUNIPER_CHAT
from tests.desk.chat.test_files import attaches
from tests.office import BIKES, IN_THE_GARAGE

expect.set_options(timeout=30_000)


@pytest.fixture
def frozen():
    """The browser keeps real time, and would drop a cookie dated by a clock that stands elsewhere."""


def say(chat, text):
    chat.get_by_label("Your message").fill(text)
    chat.get_by_label("Your message").press("Enter")


def test_a_chat_escalates_and_is_answered_by_email_without_eating_what_is_being_typed(office, app, page):
    with serving(office.clara, app) as base:
        page.goto(base + JUNIPER_CHAT)
        say(page, BIKES)
        expect(page.get_by_role("log")).to_contain_text("asking the team")
        page.get_by_label("Your email address").fill(office.dana.address)
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Answers will also go to dana@example.net")).to_be_visible()

        box = page.get_by_label("Your message")
        box.fill("And what abo")
        office.tick()
        office.maya.last_mail().reply(IN_THE_GARAGE)
        expect(page.get_by_role("log")).to_contain_text(IN_THE_GARAGE)
        expect(box).to_have_value("And what abo")
        expect(box).to_be_focused()
        expect(page.locator(".bubble")).to_have_count(3)
        assert IN_THE_GARAGE in office.dana.last_mail().text

        say(page, "a" * 4001)
        expect(page.locator("#notice")).to_contain_text("up to 4000 characters")
        expect(box).to_have_value("a" * 4001)

        page.context.set_offline(True)
        say(page, "Thanks")
        expect(page.locator("#notice")).to_contain_text("the connection is down")
        expect(box).to_have_value("Thanks")


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1"], ids=["another site", "with storage and no cookie"])
def test_the_snippet_puts_a_chat_on_a_website_and_it_outlasts_a_reload(office, app, desk, page, host):
    office.knows(BIKES, IN_THE_GARAGE)
    website = Flask("website")
    website.get("/")(lambda: snippet)
    with serving(office.clara, website) as other, serving(office.clara, app):
        snippet = desk(office.priya).open("/setup/connections").texts("//textarea")[0]
        page.goto(other.replace("127.0.0.1", host))
        chat = page.frame_locator("iframe")
        say(chat, "Is there kayak storage?")
        chat.get_by_role("button", name=BIKES).click()
        expect(chat.get_by_role("log")).to_contain_text(IN_THE_GARAGE)

        if host == "127.0.0.1":
            page.context.clear_cookies()
        page.reload()
        expect(chat.get_by_role("log")).to_contain_text(IN_THE_GARAGE)


def test_a_frame_is_proven_by_the_link_and_the_code_that_it_shows(office, app, desk, page, browser):
    office.on_file(office.dana, balance="1234.50")
    website = Flask("website")
    website.get("/")(lambda: snippet)
    with serving(office.clara, website) as other, serving(office.clara, app):
        snippet = desk(office.priya).open("/setup/connections").texts("//textarea")[0]
        page.goto(other.replace("127.0.0.1", "localhost"))
        chat = page.frame_locator("iframe")
        say(chat, "What is my balance?")
        expect(chat.get_by_role("log")).to_contain_text("the team")
        chat.get_by_label("Your email address").fill(office.dana.address)
        chat.get_by_role("button", name="Email me a link").click()
        expect(chat.locator("#notice")).to_contain_text("Look in your email")
        code = re.search(r"\d{6}", chat.locator("#notice").inner_text())[0]
        office.tick()

        tab = browser.new_page()
        tab.goto(re.search(r"http\S+/prove/\S+", office.dana.last_mail().text)[0])
        for typed, told in ((f"{int(code) ^ 1:06}", "That is not the code"), (code, "Go back to the chat")):
            assert "1,234" not in chat.get_by_role("log").inner_text()
            tab.get_by_label("Code").fill(typed)
            tab.get_by_role("button", name="Confirm that chat").click()
            expect(tab.get_by_text(told)).to_be_visible()
        expect(chat.get_by_text("You are chatting as dana@example.net")).to_be_visible()
        expect(chat.get_by_role("log")).to_contain_text("$1,234.50")

        say(chat, "Can you send me the floor plan?")
        expect(chat.locator(".bubble")).to_have_count(5)
        attaches(office)
        with page.expect_download() as download:
            chat.get_by_text("plan.pdf").click()
        assert download.value.path().read_bytes() == b"%PDF-1.4 plan.pdf"
