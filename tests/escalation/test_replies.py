"""Each row of the table of staff replies."""

import pytest

from clara.records import Audience, State
from tests.office import BIKES, IN_THE_GARAGE, PARKING

WITH_AN_ASIDE = "Yes, in the garage, $10 a month. She is such a pain, honestly."


@pytest.fixture
def request_(office):
    office.dana.emails(BIKES)
    return office.maya.last_mail()


def heard_by(person):
    """All that they got after the acknowledgement."""
    return "\n".join(mail.text for mail in person.mails[1:])


def test_a_concession_is_relayed_and_never_stored(office, request_):
    request_.reply("Yes, no charge, just this once.")
    assert "no charge" in heard_by(office.dana)
    assert office.matter.state is State.RESOLVED and not office.policies


def test_a_concession_to_one_asker_never_reaches_another(office, request_):
    office.omar.emails(BIKES)
    assert len(office.matters) == 1 and len(office.maya.mails) == 1

    office.until(2)
    request_.reply("Yes, no charge, just this once.")
    first, second = office.matters
    assert "no charge" in heard_by(office.dana) and "no charge" not in heard_by(office.omar)
    assert second.state is State.WAITING_ON_STAFF and second.clock_from == first.clock_from
    assert "Omar Haddad" in office.maya.last_mail().text


def test_a_general_answer_reaches_all_who_wait_each_in_their_own_mail(office, request_):
    office.omar.emails(BIKES)
    request_.reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in heard_by(office.dana) and IN_THE_GARAGE in heard_by(office.omar)
    assert "Dana" not in heard_by(office.omar) and office.omar.last_mail().cc == []


def test_let_me_check_relays_nothing_and_the_clocks_run_on(office, request_):
    request_.reply("Let me check and get back to you.")
    assert not heard_by(office.dana)
    office.until(2)
    assert "still waiting" in office.maya.last_mail().text


def test_a_colleagues_question_goes_to_the_person_and_pauses_the_clock(office, request_):
    request_.reply("How many bikes do you have?")
    assert "How many bikes" in heard_by(office.dana)
    assert office.matter.state is State.WAITING_ON_CUSTOMER

    office.until(3, 9)
    _, daily = office.maya.mails
    assert daily.subject.startswith("Nothing to do") and "How many bikes" in daily.text
    office.dana.last_mail().reply("Two")
    assert "Two" in office.maya.last_mail().text and office.matter.state is State.WAITING_ON_STAFF
    office.until(4)
    assert office.maya.last_mail().cc == []  # the days spent waiting for Dana are not Maya's


def test_a_person_who_never_replies_gets_one_follow_up_and_the_matter_closes(office, request_):
    request_.reply("How many bikes do you have?")
    for day in range(2, 10):
        office.until(day, 12)
    assert heard_by(office.dana).count("How many bikes") == 2
    assert office.matter.state is State.CLOSED


def test_a_question_that_the_record_settles_does_not_trouble_the_person(office):
    office.on_file(office.dana, unit="204")
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("What unit is she in?")
    assert "unit 204" in office.maya.last_mail().text and not heard_by(office.dana)


def test_handled_by_phone_asks_what_was_said_and_stores_it_without_sending(office, request_):
    request_.reply("Handled it by phone.")
    assert office.matter.state is State.RESOLVED
    asked = office.maya.last_mail()
    assert "What did you end up telling them? I'll handle it myself next time." in asked.text

    asked.reply("Bikes can be stored in the garage for $10 a month.")
    assert not heard_by(office.dana)
    office.omar.emails(BIKES)
    assert "$10 a month" in office.omar.last_mail().text


def test_teach_back_asks_once_and_reminds_once(office, request_):
    request_.reply("Handled it by phone.")
    for day in range(2, 12):
        office.until(day)
    assert sum("What did you end up telling" in mail.text for mail in office.maya.mails) == 2
    assert office.matter.state is State.CLOSED


def test_a_takeover_silences_clara_until_it_is_handed_back(office, request_):
    request_.reply("I'll take this one.")
    office.until(2)
    assert office.matter.state is State.HUMAN_OWNED and not heard_by(office.dana)
    office.until(3)
    assert "How did it end?" in office.maya.last_mail().text

    office.maya.last_mail().reply("Back to you")
    assert office.matter.state is State.WAITING_ON_STAFF
    office.until(4)
    assert "follow up" in heard_by(office.dana)


@pytest.mark.parametrize(("words", "cc"), [("Ask Sam", ()), ("", ["sam@frontrange.example"])])
def test_a_handover_changes_the_owner_and_asks_them(office, request_, words, cc):
    request_.reply(words, cc=cc)
    assert office.matter.owner.name == "Sam Reyes" and not heard_by(office.dana)
    office.sam.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in heard_by(office.dana)


def test_a_handover_to_another_propertys_staff_is_refused(office, request_):
    request_.reply("Ask Leo", cc=[office.leo.address])
    assert office.matter.owner.name == "Maya Chen" and not office.leo.mails


