"""Reads words about an outage sentence by sentence, with two small classifiers."""

import re
from pathlib import Path
from typing import cast

from clara.judges.outages import BOOK, OutageNews, OutageReport, Reported, Told, services_in
from clara.records.vocabulary import Service
from clara.text import fixtures, sentences
from clara.text.classifier import Classifier
from clara.text.embedding import Embedder

REPORTS = Classifier(Path(__file__).parent / "weights" / "outage_reports.npz")
NEWS = Classifier(Path(__file__).parent / "weights" / "outage_news.npz")
# Low, since a needless line for staff costs less than a need that is lost in a crowd.
THEIR_OWN = 0.4
SOMETHING_ELSE = 0.25
BESIDE_AN_APPLIANCE = 0.05
SURE = 0.6
A_NEED = 0.75  # below it, something else is more often a story than a need
FEWEST_WORDS = 3  # of a clause that can be read by itself
_CLAUSES = re.compile(r"(?i)[,;]\s|\s(?:and(?! it\b)|also|plus|y|además|también)\s")
_ROOMS = ("kitchen", "bathroom", "other_room")
_OF_THE_OUTAGE: tuple[Reported, ...] = ("out", "asks", "back")


def read_report(text: str, in_hand: Service | None, embedder: Embedder | None) -> OutageReport:
    read = [(sentence, _label(sentence.text, embedder)) for sentence in sentences.split(text)]
    # "No water. The power is fine" names two services, and reports one.
    reported = [sentence.text for sentence, label in read if label == "out"]
    reported.sort(key=lambda each: REPORTS.odds(each, embedder)["out"], reverse=True)
    service = next((found for each in (*reported, text) for found in services_in(each)), in_hand)
    said, besides, remarks = set(), [], []
    for sentence, label in read:
        if label == "only_theirs" or (label == "out" and _is_of_one_spot(sentence.text, text)):
            return OutageReport(service)
        clauses = [each.text for each in sentence.split(_CLAUSES) if len(each.text.split()) >= FEWEST_WORDS - 1]
        labels = {each: _label(each, embedder, SURE) for each in clauses if len(clauses) > 1}
        said |= {label, *(found for each, found in labels.items() if services_in(each))}
        others = [each for each, found in labels.items() if found == "other" and len(each.split()) >= FEWEST_WORDS]
        others += [sentence.text] * (label == "other")
        unconnected = {*services_in(sentence.text)} - {service, *_goes_down_with(service)}
        if unconnected or any(_is_a_need(each, embedder) for each in others):
            besides.append(sentence.text)
        elif others:
            remarks.append(sentence.text)
    says: Reported = next((each for each in _OF_THE_OUTAGE if each in said), "nothing")
    return OutageReport(service, says, tuple(besides), tuple(remarks)) if service else OutageReport()


def read_news(text: str, embedder: Embedder | None) -> OutageNews:
    odds = NEWS.odds(text, embedder)
    label = max(odds, key=odds.__getitem__)
    says = "one_home" if odds["one_home"] >= THEIR_OWN else label if odds[label] >= SURE else "unclear"
    return OutageNews(next(iter(services_in(text)), None), cast(Told, says))


def _label(text: str, embedder: Embedder | None, least: float = SOMETHING_ELSE) -> str:
    odds = REPORTS.odds(text, embedder)
    own = max(("only_theirs", "other"), key=odds.__getitem__)
    if BOOK.has("appliance", text) and odds[own] >= BESIDE_AN_APPLIANCE:
        return own
    if odds["only_theirs"] + odds["other"] >= least and (own == "other" or odds[own] >= max(least, THEIR_OWN)):
        return own
    return max((*_OF_THE_OUTAGE, "chatter"), key=odds.__getitem__)


def _is_a_need(text: str, embedder: Embedder | None) -> bool:
    return BOOK.has("appliance", text) or REPORTS.odds(text, embedder)["other"] >= A_NEED


def _is_of_one_spot(sentence: str, whole: str) -> bool:
    """An appliance, or the message's only room or fitting. However like an outage it sounds, it may be their own."""
    rooms = [room for room in _ROOMS if BOOK.has(room, whole)]
    one_room = len(rooms) == 1 and BOOK.has(rooms[0], sentence)
    one_fitting = BOOK.opens("one_fitting", sentence) and len(fixtures.named_in(whole)) == 1 and not rooms
    return BOOK.has("appliance", sentence) or one_room or one_fitting


def _goes_down_with(service: Service | None) -> list[Service]:
    if service is Service.POWER:
        return list(Service)
    return [Service.HOT_WATER, Service.LAUNDRY] if service is Service.WATER else []
