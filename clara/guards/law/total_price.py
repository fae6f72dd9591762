"""The rule that an advertised rent is one total, and whether a policy speaks of a fee that belongs in it."""

from datetime import date
from pathlib import Path

from clara.guards import law
from clara.text import sentences
from clara.text.phrasebook import Phrasebook

_BOOK = Phrasebook(Path(__file__).parents[1] / "monthly_fees.toml")


def rule_in(state: str, day: date) -> law.Rule | None:
    return next((rule for rule in law.in_force(state, day) if rule.id.endswith(".total_price")), None)


def names_a_mandatory_fee(question: str, answer: str) -> bool:
    """Whether a policy may charge every home something each month. In doubt it does, and staff are asked."""
    for sentence in (span.text for span in sentences.split(answer)):
        both = f"{question} {sentence}"
        if not (_BOOK.has("monthly", both) and _BOOK.has("charge", sentence)) or _BOOK.has("not_owed", sentence):
            continue
        if _BOOK.has("of_every_home", sentence) and not _BOOK.has("never_in_the_total", both):
            return True
        subject = both if not _BOOK.has("usually_mandatory", sentence) else sentence
        elsewhere = _BOOK.has("by_choice", subject) or _BOOK.has("never_in_the_total", subject)
        if _BOOK.has("usually_mandatory", both) and not elsewhere:
            return True
    return False
