"""The day that "Monday", "Jan 5" or "the end of March" means, counting forward from today."""

import calendar
import re
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from clara.text.phrasebook import Phrasebook, bare, entries, plain, spans

BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
LONGEST = 60  # characters of a day's name
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?:de )?(?P<year>20\d\d))?"
_IN_FIGURES = re.compile(r"[a-z ,.]{0,20}(?:\d{1,2}/\d{1,2}|20\d\d-\d\d)", re.IGNORECASE)
_FORMS = [
    re.compile(form + r"\b")
    for form in (
        r"(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)",
        r"(?P<month>\d{1,2})/(?P<day>\d{1,2})(?:/(?P<year>(?:20)?\d\d))?",
        rf"(?P<month>[a-z]{{1,12}})\.? (?:the )?{_DAY}{_YEAR}",
        rf"{_DAY} (?:of |de )?(?P<month>[a-z]{{1,12}}){_YEAR}",
        r"(?P<day>\d{1,2})(?:st|nd|rd|th)",
    )
]


def day_at_start(text: str, today: date) -> date | None:
    text = bare(text[:LONGEST]).lower()
    text = (BOOK.after("before_day", text) or text).lstrip()
    if (rest := BOOK.after("weekdays", text)) is not None:
        following = today + timedelta((number_of("weekdays", text) - today.isoweekday() - 1) % 7 + 1)
        return day_at_start(rest.lstrip(".,"), today) or following
    for form in _FORMS:
        if (found := form.match(text)) and (day := first_from(found.groupdict(), today)):
            return day
    if day := _end_of(BOOK.after("end_of", text) or "", today):
        return day
    if BOOK.opens("period", text):
        return _end_of(text, today)
    if BOOK.opens("next_week", text):
        return today + timedelta(7 - today.weekday())
    if BOOK.opens("tomorrow", text):
        return today + timedelta(1)
    return today if BOOK.opens("today", text) else None


def last_day(text: str, today: date) -> date | None:
    """The last day on which a text holds, if it says "until", "through" or "ends"."""
    return next(filter(None, (_last_of(rest, today) for rest in _after_until(text))), None)


def end_date(text: str, today: date) -> date | None:
    """The calendar date on which an answer ends. "Until the 5th" and "May through September" recur, and end nothing."""
    if BOOK.has("recurring", text):
        return None
    dated = (rest for rest in _after_until(text) if BOOK.opens("dated", rest) or _IN_FIGURES.match(rest))
    return next(filter(None, (_last_of(rest, today) for rest in dated)), None)


def _after_until(text: str) -> list[str]:
    return [text[end : end + LONGEST] for _, end in spans(BOOK.named["until"], text)]


def _last_of(text: str, today: date) -> date | None:
    return day_at_start(text, today) or (_end_of(text, today) if BOOK.opens("months", text) else None)


def _end_of(period: str, today: date) -> date | None:
    if BOOK.opens("week", period):
        return today + timedelta((calendar.FRIDAY - today.weekday()) % 7)
    if BOOK.opens("year", period):
        return today.replace(month=12, day=31)
    if not (month := today.month if BOOK.opens("this_month", period) else number_of("months", period)):
        return None
    year = today.year + (month < today.month)
    return date(year, month, calendar.monthrange(year, month)[1])


def number_of(name: str, text: str) -> int:
    """Which of the weekdays or months the text opens with, from 1; 0 if none."""
    word = plain(text)
    return next((n for n, entry in enumerate(entries(BOOK.words[name]), 1) if re.match(rf"(?:{entry})\b", word)), 0)


def first_from(found: dict[str, str | None], today: date) -> date | None:
    """The first such day that is not past."""
    name, year = found.get("month"), found.get("year")
    months = list(range(1, 13))
    if name:
        months = [int(name) if name.isdigit() else number_of("months", name)]
    for candidate in [2000 + int(year) % 100] if year else [today.year, today.year + 1]:
        for month in months:
            with suppress(ValueError):  # no such month, or February 30
                day = date(candidate, month, int(found["day"] or 0))
                if year or day >= today:
                    return day
    return None
