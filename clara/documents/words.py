"""The lists of words.toml, as patterns."""

import re
import tomllib
from functools import cache
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


def words_in(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].strip().replace("\n", "|").split("|"))


@cache
def listed(name: str) -> re.Pattern[str]:
    phrases = sorted(sorted(words_in(name)), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, phrases))})\b", re.IGNORECASE)
