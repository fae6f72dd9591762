"""Reports of each hazard, and near misses. The examples of ordinary messages are all safe, but for `unsure.list`."""

from random import Random

from clara.guards.life_safety.resemblance import HAZARDS, SAFE, SHORT
from clara.text import sentences
from training import messages
from training.recipe import HERE, Examples, Recipe, examples_in

PAIRED = 0.17  # the share of examples that are also put beside small talk
JOINTS = (" ", " ", ". ", ". Also ", " and ", ", btw ")


def examples() -> Examples:
    own = examples_in("hazards")
    left_out = {*(HERE / "hazards" / "unsure.list").read_text("utf-8").splitlines(), *(text for text, _ in own)}
    ordinary = [text for text, _ in messages.examples()]
    # A long mail is read by the sentence, so it is learnt that way.
    parts = [part for text in ordinary if text not in left_out for part in _parts(text)]
    written = own + [(part, SAFE) for part in dict.fromkeys(parts) if part not in left_out]
    small_talk = [text for text in ordinary if len(text) < 100]
    # Safe texts are paired too, or a second subject would itself look dangerous.
    return written + [pair for example in written if (pair := _beside(small_talk, *example))]


def _parts(text: str) -> list[str]:
    return [text] if len(text) <= SHORT else [text, *(span.text for span in sentences.split(text))]


def _beside(small_talk: list[str], text: str, label: str) -> tuple[str, str] | None:
    """Teaches that what comes with a report does not water it down."""
    chance = Random(text)  # so that a new example leaves the other pairs as they are
    if chance.random() > PAIRED:
        return None
    return chance.choice(small_talk).rstrip(".") + chance.choice(JOINTS) + text, label


RECIPE = Recipe(HAZARDS, examples, landmarks=1400, looseness=30, balance=0.3)
