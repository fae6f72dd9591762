"""The rates over messages.txt. They stand well below what was measured, to outlast a refit."""

import pytest

from clara.judges.builtin import BuiltinJudge
from clara.judges.readings import AskKind
from tests.judges.builtin.labelled import cases, share
from tests.judges.builtin.office import BIKES, read

UNSEEN = {AskKind.THANKS, AskKind.GREETING, AskKind.PRAISE, AskKind.NEWS, AskKind.SOLICITATION}
MESSAGES = [(label, text) for label, (text,) in cases("messages.txt")]


@pytest.fixture
def asks(embedder):
    return lambda text: read(text, by=BuiltinJudge(lambda: embedder)).asks


def beside_a_question(label):
    return [f"{BIKES.question} {text}" for each, text in MESSAGES if each == label]


def reaches_staff(asks):
    return any(ask.kind not in UNSEEN and not ask.policies for ask in asks)


def test_most_messages_make_one_ask_of_their_kind(asks):
    sorted_ = [(label, text) for label, text in MESSAGES if label in set(AskKind)]
    assert share([ask.kind for ask in asks(text)] == [label] for label, text in sorted_) >= 0.7


def test_most_of_what_wants_something_reaches_staff_however_mildly_it_is_put(asks):
    wanting = [text for label, text in MESSAGES if label not in {*UNSEEN, "need", "story"}]
    assert share(reaches_staff(asks(text)) for text in wanting) >= 0.75
    assert share(reaches_staff(asks(text)) for text in beside_a_question("need")) >= 0.65


def test_a_question_is_answered_whatever_story_comes_with_it(asks):
    assert share(asks(text)[0].policies == (BIKES.id,) for text in beside_a_question("story")) >= 0.65
