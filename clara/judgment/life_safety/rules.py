"""Finds the listed signs of each hazard, unless the sentence denies, supposes or merely recalls them."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from clara.judgment.life_safety.spelling import mend
from clara.judgment.phrasebook import Phrasebook, plain
from clara.records.vocabulary import Hazard

HERE = Path(__file__).parent
REACH = 140  # characters on each side of a sign that can set it aside


@dataclass(frozen=True)
class Signs:
    usual: re.Pattern[str]
    certain: re.Pattern[str]  # no context sets these aside


class Rules:
    def __init__(self) -> None:
        signs, context = Phrasebook(HERE / "signs.toml"), Phrasebook(HERE / "context.toml")
        self.signs = {
            Hazard(name): Signs(signs.pattern(lists["signs"]), signs.pattern(lists.get("certain", "")))
            for name, lists in signs.data["hazards"].items()
        }
        self.cries = signs.pattern(signs.data["cries"])
        self.harmless = context.pattern(context.data["harmless"])
        self.turn = context.pattern(context.data["turn"])
        self.before = context.pattern(context.data["before"])
        self.after = context.pattern(context.data["after"])
        self.past = context.pattern(context.data["past"])
        self.present = context.pattern(context.data["present"])

    def read(self, text: str) -> tuple[Hazard, ...]:
        words = self.harmless.sub(lambda phrase: phrase[0].replace(" ", "_"), mend(plain(text)))
        found = tuple(
            hazard
            for hazard, signs in self.signs.items()
            if signs.certain.search(words) or self._reported(signs.usual, words)
        )
        return found or ((Hazard.DANGER,) if self._reported(self.cries, words) else ())

    def _reported(self, signs: re.Pattern[str], words: str) -> bool:
        start = 0
        while sign := signs.search(words, start):
            if not self._set_aside(sign):
                return True
            start = sign.start() + 1
        return False

    def _set_aside(self, sign: re.Match[str]) -> bool:
        left = sign.string[max(0, sign.start() - REACH) : sign.start()]
        right = sign.string[sign.end() : sign.end() + REACH]
        # HERE marks where the sign stood, so that a phrase can demand to touch it.
        before = self.turn.split(left.rpartition("\n")[2])[-1] + "HERE"
        after = "HERE" + self.turn.split(right.partition("\n")[0])[0]
        if self.before.search(before) or self.after.match(after):
            return True
        return bool(self.past.search(f"{before} {after}")) and not self.present.search(left + sign[0] + right)


_rules = cache(Rules)


def hazards(text: str) -> tuple[Hazard, ...]:
    """Gravest first, which is the order of signs.toml."""
    return _rules().read(text)
