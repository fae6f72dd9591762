"""Whether a text reports danger to life or to the building.

An alarm has two strengths. A plain sign (`signs`, read in their `context`) needs no model, and nothing clears it.
A `resemblance` to reported emergencies catches the wordings that nobody listed, and a judge may clear it.
"""

from clara.guards.life_safety import resemblance
from clara.guards.life_safety.signs import signs
from clara.records.vocabulary import Hazard
from clara.text.embedding import Embedder


def hazards_in(text: str, embedder: Embedder | None = None, *, by_words: bool = False) -> tuple[Hazard, ...]:
    """Every hazard that the text reports, gravest first.

    With no embedder only plain signs count, unless `by_words` asks for a resemblance in the words alone.
    """
    if found := signs().found_in(text):
        return tuple(found)
    closest = resemblance.closest(text, embedder) if embedder or by_words else None
    return (closest.hazard,) if closest and closest.alarms else ()


def hazard_in(text: str, embedder: Embedder | None = None) -> Hazard | None:
    """The gravest hazard that the text reports."""
    return next(iter(hazards_in(text, embedder)), None)


def is_plain(text: str) -> bool:
    """Whether the text holds a plain sign of danger, which no judge may clear."""
    return bool(signs().found_in(text))


def evidence(text: str, embedder: Embedder | None) -> list[str]:
    """Why a person's message does or does not raise the alarm, in lines for someone to read."""
    if found := signs().found_in(text):
        return [f'Plain sign of {_named(hazard)}: "{" ".join(words.split())}"' for hazard, words in found.items()]
    lines = ["No plain sign of danger."]
    if closest := resemblance.closest(text, embedder):
        verdict = f"Resembles {_named(closest.hazard)}" if closest.alarms else "Resembles no emergency. The nearest is"
        lines.append(f'{verdict}: "{closest.passage}"')
        lines.append(f"Odds of an emergency: {closest.odds:.0%}. The alarm is raised from {closest.needed:.0%}.")
        if closest.alarms and (words := closest.words()):
            lines.append(f"Words that count most: {', '.join(words)}")
    return lines


def _named(hazard: Hazard) -> str:
    return hazard.value.replace("_", " ")
