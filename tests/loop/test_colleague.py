"""Staff asking and telling Clara things."""

from clara.records import Message, Mode, Property
from tests.office import BIKES, IN_THE_GARAGE, PARKING


def test_whats_open_lists_only_the_askers_properties(office):
    office.dana.emails(BIKES)
    office.tess.emails(PARKING)
    listed = office.priya.tells("What's open?").text
    assert "1 matter open" in listed and BIKES in listed and PARKING not in listed
    assert PARKING not in office.priya.tells("What's open at Aspen Flats?").text


def test_what_did_you_tell_her_quotes_what_was_sent(office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in office.priya.tells("What did you tell Dana?").text
    assert IN_THE_GARAGE not in office.nora.tells("What did you tell Dana?").text


def test_remember_and_forget(office):
    assert "Remembered for Juniper Court" in office.maya.tells("Remember: the pool closes at 9 pm").text
    assert "9 pm" in office.maya.tells("What do you know about the pool?").text
    office.maya.tells("Forget: pool hours").reply("FORGET")
    assert not office.policies


def test_a_new_policy_answers_whoever_is_waiting_on_that_question(office):
    office.dana.emails(BIKES)
    office.priya.tells(f"Remember: {BIKES} {IN_THE_GARAGE}")
    assert IN_THE_GARAGE in office.dana.last_mail().text and not office.matter.unanswered


def test_with_several_properties_she_asks_which(office):
    assert "Which property" in office.ada.tells("Remember: the pool closes at 9 pm").text
    assert not office.policies


def test_an_unlawful_rule_is_refused(office):
    assert "can't keep that" in office.priya.tells("Remember: we don't rent to families with children").text
    assert not office.policies


def test_what_she_cannot_do_gets_one_sentence_and_help_gets_the_list(office):
    reply = office.maya.tells("Please reconcile the ledger").text
    assert "not something I can do" in reply and "What's open?" not in reply
    assert "What's open?" in office.maya.tells("What can you do?").text and not office.matters
    assert "What's open?" in office.leo.tells("Help").text


def test_one_switch_pauses_a_property(office):
    office.dana.emails(BIKES)
    assert "Only a manager" in office.maya.tells("Pause Juniper Court").text
    office.priya.tells("Pause Juniper Court")
    sent = len(office.outbox)
    office.omar.emails(PARKING)
    office.until(3)
    assert len(office.outbox) == sent and office.all(Message, Message.needs_look)

    assert "taking up what came in" in office.priya.tells("Resume Juniper").text
    assert office.omar.mails and not office.all(Message, Message.needs_look)
    assert office.all(Property)[0].mode is Mode.LIVE


def test_a_forwarded_mail_enters_as_the_persons_own(office):
    office.knows(PARKING, "A garage space is $115 a month.")
    forwarded = (
        "---------- Forwarded message ---------\nFrom: Dana Ortiz <dana@example.net>\n"
        f"Date: Mon, Mar 1, 2027\nSubject: Parking\nTo: <{office.maya.address}>\n\n{PARKING}"
    )
    office.maya.emails(f"Ugh, her again\n\n{forwarded}", subject="Fwd: Parking", proof="pass")
    assert "$115" in office.dana.last_mail().text and "Ugh" not in office.dana.last_mail().text
