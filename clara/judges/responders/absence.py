"""What a colleague's automatic reply says of their absence."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from clara.judges.commands import dates
from clara.judges.responders.classifier import odds
from clara.text.classifier import MOST_CHARACTERS
from clara.text.embedding import Embedder
from clara.text.phrasebook import Phrasebook, bare, entries

LEAST_AWAY = 0.1  # below this the text is like neither, as when it is empty
DAY = timedelta(1)
YEAR = timedelta(365)
# A date with no year that lies further ahead has just gone by: the responder was left on.
WITHOUT_YEAR = timedelta(300)

_LISTS = {
    name: "|".join(entries(listed)) for name, listed in Phrasebook(Path(__file__).with_suffix(".toml")).data.items()
}
_WORDS = {name: rf"(?<![a-z])(?:{listed})(?![a-z])" for name, listed in _LISTS.items()}
_FILLER = rf"[ ,:(]{{0,3}}(?:{_WORDS['filler']}[ ,:]{{0,3}}){{0,6}}"
_WEEKDAY, _MONTH = (rf"\b(?:{'|'.join(entries(dates.BOOK.words[name]))})\b" for name in ("weekdays", "months"))
_NUMBER = r"\d\d?(?:st|nd|rd|th)?"


def is_away(text: str, embedder: Embedder | None) -> bool:
    """Whether an automatic reply says that its owner is absent, and not just that the mail arrived."""
    found = odds(text, embedder)
    return found.away > max(found.receipt, LEAST_AWAY)


def away_until(text: str, today: date) -> date | None:
    """The first day back, if the text gives one within the coming year."""
    day = next(_days_back(_sentences(text), today), None)
    if day is None or not today <= day <= today + (YEAR if str(day.year) in text else WITHOUT_YEAR):
        return None
    return day


def _days_back(sentences: list[str], today: date) -> Iterator[date]:
    """Every reading, the most explicit first."""
    absences = [sentence[said.end() :] for sentence in sentences if (said := re.search(_WORDS["absent"], sentence))]
    for rest in _after(_WORDS["back"], sentences):
        if day := dates.day_at_start(rest, today):
            yield day
    for rest in _after(_WORDS["until"], absences):
        if day := dates.day_at_start(rest, today):
            yield day + DAY if re.match(_WORDS["period_end"], rest) else day
    second_day = rf"(?:\d|\d(?:st|nd|rd|th)|{_WEEKDAY}|{_MONTH}),? ?(?:{_LISTS['to']})"
    for rest in (*_after(_WORDS["through"], absences), *_after(second_day, absences)):
        # "Through Friday", read on a Friday, ends today.
        start = today - DAY if dates.BOOK.opens("weekdays", rest) else today
        if day := dates.day_at_start(rest, start) or dates.day_at_start(f"end of {rest}", today):
            yield day + DAY
    if any(_after(_WORDS["whole_week"], absences)):
        yield today + timedelta(7 - today.weekday())
    for rest in _after("^", absences):  # a single day: "out on Friday"
        if day := dates.day_at_start(rest, today):
            yield day + timedelta(7) if dates.BOOK.opens("next_week", rest) else day + DAY
    if any(_after(_WORDS["whole_day"], absences)):
        yield today + DAY


def _after(cue: str, sentences: list[str]) -> Iterator[str]:
    """What follows the cue and its filler, each time it occurs."""
    return (f"{text[found.end() :]} " for text in sentences for found in re.finditer(f"(?:{cue}){_FILLER}", text))


def _sentences(text: str) -> list[str]:
    """Folded sentences, with dates put in the forms that `dates` reads."""
    subject, _, body = re.sub("[–—]", "-", bare(text[:MOST_CHARACTERS])).lower().partition("\n")
    if re.search(_WORDS["answering"], subject):
        subject = ""
    text = " ".join(f"{body} . {subject}".replace("\n\n", " . ").split())
    text = re.sub(r"\b(\d\d?)-?([a-z]{3})-?(20\d\d)\b", r"\1 \2 \3", text)
    text = re.sub(r"\b([ap])\.m\.", r"\1m", text)
    text = re.sub(rf"({_MONTH})\.(?= \d)|({_WEEKDAY})(?<!day)\.", r"\1\2", text)
    text = re.sub(rf"({_MONTH}) {_NUMBER} ?(?:-|to|through|thru) ?(?={_NUMBER}\b)", r"through \1 ", text)
    text = re.sub(r"\b([ae]l) (\d\d?)/(\d\d?)\b", r"\1 \3/\2", text)  # Spanish puts the day first
    return re.split(r"[.!?;] ", text)
