"""The desk in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from clara.app import work
from clara.loop import intake
from clara.records import Channel
from clara.records.arrival import Arrival
from tests.browser import serving
from tests.desk.visitor import Visitor

BIKES = "Is there bike storage?"
A_PULSE = 20_000  # milliseconds: a live update comes every four seconds, and the machine may be busy


@pytest.fixture
def site(clara, app):
    with serving(clara, app) as address:
        yield address


def sign_in(page, site, app, address):
    page.goto(site + Visitor(app).link_for(address))
    page.get_by_role("button", name="Sign in").click()


def menu(page, label):
    page.get_by_role("navigation", name="Desk").get_by_role("link", name=label).click()


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def test_an_operators_day(office, site, page):
    page.goto(site)
    page.get_by_label("Your work email").fill(office.priya.address)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Check your mail")).to_be_visible()
    office.tick()
    page.goto(re.search(r"http\S+/sign-in/\w+", office.priya.last_mail().text)[0])
    press(page, "Sign in")
    expect(page.get_by_text("Nothing is open")).to_be_visible()

    # A matter appears by itself, and the half-typed search stays.
    page.get_by_role("searchbox").fill("half a wo")
    office.dana.emails(BIKES)
    expect(page.get_by_role("link", name=BIKES)).to_be_visible(timeout=A_PULSE)
    expect(page.get_by_role("searchbox")).to_have_value("half a wo")
    expect(page.get_by_role("searchbox")).to_be_focused()

    # The thread moves on while she types, and keeps what she has opened.
    page.get_by_role("link", name=BIKES).click()
    page.get_by_text("Decision request").click()
    answer = page.get_by_label("Your answer to Dana Ortiz")
    answer.fill("Yes, in the garage,")
    office.maya.last_mail().reply("Let me check.")
    expect(page.get_by_text("Let me check.")).to_be_visible(timeout=A_PULSE)
    expect(page.locator("details[open]")).to_contain_text("Decision request")
    expect(answer).to_be_focused()
    page.keyboard.type(" $10 a month.")
    press(page, "Send answer")
    release = page.locator("article", has_text="Yes, in the garage, $10 a month.")
    expect(release).to_contain_text("Not sent yet")
    office.tick()
    expect(release.get_by_text("Sent", exact=True)).to_be_visible(timeout=A_PULSE)
    assert "$10 a month" in office.dana.last_mail().text

    # The next renter is answered from policy, and the price turns out to be wrong.
    office.omar.emails(BIKES)
    menu(page, "Conversations")
    page.get_by_role("link", name="Omar Haddad").click()
    page.get_by_text("Why she said that").click()
    expect(page.get_by_text("Taught by Priya Nair")).to_be_visible()
    page.get_by_role("link", name="This answer is wrong").click()
    page.get_by_label("The right answer").fill("Yes, in the garage, $15 a month.")
    press(page, "Mark as wrong")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the case").click()
    assert "$15" in download.value.path().read_text()

    menu(page, "Scorecard")
    expect(page.locator(".figures").first).to_contain_text("Mails settled alone")
    menu(page, "Ask Clara")
    page.get_by_label("Your message").fill("What do you know about bike storage?")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("$15 a month")

    press(page, "Sign out")
    page.goto(f"{site}/matters/1")
    expect(page.get_by_label("Your work email")).to_be_visible()


def test_a_form_that_went_stale_while_typing_is_kept_and_refused(office, app, site, page):
    office.dana.emails(BIKES)
    sign_in(page, site, app, office.priya.address)
    page.get_by_role("link", name=BIKES).click()
    page.get_by_label("Your answer").fill("No, sorry.")
    page.get_by_role("heading", name=BIKES).click()
    office.maya.last_mail().reply("Yes, in the garage, $10 a month.")
    expect(page.locator("#head")).to_contain_text("Resolved", timeout=A_PULSE)
    press(page, "Send answer")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("textarea")).to_have_value("No, sorry.")


def test_an_untouched_form_follows_the_matter_and_a_lost_session_is_shown(office, app, site, page):
    office.dana.emails(BIKES)
    sign_in(page, site, app, office.priya.address)
    page.get_by_role("link", name=BIKES).click()
    office.maya.last_mail().reply("Yes, in the garage, $10 a month.")
    expect(page.get_by_label("Write to Dana Ortiz")).to_be_visible(timeout=A_PULSE)
    expect(page.get_by_role("button", name="Take over")).to_have_count(0)
    page.context.clear_cookies()
    expect(page.get_by_text("This page has stopped updating")).to_be_visible(timeout=A_PULSE)


def test_a_new_company_reaches_its_first_matter_on_a_phone(frozen, clara, app, site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    sign_in(page, site, app, "ada@frontrange.example")
    page.get_by_role("link", name="Add a property").click()
    page.get_by_label("Name", exact=True).fill("Juniper Court")
    page.get_by_label("State").fill("Colorado")
    page.get_by_label("Time zone").select_option(label="Mountain")
    press(page, "Save")

    page.get_by_role("link", name="Import and export").click()
    page.get_by_label("What it holds").select_option("staff")
    roster = b"Name;E-mail;Role\nChen, Maya;maya@frontrange.example;Leasing\n"
    page.locator("[type=file]").set_input_files({"name": "staff.csv", "mimeType": "text/csv", "buffer": roster})
    expect(page.get_by_role("cell", name="Maya Chen")).to_be_visible()
    press(page, "Import")
    expect(page.get_by_text("Staff: 1 added")).to_be_visible()

    intake.receive(clara, Arrival(Channel.EMAIL, "first", "dana@example.net", BIKES, to=(clara.company.address,)))
    work.tick(clara)
    menu(page, "Matters")
    expect(page.locator(".matters li")).to_contain_text("Maya Chen")
    expect(page.get_by_text("Four steps")).to_have_count(0)

    for path in ("/", "/matters/1", "/people/1", "/waiting", "/policy/coverage", "/scorecard", "/setup/roster/2"):
        page.goto(site + path)
        assert page.locator("body").bounding_box()["width"] == page.locator("html").evaluate("e => e.scrollWidth"), path
