"""Sentences from residents during an outage: about it, about their own home alone, or about something else."""

import random
import re
from functools import partial
from itertools import cycle, islice

from clara.judges.builtin import outages
from clara.judges.outages import services_in
from training.recipe import HERE, Examples, Recipe, examples_in

_NAMES = {
    "{it}": ["water", "power", "hot water", "internet", "AC", "electricity", "wifi", "air conditioning", "water"],
    "{thing}": ["elevator", "gate", "lift", "front gate", "garage gate", "elevator"],
    "{eso}": ["agua", "luz", "agua caliente", "internet", "electricidad"],
}
_BORROWED = {
    "other": ("repair.residents", "repair.disgusting", "question.mails", "billing", "accommodation", "request.changes"),
    "chatter": ("courtesy.openings", "courtesy.signatures", "courtesy.subjects", "thanks"),
}
_LEAD_INS = (
    "Just a heads up that ",
    "FYI ",
    "Wanted to let you know ",
    "Not sure if you know but ",
    "Hi, ",
    "I think ",
)
_TAILS = (" on the third floor", " since 8", " in unit 12", " this morning", " again", " right now", " for an hour now")
FILLINGS = 3
EVERY = 4  # of the borrowed lines, one in this many is taken


def filled_in(folder: str) -> Examples:
    """A line with a name in braces stands for several, each about another service."""
    names = {blank: cycle(each) for blank, each in _NAMES.items()}
    found = []
    for line, label in examples_in(folder):
        blank = re.search(r"\{\w{1,5}\}", line)
        texts = [line.replace(blank[0], name) for name in islice(names[blank[0]], FILLINGS)] if blank else [line]
        found += [(text, label) for text in texts]
    return found


def with_other_subjects(folder: str) -> Examples:
    borrowed = [
        (line, label)
        for label, names in _BORROWED.items()
        for name in names
        for line in (HERE / "messages" / f"{name}.txt").read_text("utf-8").splitlines()[1::EVERY]
        if line.strip() and not line.startswith("# ") and not services_in(line)
    ]
    own = filled_in(folder) + filled_in(f"{folder}/stories")
    return own + borrowed + _run_together(own)


def _run_together(examples: Examples) -> Examples:
    """People wrap a sentence in other words, and join two with a comma. Neither changes what it reports."""
    pick = random.Random(0).choice
    remarks = [text for text, label in examples if label == "chatter" and len(text.split()) > 2]
    longer = []
    for text, label in examples:
        if label in ("out", "only_theirs", "other") and "?" not in text:
            core = text[0].lower() + text[1:].rstrip(".!")
            longer.append((f"{pick(_LEAD_INS)}{core}{pick(_TAILS)}", label))
            longer.append((f"{core}{pick((', ', ' and '))}{pick(remarks).lower()}", label))
    return longer


RECIPE = Recipe(outages.REPORTS, partial(with_other_subjects, "outage_reports"), landmarks=600, meaning_weight=1.5)
