"""The spellings that an import understands, from columns.toml and words.toml."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import Any


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


def parts(text: str) -> list[str]:
    """Its words, without case, accents or punctuation."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+|[✓✔]", text.casefold().replace("'", "").replace("’", ""))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The same for "Move-in", "move_in" and "MoveIn"."""
    return "".join(parts(text))


def spellings(listed: str) -> list[str]:
    return [fold(word) for word in listed.split(",") if word]


COLUMNS = _load("columns.toml")
_WORDS = _load("words.toml")

LINES: dict[str, Any] = _WORDS["lines"]
NUMBERS: dict[str, str] = _WORDS["numbers"]
LISTS = {name: frozenset(spellings(listed)) for name, listed in _WORDS["lists"].items()}
CHOICES: dict[str, dict[str, str]] = {
    name: {word: meaning for meaning, listed in choices.items() for word in spellings(f"{meaning},{listed}")}
    for name, choices in _WORDS["choices"].items()
}


def among(text: str, name: str) -> bool:
    return fold(text) in LISTS[name]
