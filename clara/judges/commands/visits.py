"""The day and the hours that a colleague names for a visit. A day that could be two is none."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from clara.judges.commands import dates
from clara.text.phrasebook import Phrasebook, bare, entries

_DATA = Phrasebook(Path(__file__).with_suffix(".toml")).data
_WEEKDAYS, _MONTHS = (entries(dates.BOOK.words[name]) for name in ("weekdays", "months"))
FURTHEST = timedelta(days=120)
NEXT_MONTH_WITHIN = timedelta(days=20)  # "the 2nd", said on the 3rd, is more likely a slip than a month away
_NEAR = 24  # characters on either side of a day that may change its meaning
_FROM_TODAY = {"day_after": 2, "today": 0, "tomorrow": 1, "yesterday": -1}


def _any(name: str) -> str:
    return f"(?:{'|'.join(entries(_DATA[name]))})".replace("{clock}", _DATA["clock"])


_MONTH, _NTH = f"(?:{'|'.join(_MONTHS)})", "(?:st|nd|rd|th)"
_DATES = [
    re.compile(rf"(?<![\w/]){form}(?![\w/])(?![ -]?{_any('no_date_before')}(?!\w))")
    for form in (
        r"(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)",
        r"(?P<month>1[0-2]|0?[1-9])/(?P<day>\d{1,2})(?:/(?P<year>(?:20)?\d\d))?",
        rf"(?P<month>{_MONTH})\.? (?:the )?(?P<day>\d{{1,2}}){_NTH}?(?:,? (?P<year>20\d\d))?",
        rf"(?P<day>\d{{1,2}}){_NTH}? (?:of |de )?(?P<month>{_MONTH})",
        rf"(?:the )?(?P<day>\d{{1,2}}){_NTH}",
    )
]
_WEEKDAY = re.compile(rf"\b(?:{'|'.join(f'({names})' for names in _WEEKDAYS)})\b")
_RELATIVE = re.compile(rf"\b(?:{'|'.join(f'(?P<{name}>{_any(name)})' for name in _FROM_TODAY)})\b")
_VAGUE = re.compile(rf"\b{_any('next_week')}\b")
_HOURS = re.compile(rf"(?<![\w:-]){_any('hours')}(?![\w/-])")
_WORK_ORDER = re.compile(rf"\b{_DATA['work_order']}", re.IGNORECASE)
_JOINS_THEM = re.compile(r"[ ,.(]{0,3}(?:(?:morning|afternoon|am|pm)[ ,(]{1,3})?")


@dataclass(frozen=True)
class Named:
    """One mention of a day."""

    start: int
    end: int
    day: date | None = None  # None: it could be more than one, or is impossible
    impossible: bool = False
    weekday: int | None = None  # if it was named by that alone


def days_in(text: str, today: date) -> list[Named]:
    """Each day that the text names, in order, but for one that it gives up: "Friday instead of Thursday"."""
    low, found = _lowered(text), list[Named]()
    for each in sorted(_mentions(low, today), key=lambda each: (each.start, -each.end)):
        if found and each.start < found[-1].end:
            continue
        if found and _JOINS_THEM.fullmatch(low, found[-1].end, each.start) and (one := _as_one(found[-1], each)):
            found[-1] = one
        else:
            found.append(each)
    return [
        replace(each, day=None) if _follows("not_exactly", low, each) and not _follows("comes_by", low, each) else each
        for each in found
        if not _follows("given_up", low, each)
    ]


def one_day(named: list[Named]) -> date | None:
    days = {each.day for each in named}
    return days.pop() if len(days) == 1 else None


def hours_in(text: str) -> str:
    """The hours as they were written. Figures say more than "morning", and two sets of them say nothing certain."""
    low = _lowered(text)
    for pattern in _DATES:
        low = pattern.sub(lambda found: "_" * len(found[0]), low)
    said = list(dict.fromkeys(text[found.start() : found.end()] for found in _HOURS.finditer(low)))
    best = [each for each in said if any(map(str.isdigit, each))] or said
    return best[0] if len(best) == 1 else ""


def work_order_in(text: str) -> str:
    numbers = {found["number"].rstrip("-") for found in _WORK_ORDER.finditer(text)}
    return numbers.pop() if len(numbers) == 1 else ""


def with_any_day(text: str) -> str:
    """With one weekday in place of each date and weekday, since which it is says nothing of what the text means."""
    low = _lowered(text)
    for pattern in (_WEEKDAY, *_DATES):
        low = pattern.sub("thursday", low)
    return low.replace("_", "'")


def _lowered(text: str) -> str:
    """Letter for letter, so that a place in it is a place in the text. "We'd" must not become a weekday."""
    return "".join("_" if letter in "'’" else (bare(letter).lower() or " ")[0] for letter in text)


def _mentions(low: str, today: date) -> list[Named]:
    named = [_weekday(low, found, today) for found in _WEEKDAY.finditer(low)]
    for found in _RELATIVE.finditer(low):
        named.append(_checked(found, today + timedelta(_FROM_TODAY[str(found.lastgroup)]), today))
    named += [Named(*found.span()) for found in _VAGUE.finditer(low) if not _is_of_a_weekday(named, found)]
    dated = (found for pattern in _DATES for found in pattern.finditer(low))
    return named + [_checked(found, _date(found.groupdict(), today), today) for found in dated]


def _is_of_a_weekday(named: list[Named], week: re.Match[str]) -> bool:
    gaps = (max(week.start() - each.end, each.start - week.end()) for each in named if each.weekday is not None)
    return any(gap <= len(", of ") for gap in gaps)


def _checked(found: re.Match[str], day: date | None, today: date) -> Named:
    possible = day is not None and today <= day <= today + FURTHEST
    return Named(found.start(), found.end(), day if possible else None, impossible=not possible)


def _weekday(low: str, found: re.Match[str], today: date) -> Named:
    weekday = (found.lastindex or 1) - 1
    named = Named(found.start(), found.end(), weekday=weekday)
    next_weeks = today + timedelta(7 - today.weekday() + weekday)
    if _follows("last", low, named) or _precedes("last", low, named):
        return replace(named, impossible=True)
    if _precedes("next_week", low, named) or _follows("next_week", low, named):
        return replace(named, day=next_weeks)
    if _follows("next_before", low, named):  # said on a Monday, "next Thursday" is either of two
        return replace(named, day=next_weeks if weekday <= today.weekday() else None)
    ahead = (weekday - today.weekday()) % 7
    return replace(named, day=today + timedelta(ahead) if ahead else None)  # said on a Thursday, so is "Thursday"


def _date(parts: dict[str, str | None], today: date) -> date | None:
    day, month, year = int(parts["day"] or 0), parts.get("month"), parts.get("year")
    with suppress(ValueError):  # February 30
        if month is None and day >= today.day:
            return today.replace(day=day)
        if month is None:
            later = (today.replace(day=1) + timedelta(32)).replace(day=day)
            return later if later - today <= NEXT_MONTH_WITHIN else None
        number = int(month) if month.isdigit() else [bool(re.fullmatch(m, month)) for m in _MONTHS].index(True) + 1
        if year:
            return date(2000 + int(year) % 100, number, day)
        return date(today.year + ((number, day) < (today.month, today.day)), number, day)
    return None


def _as_one(first: Named, second: Named) -> Named | None:
    """ "Thursday 3/4" is one day, and an impossible one if the 4th is no Thursday."""
    if (first.weekday is None) == (second.weekday is None):
        return None
    by_name, exact = (first, second) if second.weekday is None else (second, first)
    agree = exact.day is not None and exact.day.weekday() == by_name.weekday
    return Named(first.start, second.end, exact.day if agree else None, impossible=not agree)


@cache
def _beside(name: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(rf"\b{_any(name)},? (?:(?:on|this|el) )?$"), re.compile(rf",? (?:of |de )?{_any(name)}\b")


def _follows(name: str, low: str, named: Named) -> bool:
    return _beside(name)[0].search(low, max(0, named.start - _NEAR), named.start) is not None


def _precedes(name: str, low: str, named: Named) -> bool:
    return _beside(name)[1].match(low, named.end) is not None
