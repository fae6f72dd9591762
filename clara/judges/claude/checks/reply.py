"""Checks Claude's reading of a colleague's reply: what may go unattended, and what may be stored."""

from dataclasses import replace

from clara.guards import grounding, privacy
from clara.guards.grounding.figures import Kind, figures
from clara.judges import trimming
from clara.judges.claude.checks import quotes
from clara.judges.claude.schemas import HeardReply, RelayVerdict
from clara.judges.picture import ReplyPicture
from clara.judges.readings import Lesson, ReplyKind, ReplyReading, Scope
from clara.records.vocabulary import Audience, MatterKind
from clara.text import wording

_SPEAKS = (ReplyKind.ANSWER, ReplyKind.QUESTION)


def reading(heard: HeardReply, picture: ReplyPicture, text: str) -> ReplyReading:
    """The reading as far as code can check it. Its wordings still need `verified`."""
    kind, checked = heard.kind, ReplyReading(heard.kind, left_out=_found(heard.asides, text))
    if kind is ReplyKind.HANDOVER and any(colleague.id == heard.colleague for colleague in picture.roster):
        return replace(checked, colleague=heard.colleague)
    if kind in _SPEAKS or (kind is ReplyKind.PROMISE and heard.relay.strip()):
        relay = heard.relay.strip()
        fit = relay and _has_a_source(relay, checked, picture, text)
        checked = replace(checked, relay=relay, sure=heard.sure) if fit else _quoted(checked, picture, text)
    kind = checked.kind  # no longer an answer, if it was all asides
    if kind is ReplyKind.QUESTION:
        checked = replace(checked, wants=heard.wants)
    if kind is ReplyKind.ANSWER and heard.remaining.strip():
        checked = replace(checked, remaining=quotes.own(heard.remaining, picture.words) or picture.words)
    if kind in (ReplyKind.ANSWER, ReplyKind.HANDLED) and (lesson := _lesson(heard, checked, picture, text)):
        everywhere = bool(quotes.own(heard.everywhere, text))
        checked = replace(checked, scope=heard.scope, lesson=lesson, everywhere=everywhere)
    return checked


def verified(checked: ReplyReading, verdict: RelayVerdict | None, picture: ReplyPicture, text: str) -> ReplyReading:
    """What the second reader does not vouch for is read back in the colleague's own words, and teaches nothing."""
    private = verdict.private if verdict else []
    if checked.relay and not (verdict and verdict.relay_is_faithful and not private):
        left_out = tuple(dict.fromkeys((*checked.left_out, *_found(private, text))))
        checked = _quoted(replace(checked, left_out=left_out), picture, text)
    if checked.lesson and not (verdict and verdict.lesson_is_faithful and not private):
        return replace(checked, scope=Scope.PERSONAL, lesson=None, everywhere=False)
    if checked.scope is Scope.GENERAL and not (verdict and verdict.holds_for_everyone):
        return replace(checked, scope=Scope.DOUBTFUL)
    return checked


def _found(passages: list[str], text: str) -> tuple[str, ...]:
    return tuple(filter(None, (quotes.own(passage, text) for passage in passages)))


def _meant(checked: ReplyReading, text: str) -> str:
    spans = (quotes.span(aside, text) for aside in checked.left_out)
    return trimming.cut(text, [(found.start, found.stop) for found in spans if found])


def _quoted(checked: ReplyReading, picture: ReplyPicture, text: str) -> ReplyReading:
    own_words = trimming.for_the_person(_meant(checked, text), picture.writer, picture.asker_name)
    if not wording.key(own_words):
        return replace(checked, kind=ReplyKind.NO_DECISION, relay="", sure=False, scope=Scope.PERSONAL, lesson=None)
    return replace(checked, relay=own_words, sure=False)


def _has_a_source(worded: str, checked: ReplyReading, picture: ReplyPicture, text: str) -> bool:
    """Whether it is free of its own asides, and of figures that the colleague did not give."""
    said = f" {wording.key(worded)} "
    if any(f" {wording.key(aside)} " in said for aside in checked.left_out):
        return False
    meant = _meant(checked, text)
    # In shorthand a sum looks like a count: "200 dep". The second reader sees to what it is a number of.
    bare = [meant[figure.start : figure.end] for figure in figures(meant) if figure.kind is Kind.COUNT]
    return not grounding.ungrounded(worded, [meant, picture.words, *bare])


def _lesson(heard: HeardReply, checked: ReplyReading, picture: ReplyPicture, text: str) -> Lesson | None:
    if (
        heard.lesson is None
        or heard.scope is Scope.PERSONAL
        or picture.kind not in (MatterKind.QUESTION, MatterKind.REQUEST)
    ):
        return None
    question, answer = " ".join(heard.lesson.question.split()), heard.lesson.answer.strip()
    both, with_its_question = (
        f"{question}\n{answer}",
        replace(picture, words=f"{picture.words} {picture.general or ''}"),
    )
    if not (question and answer and _has_a_source(both, checked, with_its_question, text)):
        return None
    if privacy.personal_in(both, name=picture.asker_name, unit=picture.asker_unit):
        return None
    if privacy.unfit_to_repeat(question, answer):
        return None
    return Lesson(
        question, answer, Audience(heard.lesson.audience), quotes.day(heard.lesson.last_day, text, picture.today)
    )
