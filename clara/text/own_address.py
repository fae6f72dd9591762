"""Finds the writer's own email address in a line of chat. In doubt it is not theirs, since answers will go there."""

import re
from pathlib import Path
from typing import NamedTuple

from clara.text import wording
from clara.text.phrasebook import Phrasebook

LONGEST_NAME = 3  # words

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
_ADDRESS = re.compile(r"(?<![\w.+%'-])[\w.+%'-]++@[\w-]++(?:\.[\w-]++)++")
_CLAUSE_END = re.compile(rf"(?<=[.,;!?])\s|\n|\s(?:{_BOOK.data['joiners'].strip()})\s", re.IGNORECASE)


class Given(NamedTuple):
    address: str
    rest: str  # what else the line says


def given_in(text: str, *, prompted: bool) -> Given | None:
    """`prompted` is for a line that follows a request for their address."""
    if "@" not in text:
        return None
    clauses = _clauses(text)
    others = [clause for clause in clauses if not _only_gives(clause)]
    says_more = any(not _is_small_talk(clause) for clause in others)
    needs_no_my = not _BOOK.has("somebody_else", _marked(text)) and (prompted or not says_more)
    theirs = [clause for clause in clauses if _gives_their_own(clause, needs_no_my=needs_no_my)]
    if len(theirs) != 1:
        return None
    (clause,) = theirs
    rest = [each for each in clauses if (each != clause or each in others) and not _is_small_talk(each)]
    return Given(_ADDRESS.findall(clause)[0].strip("'.").lower(), _without_joiner("".join(rest)))


def _clauses(text: str) -> list[str]:
    """They add up to the text. Each begins with what joined it to the one before."""
    starts = [0, *(found.start() for found in _CLAUSE_END.finditer(text))]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def _marked(clause: str) -> str:
    return _ADDRESS.sub(" theaddress ", _without_joiner(clause))


def _without_joiner(clause: str) -> str:
    return (_BOOK.after("joiners", clause) or clause).strip(" ,;\n")


def _only_gives(clause: str) -> bool:
    return "@" in clause and _BOOK.is_only("giving", _marked(clause))


def _gives_their_own(clause: str, *, needs_no_my: bool) -> bool:
    marked = _marked(clause)
    if len(_ADDRESS.findall(clause)) != 1 or wording.denies(_BOOK.without("courtesy", marked)):
        return False
    if _only_gives(clause):
        return _BOOK.has("own", marked) or (needs_no_my and "?" not in clause)
    return _BOOK.has("surely_own", marked)


def _is_small_talk(clause: str) -> bool:
    """A courtesy, or their name."""
    words = _without_joiner(clause)
    maybe = _BOOK.after("maybe_naming", words) or ""
    name = _BOOK.after("naming", words) or (maybe if maybe.istitle() else "")
    return 0 < len(name.split()) <= LONGEST_NAME or _BOOK.is_only("courtesy", words)
