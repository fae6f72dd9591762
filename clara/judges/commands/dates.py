"""The day that "Monday", "Jan 5" or "the end of March" means, counting forward from today."""

import calendar
import re
from contextlib import suppress
from datetime import date, timedelta

from clara.judges.commands import phrases

_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?:de )?(?P<year>20\d\d))?"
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
    text = phrases.fold(text).lstrip()
    if article := phrases.opens("before_day", text):
        text = text[article.end() :]
    if weekday := phrases.opens("weekdays", text):
        number = phrases.place("weekdays", weekday[0])
        following = today + timedelta((number - today.isoweekday() - 1) % 7 + 1)
        return day_at_start(text[weekday.end() :].lstrip(".,"), today) or following
    for form in _FORMS:
        if (found := form.match(text)) and (day := _next(found.groupdict(), today)):
            return day
    if end := phrases.opens("end_of", text):
        return _end_of(text[end.end() :], today)
    if phrases.opens("next_week", text):
        return today + timedelta(7 - today.weekday())
    if phrases.opens("tomorrow", text):
        return today + timedelta(1)
    return today if phrases.opens("today", text) else None


def last_day(text: str, today: date) -> date | None:
    """The last day on which a text holds, if it says "until", "through" or "ends"."""
    for until in phrases.pattern("until").finditer(phrases.fold(text)):
        rest = text[until.end() :].lstrip()
        if day := day_at_start(rest, today) or (phrases.opens("months", rest) and _end_of(rest, today)):
            return day
    return None


def _end_of(period: str, today: date) -> date | None:
    if phrases.opens("week", period):
        return today + timedelta((calendar.FRIDAY - today.weekday()) % 7)
    if phrases.opens("year", period):
        return today.replace(month=12, day=31)
    if phrases.opens("this_month", period):
        month = today.month
    elif named := phrases.opens("months", period):
        month = phrases.place("months", named[0])
    else:
        return None
    year = today.year + (month < today.month)
    return date(year, month, calendar.monthrange(year, month)[1])


def _next(found: dict[str, str | None], today: date) -> date | None:
    """The first such day that is not past."""
    name, year = found.get("month"), found.get("year")
    months = list(range(1, 13))
    if name:
        months = [int(name) if name.isdigit() else phrases.place("months", name)]
    for candidate in [2000 + int(year) % 100] if year else [today.year, today.year + 1]:
        for month in months:
            with suppress(ValueError):  # no such month, or February 30
                day = date(candidate, month, int(found["day"] or 0))
                if year or day >= today:
                    return day
    return None


def end_date(text: str, today: date) -> date | None:
    """The calendar date on which an answer ends. "Until the 5th" and "May through September" recur, and end nothing."""
    return last_day(text, today) if phrases.find("dated", text) else None
