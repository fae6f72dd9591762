"""How the built-in judge reads a whole mail. The cases are clear ones, so that refitting does not tip them."""

import time
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clara.judges.builtin import BuiltinJudge, details, questions
from clara.judges.picture import KnownMatter, Mail, Said
from clara.judges.readings import AskKind
from clara.records.vocabulary import MatterKind, Role, Stage, Urgency
from tests.judges.builtin.office import BIKES, LATE_FEE, PET_DEPOSIT, ask, policy, read


@pytest.fixture
def by(embedder):
    return BuiltinJudge(lambda: embedder)


@pytest.mark.parametrize(
    "text",
    [
        "Is there bike storage? Is there a sauna? What is the late fee?",
        "Hi,\n\nIs there bike storage?\nIs there a sauna, and what is the late fee?\n\nThanks,\nDana",
    ],
)
def test_each_question_is_answered_or_asked_by_itself(by, text):
    asks = read(text, by=by).asks
    assert sorted(each.policies for each in asks) == [(), (BIKES.id,), (LATE_FEE.id,)]
    assert ["sauna" in each.words for each in asks if not each.policies] == [True]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (AskKind.REQUEST, "Can I come see a 1 bedroom Wednesday around 4? Or Thursday morning works too"),
        (AskKind.REPAIR, "My kitchen sink is leaking again. This is the third time! Please send someone to fix it."),
        (AskKind.REPAIR, "Hi Maya,\n\nHope you're well. The dishwasher won't drain.\n\nKind regards,\nDana Ortiz"),
    ],
)
def test_a_mail_about_one_thing_makes_one_ask(by, kind, text):
    assert ask(text, by=by).kind is kind


def test_a_repair_and_a_wrong_charge_go_to_their_own_roles(by):
    text = "My kitchen faucet is leaking. I was charged twice for March rent, please refund the second charge."
    assert {each.role for each in read(text, by=by).asks} == {Role.MAINTENANCE, Role.ACCOUNTING}


def test_a_repair_beside_an_answered_question_is_not_lost(by):
    bikes, repair = read("Is there bike storage? Also my dishwasher is leaking.", by=by).asks
    assert (bikes.policies, repair.kind) == ((BIKES.id,), AskKind.REPAIR)


def test_the_subject_and_a_forwarded_mail_are_part_of_the_message(by):
    assert ask(Mail("Unit 204, thanks", "Kitchen faucet is leaking"), by=by).kind is AskKind.REPAIR
    assert ask(Mail("See below.", enclosed="My kitchen faucet is leaking."), by=by).kind is AskKind.REPAIR


def test_a_pitch_is_set_aside_only_from_a_stranger():
    pitch = "We help property managers boost occupancy with our leasing software. Do you have 15 minutes for a demo?"
    assert ask(pitch, stage=Stage.PROSPECT).kind is AskKind.SOLICITATION
    assert all(each.kind is not AskKind.SOLICITATION for each in read(pitch).asks)


def test_a_repair_carries_what_the_mail_says_of_the_unit_the_entry_and_the_condition(by):
    repair = ask("There is no hot water in unit 12B. You can come in if I'm not home.", by=by)
    assert (repair.unit, repair.may_enter, repair.habitability) == ("12B", True, "health")
    assert (repair.role, repair.urgency) == (Role.MAINTENANCE, Urgency.URGENT)


@pytest.mark.parametrize(
    ("detail", "text", "found"),
    [
        (details.unit, "The sink in apt 12b leaks", "12B"),
        (details.unit, "The sink in Apt. 12b leaks", "12B"),
        (details.unit, "This is Dana, #204", "204"),
        (details.unit, "Vivo en el 3A", "3A"),
        (details.unit, "I'm in 2 weeks late, and we live at 1200 Juniper Street", ""),
        (details.may_enter, "The sink leaks.", None),
        (details.may_enter, "You can come in if I'm not home.", True),
        (details.may_enter, "No need to call first, let yourself in.", True),
        (details.may_enter, "Pueden entrar.", True),
        (details.may_enter, "You can come in, but please call before entering.", False),
        (details.may_enter, "Permission to enter: no", False),
        (details.may_enter, "No pueden entrar sin mí.", False),
        (details.habitability, "The heater isn't working", "health"),
        (details.habitability, "My front door won't lock", "health"),
        (details.habitability, "No hay agua", "health"),
        (details.habitability, "We have roaches in the kitchen", "other"),
        (details.habitability, "My faucet drips", None),
    ],
)
def test_a_detail_is_read_only_where_it_is_stated(detail, text, found):
    assert detail(text) == found


