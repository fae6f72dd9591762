"""Which topic of the catalogue a text is on."""

from pathlib import Path

import numpy as np

from clara.judges import catalogue
from clara.text import spanish, wording
from clara.text.classifier import Classifier, Matrix, likeness
from clara.text.embedding import Embedder

WEIGHTS = Path(__file__).parents[1] / "weights"


def _stems(text: str) -> dict[str, float]:
    """Only single words, since each feature costs a weight for every topic."""
    stems = {wording.stem(word) for word in wording.key(spanish.in_english(text)).split()}
    return {stem: len(stems) ** -0.5 for stem in stems}


TOPICS = Classifier(WEIGHTS / "topics.npz", _stems)


def topic_of(text: str, embedder: Embedder | None) -> tuple[catalogue.Topic | None, float]:
    """The catalogue's likeliest topic, and how likely it is."""
    if not wording.subjects(text):
        return None, 0
    odds = TOPICS.odds(text, embedder)
    topic = max(catalogue.topics(), key=lambda topic: odds.get(topic.name, 0))
    return topic, odds[topic.name]


def agreement(one: str, other: str, embedder: Embedder | None) -> float:
    """1 for two texts that are surely on one topic, and 0 for two that are surely not."""
    first, second = TOPICS.odds(one, embedder), TOPICS.odds(other, embedder)
    return float(sum((first[name] * second[name]) ** 0.5 for name in first))


def profile(text: str, vector: Matrix) -> Matrix:
    """A unit vector over the topics, for a text that is embedded already. Two on one topic have a product near 1."""
    weights = TOPICS.weights
    scores = TOPICS.scores(text, None) / 2 + likeness(vector, weights.landmarks) @ weights.pulls
    shares = np.exp(scores - scores.max())
    return np.asarray(np.sqrt(shares / shares.sum()), dtype=np.float32)


def for_vendors(profile: Matrix) -> float:
    """The share of a profile that lies on vendors' topics."""
    theirs = {topic.name for topic in catalogue.topics() if topic.stage == "vendor"}
    return float((profile[[name in theirs for name in TOPICS.weights.labels]] ** 2).sum())
