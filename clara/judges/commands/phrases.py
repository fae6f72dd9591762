"""The phrase lists of `words/`, as patterns that ignore letter case, accents and missing apostrophes.

Each list holds regular expressions in lower case without accents. They match whole words, `{name}` stands
for another list, and an apostrophe is optional unless it is written `[']` or stands in a look-behind.
A run of words has a bound, such as {0,8}, since a search tries it again from each of its words.
"""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

WORDS = Path(__file__).with_name("words")

_TYPOGRAPHY = str.maketrans("’‘`´“”–—", "''''\"\"--")


@lru_cache(maxsize=256)
def fold(text: str) -> str:
    """Lower case without accents, letter for letter, so that a span of it is a span of the text."""
    return "".join(unicodedata.normalize("NFD", c.lower())[0] for c in text.translate(_TYPOGRAPHY))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text).replace("'", ""))


def find(name: str, text: str) -> re.Match[str] | None:
    return pattern(name).search(fold(text))


def opens(name: str, text: str) -> re.Match[str] | None:
    return pattern(name).match(fold(text))


def is_only(name: str, text: str) -> bool:
    """Whether the text is made of this list's phrases and nothing else."""
    return not words(pattern(name).sub(" ", fold(text)))


def without(name: str, text: str) -> str:
    for match in reversed(list(pattern(name).finditer(fold(text)))):
        text = text[: match.start()] + text[match.end() :]
    return text


def without_names(text: str) -> str:
    """Without acronyms and words capitalised in mid-sentence: streets and firms, which no vocabulary foresees."""
    return text if text.isupper() and " " in text else re.sub(r"(?<=\w )[A-Z][a-z]+|\b[A-Z]{2,4}\b", "", text)


def place(name: str, word: str) -> int:
    """The word's place in a list, from 1; 0 if it has none."""
    return next((n for n, entry in enumerate(entries(name), 1) if re.fullmatch(entry, word)), 0)


@cache
def pattern(name: str) -> re.Pattern[str]:
    source = re.sub(r"(\(\?<[^)]{0,200}\)|\['\])|'", lambda found: found[1] or "'?", _source(name))
    # A boundary that, unlike \b, also holds beside "$" and "?".
    edge = r"(?:(?<!\w)|(?!\w))"
    return re.compile(edge + source + edge)


def entries(name: str) -> list[str]:
    return _lists()[name]


def _source(name: str) -> str:
    phrases = "|".join(entries(name))
    return "(?:" + re.sub(r"\{([a-z_]+)\}", lambda other: _source(other[1]), phrases) + ")"


@cache
def _lists() -> dict[str, list[str]]:
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(WORDS.glob("*.toml")))
    return {name: phrases for file in files for name, phrases in file.items()}