@pytest.mark.parametrize(
    ("text", "general"),
    [
        ("hi, is there a sauna", "Is there a sauna?"),
        ("Is there a sauna at Juniper Court? Thanks", "Is there a sauna at the property?"),
        ("Hola, ¿tienen sauna?", "¿Tienen sauna?"),
        ("Can my sister Rosa Lopez use the sauna?", None),
        ("is there a sauna for dana", None),
        ("Is there a washer in unit 310?", None),
        ("Is the sauna open tomorrow?", None),
        ("how much is it?", None),
    ],
)
def test_a_general_wording_is_their_own_question_if_it_holds_nothing_of_them(text, general):
    assert questions.general(text, name="Dana Ortiz", unit="204", property_name="Juniper Court") == general


def test_no_general_wording_holds_a_name_a_number_or_a_circumstance_of_the_askers():
    personal = {
        "Can my sister Rosa use the sauna?": "Rosa",
        "Can you text the code to 303-555-0101?": "555",
        "Do I qualify with a 580 credit score?": "580",
        "Can I paint the walls since I'm pregnant and need a nursery?": "pregnant",
        "Can my son who has autism use the pool?": "autism",
    }
    worded = {text: " ".join(each.general or "" for each in read(text).asks) for text in personal}
    assert [text for text, word in personal.items() if word in worded[text]] == []


def test_a_story_stays_out_of_the_general_wording():
    asks = read("I am getting divorced. Is there a sauna?", name="Dana Ortiz").asks
    assert [each.general for each in asks if each.general] == ["Is there a sauna?"]


def after(question):
    return (Said("person", question, datetime(2027, 3, 1, tzinfo=UTC)),)


def test_a_follow_up_is_read_with_the_question_before_it(by):
    policies = (policy(1, "Is there a fee for dogs?", "$35."), policy(2, "Is there a fee for cats?", "$20."))
    assert ask("And for cats?", by=by, policies=policies, thread=after(policies[0].question)).policies == (2,)
    unknown = ask("And for ferrets?", by=by, policies=policies, thread=after(policies[0].question))
    assert (unknown.policies, unknown.general) == ((), None)


def test_a_follow_up_with_nothing_before_it_settles_nothing(by):
    assert ask("How much is it?", by=by).policies == ()


MATTERS = (
    KnownMatter(1, MatterKind.REPAIR, "My kitchen sink is leaking", own=True),
    KnownMatter(2, MatterKind.QUESTION, "Is there a sauna?", own=True),
    KnownMatter(3, MatterKind.QUESTION, "Can I install a bidet?", own=False),
)


@pytest.mark.parametrize(
    ("text", "matter"),
    [
        ("The kitchen sink is still leaking", 1),
        ("My bedroom window won't close", None),
        ("do you have a sauna", 2),
        ("What are the sauna hours?", None),
        ("Hi, can I install a bidet?", 3),
        ("Can I install a ceiling fan?", None),
    ],
)
def test_a_repeat_finds_its_matter_and_a_new_question_does_not(text, matter):
    assert ask(text, matters=MATTERS).same_as == matter


def test_with_no_sentence_model_a_repeat_is_answered_and_a_neighbour_is_not():
    by = BuiltinJudge(lambda: None)
    assert ask("hi, how much is the pet deposit", by=by).policies == (PET_DEPOSIT.id,)
    assert ask("How much is the key deposit?", by=by).policies == ()


@pytest.mark.parametrize(
    ("text", "before", "language"),
    [("¿Hay gimnasio?", "en", "es"), ("is there a gym", "es", "en"), ("ok", "es", "es"), ("204", "en", "en")],
)
def test_the_language_is_the_messages_or_else_their_last(text, before, language):
    assert read(text, language=before).language == language


@pytest.mark.parametrize("text", ["Is there bike storage? " * 5000, "a\n" * 1400], ids=["sentences", "lines"])
def test_a_very_long_message_goes_to_staff_whole_and_quickly(text):
    ask("warm up")
    started = time.thread_time()
    only = ask(text)
    assert time.thread_time() - started < 2
    assert (only.words, only.policies) == (text, ())


PIECES = ["is there", "a gym", "thanks", "Hi", "my sink", "?", ".", ",", "\n", "¿", "and", "also", "1.", "İß", "$5"]


@settings(deadline=None, max_examples=100, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_any_text_gives_asks_in_the_persons_own_words(text):
    asks = read(text, by=BuiltinJudge(lambda: None)).asks
    assert asks
    assert all(word in text for each in asks for word in each.words.split())
