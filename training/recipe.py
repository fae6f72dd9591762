"""What one classifier is fitted to."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from clara.text import embedding
from clara.text.classifier import MOST_CHARACTERS, Classifier, Features

HERE = Path(__file__).parent
Examples = list[tuple[str, str]]  # each text with its label


@dataclass(frozen=True)
class Prepared:
    features: list[Features]
    meanings: list[str]  # empty if the classifier reads none
    labels: list[str]


@dataclass(frozen=True)
class Recipe:
    classifier: Classifier
    examples: Callable[[], Examples]
    landmarks: int = 600
    meaning_weight: float = 2  # against 1 for the features
    looseness: float = 20  # logistic regression's C
    balance: float = 0.5  # 0 leaves rare labels rare, and 1 makes every label count alike

    def prepared(self, examples: Examples) -> Prepared:
        texts, meaning = [text[:MOST_CHARACTERS] for text, _ in examples], self.classifier.meaning
        return Prepared(
            [self.classifier.features(text) for text in texts],
            [meaning(text) for text in texts] if meaning else [],
            [label for _, label in examples],
        )

    def fingerprint(self, prepared: Prepared) -> str:
        """Changes whenever the weights need fitting again."""
        names = [sorted(features) for features in prepared.features]
        settings = self.landmarks, self.meaning_weight, self.looseness, self.balance, embedding.REVISION
        return sha256(repr((names, prepared.meanings, prepared.labels, settings)).encode()).hexdigest()

    def is_fitted(self) -> bool:
        return self.classifier.path.exists() and self.classifier.weights.fingerprint == self.fingerprint(
            self.prepared(self.examples())
        )


def examples_in(folder: str) -> Examples:
    return [
        (line, path.name.partition(".")[0])
        for path in sorted((HERE / folder).glob("*.txt"))
        for line in path.read_text("utf-8").splitlines()
        if line.strip() and not line.startswith("# ")
    ]


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules([str(HERE)]) if module.ispkg]


def named(name: str) -> Recipe:
    recipe: Recipe = importlib.import_module(f"training.{name}").RECIPE
    return recipe
