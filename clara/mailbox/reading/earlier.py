"""Recognises earlier mail where it is quoted."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

MOST_REMEMBERED = 200_000  # characters of each earlier mail
SENTENCE_END = re.compile(r"(?<=[.!?])\s++|(?<=\n)\n\s*+")

_LINK = re.compile(r"<[^<>\s]{1,2000}+>")
_LABEL = re.compile(r"\A(?:[* ]{0,4}\w{1,12}+ ?:){1,6}")
_WORD = re.compile(r"\w+")
_RUN = 3  # words


class Earlier:
    """Earlier mail as runs of words, by which a quote of it is known however it was rewrapped."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.runs: set[tuple[str, ...]] = set()
        self.lines: set[tuple[str, ...]] = set()
        for text in (text[:MOST_REMEMBERED] for text in texts):
            words = _words(text)
            self.runs.update(run for length in range(1, _RUN + 1) for run in _runs(words, length))
            self.lines.update(_words(_LABEL.sub("", line)) for line in _lines(text))

    def taken_from(self, passage: str) -> str:
        kept, quoting = [], True
        for line in _lines(passage):
            if words := _words(line):
                quoting = self._has(words, quoting) or self._has(_words(_LABEL.sub("", line)), quoting)
            kept.append("" if quoting else line)
        return "\n".join(kept)

    def _has(self, words: tuple[str, ...], quoting: bool) -> bool:
        """A word or two could be from anywhere, unless they end a quoted line that was wrapped."""
        if len(words) < _RUN:
            return words in self.lines or (quoting and words in self.runs)
        return self.runs.issuperset(_runs(words, _RUN))


def _lines(text: str) -> list[str]:
    return [line for sentence in SENTENCE_END.split(text) for line in sentence.split("\n")]


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_LINK.sub(" ", text).casefold()))


def _runs(words: tuple[str, ...], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(islice(words, skip, None) for skip in range(length)), strict=False)
