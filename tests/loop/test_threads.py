"""People answer whichever mail is nearest, and what they write there must not be lost or misdirected."""

import pytest

from clara.decisions.staff import fixed_forms
from clara.records import MatterKind, Staff, State
from tests.office import BIKES, IN_THE_GARAGE, PARKING, SHARED


@pytest.fixture
def request_(office):
    office.dana.emails(BIKES)
    return office.maya.last_mail()


def test_a_colleague_may_ask_and_tell_in_a_matters_thread(office, request_):
    request_.reply("What's open at Juniper?", proof="pass")
    assert "1 matter open" in office.maya.last_mail().text
    request_.reply("Remember: the pool closes at 9", proof="pass")
    assert [policy.answer for policy in office.policies] == ["The pool closes at 9"]
    request_.reply("I'm away until Friday.", proof="pass")
    assert office.matter.owner.name == "Priya Nair" and len(office.dana.mails) == 1


def test_an_answer_that_sounds_like_an_instruction_is_an_answer(office, request_):
    for words in (
        "Out of stock until Friday",
        "Out of service until next week",
        "I'm out until Friday but yes, $10 a month",
        "Forget the fee",
    ):
        request_.reply(words)
        assert "Noted: you're away" not in office.maya.last_mail().text
        assert "no policy" not in office.maya.last_mail().text
    assert not office.all(Staff, Staff.back_on.is_not(None))


def test_a_command_may_stand_above_a_signature_but_not_above_a_postscript():
    signed = "Send\n\nBest,\nMaya Chen\nLeasing | Front Range Homes\nAsk about our specials!"
    assert fixed_forms.command_in(signed, "Maya Chen").word == "send"
    assert fixed_forms.command_in(f"{signed}\nP.S. make it $15 first", "Maya Chen") is None


def test_nothing_after_a_note_answers_a_digest():
    questions = [BIKES, PARKING]
    assert fixed_forms.by_number("note: for you only\n1. she is a pain", (), questions) == {}
    assert fixed_forms.by_number("2: $40 note: and\n1: he is a pain", (), questions) == {1: "$40"}


def test_thanks_for_a_digest_earns_no_second_digest(office, request_):
    office.omar.emails(PARKING)
    office.until(2)
    before = len(office.maya.mails)
    office.maya.last_mail().reply("Thanks!")
    assert len(office.maya.mails) == before


def test_mail_between_colleagues_that_copies_the_office_gets_no_reply(office):
    office.maya.emails("Lunch is here.", to=office.sam.address, cc=[SHARED], proof="pass")
    assert not office.outbox


def test_a_reply_that_copies_a_known_vendor_is_still_a_reply_to_clara(office, request_):
    joe = office.renter("Joe Racks")
    office.on_file(joe, stage="vendor", unit="")
    request_.reply(IN_THE_GARAGE, cc=[joe.address])
    assert len(office.dana.mails) == 1
    office.maya.last_mail().reply("SEND")
    assert IN_THE_GARAGE in office.dana.last_mail().text


def test_a_yes_confirms_an_unproven_reply(office, request_):
    request_.reply(IN_THE_GARAGE, proof="fail")
    office.maya.last_mail().reply("Yes")
    assert IN_THE_GARAGE in office.dana.last_mail().text


def test_an_unproven_mail_to_someone_who_waits_is_asked_about(office, request_):
    office.maya.emails(f"Bike storage: {IN_THE_GARAGE}", to=office.dana.address, cc=[SHARED])
    assert office.matter.state is State.WAITING_ON_STAFF
    office.maya.last_mail().reply("SEND")
    assert office.matter.state is State.RESOLVED and len(office.dana.mails) == 1


def test_a_question_outlives_a_reply_that_names_no_property(office):
    zed = office.renter("Zed Quinn", SHARED)
    zed.emails(BIKES)
    zed.last_mail().reply("The one near the park")
    office.ada.last_mail().reply("Juniper Court")
    assert BIKES in office.maya.mails[0].text


def test_a_question_beside_the_propertys_name_is_kept(office):
    zed = office.renter("Zed Quinn", SHARED)
    zed.emails(PARKING)
    zed.last_mail().reply("Juniper Court. I would also like to know if you allow dogs.")
    asked = "".join(mail.text for mail in office.maya.mails)
    assert "dogs" in asked and PARKING in asked


def test_the_apartment_of_an_emergency_reaches_all_who_are_paged(office):
    zed = office.renter("Zed Quinn", SHARED)
    zed.emails("I smell gas in my kitchen.")
    zed.last_mail().reply("Juniper Court, apartment 417")
    assert "417" in office.sam.last_mail().text and "417" in office.priya.last_mail().text
    assert office.matter.kind is MatterKind.EMERGENCY


def test_a_note_alone_stops_the_paging(office):
    office.dana.emails("I smell gas in my kitchen.")
    office.sam.last_mail().reply("note: driving over now")
    assert office.matter.state is State.HUMAN_OWNED


@pytest.mark.parametrize(
    ("words", "state"),
    [
        ("Tuesday doesn't work for me.", State.WAITING_ON_STAFF),
        ("I'll be at work, but you can let yourself in.", State.SCHEDULED),
    ],
)
def test_a_reply_to_a_colleagues_answer_goes_back_to_that_colleague(office, words, state):
    office.on_file(office.dana)
    office.dana.emails("My dishwasher is broken.")
    office.sam.last_mail().reply("We can come Tuesday at 10.")
    office.dana.last_mail().reply(words)
    assert office.matter.state is state and not office.maya.mails
    assert words in office.sam.last_mail().text and "Tuesday at 10" in office.sam.last_mail().text


def test_what_a_second_asker_adds_is_shown_under_their_own_name(office, request_):
    office.omar.emails(BIKES)
    office.omar.last_mail().reply("I attached a photo of my bike.", files=["bike.pdf"])
    assert "Omar Haddad" in office.maya.last_mail().text and office.maya.last_mail().files == ["bike.pdf"]


def test_a_bare_answer_names_the_question_at_the_end_of_a_long_message(office):
    story = "I'm moving to Denver next month for work and have been looking at a few places around the neighborhood"
    office.dana.emails(f"Hi there,\n\n{story}, and yours caught my eye when I walked by last weekend. {BIKES}")
    office.maya.last_mail().reply("Yes.")
    assert f"your question ({BIKES})" in office.dana.last_mail().text and story not in office.dana.last_mail().text


def test_an_answer_that_waited_on_the_persons_reply_is_kept_only_on_remember(office, request_):
    request_.reply("How many bikes do you have?")
    office.dana.last_mail().reply("Two")
    office.maya.last_mail().reply("Then it's $20 a month.")
    assert "$20 a month" in office.dana.last_mail().text and not office.policies


def test_asking_twice_for_a_person_is_one_matter(office):
    office.dana.emails("Can I talk to a real person?")
    office.dana.emails("Can I talk to a real person please?")
    assert office.matter.kind is MatterKind.HUMAN


def test_a_follow_up_to_claras_own_answer_is_shown_with_that_answer(office):
    office.knows(PARKING, "Parking is $75 a month.")
    office.dana.emails(PARKING)
    office.dana.last_mail().reply("Is it covered?")
    assert "This follows my message" in office.maya.last_mail().text


def test_a_colleagues_report_of_a_hazard_pages_even_with_a_contractor_copied(office):
    office.maya.emails("I smell gas in the boiler room.", cc=["joe@pipes.example"])
    assert office.matter.kind is MatterKind.EMERGENCY and "boiler room" in office.sam.last_mail().text
