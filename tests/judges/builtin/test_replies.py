"""How the built-in judge reads a colleague's reply. The cases are clear ones, so that refitting does not tip them."""

import time
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clara.judges.builtin import BuiltinJudge
from clara.judges.picture import Colleague, RecordTopic, ReplyPicture
from clara.judges.readings import Lesson, ReplyKind, Scope
from clara.records.vocabulary import MatterKind, Role
from tests.judges.builtin.cast import LEE, PRIYA, SAM, read
from tests.office import BIKES, IN_THE_GARAGE

APOLOGY = (
    "Dana, I'm sorry. The part came Friday and Luis is installing it today. "
    "I've put a $100 credit on your account. Rent is still due in full."
)


def test_a_plain_answer_goes_and_is_remembered_under_the_general_wording(embedder):
    reading = read(f"Hi Clara,\n\n{IN_THE_GARAGE}\n\nMaya", f"Hi! {BIKES} => {BIKES}", embedder)
    assert (reading.relay, reading.sure, reading.left_out) == (IN_THE_GARAGE, True, ())
    assert (reading.scope, reading.lesson) == (Scope.GENERAL, Lesson(BIKES, IN_THE_GARAGE))


def test_a_letter_to_the_person_goes_whole(office):
    office.on_file(office.dana)
    office.dana.emails("My dishwasher is broken and won't drain.")
    office.sam.last_mail().reply(APOLOGY)
    assert APOLOGY in office.dana.last_mail().text and not office.policies


@pytest.mark.parametrize(("word", "restored"), [("SEND", False), ("SEND ALL", True)])
def test_a_read_back_names_what_was_left_out_and_send_all_restores_it(office, word, restored):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(f"{IN_THE_GARAGE} Between us, the racks are rusting.")
    assert not any("$10" in mail.text for mail in office.dana.mails)
    assert "racks are rusting" in office.maya.last_mail().text.partition("I left out")[2]

    office.maya.last_mail().reply(word)
    assert IN_THE_GARAGE in office.dana.last_mail().text
    assert ("rusting" in office.dana.last_mail().text) == restored
    assert not any("rusting" in policy.answer for policy in office.policies)


@pytest.mark.parametrize("aside", ["She's been late twice and is a pain.", "Don't tell her, but the owner is selling."])
def test_an_aside_is_cut_named_and_read_back(embedder, aside):
    reading = read(f"{IN_THE_GARAGE} {aside}", embedder=embedder)
    assert (reading.relay, reading.left_out, reading.sure) == (IN_THE_GARAGE, (aside,), False)


def test_what_speaks_of_the_person_is_read_back_and_never_reworded(embedder):
    reading = read("She can have until the 10th", "Can I pay late?", embedder)
    assert (reading.relay, reading.sure, reading.lesson) == ("She can have until the 10th", False, None)


@pytest.mark.parametrize("asked", ["How much is parking?", "Is there parking? Is there storage?"])
def test_a_bare_yes_settles_only_one_yes_or_no_question(asked):
    assert not read("Yes", asked).sure


@pytest.mark.parametrize("reply", ["Yes, as an exception.", "Sí, es una excepción hasta el 15 de marzo."])
def test_an_exception_teaches_nothing(embedder, reply):
    assert read(reply, embedder=embedder).lesson is None


@pytest.mark.parametrize("kind", [MatterKind.REPAIR, MatterKind.HUMAN, MatterKind.EMERGENCY])
def test_a_repair_or_a_call_for_a_person_teaches_nothing(kind):
    assert read("Leaks are always fixed within 24 hours", "my sink leaks", kind=kind).lesson is None


@pytest.mark.parametrize(
    ("reply", "expires"),
    [
        ("Bike storage is $10 a month until March 31", date(2026, 3, 31)),
        ("Bike storage is $10 a month, May through September", None),
    ],
)
def test_a_calendar_date_ends_a_lesson(reply, expires):
    assert read(reply).lesson.expires == expires


def test_for_all_my_properties_steers_and_is_not_relayed():
    reading = read("For all my properties: bike storage is $10 a month")
    assert (reading.relay, reading.everywhere) == ("bike storage is $10 a month", True)


@pytest.mark.parametrize(
    ("reply", "remaining"),
    [("Parking is $50. Let me check on storage", "And do you have storage?"), ("Parking is $50, storage is $30", "")],
)
def test_the_question_that_a_reply_puts_off_stays_open(embedder, reply, remaining):
    assert read(reply, "How much is parking? And do you have storage?", embedder).remaining == remaining


@pytest.mark.parametrize(
    ("reply", "colleague"),
    [("ask Sam", SAM.id), ("That's one for accounting", PRIYA.id), ("Sam is out, ask Lee", LEE.id), ("Ask Al", None)],
)
def test_a_handover_finds_the_colleague(embedder, reply, colleague):
    reading = read(reply, embedder=embedder)
    assert (reading.kind, reading.colleague) == (ReplyKind.HANDOVER, colleague)


def test_two_colleagues_of_one_name_are_told_apart_only_by_their_surnames():
    roster = (SAM, Colleague(9, "Sam Cole", Role.LEASING))
    assert [read(reply, roster=roster).colleague for reply in ("ask Sam", "ask Sam Cole")] == [None, 9]


@pytest.mark.parametrize(
    ("reply", "wants"), [("Which unit is she in?", "unit"), ("When does his lease end?", RecordTopic.LEASE_END)]
)
def test_a_question_that_the_record_answers_is_not_put_to_the_person(embedder, reply, wants):
    reading = read(reply, embedder=embedder)
    assert (reading.kind, reading.sure, reading.wants) == (ReplyKind.QUESTION, False, wants)


def test_a_teach_back_keeps_the_bare_rule(embedder):
    reading = read("I told her lockers are $40 a month", "How much is a bike locker?", embedder, teach_back=True)
    assert reading.lesson.answer == "Lockers are $40 a month"


@pytest.mark.parametrize("unit", ["a, ", "tell her ", "( ", "yes. ", "\n", "just this once, "])
@pytest.mark.parametrize("length", [2900, 200_000])
def test_a_long_reply_is_read_quickly(unit, length):
    read("warm up")
    started = time.thread_time()
    read(unit * (length // len(unit)))
    assert time.thread_time() - started < 2


def test_a_very_long_reply_is_read_back_whole():
    reading = read(text := " ".join([IN_THE_GARAGE] * 200))
    assert (reading.relay, reading.sure, reading.lesson) == (text, False, None)


PIECES = ["yes", "tell her", "(", ")", ",", ".", "\n", "-", "between us", "she", "$5", "?", "Maya", "just this once"]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map(" ".join))
def test_any_text_is_read_and_an_answer_is_never_empty(text):
    reading = read(text)
    assert reading.relay or reading.kind is not ReplyKind.ANSWER
    assert (reading.lesson is None) == (reading.scope is Scope.PERSONAL)


@pytest.mark.parametrize(
    ("story", "question", "reply", "scope"),
    [
        ("I have two.", "Is there bike storage?", "Yes, in the garage, $10 a month.", Scope.GENERAL),
        ("I ride a motorcycle.", "How much is parking?", "$20 a month", Scope.DOUBTFUL),
    ],
)
def test_a_story_keeps_an_answer_from_being_stored_only_if_it_bears_on_the_question(story, question, reply, scope):
    picture = ReplyPicture(date(2027, 3, 1), f"{question} {story}", question, MatterKind.QUESTION)
    assert BuiltinJudge().read_reply(picture, reply).scope is scope
