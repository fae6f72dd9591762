"""A record is not told to someone whom a colleague has written to since."""

import pytest

from tests.office import BIKES, IN_THE_GARAGE

STATUS, APPROVED = "What is the status of my application?", "Good news, you're approved!"


def applies(office, who, status="In review"):
    office.on_file(who, stage="applicant", application_status=status, household="H1")


def from_the_shared_mailbox(office):
    office.shared_mailbox.emails(APPROVED, to=office.dana.address, folder="sent")


def to_her_co_applicant(office):
    applies(office, office.omar)
    office.shared_mailbox.emails(APPROVED, to=office.omar.address, folder="sent")


def from_the_desk(action):
    def writes(office):
        office.dana.emails("Can I get the application fee waived?")
        assert office.at_the_desk(office.priya, action, office.matter, text=APPROVED) == ""

    return writes


@pytest.mark.parametrize(
    "writes", [from_the_shared_mailbox, to_her_co_applicant, from_the_desk("write"), from_the_desk("answer")]
)
def test_the_question_goes_to_staff(office, writes):
    applies(office, office.dana)
    writes(office)
    office.until(3)
    office.dana.emails(STATUS)
    assert not any("In review" in mail.text for mail in office.dana.mails)
    assert any(m.unanswered and STATUS in m.askers[0].words + m.askers[0].added for m in office.matters)


def test_a_newer_import_is_told_again(office):
    applies(office, office.dana)
    from_the_shared_mailbox(office)
    office.until(3)
    applies(office, office.dana, "Approved")
    office.dana.emails(STATUS)
    assert "Approved" in office.dana.last_mail().text and not office.matters


def test_an_answer_that_became_policy_overtakes_nothing(office):
    applies(office, office.dana)
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    office.dana.emails(STATUS)
    assert "In review" in office.dana.last_mail().text
