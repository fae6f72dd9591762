"""How a guard's classifier reads an answer beside its question, for wordings that its rules did not foresee.

The sentence model is not used, so an import and a reply agree on every machine.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import combinations
from pathlib import Path

from clara.text.classifier import Classifier, Features, word_features

Reader = Callable[[str], tuple[str, set[str]]]  # gives a text's words, and the clues in them

JOINT = " => "
LONGEST_QUESTION = 300  # characters; a classifier reads only so far, and must reach the answer
QUESTION_WEIGHT = 0.6  # the same question gets good answers and bad ones
CLUE_WEIGHT = 0.3


def classifier(path: Path, read: Reader) -> Classifier:
    return Classifier(path, partial(_features, read), meaning=None)


def joined(question: str, answer: str) -> str:
    return f"{question[-LONGEST_QUESTION:].replace('=>', ' ')}{JOINT}{answer}"


def _features(read: Reader, exchange: str) -> Features:
    """The words of each, and their clues singly and in pairs."""
    question, _, answer = exchange.partition(JOINT)
    (question, asked_of), (answer, said_of) = read(question), read(answer)
    clues = sorted([*(f"asked {clue}" for clue in asked_of), *said_of])
    # Every digit becomes one letter, since the shape of a figure carries over to other answers and its value does not.
    asked, said = (word_features(re.sub(r"\d", "ø", text)) for text in (question, answer))
    return {
        **{f"?{name}": weight * QUESTION_WEIGHT for name, weight in asked.items()},
        **said,
        **{f"[{one}, {other}]": CLUE_WEIGHT / 2 for one, other in combinations(clues, 2)},
        **{f"[{clue}]": CLUE_WEIGHT for clue in clues},
    }
