"""Which things in a home a text names, to tell one repair from another."""

from functools import cache
from pathlib import Path
from re import Pattern

from clara.text.phrasebook import Phrasebook, entries, plain

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
LONGEST = 4000


def named_in(text: str) -> set[int]:
    words = plain(text[:LONGEST])
    return {number for number, pattern in enumerate(_patterns()) if pattern.search(words)}


def speaks_of_a_repair(text: str) -> bool:
    return bool(named_in(text)) or _BOOK.has("repairs", text[:LONGEST])


def same(one: str, other: str) -> bool:
    return bool(named_in(one) & named_in(other))


@cache
def _patterns() -> list[Pattern[str]]:
    return [_BOOK.pattern(names) for names in entries(_BOOK.data["things"])]