@pytest.mark.parametrize("words", ["ok", "", "See below"])
def test_no_decision_is_said_once(office, request_, words):
    request_.reply(words)
    request_.reply(words)
    assert sum("didn't find an answer" in mail.text for mail in office.maya.mails) == 1
    assert not heard_by(office.dana) and office.matter.state is State.WAITING_ON_STAFF


@pytest.mark.parametrize("threaded", [True, False])
def test_an_out_of_office_is_no_answer_and_moves_the_matter_on(office, request_, threaded):
    away = {"subject": "Automatic reply", "headers": {"Auto-Submitted": "auto-replied"}, "proof": "pass"}
    office.maya.emails("I am out until March 9.", answering=request_.message if threaded else None, **away)
    assert not heard_by(office.dana) and not office.policies
    assert office.matter.owner.name == "Priya Nair" and "out of the office" in office.priya.last_mail().text


def test_an_unlawful_answer_is_held_and_its_writer_is_told_the_rule(office):
    office.dana.emails("Do you accept Section 8 vouchers?")
    owner = office.maya if office.maya.mails else office.priya
    owner.last_mail().reply("No, we don't take Section 8.")
    held = owner.last_mail()
    assert "can't pass that on" in held.text and "source of income" in held.text.lower()
    held.reply("SEND")
    assert not heard_by(office.dana) and not office.policies


def test_a_correction_makes_a_new_version_and_tells_those_who_got_the_old(office, request_):
    request_.reply(IN_THE_GARAGE)
    office.maya.last_mail().reply("Correction: bikes can be stored in the garage for $15 a month.")
    if "Reply SEND" in office.maya.last_mail().text:
        office.maya.last_mail().reply("SEND")
    assert "corrected" in office.dana.last_mail().text and "$15" in office.dana.last_mail().text
    (policy,) = office.policies
    assert "$15" in policy.answer and policy.id == 2 and policy.policy_id == 1


def test_thanks_for_a_receipt_changes_nothing(office, request_):
    request_.reply(IN_THE_GARAGE)
    before = len(office.outbox)
    office.maya.last_mail().reply("Thanks!")
    office.dana.last_mail().reply("Thank you so much!")
    assert len(office.outbox) == before and office.matter.state is State.RESOLVED


def test_the_first_of_two_colleagues_stands_until_send_replaces_it(office, request_):
    office.until(3)
    breach = office.priya.last_mail()
    request_.reply(IN_THE_GARAGE)
    breach.reply("Yes, in the basement, $20 a month.")
    assert "$20" not in heard_by(office.dana)
    assert "$20" in office.maya.last_mail().text and "$10" in office.priya.last_mail().text

    office.priya.last_mail().reply("send")
    assert "$20" in office.dana.last_mail().text and "$20" in office.policies[0].answer


def test_an_unclear_reply_is_read_back_and_send_sends_exactly_that_once(office, request_):
    request_.reply(WITH_AN_ASIDE)
    read_back = office.maya.last_mail()
    assert not heard_by(office.dana) and f'"{IN_THE_GARAGE}"' in read_back.text

    read_back.reply("Send\n\nThanks,\nMaya")
    read_back.reply("SEND")
    assert heard_by(office.dana).count(IN_THE_GARAGE) == 1
    assert "pain" not in heard_by(office.dana) + office.policies[0].answer


@pytest.mark.parametrize("words", ["yes", "ok", "Don't send that garage part", "SEND\nbut make it $15"])
def test_nothing_but_send_or_a_rewrite_settles_a_read_back(office, request_, words):
    request_.reply(WITH_AN_ASIDE)
    office.maya.last_mail().reply(words)
    assert not heard_by(office.dana)


def test_a_rewrite_settles_a_read_back(office, request_):
    request_.reply(WITH_AN_ASIDE)
    office.maya.last_mail().reply("There are racks in the garage for $12 a month.")
    assert "$12" in heard_by(office.dana) and "$10" not in heard_by(office.dana)


def test_a_read_back_that_is_out_of_date_sends_nothing(office, request_):
    request_.reply(WITH_AN_ASIDE)
    read_back = office.maya.last_mail()
    request_.reply("Bikes can be stored in the basement for $20 a month.")
    read_back.reply("SEND")
    assert "$10" not in heard_by(office.dana) and "already settled" in office.maya.last_mail().text


def test_a_second_read_back_puts_the_first_out_of_date(office, request_):
    request_.reply(WITH_AN_ASIDE)
    first = office.maya.last_mail()
    request_.reply(WITH_AN_ASIDE.replace("$10", "$20"))
    second = office.maya.last_mail()
    first.reply("SEND")
    assert not heard_by(office.dana) and "has changed since" in office.maya.last_mail().text
    second.reply("SEND")
    assert "$20" in heard_by(office.dana)


@pytest.mark.parametrize(
    "note", ["\nnote: she never pays", " Note: she never pays", " (internal note: she never pays)"]
)
def test_a_note_is_never_relayed_or_stored(office, request_, note):
    request_.reply(IN_THE_GARAGE + note)
    assert IN_THE_GARAGE in heard_by(office.dana) and "pays" not in heard_by(office.dana)
    assert office.policies[0].answer == IN_THE_GARAGE


