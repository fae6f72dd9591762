"""Scores wordings that no rule lists, by their letter groups, their clues and what they resemble.

Reports of danger form many small clusters of embeddings, which no one linear boundary separates, so a text is scored
by its closeness to reference points (landmarks). The letter groups are for typos, which the sentence model misreads.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from clara.guards.life_safety.rules import rules
from clara.records.vocabulary import Hazard
from clara.text.embedding import WIDTH, Embedder
from clara.text.phrasebook import plain
from clara.text.spanish import glossary

FITTED = Path(__file__).with_name("fitted.npz")
BUCKETS = 2**14
SHORT = 240  # characters: a longer text is read a sentence at a time
CLUE_BUCKETS = 2**12
CLUE_WEIGHT = 0.3
SHARPNESS = 2  # how fast likeness to a landmark fades
CLEAR_LEAD = 0.5  # by which one hazard must outscore the next to be named
LONG_MARGIN = 0.25
MOST_EMBEDDED = 8
MOST_SENTENCES = 400
_SENTENCES = re.compile(r"(?<=[.!?])\s+|\n\s*\n")


def letter_groups(text: str) -> NDArray[np.float32]:
    """A unit vector of the text's words, word pairs and runs of four letters, and those of its gloss."""
    english = glossary().in_english(text)
    words = re.findall(r"\w+", plain(text if english == text else f"{text} {english}"))
    runs = [f"<{word}>"[start : start + 4] for word in words for start in range(len(word) - 1)]
    pairs = [" ".join(pair) for pair in zip(["", *words], [*words, ""], strict=True)]
    vector = np.zeros(BUCKETS, dtype=np.float32)
    vector[[crc32(group.encode()) % BUCKETS for group in (*words, *pairs, *runs)]] = 1
    return vector / np.float32(np.sqrt(vector.sum()))


def clue_groups(text: str) -> NDArray[np.float32]:
    """The text's clues, singly and in pairs."""
    clues = rules().clues(text)
    vector = np.zeros(CLUE_BUCKETS, dtype=np.float32)
    vector[[crc32(" ".join(pair).encode()) % CLUE_BUCKETS for pair in combinations(clues, 2)]] = CLUE_WEIGHT / 2
    vector[[crc32(clue.encode()) % CLUE_BUCKETS for clue in clues]] = CLUE_WEIGHT
    return vector


def features(text: str, embedder: Embedder) -> NDArray[np.float32]:
    """Letter groups, clues, a constant and, last, the embedding."""
    english = glossary().in_english(text)
    return np.concatenate([letter_groups(text), clue_groups(text), [np.float32(1)], embedder.embed([english])[0]])


def likeness(embeddings: NDArray[np.float32], landmarks: NDArray[np.float32]) -> NDArray[np.float32]:
    """How near each embedding is to each landmark: 1 when they coincide."""
    return np.asarray(np.exp(SHARPNESS * (embeddings @ landmarks.T - 1)), dtype=np.float32)


def unit_rows(rows: NDArray[np.int8]) -> NDArray[np.float32]:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), dtype=np.float32)


@dataclass(frozen=True)
class Classifier:
    alarm: NDArray[np.float32]  # a weight for each feature but the embedding
    landmarks: NDArray[np.float32]
    pulls: NDArray[np.float32]  # a weight for the likeness to each landmark
    kinds: NDArray[np.float32]  # one row for each of `hazards`
    hazards: tuple[Hazard, ...]

    def hazard(self, text: str, embedder: Embedder) -> Hazard | None:
        parts = [features(part, embedder) for part in self._parts(text)]
        worst = max(parts, key=self.score, default=None)
        # Each sentence of a long text is another chance of a false alarm, so more is asked of it.
        if worst is None or self.score(worst) <= (LONG_MARGIN if len(parts) > 1 else 0):
            return None
        scores = self.kinds @ worst
        second, best = np.argsort(scores)[-2:]
        # The wrong hazard's instructions are worse than the general ones.
        return self.hazards[best] if scores[best] - scores[second] >= CLEAR_LEAD else Hazard.DANGER

    def score(self, part: NDArray[np.float32]) -> float:
        """Above zero for the features of a text that reports a hazard."""
        return float(self.alarm @ part[:-WIDTH] + self.pulls @ likeness(part[-WIDTH:], self.landmarks))

    def _parts(self, text: str) -> list[str]:
        """The text itself, or the few sentences of a long one whose letters look most alarming."""
        if len(text) <= SHORT:
            return [text] if text.strip() else []
        sentences = _SENTENCES.split(text, MOST_SENTENCES)[:MOST_SENTENCES]
        pieces = [
            sentence[start : start + SHORT]
            for sentence in sentences
            for start in range(0, min(len(sentence), 8 * SHORT), SHORT * 2 // 3)
        ][:MOST_SENTENCES]
        return sorted(pieces, key=lambda piece: -float(self.alarm[:BUCKETS] @ letter_groups(piece)))[:MOST_EMBEDDED]


@cache
def fitted() -> Classifier:
    with np.load(FITTED) as saved:
        alarm, kinds = saved["alarm"].astype(np.float32), saved["kinds"].astype(np.float32)
        return Classifier(
            alarm, unit_rows(saved["landmarks"]), saved["pulls"], kinds, tuple(map(Hazard, saved["hazards"]))
        )
