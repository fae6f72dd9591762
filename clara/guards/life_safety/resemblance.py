"""Finds the passage of a text that most resembles the reports of danger in training/hazards."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from clara.records.vocabulary import Hazard
from clara.text import sentences
from clara.text.classifier import Classifier, Matrix
from clara.text.embedding import Embedder

HAZARDS = Classifier(Path(__file__).with_name("hazards.npz"))
SAFE = "safe"
ALARM_RATIO = 0.3  # of danger to safety. It is under 1 because a miss is worse than a false alarm.
LENGTH_POWER = 0.7  # each sentence is another chance of a false alarm, so the ratio needed grows with their number
CLEAR_SHARE = 0.6  # of the odds of danger, which one hazard must have to be named
SHORT = 200  # characters: a longer sentence is read in overlapping pieces
MOST_EMBEDDED = 10
MOST_CHARACTERS = 20_000
MOST_PIECES = 300


@dataclass(frozen=True)
class Resemblance:
    passage: str
    label: str  # the likeliest hazard
    share: float  # its share among the hazards
    odds: float  # of any hazard
    needed: float  # the odds at which this text alarms

    @property
    def alarms(self) -> bool:
        return self.odds >= self.needed

    @property
    def hazard(self) -> Hazard:
        # The wrong hazard's instructions are worse than the general ones.
        return Hazard(self.label) if self.share >= CLEAR_SHARE else Hazard.DANGER

    def words(self) -> list[str]:
        return list(dict.fromkeys(HAZARDS.evidence(self.passage, self.label)))


def closest(text: str, embedder: Embedder | None) -> Resemblance | None:
    """The most alarming sentence or pair of sentences. None for a blank text."""
    if not (pieces := _pieces(text)):
        return None
    scores = {passage: HAZARDS.scores(passage, None) for passage in (*pieces, *map(" ".join, pairwise(pieces)))}
    if embedder:
        suspects = sorted(scores, key=lambda passage: _odds(scores[passage])[SAFE])[:MOST_EMBEDDED]
        # The words alone and the sentence model err on different texts, so their mean does better than either.
        scores = {passage: (scores[passage] + HAZARDS.scores(passage, embedder)) / 2 for passage in suspects}
    passage = min(scores, key=lambda passage: _odds(scores[passage])[SAFE])
    odds = _odds(scores[passage])
    del odds[SAFE]
    label, danger = max(odds, key=odds.__getitem__), sum(odds.values())
    ratio = ALARM_RATIO * min(len(pieces), MOST_EMBEDDED) ** LENGTH_POWER
    return Resemblance(passage, label, odds[label] / danger, danger, ratio / (1 + ratio))


def _pieces(text: str) -> list[str]:
    lines = [" ".join(span.text.split()) for span in sentences.split(text[:MOST_CHARACTERS])]
    step = SHORT // 2
    pieces = [line[start : start + SHORT] for line in lines for start in range(0, max(1, len(line) - step), step)]
    return pieces[:MOST_PIECES]


def _odds(scores: Matrix) -> dict[str, float]:
    shares = np.exp(scores - scores.max(), dtype=np.float64)
    return dict(zip(HAZARDS.weights.labels, map(float, shares / shares.sum()), strict=True))
