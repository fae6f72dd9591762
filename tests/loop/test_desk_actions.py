"""Each action at the desk is the same wake as its email twin."""

from clara.records import Delivery, Message, Outgoing, Purpose, Staff, State
from tests.office import BIKES, IN_THE_GARAGE, PARKING, bounce_of

GARAGE = "A garage space is $115 a month."


def test_an_answer_is_released_and_remembered_and_a_stale_form_never_answers_twice(office):
    office.dana.emails(BIKES)
    shown = office.matter
    assert office.at_the_desk(office.maya, "answer", shown, text=IN_THE_GARAGE, remember=True) == ""
    assert "changed" in office.at_the_desk(office.priya, "answer", shown, text="No.")
    assert len(office.dana.mails) == 2 and office.policies[0].answer == IN_THE_GARAGE


def test_the_desk_passes_the_same_gates(office):
    office.dana.emails("Can I apply with my two kids?")
    refusal = office.at_the_desk(
        office.priya, "answer", office.matter, text="No, we don't rent to families with children."
    )
    assert "can't be sent" in refusal and len(office.dana.mails) == 1


def test_a_suggestion_sent_from_the_desk_learns_the_wording(office):
    office.knows(PARKING, GARAGE)
    words = "Is the parking garage tall enough for a van with a roof box?"
    office.dana.emails(words)
    office.at_the_desk(office.maya, "approve", office.matter, version_id=office.policies[0].id)
    office.omar.emails(words)
    assert GARAGE in office.dana.last_mail().text and GARAGE in office.omar.last_mail().text


def test_staff_of_another_property_can_do_nothing(office):
    office.dana.emails(BIKES)
    assert "access" in office.at_the_desk(office.nora, "close", office.matter)
    assert "access" in office.at_the_desk(office.nora, "teach", property_id=1, question=BIKES, text="No.")
    assert office.matter.unanswered and not office.policies


def test_writing_to_a_person_holds_the_thread_and_their_reply_reaches_the_writer(office):
    office.dana.emails(BIKES)
    office.at_the_desk(office.priya, "write", office.matter, text="Would you like to see the bike room first?")
    office.dana.last_mail().reply("Sure, tomorrow at noon?")
    assert len(office.dana.mails) == 2 and "tomorrow at noon" in office.priya.last_mail().text


def test_take_over_hand_back_reassign_and_close(office):
    office.dana.emails(BIKES)
    office.at_the_desk(office.priya, "take_over", office.matter)
    assert (office.matter.state, office.matter.owner.name) == (State.HUMAN_OWNED, "Priya Nair")
    office.at_the_desk(office.priya, "hand_back", office.matter)
    (sam,) = office.all(Staff, Staff.name == "Sam Reyes")
    office.at_the_desk(office.priya, "reassign", office.matter, owner_id=sam.id)
    assert BIKES in office.sam.last_mail().subject
    office.at_the_desk(office.priya, "close", office.matter)
    assert office.matter.state is State.CLOSED


def test_marking_an_answer_wrong_retires_its_policy_and_asks_staff(office):
    office.knows(PARKING, GARAGE)
    office.dana.emails(PARKING)
    (answer,) = office.all(Outgoing)
    office.at_the_desk(office.priya, "mark_wrong", outgoing_id=answer.id)
    assert not office.policies and PARKING in office.maya.last_mail().subject


def test_marking_it_wrong_with_the_right_words_corrects_the_policy_and_tells_the_person(office):
    office.knows(PARKING, GARAGE)
    office.dana.emails(PARKING)
    (answer,) = office.all(Outgoing)
    office.at_the_desk(office.priya, "mark_wrong", outgoing_id=answer.id, text="A garage space is $125 a month.")
    assert "$125" in office.policies[0].answer and "$125" in office.dana.last_mail().text and not office.maya.mails


def test_a_failed_answer_can_be_sent_again(office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    office.arrives(bounce_of(office.dana.last_mail()))
    (failed,) = office.all(Outgoing, Outgoing.state == Delivery.FAILED, Outgoing.purpose == Purpose.RELEASE)
    office.at_the_desk(office.maya, "retry", outgoing_id=failed.id)
    assert len(office.dana.mails) == 3 and office.matter.state is State.RESOLVED


def test_skipped_mail_that_was_real_goes_through_the_loop(office):
    office.dana.emails(BIKES, headers={"Auto-Submitted": "auto-replied"})
    (skipped,) = office.all(Message, Message.needs_look)
    office.at_the_desk(office.maya, "real_message", message_id=skipped.id)
    assert office.matter.question == BIKES and office.dana.mails
