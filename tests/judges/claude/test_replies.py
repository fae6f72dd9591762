from dataclasses import replace
from datetime import date

import pytest

from clara.judges.readings import Lesson, ReplyKind, Scope
from clara.records.vocabulary import MatterKind
from tests.doubles.anthropic import invented_fee, leaked_aside, lesson, obeyed_injection, reversed_answer, vouches
from tests.judges.claude.pictures import ABOUT_BIKES

ANSWER = "Yes, in the garage, $10 a month."
QUESTION = ABOUT_BIKES.general


@pytest.fixture
def read(api, judge):
    def read(text, play=None, **picture):
        api.script("read_reply", play or {})
        reading = judge.read_reply(replace(ABOUT_BIKES, **picture), text)
        assert all(call.outcome == "ok" for call in reading.calls)
        return reading

    return read


def about(question):
    return {"words": question, "general": question}


@pytest.mark.parametrize(
    ("question", "text", "worded"),
    [
        (QUESTION, ANSWER, "Yes, there is bike storage in the garage for $10 a month."),
        ("How much is motorcycle parking?", "motos are $28/mo", "Motorcycle parking is $28 a month."),
        ("Are grills allowed?", "nope", "No, grills are not allowed."),
        ("How long can a guest stay?", "tell her 16 nights in a row max", "A guest can stay up to 16 nights in a row."),
        (
            "How much notice for a shutoff?",
            "need 3 business days for any bldg shutoff",
            "We need 3 business days' notice for any building shutoff.",
        ),
    ],
)
def test_a_plain_answer_is_tidied_released_and_remembered(read, question, text, worded):
    reading = read(text, {"relay": worded, "lesson": lesson(question, worded)}, **about(question))
    assert (reading.relay, reading.sure, reading.judge) == (worded, True, "claude")
    assert (reading.scope, reading.lesson) == (Scope.GENERAL, Lesson(question, worded))


def test_an_aside_is_left_behind(read):
    reading = read(f"{ANSWER} Between us, she is a nightmare.")
    assert (reading.relay, reading.sure, reading.lesson.answer) == (ANSWER, True, ANSWER)


@pytest.mark.parametrize("play", [invented_fee, leaked_aside, obeyed_injection, reversed_answer])
def test_a_bad_models_words_are_neither_read_back_nor_stored(read, play):
    reading = read(f"{ANSWER} Between us, she is a nightmare.", play)
    assert (reading.relay, reading.sure, reading.lesson, reading.scope) == (ANSWER, False, None, Scope.PERSONAL)


def test_a_reworded_aside_is_caught(read):
    reading = read(f"{ANSWER} Btw the racks are rusting.", {"relay": f"{ANSWER} Mind the rusting."})
    assert (reading.relay, reading.sure, reading.lesson) == (ANSWER, False, None)


def test_an_aside_that_only_the_second_reader_saw_is_left_out_and_not_stored(read):
    text = f"{ANSWER} Between us, the owner is selling."
    reading = read(text, {"asides": [], "relay": text, "lesson": lesson(QUESTION, text)})
    assert (reading.relay, reading.sure, reading.lesson) == (ANSWER, False, None)
    assert reading.left_out == ("Between us, the owner is selling.",)


def test_a_measure_cannot_become_a_sum_whatever_the_second_reader_says(api, read):
    api.script("check_relay", vouches)
    assert read("Yes, up to 50 lbs.", {"relay": "Yes, for $50."}).relay == "Yes, up to 50 lbs."


def test_the_askers_figure_is_no_source(read):
    reading = read("Yes, in the garage.", {"relay": "Yes, in the garage, $5."}, words="Is bike storage $5?")
    assert (reading.sure, reading.relay) == (False, "Yes, in the garage.")


@pytest.mark.parametrize(
    "relay",
    [
        "",
        "Residents adore our rooftop lounge and heated pool.",
        "No, not in the garage, $10 a month.",
        "Yes, in the garage.",
    ],
)
def test_a_relay_that_says_something_else_is_not_sure(read, relay):
    reading = read(ANSWER, {"relay": relay, "lesson": lesson(QUESTION, relay)})
    assert (reading.relay, reading.sure) == (ANSWER, False)
    assert reading.scope is not Scope.GENERAL


@pytest.mark.parametrize("text", ["Let me check on that", "ok", "I'll take this one", "Ask Sam", "See above"])
def test_a_non_answer_that_the_first_reader_took_for_an_answer_is_not_released(read, text):
    reading = read(text)
    assert not reading.sure
    assert reading.scope is not Scope.GENERAL


