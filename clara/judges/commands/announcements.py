"""Reads "Tell all Birch Flats residents that the water is off" as which property and what to say, word for word."""

import re
from dataclasses import dataclass
from pathlib import Path

from clara.judges import trimming
from clara.judges.commands.instructions import BOOK as INSTRUCTIONS
from clara.judges.picture import StaffPicture
from clara.text import wording
from clara.text.phrasebook import Phrasebook, spans

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
_WORD = re.compile(r"[ \n]?([^\s,:;\"“–—]+)")
_MARK = re.compile(r":(?!\d)|[,;\"“–—]| - |\n\n|\.\s")
_JOINTS = " \n,:;.–—-"
LONGEST = 4000  # characters; a read-back shows no more
LONGEST_HEAD = 120  # of what says who is to be told


@dataclass(frozen=True)
class Announcing:
    where: str  # all that narrows "the residents", as written
    words: str
    of_residents: bool  # else it says only "everyone", which in a matter's thread means those who asked


def read(picture: StaffPicture, text: str) -> Announcing | None:
    body = trimming.body(text[: 2 * LONGEST], picture.writer)
    body = (INSTRUCTIONS.after("politely", body) or body).lstrip(" ,:")
    if (rest := _BOOK.after("order", body)) is None:
        return None
    names = picture.property_words
    head = rest[: _joint_in(rest)]
    outright = _BOOK.opens("announce", body)
    if audience := _audience_in(head, names):
        head = head[: audience + _length_of_the_place(head[audience:], names, closed=head != rest)]
    elif outright:
        to = len(head) - len(_BOOK.after("to", head) or head)
        head = head[: to + _length_of_the_place(head[to:], names, closed=head != rest)]
    elif not (named := set(wording.key(place_in(head)).split())) or not any(
        named == set(wording.key(place_in(name)).split()) for name in picture.properties
    ):
        return None
    words = rest[len(head) :].lstrip(_JOINTS)
    joined = _BOOK.after("joint", words)
    words = joined if joined is not None else _BOOK.after("to", words) or words
    words = "" if _BOOK.opens("only_a_subject", words) else trimming.unquoted(words.lstrip(_JOINTS).strip())
    of_residents = outright or _BOOK.has("residents", head) or bool(place_in(head))
    return Announcing(place_in(head), trimming.capitalised(words), of_residents)


def place_in(head: str) -> str:
    return " ".join(_BOOK.without("around_a_place", head).strip(_JOINTS).split())


def _joint_in(text: str) -> int:
    """Where the words for the residents begin, if anything marks that."""
    start = text[:LONGEST_HEAD]
    marks = [at for name in ("joint", "only_a_subject") for at, _ in spans(_BOOK.named[name], start)]
    return min([*marks, *(found.start() for found in _MARK.finditer(start))], default=len(text))


def _audience_in(head: str, names: set[str]) -> int:
    """Where "all Birch Flats residents" ends, or 0. "Tell Dana all residents must park outside" is for Dana."""
    for start, end in spans(_BOOK.named["audience"], head[:LONGEST_HEAD])[:1]:
        before = wording.key(place_in(head[:start])).split()
        if names.issuperset(before) or _BOOK.opens("all", head) or (len(before) > 1 and head[:start].istitle()):
            return end
    return 0


def _length_of_the_place(text: str, names: set[str], *, closed: bool) -> int:
    """How much of "at Birch Flats the water is off" says where. All that may narrow it counts, to be asked about."""
    if not (_BOOK.opens("narrowing", text) or set(wording.key(text).split()[:1]) & names - {"the"}):
        return 0
    at = end = 0
    while (word := _WORD.match(text, at)) and (wording.key(word[1]) in names or not place_in(word[1])):
        at = word.end()
        end = at if place_in(word[1]) or _BOOK.opens("here", text[word.start() :]) else end
    if end and not _BOOK.opens("narrowing", text[end:]):
        return end
    return len(text) if closed else min(len(text), LONGEST_HEAD)
