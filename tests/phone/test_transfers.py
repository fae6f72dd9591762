import pytest

from clara.records import Message, State, Transfer
from tests.office import BIKES, IN_THE_GARAGE
from tests.phone.phones import JUNIPER_LINE, MAYA, PRIYA, SAM

A_PERSON = "Can I talk to a real person?"


def outcomes(office):
    return [transfer.outcome for transfer in office.all(Transfer)]


@pytest.mark.parametrize(
    ("words", "rung"),
    [
        (A_PERSON, MAYA),
        ("This is UPS, I'm at the front door with a delivery.", MAYA),
        ("I want to file a complaint, you charged me twice and I'm calling my lawyer.", PRIYA),
    ],
)
def test_who_needs_a_person_is_put_through_at_once_and_leaves_no_matter(office, stranger, words, rung):
    call = stranger.calls()
    call.says(words)
    assert call.ringing == rung and call.twiml.find("Dial").get("callerId") == JUNIPER_LINE
    call.is_picked_up("1")
    office.waits(minutes=5)
    assert call.joined and call.is_over and "Press 1" in call.announced
    assert outcomes(office) == ["accepted"] and not office.matters and not office.outbox


@pytest.mark.parametrize("key", [None, "9"])
def test_without_the_key_she_comes_back_and_one_request_holds_the_message(office, stranger, key):
    call = stranger.calls()
    call.says(A_PERSON)
    assert "take a message" in call.is_picked_up(key) and not call.joined
    assert "May I text you" in call.says("It's Alex, about the corner unit.")
    office.waits(minutes=5)
    (request,) = office.maya.mails
    assert request.subject.startswith("Decision needed")
    assert "corner unit" in request.text and outcomes(office) == ["unanswered"]
    assert office.matter.state is State.WAITING_ON_STAFF


def test_a_hang_up_while_it_rings_still_reaches_staff(office, stranger):
    call = stranger.calls()
    call.presses("0")
    call.hangs_up()
    assert "pressed zero" in office.maya.last_mail().text and outcomes(office) == ["hung_up"]


def test_a_hang_up_that_twilio_never_reports_loses_nothing(office, stranger, dana):
    stranger.calls().says(A_PERSON)
    call = dana.calls()
    call.says(A_PERSON)
    call.rings_out()
    office.waits(minutes=3)
    assert len(office.matters) == len(office.maya.mails) == 2


def test_calling_again_for_a_person_is_the_same_matter(office, stranger):
    for _ in range(2):
        call = stranger.calls()
        call.says(A_PERSON)
        call.rings_out()
        call.hangs_up()
    assert len(office.matters) == 1 and "called again" in office.maya.last_mail().text


def test_an_accepted_transfer_on_an_open_matter_leads_to_a_teach_back(office, dana):
    office.dana.emails(BIKES)
    call = dana.calls()
    call.says(A_PERSON)
    call.is_picked_up("1")
    assert office.matter.state is State.WAITING_ON_STAFF and "took the call" in office.matter.events[-1].cause
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert office.matter.state is State.RESOLVED and len(office.dana.mails) == 1
    assert [policy.answer for policy in office.policies] == [IN_THE_GARAGE]


def test_an_emergency_gets_its_instructions_first_and_the_paging_goes_on(office, stranger, sam):
    call = stranger.calls()
    assert call.says("I smell gas, get me a person").startswith("If you smell gas, leave now")
    assert call.ringing == SAM and "EMERGENCY" in sam.last
    assert "paging the staff" in call.rings_out()
    call.says("The gas smell is in unit 204")
    assert not call.ringing and "204" in office.matter.askers[0].added
    assert office.matter.state is State.WAITING_ON_STAFF


def test_at_night_only_whoever_is_on_call_is_rung(office, stranger):
    office.until(1, 23)
    call = stranger.calls()
    call.says(A_PERSON)
    assert call.ringing == SAM


def test_who_asks_for_a_colleague_by_name_can_only_leave_a_message(office, stranger):
    call = stranger.calls()
    assert "take a message" in call.says("Can I speak to Priya?") and not call.ringing
    call.says("Ask her to call Alex about the lease.")
    assert call.is_over and "call Alex" in office.priya.last_mail().text and len(office.priya.mails) == 1


def test_a_solicitor_can_only_leave_a_message_which_interrupts_nobody(office, stranger):
    call = stranger.calls()
    pitch = "Our agency offers SEO and marketing services that grow your leads. Book a free demo with our sales team."
    assert "short message" in call.says(pitch) and not call.ringing
    call.says("Put me through to a manager, it's a great deal.")
    assert call.is_over and not office.matters and office.all(Message)[-1].needs_look


def test_a_couriers_message_is_texted_at_once(office, stranger, phone):
    call = stranger.calls()
    call.says("This is UPS, I'm at the front door with a delivery.")
    call.rings_out()
    assert "Urgent" in phone(MAYA).last
    call.says("I'm at the north gate.")
    assert "north gate" in phone(MAYA).last
