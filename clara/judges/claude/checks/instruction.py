"""Checks how the light model sorted a colleague's mail. Only words for a person, which are read back, may be new."""

import re

from clara.guards import grounding, privacy
from clara.judges.claude.checks import quotes
from clara.judges.claude.schemas import HeardInstruction
from clara.judges.picture import StaffPicture
from clara.judges.readings import Instruction, InstructionKind, Judge, Lesson
from clara.records.vocabulary import Audience
from clara.text import wording

_UNKNOWN = Instruction(InstructionKind.UNKNOWN)
_NARROWEST_FIRST = (Audience.STAFF, Audience.RESIDENTS, Audience.PUBLIC)


def reading(heard: HeardInstruction, fallback: Judge, picture: StaffPicture, text: str) -> Instruction:
    as_phrased = fallback.read_instruction(picture, text)
    if as_phrased.kind is InstructionKind.WRITE and heard.kind is not InstructionKind.WRITE:
        return as_phrased
    about = quotes.own(heard.about, text).rstrip(".?!")
    everywhere = bool(quotes.own(heard.everywhere, text))
    match heard.kind:
        case InstructionKind.REMEMBER:
            lesson = _lesson(heard, fallback, picture, text)
            return Instruction(heard.kind, lesson=lesson, everywhere=everywhere) if lesson else _UNKNOWN
        case InstructionKind.WRITE:
            return _writing(heard, as_phrased, about, text)
        case InstructionKind.AWAY:
            until = quotes.day(heard.day, text, picture.today)
            return _UNKNOWN if heard.day and not until else Instruction(heard.kind, until=until)
        case InstructionKind.PAUSE | InstructionKind.RESUME if not _is_a_property(about, picture):
            return _UNKNOWN
        case InstructionKind.WHAT_WAS_TOLD | InstructionKind.WHAT_IS_POLICY | InstructionKind.FORGET if not about:
            return _UNKNOWN
    return Instruction(heard.kind, about, everywhere=everywhere)


def _writing(heard: HeardInstruction, as_phrased: Instruction, about: str, text: str) -> Instruction:
    """If Claude's words have a figure that the colleague did not give, their own stand, or Clara asks for some."""
    about = as_phrased.about if as_phrased.kind is InstructionKind.WRITE else about
    words = heard.statement.strip()
    if not words or grounding.ungrounded(words, [text]):
        words = as_phrased.words
    return Instruction(InstructionKind.WRITE, about, words=words) if about else _UNKNOWN


def _lesson(heard: HeardInstruction, fallback: Judge, picture: StaffPicture, text: str) -> Lesson | None:
    found = quotes.span(heard.statement, text)
    if not found:
        return None
    # A quotation can lie by what it leaves out: the "don't say" before it, or the "except" after it.
    lead = re.split(r"[.!?]\s|\n", text[: found.start])[-1]
    statement = re.split(r"(?<=[.!?])\s|\n", text[found.stop - 1 :])[0]
    statement = text[found.start : found.stop - 1] + statement
    lesson = fallback.read_instruction(picture, f"Remember: {statement}").lesson
    if lesson is None or wording.denies(lead) or privacy.personal_in(statement):
        return None
    audience = min(lesson.audience, heard.audience, key=_NARROWEST_FIRST.index)
    return Lesson(
        lesson.question, lesson.answer, audience, quotes.day(heard.day, text, picture.today) or lesson.expires
    )


def _is_a_property(about: str, picture: StaffPicture) -> bool:
    return bool(about) and any(f" {wording.key(about)} " in f" {wording.key(name)} " for name in picture.properties)
