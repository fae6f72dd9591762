"""Reads words about a repair under way. It learns from `training/progress` and `training/comebacks`."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from clara.judges.commands import visits
from clara.judges.repairs import KnownRepair, News, NewsReading, Progress, Work
from clara.text import fixtures, sentences, spanish, wording
from clara.text.classifier import MOST_CHARACTERS, Classifier, Features, word_features
from clara.text.embedding import Embedder
from clara.text.sentences import Span

LIKELY = 0.5
CLEARLY = 0.7  # the odds at which a day is a visit's, or the work goes on
ENDS_IT = 0.8  # the odds at which words may end a repair: a wrong end loses it, and a wrong wait costs one line
FEW_WORDS = 12
MOST_SENTENCES = 30
_JOINT = re.compile(r"[,;] (?=\D)| [-–—] | (?=(?:but|so|then|pero|and (?:I|we|will|he|they))\b)", re.IGNORECASE)
_OPEN = (Work.VISIT, Work.CALLED_OFF, Work.UNDER_WAY)


def _features(text: str) -> Features:
    return word_features(visits.with_any_day(text))


def _meaning(text: str) -> str:
    return spanish.in_english(visits.with_any_day(text))


_WEIGHTS = Path(__file__).with_name("weights")
PROGRESS = Classifier(_WEIGHTS / "progress.npz", _features, _meaning)
COMEBACKS = Classifier(_WEIGHTS / "comebacks.npz", _features, _meaning)


def read_progress(text: str, today: date, embedder: Embedder | None) -> Progress:
    is_whole, text = len(text) <= MOST_CHARACTERS, text[:MOST_CHARACTERS]
    whole = PROGRESS.odds(text, embedder)
    clauses = {span: PROGRESS.odds(span.text, embedder) for span in _clauses(text)}
    coming = [span for span, odds in clauses.items() if odds[Work.VISIT] >= CLEARLY]
    named = [each for each in visits.days_in(text, today) if any(s.start <= each.start < s.end for s in coming)]

    def says_more(work: Work) -> bool:
        return len(text.split()) > FEW_WORDS or any(odds[work] < LIKELY for odds in clauses.values())

    if named and whole[Work.DONE] < LIKELY:
        if wrong := next((each for each in named if each.impossible), None):
            return Progress(Work.VISIT, impossible=text[wrong.start : wrong.end])
        day, hours = visits.one_day(named), visits.hours_in(text[coming[0].start :])
        return Progress(Work.VISIT, day, hours if day else "", says_more=says_more(Work.VISIT))
    goes_on = any(sum(odds[work] for work in _OPEN) >= CLEARLY for odds in clauses.values())
    if whole[Work.DONE] + whole[Work.NO_VISIT] >= ENDS_IT and is_whole and not goes_on:
        work = max((Work.DONE, Work.NO_VISIT), key=whole.__getitem__)
        return Progress(work, says_more=work is Work.NO_VISIT or says_more(work))
    if any(odds[Work.CALLED_OFF] >= LIKELY for odds in (whole, *clauses.values())):
        return Progress(Work.CALLED_OFF, says_more=says_more(Work.CALLED_OFF))
    if whole[Work.VISIT] >= LIKELY and (hours := visits.hours_in(text)):
        return Progress(Work.VISIT, hours=hours)
    if sum(whole[work] for work in _OPEN) < CLEARLY:
        return Progress()
    return Progress(Work.UNDER_WAY, says_more=says_more(Work.UNDER_WAY))


def read_news(repairs: Sequence[KnownRepair], parts: Sequence[str], embedder: Embedder | None) -> NewsReading:
    found: dict[News, list[str]] = {}
    besides = []
    for place, part in enumerate(parts):
        spans = sentences.split(part[:MOST_CHARACTERS])
        labels = [(span.text, _label(span.text, embedder)) for span in spans[:MOST_SENTENCES]]
        for words, label in labels:
            if label not in ("more", "other"):
                found.setdefault(News(label), []).append(words)
        unread = len(part) > MOST_CHARACTERS or len(spans) > MOST_SENTENCES
        if unread or any(label == "other" and wording.subjects(words) for words, label in labels):
            besides.append(place)
    news = next((news for news in News if news in found), None)
    if news is None:
        return NewsReading()
    things = fixtures.named_in(" ".join(found[news]))
    same = [repair.id for repair in repairs if things & fixtures.named_in(repair.words)]
    unnamed = [repair.id for repair in repairs if not (things and fixtures.named_in(repair.words))]
    return NewsReading(news, tuple(same or unnamed), tuple(besides))


def _label(sentence: str, embedder: Embedder | None) -> str:
    odds = COMEBACKS.odds(sentence, embedder)
    best = max(odds, key=odds.__getitem__)
    if best == News.FIXED:
        return best if odds[best] >= CLEARLY else "more"
    return best if odds[best] >= LIKELY or odds["other"] + odds["more"] < 1 - CLEARLY else "other"


def _clauses(text: str) -> list[Span]:
    return [clause for sentence in sentences.split(text)[:MOST_SENTENCES] for clause in sentence.split(_JOINT)]
