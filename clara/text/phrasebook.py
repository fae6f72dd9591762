"""The notation in which every data file describes wordings.

A phrase is a regular expression over `plain` text, matched on whole words, with two additions:
`{name}` stands for any entry of that list in the file's `[words]` table, and ` ~3 ` for up to three
words of the same sentence. A list is a multi-line string with one entry a line.
"""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any, Self

_UNSEEN = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_APOSTROPHES = re.compile("['’‘`´]")
_BETWEEN_WORDS = re.compile(r"(?:[^\w$%.]|_|(?<!\d)\.|\.(?!\d))+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_WORD = re.compile(r"(?:[^\W_]|[$%'’‘`´\u0300-\u036f]|(?<=\d)[.,](?=\d))+")
_GAP = re.compile(r" ~(\d+) ")
_NAME = re.compile(r"\{([a-z_]+)\}")


def bare(text: str) -> str:
    """The text without accents, apostrophes or invisible characters."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)))


def plain(text: str) -> str:
    """Bare lower-case words, parted by a space, by "," at a pause, or by a line end after a sentence."""
    return _BETWEEN_WORDS.sub(_separator, _THOUSANDS.sub("", bare(text))).lower().strip(" ,\n")


def _separator(between: re.Match[str]) -> str:
    marks = between[0]
    if marks == " ":
        return " "
    if marks.count("\n") > 1 or any(mark in marks for mark in ".!?"):
        return "\n"
    # Mail is wrapped in mid-sentence, so a line break is a pause only before a capital.
    new_line = "\n" in marks and between.string[between.end() : between.end() + 1].isupper()
    return "," if new_line or "- " in marks or any(mark in marks for mark in ",;:()—–") else " "


def _aligned(text: str) -> tuple[str, dict[int, int]]:
    """The plain text, and where each of its words starts and ends in the original."""
    words: list[str] = []
    edges: dict[int, int] = {}
    length = last = 0
    for word in _WORD.finditer(text):
        if not (bared := plain(word[0])):
            continue
        between = _BETWEEN_WORDS.search(text, last, word.start()) if words else None
        words += [_separator(between) if between else " " * bool(words), bared]
        edges[length + len(words[-2])] = word.start()
        length += len(words[-2]) + len(bared)
        edges[length] = last = word.end()
    return "".join(words), edges


def spans(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    """Where in the text, as it was written, each phrase of a compiled list stands."""
    words, edges = _aligned(text)
    found = (match.span() for match in pattern.finditer(words))
    return [(edges[start], edges[end]) for start, end in found if start in edges and end in edges]


def entries(listed: str) -> list[str]:
    return [line.strip() for line in listed.splitlines() if line.strip()]


class Phrasebook:
    """One data file, whose lists compile to patterns."""

    def __init__(self, path: Path) -> None:
        self.data: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8"))
        self.words: dict[str, str] = self.data.get("words", {})
        self._compiled: dict[str, re.Pattern[str]] = {}

    def has(self, name: str, text: str) -> bool:
        """Whether the text holds a phrase of the named list."""
        return self.named[name].search(plain(text)) is not None

    def opens(self, name: str, text: str) -> bool:
        return self.named[name].match(plain(text)) is not None

    def is_only(self, name: str, text: str) -> bool:
        """Whether the text is made of that list's phrases and nothing else."""
        return not self.named[name].sub("", plain(text)).strip(" ,\n")

    def after(self, name: str, text: str) -> str | None:
        """What follows the phrase that the text opens with, as it was written. None if it opens with none."""
        found = spans(self.named[name], text) if self.opens(name, text) else []
        return text[found[0][1] :] if found else None

    def without(self, name: str, text: str) -> str:
        for start, end in reversed(spans(self.named[name], text)):
            text = text[:start] + text[end:]
        return text

    @cached_property
    def named(self) -> dict[str, re.Pattern[str]]:
        """A pattern for each list at the top of the file."""
        return {name: self.pattern(listed) for name, listed in self.data.items() if isinstance(listed, str)}

    def having(self, **lists: str) -> Self:
        """The same book with further named lists."""
        wider = copy(self)
        wider.words = self.words | lists
        wider._compiled = {}
        vars(wider).pop("named", None)
        return wider

    def phrases(self, name: str) -> re.Pattern[str]:
        """The pattern of one list in the `[words]` table."""
        return self.pattern(self.words[name])

    def mentions(self, names: Sequence[str], text: str) -> list[tuple[str, int]]:
        """Which of these `[words]` lists the plain text has a phrase of, and where, in the order of the text."""
        starts = (found.start() for found in self.pattern("\n".join(f"{{{name}}}" for name in names)).finditer(text))
        return [(next(name for name in names if self.phrases(name).match(text, at)), at) for at in starts]

    def pattern(self, listed: str) -> re.Pattern[str]:
        """Matches any phrase of the list, and nothing if the list is empty."""
        if listed not in self._compiled:
            phrases = _GAP.sub(r"[ ,](?:[^ ,\\n]++[ ,]){0,\1}?", self._either(listed))
            self._compiled[listed] = re.compile(rf"(?<![^ ,\n])(?=[^ ,\n]){phrases}(?![^ ,\n])", re.MULTILINE)
        return self._compiled[listed]

    def _either(self, listed: str) -> str:
        choices = "|".join(entries(listed)) or "(?!)"
        return f"(?:{_NAME.sub(lambda name: self._either(self.words[name[1]]), choices)})"
