"""The evidence for the built-in judge's verdict on a mail, for `clara read --why`."""

from clara.judges.builtin import sorting
from clara.judges.builtin.message import MOST_PARTS
from clara.judges.builtin.sorting import MESSAGES, Part
from clara.judges.picture import Mail
from clara.text.embedding import Embedder

WORTH_SHOWING = 0.1
LONGEST_SHOWN = 70  # characters


def explain(mail: Mail, embedder: Embedder | None) -> list[str]:
    """A line for the whole mail and for each sentence: its likely labels, and the words that speak for the first."""
    parts = sorting.parts(sorting.pieces(mail.text)[:MOST_PARTS], embedder)
    named = [(f'"{" ".join(part.text.split())[:LONGEST_SHOWN]}"', part) for part in parts]
    return [f"{name}: {_verdict(part)}" for name, part in [("The whole", sorting.whole(mail.words, embedder)), *named]]


def _verdict(part: Part) -> str:
    labels = sorted(part.odds, key=part.odds.__getitem__, reverse=True)
    likely = ", ".join(f"{label} {part.odds[label]:.0%}" for label in labels if part.odds[label] >= WORTH_SHOWING)
    words = ", ".join(MESSAGES.evidence(part.text, labels[0]))
    return f"{likely or 'nothing in particular'} (from: {words or 'its meaning'})"
