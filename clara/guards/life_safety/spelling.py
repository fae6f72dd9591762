"""Corrects typos in the few words that the plain signs depend on."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import ascii_lowercase

_WORD = re.compile(r"[a-z]+")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
LONG = 8  # from this length, a wrong or extra letter seldom spells another word


def mend(words: str) -> str:
    meant = _meant()
    return _WORD.sub(lambda word: meant.get(word[0], word[0]), _STRETCHED.sub(r"\1\1", words))


@cache
def _meant() -> dict[str, str]:
    data = tomllib.loads(Path(__file__).with_name("spelling.toml").read_text(encoding="utf-8"))
    watched = data["watched"].split()
    real = {*watched, *data["real"].split()}
    slips = {slip: word for word in watched for slip in _slips(word) if slip not in real}
    return slips | {heard: word for word, variants in data["heard"].items() for heard in variants.split()}


def _slips(word: str) -> Iterator[str]:
    for place, letter in enumerate(word):
        head, tail = word[:place], word[place + 1 :]
        yield head + letter + letter + tail
        if place and len(word) > 3:
            yield head + tail[:1] + letter + tail[1:]
        if place and len(word) > 4:
            yield head + tail
        if place and len(word) >= LONG:
            for other in ascii_lowercase:
                yield head + other + tail
                yield head + other + letter + tail
