"""Whether a text reports danger to life or to the building.

`rules` match listed signs and clues, read in their `context`, and need no model.
`classifier` catches wordings that nobody listed. Either one raises the alarm.
"""

from clara.guards.life_safety import classifier
from clara.guards.life_safety.rules import rules
from clara.records.vocabulary import Hazard
from clara.text.embedding import Embedder


def hazards_in(text: str, embedder: Embedder | None = None) -> tuple[Hazard, ...]:
    """Every hazard that the text reports, gravest first."""
    if found := rules().hazards(text):
        return found
    guessed = classifier.fitted().hazard(text, embedder) if embedder else None
    return (guessed,) if guessed else ()


def is_plain(text: str) -> bool:
    """Whether the text holds a plain sign of danger, which no judge may clear."""
    return bool(rules().hazards(text))


def hazard_in(text: str, embedder: Embedder | None = None) -> Hazard | None:
    """The gravest hazard that the text reports."""
    return next(iter(hazards_in(text, embedder)), None)
