"""A file that a colleague attaches to an answer in the chat."""

import pytest

from tests.desk.chat.test_addresses import link_for
from tests.desk.chat.test_unproven import owner

PLAN = "Can you send me the floor plan?"


def attaches(office):
    office.tick()
    office.maya.last_mail().reply("Here is the floor plan, attached.", files=["plan.pdf"])
    if "I haven't sent anything yet" in office.maya.last_mail().text:
        office.maya.last_mail().reply("SEND")


@pytest.fixture
def proven(office, chatter):
    visitor = chatter()
    visitor.follows(link_for(office, office.dana, visitor)).says(PLAN)
    attaches(office)
    return visitor.reload()


def test_it_is_a_link_that_only_that_visitor_can_open(proven, chatter, stranger):
    opened = proven.screen.follow("plan.pdf").response
    assert opened.data == b"%PDF-1.4 plan.pdf" and "attachment" in opened.headers["Content-Disposition"]
    path, other = opened.request.path, chatter()
    assert stranger.open(path).status == other.open(path).status == 404
    assert other.client.post(path, data={"csrf_token": other.pass_}).status_code == 404


def test_a_frame_without_cookies_opens_it_with_its_pass(proven, chatter):
    frame = chatter(cookies=False)
    frame.client.environ_base["HTTP_X_CLARA_VISITOR"] = proven.pass_
    assert frame.open(f"{frame.path}/lines").press("plan.pdf").response.data == b"%PDF-1.4 plan.pdf"


def test_an_unproven_visitor_gets_it_only_by_mail(office, chatter):
    visitor = chatter().press("Save", email=office.dana.address).says(PLAN)
    attaches(office)
    assert office.dana.last_mail().files == ["plan.pdf"] and "plan.pdf" not in visitor.reload().screen.text
    assert "not to the unproven chat" in owner(office).last_mail().text
    assert {visitor.open(f"{visitor.path}/files/{line}/1").status for line in range(1, 9)} == {404}


def test_with_no_address_no_receipt_says_that_it_went(office, chatter):
    visitor = chatter().says(PLAN)
    attaches(office)
    office.until(2)
    assert "plan.pdf" not in visitor.reload().screen.text and office.matter.unanswered
    assert not any("Sent to" in mail.text for mail in owner(office).mails)
