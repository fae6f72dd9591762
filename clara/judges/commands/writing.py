"""Reads "Email Alexis that she's approved" as whom to write to and what to say. Nothing is reworded."""

import re
from pathlib import Path

from clara.judges import trimming
from clara.judges.commands import dates
from clara.judges.picture import StaffPicture
from clara.judges.readings import Instruction, InstructionKind
from clara.text import wording
from clara.text.phrasebook import Phrasebook

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml")).having(**dates.BOOK.words)
_NAME = re.compile(r" ([\w.+-]{1,64}@[\w.-]{0,100}\w|[^\W\d_][\w'’-]{0,40})")
_JOINTS = " \n,:;.–—-"
MOST_WORDS = 4  # of a name


def read(picture: StaffPicture, body: str) -> Instruction | None:
    if (start := _BOOK.after("order", body)) is None:
        return None
    start = (_BOOK.after("title", start) or start).lstrip(".")
    if (rest := _after_the_name(start)) == start:
        return None
    rest = _after_the_property(rest, picture)
    rest = _after_the_property(unit if (unit := _BOOK.after("unit", rest)) is not None else rest, picture)
    about = start[: len(start) - len(rest)].strip()
    if not wording.key(rest) and about.islower() and "@" not in about:
        return None  # "Email works"
    if rest.startswith(" ") and (joined := _BOOK.after("joint", rest)) is not None:
        rest = joined
    if _BOOK.opens("only_a_subject", rest) or not wording.key(rest):
        rest = ""
    words = trimming.capitalised(trimming.unquoted(rest.lstrip(_JOINTS)))
    return Instruction(InstructionKind.WRITE, about, words=words)


def _after_the_name(text: str) -> str:
    """A name runs on through capitals. Without them, a surname shows by what follows it."""
    rest = text
    for count in range(MOST_WORDS):
        word = _NAME.match(rest)
        if not word or ("@" not in word[1] and _BOOK.is_only("not_a_name", word[1])):
            break
        following = rest[word.end() :]
        ends = following[:1] == ":" or _BOOK.opens("joint", following) or _BOOK.opens("unit", following)
        if count and not word[1].istitle() and not (count == 1 and text[1].islower() and ends):
            break
        rest = following
    return rest


def _after_the_property(text: str, picture: StaffPicture) -> str:
    names = picture.property_words
    start = rest = _BOOK.after("at", text) or ""
    while (word := _NAME.match(rest)) and wording.key(word[1]) in names:
        if _BOOK.is_only("not_a_name", word[1]) and not word[1].istitle():
            break
        rest = rest[word.end() :]
    return text if rest == start else rest