@pytest.mark.parametrize(
    "words",
    [
        "Can you waive my late fee? Can I move to the corner unit?",
        "Can you waive my late fee and also let me move to the corner unit?",
    ],
)
def test_an_answer_to_part_leaves_the_rest_open(office, words):
    office.dana.emails(words)
    office.outbox[-1].reply("We can waive the late fee. Let me check on the corner unit.", by=_owner(office))
    if "Reply SEND" in office.outbox[-1].text:
        office.outbox[-1].reply("SEND", by=_owner(office))
    assert "We can waive the late fee. Let me check on the corner unit." in heard_by(office.dana)
    assert any(matter.unanswered and "corner unit" in matter.question for matter in office.matters)


def _owner(office):
    return next(who for who in (office.maya, office.priya, office.sam) if who.address in office.outbox[-1].to)


def test_files_go_both_ways_but_with_a_note_only_after_a_read_back(office):
    office.dana.emails(BIKES, files=["bike.pdf"])
    request = office.maya.last_mail()
    assert request.files == ["bike.pdf"]
    request.reply(f"{IN_THE_GARAGE}\nnote: the map is old", files=["map.pdf"])
    assert not heard_by(office.dana)
    office.maya.last_mail().reply("SEND")
    assert office.dana.last_mail().files == ["map.pdf"]


def test_send_with_a_number_sends_that_policy_and_teaches_the_wording(office):
    office.knows(PARKING, "A garage space is $115 a month.")
    words = "Is the parking garage tall enough for a van with a roof box?"
    office.dana.emails(words)
    assert "1. How much is parking?" in office.maya.last_mail().text
    office.maya.last_mail().reply("send 1")
    assert "$115" in heard_by(office.dana)

    office.omar.emails(words)
    assert "$115" in office.omar.last_mail().text and len(office.matters) == 1


def test_the_right_answer_after_the_wrong_suggestion_leaves_that_policy_alone(office):
    office.knows(PARKING, "A garage space is $115 a month.")
    words = "Is the parking garage tall enough for a van with a roof box?"
    office.dana.emails(words)
    office.maya.last_mail().reply("SEND 1")
    office.maya.last_mail().reply("No, the garage is too low for vans.")
    if "Reply SEND" in office.maya.last_mail().text:
        office.maya.last_mail().reply("SEND")
    office.omar.emails(PARKING)
    assert "$115" in office.omar.last_mail().text
    office.omar.emails(words)
    assert "$115" not in office.omar.last_mail().text


def test_a_door_code_is_stored_only_on_remember_and_told_only_to_residents(office):
    office.on_file(office.dana)
    office.dana.emails("What is the code for the package room?")
    office.outbox[-1].reply("The package room code is 4821.", by=_owner(office))
    if "Reply SEND" in office.outbox[-1].text:
        office.outbox[-1].reply("SEND", by=_owner(office))
    assert "4821" in heard_by(office.dana) and not office.policies

    office.outbox[-1].reply("REMEMBER", by=_owner(office))
    assert office.policies[0].audience is Audience.RESIDENTS
    office.omar.emails("What is the code for the package room?")
    assert "4821" not in office.omar.last_mail().text


def test_remember_at_a_read_back_both_sends_and_keeps(office, request_):
    request_.reply(f"{IN_THE_GARAGE}\nnote: the map is old", files=["map.pdf"])
    assert "reply REMEMBER instead" in office.maya.last_mail().text
    office.maya.last_mail().reply("REMEMBER")
    assert IN_THE_GARAGE in heard_by(office.dana) and office.policies[0].answer == IN_THE_GARAGE


def test_forget_retires_what_the_receipt_showed(office, request_):
    request_.reply(IN_THE_GARAGE)
    office.maya.last_mail().reply("forget")
    office.omar.emails(BIKES)
    assert not office.policies and "$10" not in office.omar.last_mail().text


def test_forget_reads_back_afresh_when_the_policy_has_changed(office, request_):
    request_.reply(IN_THE_GARAGE)
    receipt = office.maya.last_mail()
    office.priya.tells(f"Remember: {BIKES} Yes, in the basement, $20 a month.")
    receipt.reply("FORGET")
    assert "$20" in office.policies[0].answer and "$20" in office.maya.last_mail().text


def test_for_all_my_properties_makes_one_copy_each_and_only_for_a_manager(office, request_):
    request_.reply(f"{IN_THE_GARAGE} For all my properties.")
    assert len(office.policies) == 1

    regional = office.hires("Rita Moss", "manager", "Juniper Court; Aspen Flats")
    regional.tells("Remember for all my properties: Can I smoke? No, smoking is not allowed anywhere.")
    assert len({policy.property_id for policy in office.policies if "smoking" in policy.answer}) == 2


def test_a_request_warns_of_the_military_right_and_suggests_no_fee(office):
    office.knows("What is the fee to break my lease?", "Breaking a lease costs two months' rent.")
    office.dana.emails("I got military orders. What is the fee to break my lease?")
    (request,) = (mail for mail in office.outbox if mail.to != [office.dana.address])
    assert "3955" in request.text and "two months" not in request.text + office.dana.last_mail().text
