"""Doubts an answer that reads like a breach of a screening, deposit or military rule. It never finds one unlawful."""

from collections.abc import Collection, Iterator
from pathlib import Path

from clara.guards import exchanges
from clara.guards.fair_housing import periods
from clara.guards.fair_housing.verdicts import Law, doubt
from clara.guards.screening import Screening
from clara.text.phrasebook import Phrasebook, plain

LIKELY = 0.6
_BOOK = Phrasebook(Path(__file__).with_name("likeness.toml"))
_CLUES = {name: _BOOK.phrases(name) for name in _BOOK.words}


def _with_clues(text: str) -> tuple[str, set[str]]:
    text = plain(text)
    found = {name for name, phrases in _CLUES.items() if phrases.search(text)}
    if days := periods.longest(text):
        found.add(f"past {sum(days > step for step in _BOOK.data['steps'])} steps")
    return text, found


CLASSIFIER = exchanges.classifier(Path(__file__).with_suffix(".npz"), _with_clues)


def findings(question: str, answer: str, both: str, law: Law, honoured: Collection[str]) -> Iterator[Screening]:
    """`both` is the two in plain words. `honoured` names the rights that the answer was already found to keep to."""
    raised = [name for name in _BOOK.data["rules"] if name not in honoured and _CLUES[name].search(both)]
    if not raised:
        return
    odds = CLASSIFIER.odds(exchanges.joined(question, answer), None)
    likeliest = max(raised, key=odds.__getitem__)
    if sum(odds[name] for name in raised) >= LIKELY and (rule := law.on(likeliest)):
        yield doubt(rule, "unclear")
