"""Tells a report from a sentence that denies, supposes or merely recalls the same thing."""

import re
from collections.abc import Iterator
from pathlib import Path

from clara.guards.life_safety.spelling import mend
from clara.text.phrasebook import Phrasebook, plain

REACH = 100  # characters on each side of a sign that can set it aside


class Context:
    def __init__(self) -> None:
        book = Phrasebook(Path(__file__).with_name("context.toml"))
        self._harmless, self._turn = book.pattern(book.data["harmless"]), book.pattern(book.data["turn"])
        self._before, self._after = book.pattern(book.data["before"]), book.pattern(book.data["after"])
        self._supposed, self._happening = book.pattern(book.data["supposed"]), book.pattern(book.data["happening"])
        self._past, self._present = book.pattern(book.data["past"]), book.pattern(book.data["present"])

    def prepared(self, text: str) -> str:
        """Plain words with slips mended, and each harmless phrase joined into one word."""
        return self._harmless.sub(lambda phrase: phrase[0].replace(" ", "_"), mend(plain(text)))

    def reported(self, signs: re.Pattern[str], words: str) -> Iterator[re.Match[str]]:
        start = 0
        while sign := signs.search(words, start):
            if not self._set_aside(sign):
                yield sign
            start = sign.start() + 1

    def _set_aside(self, sign: re.Match[str]) -> bool:
        left = sign.string[max(0, sign.start() - REACH) : sign.start()]
        right = sign.string[sign.end() : sign.end() + REACH]
        before = self._turn.split(left.rpartition("\n")[2])[-1].lstrip(" ,")
        after = self._turn.split(right.partition("\n")[0])[0]
        # HERE marks where the sign stood, so that a phrase can demand to touch it.
        if self._before.search(f"{before}HERE") or self._after.match(f"HERE{after}"):
            return True
        clause, marked = before + sign[0] + after, f"{before}HERE{after}"
        if self._supposed.search(marked):
            return not self._happening.search(clause)
        return bool(self._past.search(f"{clause}\n{marked}")) and not self._present.search(left + sign[0] + right)
