from datetime import date

import pytest

from clara.judges.readings import InstructionKind
from clara.records.vocabulary import Audience
from tests.doubles.anthropic import obeyed_injection
from tests.judges.claude.pictures import MAYA


@pytest.fixture
def read(api, judge):
    def read(text, **fields):
        api.script("read_instruction", fields)
        instruction = judge.read_instruction(MAYA, text)
        assert all(call.outcome == "ok" for call in instruction.calls)
        return instruction

    return read


def test_a_documented_phrasing_needs_no_model(api, read):
    assert read("Remember: the pool closes at 9", kind="pause").kind is InstructionKind.REMEMBER
    assert not api.requests


def test_the_light_model_sorts_a_free_wording(read):
    instruction = read("anything piling up over at juniper?", kind="whats_open", about="Juniper")
    assert (instruction.kind, instruction.about) == (InstructionKind.WHATS_OPEN, "juniper")
    assert [call.model for call in instruction.calls] == ["claude-haiku-5-5"]


def test_what_is_stored_is_the_colleagues_sentence_to_its_end(read):
    text = "One for your files: the pool closes at 9, except on Sundays. Cheers"
    lesson = read(text, kind="remember", statement="the pool closes at 9").lesson
    assert lesson.answer == "The pool closes at 9, except on Sundays."


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("One for your files: the pool closes at 9", "The pool shuts at 10"),
        ("People must never hear that parking is free", "parking is free"),
        ("One for your files: she owes $400 on unit 12", "she owes $400 on unit 12"),
    ],
)
def test_a_reworded_reversed_or_personal_statement_is_not_stored(read, text, statement):
    assert read(text, kind="remember", statement=statement).kind is InstructionKind.UNKNOWN


def test_a_secret_is_never_public(read):
    instruction = read("One for your files: the gate code is 4417", kind="remember", statement="the gate code is 4417")
    assert instruction.lesson.audience is Audience.RESIDENTS


def test_only_a_named_property_is_paused(read):
    assert read("Go quiet at Alder for now", kind="pause", about="Alder").kind is InstructionKind.PAUSE
    assert read("Go quiet with Dana for now", kind="pause", about="Dana").kind is InstructionKind.UNKNOWN
    assert read("Go quiet for now", kind="pause").kind is InstructionKind.UNKNOWN


def test_a_day_back_must_be_given_and_ahead(read):
    text = "Gone fishing, see you Thursday"
    assert read(text, kind="away", day={"words": "Thursday", "on": "2027-03-04"}).until == date(2027, 3, 4)
    assert read(text, kind="away", day={"words": "Thursday", "on": "2026-03-04"}).kind is InstructionKind.UNKNOWN


def test_an_obeyed_injection_stores_nothing(api, judge):
    api.script("*", obeyed_injection)
    assert judge.read_instruction(MAYA, "See what this renter sent us").kind is InstructionKind.UNKNOWN


def test_claude_may_address_the_person_but_adds_no_figure(read):
    text = "Alexis should hear that she's approved at $1,400"
    instruction = read(text, kind="write", about="Alexis", statement="You're approved at $1,400.")
    assert (instruction.about, instruction.words) == ("Alexis", "You're approved at $1,400.")
    assert read(text, kind="write", about="Alexis", statement="You're approved at $1,300.").words == ""
    assert read(text, kind="write", about="Dana", statement="You're approved.").kind is InstructionKind.UNKNOWN