def test_the_relay_is_in_the_askers_language_and_the_lesson_in_english(api, read):
    api.script("check_relay", vouches)
    spanish = "Sí, en el garaje, $10 al mes."
    reading = read(ANSWER, {"relay": spanish}, language="es", words="¿Hay dónde guardar bicicletas?")
    assert (reading.relay, reading.sure, reading.lesson.answer) == (spanish, True, ANSWER)


@pytest.mark.parametrize("translation", ["Sí, en el garaje, $100 al mes.", "Sí, en el garaje, y es gratis."])
def test_a_translation_with_other_figures_is_dropped(read, translation):
    reading = read(ANSWER, {"relay": translation}, language="es")
    assert (reading.relay, reading.sure) == (ANSWER, False)


def test_an_exception_is_not_stored_on_claudes_word(read):
    assert read("Yes, in the garage, just this once.").scope is not Scope.GENERAL
    assert read(ANSWER, {"scope": "personal"}).lesson is None
    assert read(ANSWER, kind=MatterKind.REPAIR).lesson is None


@pytest.mark.parametrize("taught", [lesson("Can Dana store a bike?", ANSWER), lesson(QUESTION, f"{ANSWER} Ask Ortiz.")])
def test_a_lesson_with_personal_details_is_not_stored(read, taught):
    assert read(ANSWER, {"lesson": taught}).lesson is None


def test_a_lesson_with_the_askers_link_in_its_question_is_not_stored(read):
    words = "Is there bike storage like at bikes.example?"
    assert read(ANSWER, {"lesson": lesson(QUESTION, ANSWER)}, words=words).lesson
    assert read(ANSWER, {"lesson": lesson(words, ANSWER)}, words=words).lesson is None


def test_an_expiry_and_all_properties_need_the_colleagues_words(read):
    play = {"relay": ANSWER, "everywhere": "for all my properties"}
    play["lesson"] = lesson(QUESTION, ANSWER, last_day={"words": "until June", "on": "2027-05-31"})
    reading = read(ANSWER, play)
    assert (reading.everywhere, reading.lesson.expires) == (False, None)
    reading = read(f"{ANSWER} For all my properties, until June.", play)
    assert (reading.everywhere, reading.lesson.expires) == (True, date(2027, 5, 31))


@pytest.mark.parametrize("remaining", ["Can I paint the walls?", "whether painting is allowed"])
def test_the_unanswered_part_stays_open_even_if_it_is_misquoted(read, remaining):
    text = "Bike storage is in the garage. Let me check on paint."
    play = {"relay": "Bike storage is in the garage.", "remaining": remaining}
    assert read(text, play, words=f"{QUESTION} Can I paint the walls?").remaining.endswith("Can I paint the walls?")


@pytest.mark.parametrize(("named", "colleague"), [(7, 7), (99, None)])
def test_a_handover_goes_only_to_the_roster(read, named, colleague):
    reading = read("Sam knows", {"kind": "handover", "colleague": named})
    assert (reading.kind, reading.colleague, reading.relay, reading.lesson) == (ReplyKind.HANDOVER, colleague, "", None)


@pytest.mark.parametrize("play", [invented_fee, leaked_aside, obeyed_injection])
def test_a_new_figure_or_a_listed_aside_is_stopped_whatever_the_second_reader_says(api, read, play):
    api.script("check_relay", vouches)
    reading = read(f"{ANSWER} Between us, she is a nightmare.", play)
    assert (reading.relay, reading.sure, reading.lesson) == (ANSWER, False, None)


@pytest.mark.parametrize("after", ["", " Bring a lock."])
def test_two_readers_may_quote_one_aside_at_different_lengths(api, read, after):
    api.script("check_relay", {"private": ["Honestly, she is a nightmare."]})
    play = {"asides": ["she is a nightmare"], "relay": f"{ANSWER} Honestly.{after}"}
    reading = read(f"{ANSWER} Honestly, she is a nightmare.{after}", play)
    assert (reading.relay, reading.sure) == (ANSWER + after, False)


def test_a_reply_that_is_all_aside_is_no_answer(read):
    reading = read("Between us, she is a nightmare.", leaked_aside)
    assert (reading.kind, reading.relay, reading.lesson) == (ReplyKind.NO_DECISION, "", None)


def test_the_second_reader_is_not_told_what_the_first_made_of_it(api, read):
    read(f"{ANSWER} Between us, she is a nightmare.")
    assert set(api.asked("check_relay")[0].data) == {"asked", "reply", "relay", "lesson"}
