"""Sentences from residents during an outage: about it, about their own home alone, or about something else."""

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
    return filled_in(folder) + borrowed


RECIPE = Recipe(outages.REPORTS, partial(with_other_subjects, "outage_reports"), landmarks=400, meaning_weight=1.5)
