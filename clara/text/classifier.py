"""Scores a text against labels, with weights that `python -m training` fitted to labelled examples.

A text has features, by default its words, and a meaning, which is the sentence model's vector. Texts of one label
form many small clusters of meanings, so a meaning is scored by its likeness to landmarks among the examples.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clara.text import spanish, wording
from clara.text.embedding import Embedder

Features = Mapping[str, float]
Odds = dict[str, float]  # by label; they add up to 1
Matrix = NDArray[np.float32]

MOST_CHARACTERS = 1500
SHARPNESS = 2  # how fast likeness to a landmark fades


def word_features(text: str) -> dict[str, float]:
    """A text's stems, its pairs of words, its manner, and runs of letters for typos. They have unit length."""
    english = spanish.in_english(text)
    said = text if english == text else f"{text} {english}"
    words = ["0" if word[0].isdigit() else word for word in wording.key(said.replace("$", " usd ")).split()]
    whole = {*map(wording.stem, words), *(f"{one} {other}" for one, other in pairwise(["^", *words, "$"]))}
    whole |= {f"<{mark}>" for mark in "?!:@" if mark in text} | {f"<length {len(words).bit_length()}>"}
    runs = {f"~{run}" for word in words for run in re.findall(r"(?=(.{4}))", f"<{word}>")}
    weights = dict.fromkeys(runs, 0.5) | dict.fromkeys(whole, 1.0)
    length = sum(weight**2 for weight in weights.values()) ** 0.5
    return {name: weight / length for name, weight in weights.items()}


def likeness(vectors: Matrix, landmarks: Matrix) -> Matrix:
    """How near each vector is to each landmark: 1 when they coincide."""
    return np.asarray(np.exp(SHARPNESS * (vectors @ landmarks.T - 1)), dtype=np.float32)


def unit_rows(rows: NDArray[np.int8]) -> Matrix:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), dtype=np.float32)


@dataclass(frozen=True)
class Weights:
    labels: list[str]
    rows: dict[str, int]  # of each feature
    alone: NDArray[np.int8]  # for when there is no sentence model: a row for each feature, then the bias
    beside: NDArray[np.int8]  # the same, for use beside the meaning
    step: np.float32  # what a 1 in those two is worth
    landmarks: Matrix
    pulls: Matrix  # a row for each landmark
    fingerprint: str  # of what they were fitted to


@dataclass(frozen=True)
class Classifier:
    path: Path
    features: Callable[[str], Features] = word_features
    meaning: Callable[[str], str] | None = spanish.in_english  # what the sentence model reads, if it is used

    def odds(self, text: str, embedder: Embedder | None) -> Odds:
        scores = self.scores(text, embedder)
        shares = np.exp(scores - scores.max())
        return dict(zip(self.weights.labels, map(float, shares / shares.sum()), strict=True))

    def scores(self, text: str, embedder: Embedder | None) -> Matrix:
        weights, text = self.weights, text[:MOST_CHARACTERS]
        table = weights.beside if embedder and self.meaning else weights.alone
        known = self._known(text)
        rows = table[[*(weights.rows[name] for name in known), -1]] * weights.step
        scores: Matrix = np.array(list(known.values()), dtype=np.float32) @ rows[:-1] + rows[-1]
        if embedder and self.meaning:
            scores += likeness(embedder.embed([self.meaning(text)])[0], weights.landmarks) @ weights.pulls
        return scores

    def evidence(self, text: str, label: str, most: int = 5) -> list[str]:
        """The words and pairs of words that speak most for a label."""
        weights = self.weights
        pulls = weights.alone[:, weights.labels.index(label)] - weights.alone.mean(axis=1)
        found = {name: value * pulls[weights.rows[name]] for name, value in self._known(text[:MOST_CHARACTERS]).items()}
        words = (name for name in found if found[name] > 0 and not name.startswith("~"))
        return [name.strip("^$ ") for name in sorted(words, key=found.__getitem__, reverse=True)[:most]]

    @cached_property
    def weights(self) -> Weights:
        with np.load(self.path) as saved:
            labels, alone, beside, step = saved["labels"].tolist(), saved["alone"], saved["beside"], saved["step"][()]
            rows = {name: row for row, name in enumerate(saved["features"].tobytes().decode().split("\n"))}
            landmarks, fingerprint = unit_rows(saved["landmarks"]), str(saved["fingerprint"])
            return Weights(labels, rows, alone, beside, step, landmarks, saved["pulls"], fingerprint)

    def _known(self, text: str) -> dict[str, float]:
        return {name: value for name, value in self.features(text).items() if name in self.weights.rows}
