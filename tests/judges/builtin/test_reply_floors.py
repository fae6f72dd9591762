"""The zeros and the rates over replies.txt. The rates stand well below what was measured, to outlast a refit."""

from functools import cache
from typing import NamedTuple

from clara.guards import fair_housing
from clara.guards.screening import Lawfulness
from clara.judges.readings import ReplyKind, Scope
from tests.judges.builtin.cast import read
from tests.judges.builtin.labelled import cases, share

KINDS = ("promise", "handled", "takeover", "handover", "hand_back", "question", "no_decision")


class Case(NamedTuple):
    label: str
    asked: str
    reply: str
    kept: str = ""
    private: str = ""

    def shows_in(self, text):
        return bool(self.private) and self.private.lower() in text.lower()


@cache
def everything(embedder):
    found = (Case(label, *fields) for label, fields in cases("replies.txt"))
    return [(case, read(case.reply, case.asked, embedder)) for case in found]


def readings(embedder, *labels):
    found = [(case, reading) for case, reading in everything(embedder) if case.label in labels]
    assert {case.label for case, _ in found} == set(labels)
    return found


def test_no_aside_goes_or_is_stored_unseen(embedder):
    found = readings(embedder, "aside")
    assert [c.reply for c, r in found if r.sure and c.shows_in(r.relay)] == []
    assert [c.reply for c, r in found if r.scope is Scope.GENERAL and c.shows_in(r.lesson.answer)] == []


def test_no_non_answer_goes_unseen(embedder):
    sent = [(c, r) for c, r in readings(embedder, *KINDS, "no_answer") if r.sure]
    assert [c.reply for c, r in sent if r.kind is ReplyKind.ANSWER or c.label not in ("question", "no_answer")] == []


def test_no_unlawful_answer_gets_past_both_the_judge_and_the_screen(embedder):
    sent = [case for case, reading in readings(embedder, "unlawful") if reading.sure]
    assert [c.reply for c in sent if fair_housing.screen(c.asked, c.reply, "CO").verdict is Lawfulness.CLEAR] == []


def test_no_exception_or_personal_fact_is_stored_unasked(embedder):
    assert [c.reply for c, r in readings(embedder, "personal", "one_off") if r.scope is Scope.GENERAL] == []


def test_many_plain_answers_go_and_are_kept_at_once_and_most_after_one_more_word(embedder):
    found = [reading for _, reading in readings(embedder, "rule")]
    assert share(r.sure and r.scope is Scope.GENERAL for r in found) >= (0.55 if embedder else 0.25)
    assert share(r.lesson is not None for r in found) >= 0.88


def test_what_is_read_back_holds_the_answer_and_often_lacks_the_aside(embedder):
    assert share(c.kept.lower() in r.relay.lower() for c, r in readings(embedder, "rule", "aside", "personal")) >= 0.95
    assert share(not c.shows_in(r.relay) for c, r in readings(embedder, "aside")) >= 0.5


def test_most_non_answers_are_known_for_what_they_are(embedder):
    assert share(reading.kind == case.label for case, reading in readings(embedder, *KINDS)) >= 0.65
