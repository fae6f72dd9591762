"""The desk in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from clara.app import work
from clara.loop import intake
from clara.records import Channel, Outgoing, Person, Purpose, State
from clara.records.arrival import Arrival
from tests.browser import serving
from tests.desk.test_proposals import HANDBOOK
from tests.desk.visitor import Visitor
from tests.office import JUNIPER, PARKING, Correspondent

BIKES = "Is there bike storage?"
PHONE = {"width": 360, "height": 640}
A_PULSE = 20_000  # milliseconds: a live update comes every four seconds, and the machine may be busy


@pytest.fixture
def site(clara, app):
    with serving(clara, app) as address:
        yield address


def sign_in(page, site, app, address):
    page.goto(site + Visitor(app).link_for(address))
    double_click(page, "Sign in")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible(timeout=A_PULSE)


def menu(page, label):
    page.get_by_role("navigation", name="Desk").get_by_role("link", name=label).click()


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def double_click(page, label):
    page.get_by_role("button", name=label, exact=True).first.dblclick()


def is_told(page, words):
    """That, and nothing else."""
    expect(page.locator("main > .notice[role]:visible")).to_have_text([re.compile(words)], timeout=A_PULSE)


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


def test_matters_people_and_waiting_with_a_double_click_on_each(office, app, site, page):
    for words in ("I am away.", "I am still away."):
        office.omar.emails(words, headers={"Auto-Submitted": "auto-replied"})
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("HOLD")
    with office.clara.db.write() as session:
        session.add(Person(name="A visitor", merged_into_id=office.matter.askers[0].person_id))
    sign_in(page, site, app, office.priya.address)

    menu(page, "Conversations")
    page.get_by_role("searchbox").fill("Ortiz, Dana")
    press(page, "Search")
    page.get_by_role("link", name="Dana Ortiz", exact=True).first.click()
    double_click(page, "Undo merge")
    is_told(page, "two people again")
    double_click(page, "Lift the hold")
    is_told(page, "The hold is lifted")

    double_click(page, "Take over")
    is_told(page, "This matter is yours")
    double_click(page, "Hand back to Clara")
    is_told(page, "Handed back")
    page.get_by_label("New owner").select_option(label="Sam Reyes")
    double_click(page, "Reassign")
    is_told(page, "Reassigned")
    page.get_by_label("Your answer to Dana Ortiz").fill("Yes, in the garage.")
    double_click(page, "Send answer")
    is_told(page, "Your answer is with Clara")
    assert len(office.all(Outgoing, Outgoing.purpose == Purpose.RELEASE)) == 1

    page.goto(f"{site}/waiting?show=skipped")
    double_click(page, "Dismiss")
    is_told(page, "Dismissed")
    page.get_by_role("button", name="Dismiss").dispatch_event("click", {"detail": 2})  # a slow one lands on the next
    page.reload()
    expect(page.get_by_role("button", name="Dismiss")).to_have_count(1)


def test_policy_and_set_up_with_a_double_click_on_each(office, app, site, page):
    sign_in(page, site, app, office.priya.address)
    menu(page, "Policy")
    page.get_by_role("link", name="Add a handbook").click()
    page.get_by_label("Documents").set_input_files({"name": "Rules.md", "mimeType": "text/plain", "buffer": HANDBOOK})
    page.get_by_role("button", name="Read").last.dblclick(timeout=90_000)
    expect(page.get_by_text("3 proposed")).to_be_visible(timeout=90_000)
    fits_a_phone(page)
    double_click(page, "Approve all")
    is_told(page, "Approved 2")
    assert len(office.policies) == 2

    page.goto(f"{site}/policy/new")
    page.get_by_label("Question").fill(BIKES)
    page.get_by_label("Answer").fill("Yes, in the garage.")
    double_click(page, "Teach Clara")
    is_told(page, "Clara knows it")
    page.get_by_label("A file to send").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"Name:"})
    double_click(page, "Attach the file")
    is_told(page, "goes with this answer")
    page.locator("textarea").fill("Yes, in the shed.")
    double_click(page, "Save as a new version")
    is_told(page, "It replaces “Yes, in the garage.”")
    page.goto(f"{site}/policy/coverage")
    page.locator(".questions summary").first.click()
    page.locator("details[open] textarea").fill("Please call the office.")
    double_click(page, "Teach Clara")
    is_told(page, "Clara knows it")

    menu(page, "Scorecard")
    page.get_by_label("Period").select_option("4")
    press(page, "Show")
    expect(page.get_by_text("The last 4 weeks")).to_be_visible()

    menu(page, "Set-up")
    page.get_by_label("Back on").fill("2027-03-08")
    double_click(page, "Set")
    is_told(page, "go to a colleague")
    double_click(page, "Pause at all my properties")
    double_click(page, "Resume")
    is_told(page, "back at work")
    page.goto(f"{site}/setup/roster/{office.id_of(office.maya)}")
    office.hires("Maya Chen", "accounting", "Juniper Court")
    for told in ("changed while you had it open", "Saved Maya Chen"):
        page.get_by_label("On call").check()
        double_click(page, "Save")
        is_told(page, told)
    page.get_by_role("link", name="Chat and API").click()
    page.get_by_label("What will use it").fill("Nightly")
    double_click(page, "Make a token")
    expect(page.locator("#secret")).to_be_visible()


def test_repairs_and_tours_with_a_double_click_and_a_stale_form(office, app, site, page):
    office.sets(tour_hours="Mon-Sat 10-17")
    office.dana.emails("My kitchen sink is leaking.")
    office.renter("Ivo Marsh").emails("My dishwasher is broken.")
    office.omar.emails("Can I tour Thursday at 3?")
    sign_in(page, site, app, office.priya.address)
    page.route("**/*", lambda route: route.abort() if "hx-request" in route.request.headers else route.continue_())

    menu(page, "Repairs")  # which now stays as it was drawn
    office.sam.mails[0].reply("Thursday morning")
    double_click(page, "Mark repair 1 done")
    is_told(page, "has changed")
    fits_a_phone(page)
    expect(page.get_by_text("Visit Mar 4")).to_be_visible()
    double_click(page, "Mark repair 1 done")
    is_told(page, "Repair #1 is done")
    office.tick()
    assert [matter.unanswered for matter in office.matters] == [False, True]
    assert sum("as done" in mail.text for mail in office.dana.mails) == 1

    menu(page, "Tours")
    office.omar.last_mail().reply("Can I move it to Friday at 11?")
    double_click(page, "Cancel tour")
    is_told(page, "has changed")
    fits_a_phone(page)
    expect(page.get_by_role("heading", name="Friday, March 5")).to_be_visible()
    double_click(page, "Cancel tour")
    is_told(page, "The tour is cancelled")
    office.tick()
    assert sum("has had to cancel" in mail.text for mail in office.omar.mails) == 1


def fits_a_phone(page):
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], page.url


def test_every_page_fits_a_phone_and_an_emergency_is_in_reach(office, app, site, page):
    long = "Wolfeschlegelsteinhausenbergerdorff" * 2
    app.config["DESK_LINKS"] = [("Another", "policy.new"), ("And more", "policy.coverage")]
    office.imports("properties", {"name": long, "state": "CO", "timezone": "America/Denver"})
    office.hires(f"Priya {long}", "manager", f"Juniper Court; {long}")
    office.knows(PARKING, f"See https://example.com/{long}")
    renter = Correspondent(office, f"Hubert {long}", f"{long[:60].lower()}@example.net", JUNIPER)
    for words in (PARKING, f"Is there a {long}?", "I smell gas in the hallway. " + "It is getting stronger. " * 30):
        renter.emails(words, subject=long)
    answer = office.all(Outgoing, Outgoing.purpose == Purpose.ANSWER)[0]
    sign_in(page, site, app, office.priya.address)

    ids = {"outgoing_id": answer.id, "staff_id": office.id_of(office.priya), "slug": "juniper-court"}
    rules = [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods]
    paths = {app.url_map.bind("").build(rule.endpoint, {n: ids.get(n, 1) for n in rule.arguments}) for rule in rules}
    priya = Visitor(app).signed_in(office.priya.address)
    pages = [path for path in sorted(paths) if 'class="desk"' in priya.client.get(path).text]
    assert len(pages) >= 20
    for path in [*pages, f"/?q={long[:40]}&show=all", "/?q=parking", "/chat/juniper-court", "/matters/2"]:
        page.goto(site + path)
        fits_a_phone(page)

    expect(page.get_by_role("navigation", name="Desk").get_by_role("link").last).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Take over")).to_be_in_viewport(ratio=1)
    double_click(page, "Take over")
    is_told(page, "This matter is yours")
    assert office.matters[1].state is State.HUMAN_OWNED
