"""After a lawyer's letter, or a colleague's word, Clara sends a person nothing but safety instructions."""

import pytest

from clara.records import MatterKind
from tests.office import BIKES, IN_THE_GARAGE, JUNIPER, Correspondent

DEMAND = (
    "This firm represents Dana Ortiz, a former tenant of Unit 2B. We demand the return of her $1,500 security deposit "
    "by March 15, 2027, failing which we will file suit. Direct all further communication to this office."
)
DEPOSIT, IN_30_DAYS = "When is the deposit returned?", "Within 30 days of moving out."


@pytest.fixture
def lawyer(office):
    office.on_file(office.dana, stage="former", unit="2B")
    office.knows(DEPOSIT, IN_30_DAYS)
    lawyer = Correspondent(office, "Ruth Vance", "ruth@vancelaw.example", JUNIPER)
    lawyer.emails(DEMAND, subject="Demand for return of deposit")
    return lawyer


def test_a_lawyers_letter_is_one_urgent_matter_and_gets_no_reply(office, lawyer):
    (request,) = office.outbox
    assert request.to == [office.priya.address] and request.subject.startswith("Urgent")
    assert "Ruth Vance and Dana Ortiz are on hold" in request.text and "Do they live" not in request.text
    assert office.matter.kind is MatterKind.LEGAL


def test_neither_the_lawyer_nor_the_client_hears_from_her_and_the_manager_hears_all(office, lawyer):
    office.priya.last_mail().reply("Do not respond to this")
    office.dana.emails(DEPOSIT)
    assert DEPOSIT in office.priya.last_mail().text and "on hold" in office.priya.last_mail().text
    lawyer.emails("Please confirm that you received my letter.")
    assert "confirm that you received" in office.priya.last_mail().text
    office.until(4)
    assert not lawyer.mails and not office.dana.mails


def test_someone_on_hold_still_gets_safety_instructions(office, lawyer):
    office.dana.emails("I smell gas")
    assert "911" in office.dana.last_mail().text and "EMERGENCY" in office.sam.last_mail().subject


def test_release_frees_both(office, lawyer):
    office.priya.last_mail().reply("RELEASE")
    assert "Ruth Vance and Dana Ortiz again" in office.priya.last_mail().text
    office.dana.emails(DEPOSIT)
    assert IN_30_DAYS in office.dana.last_mail().text


def test_an_answer_to_someone_on_hold_waits_for_release(office, lawyer):
    office.priya.last_mail().reply("Ms. Vance, we have your letter and our counsel will write to you.")
    assert not lawyer.mails and "is on hold" in office.priya.last_mail().text
    office.priya.last_mail().reply("RELEASE")
    assert "our counsel will write" in lawyer.last_mail().text


def test_closing_the_matter_does_not_lift_the_hold(office, lawyer):
    office.priya.last_mail().reply("CLOSE")
    office.dana.emails(DEPOSIT)
    assert not office.dana.mails
    office.priya.last_mail().reply("RELEASE")
    office.dana.emails("When is the deposit returned, please?")
    assert office.dana.mails


@pytest.mark.parametrize("words", ["HOLD", "Do not respond to this"])
def test_a_colleague_puts_someone_on_hold_and_the_promised_follow_up_is_dropped(office, words):
    office.omar.emails(BIKES)
    office.maya.last_mail().reply(words)
    assert "RELEASE" in office.maya.last_mail().text
    office.until(3)
    assert len(office.omar.mails) == 1 and not office.policies


def test_a_new_policy_is_not_sent_to_someone_on_hold_who_had_asked(office):
    office.omar.emails(BIKES)
    office.omar.emails("I want to speak to a person.")
    office.maya.last_mail().reply("HOLD")
    before = len(office.omar.mails)
    office.priya.tells(f"Remember: {BIKES} {IN_THE_GARAGE}")
    assert len(office.omar.mails) == before
