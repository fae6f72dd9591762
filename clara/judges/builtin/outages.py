"""Reads words about an outage sentence by sentence, with two small classifiers."""

import re
from pathlib import Path
from typing import cast

from clara.judges.outages import BOOK, OutageNews, OutageReport, Reported, Told, services_in
from clara.records.vocabulary import Service
from clara.text import sentences
from clara.text.classifier import Classifier
from clara.text.embedding import Embedder

REPORTS = Classifier(Path(__file__).parent / "weights" / "outage_reports.npz")
NEWS = Classifier(Path(__file__).parent / "weights" / "outage_news.npz")
# Low, since a needless matter costs less than a need that is lost in a crowd.
THEIR_OWN = 0.4
BESIDE_AN_APPLIANCE = 0.05
SURE = 0.6
FEWEST_WORDS = 3  # of a clause that can be read by itself
_CLAUSES = re.compile(r"(?i)[,;]\s|\s(?:and(?! it\b)|also|plus|y|además|también)\s")
_OF_THE_OUTAGE: tuple[Reported, ...] = ("out", "asks", "back")


def read_report(text: str, in_hand: Service | None, embedder: Embedder | None) -> OutageReport:
    service = next(iter(services_in(text)), in_hand)
    said, besides = set(), []
    for sentence in sentences.split(text):
        label = _label(sentence.text, embedder)
        if label == "only_theirs":
            return OutageReport(service)
        clauses = [each.text for each in sentence.split(_CLAUSES) if len(each.text.split()) >= FEWEST_WORDS - 1]
        labels = {each: _label(each, embedder, SURE) for each in clauses if len(clauses) > 1}
        said |= {label, *(found for each, found in labels.items() if services_in(each))}
        another = any(found == "other" and len(each.split()) >= FEWEST_WORDS for each, found in labels.items())
        unconnected = service is not Service.POWER and {*services_in(sentence.text)} - {service, *_with(service)}
        if label == "other" or another or unconnected:
            besides.append(sentence.text)
    says: Reported = next((each for each in _OF_THE_OUTAGE if each in said), "nothing")
    return OutageReport(service, says, tuple(besides)) if service else OutageReport()


def read_news(text: str, embedder: Embedder | None) -> OutageNews:
    odds = NEWS.odds(text, embedder)
    label = max(odds, key=odds.__getitem__)
    says = "one_home" if odds["one_home"] >= THEIR_OWN else label if odds[label] >= SURE else "unclear"
    return OutageNews(next(iter(services_in(text)), None), cast(Told, says))


def _label(text: str, embedder: Embedder | None, least: float = THEIR_OWN) -> str:
    odds = REPORTS.odds(text, embedder)
    own = max(("only_theirs", "other"), key=odds.__getitem__)
    if BOOK.has("appliance", text) and odds[own] >= BESIDE_AN_APPLIANCE:
        return own
    if odds["only_theirs"] + odds["other"] >= least and (own == "other" or odds[own] >= least):
        return own
    return max((*_OF_THE_OUTAGE, "chatter"), key=odds.__getitem__)


def _with(service: Service | None) -> list[Service]:
    return [Service.HOT_WATER] if service is Service.WATER else []
