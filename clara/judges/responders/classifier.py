"""Whether a text is a receipt, an out-of-office, or a person's. It learns from `training/responders`."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from clara.text import wording
from clara.text.classifier import MOST_CHARACTERS, Classifier, Features
from clara.text.embedding import Embedder

CANNED = 0.75
CANNED_BY_WORDS_ALONE = 0.88
_ORDINARY = frozenset(Path(__file__).with_name("ordinary.txt").read_text("utf-8").split())
_YES_OR_A_PRICE = re.compile(r"\b(?:yes|sí)\b|\$ ?\d", re.IGNORECASE)
_OF_THE_WRITER = re.compile(
    r"\b(?:I|we|my|our|me|your|office|ooo|vacation|leave|pto|e?mails?|messages?|est(?:oy|aré)|oficina|mensaje|correo)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Odds:
    """How likely a text is to be like each file of examples. They add up to 1."""

    receipt: float
    away: float
    taken: float
    declined: float
    person: float

    @property
    def canned(self) -> float:
        return self.receipt + self.away


def is_canned(text: str, embedder: Embedder | None) -> bool:
    """Whether an auto-responder wrote these words. In doubt, a person did."""
    return odds(text, embedder).canned >= (CANNED if embedder else CANNED_BY_WORDS_ALONE)


def decides(text: str, embedder: Embedder | None) -> bool:
    """Whether a colleague's words answer something, however like an out-of-office they read.

    They say yes, or name a price, or what is away is not the writer: "Out of service until next week".
    """
    text, found = text[:MOST_CHARACTERS], odds(text, embedder)
    return bool(_YES_OR_A_PRICE.search(text)) or (found.away > found.receipt and not _OF_THE_WRITER.search(text))


def odds(text: str, embedder: Embedder | None) -> Odds:
    return Odds(**CLASSIFIER.odds(text.strip(), embedder))


def is_ordinary(word: str) -> bool:
    """Whether it is an everyday word, so that a capital does not make it a name."""
    return word.lower() in _ORDINARY


def _features(text: str) -> Features:
    """Its words, and its manner: marks, length, and how its clauses open and end."""
    words = ["0" if word[0].isdigit() else word for word in wording.key(text).split()]
    clauses = [clause for part in re.split("[.,!?;:]", text) if (clause := wording.key(part).split())]
    found = {
        *_words(text),
        *(f"{one} _ {other}" for one, other in zip(["^", *words], words[1:], strict=False)),
        *(f"^{clause[0]}" for clause in clauses),
        *(f"{clause[-1]}$" for clause in clauses),
        *set("?!#$:,").intersection(text),
        f"<length {len(words).bit_length()}>",
        *(["<lower case>"] if text[:1].islower() else []),
        *(["<full stop>"] if text.endswith((".", "!")) else []),
    }
    return dict.fromkeys(found, len(found) ** -0.5)


def _words(text: str) -> set[str]:
    words = ["0" if word[0].isdigit() else word for word in wording.key(text.replace("$", " usd ")).split()]
    pairs = {f"{one} {other}" for one, other in pairwise(["^", *words, "$"])}
    endings = {f"-{word[-2:]}" for word in words if len(word) > 4}
    return {*words, *(f"{word[:4]}-" for word in words if len(word) > 3), *endings, *pairs}


CLASSIFIER = Classifier(Path(__file__).with_suffix(".npz"), _features, meaning=str)
