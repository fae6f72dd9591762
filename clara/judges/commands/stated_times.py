"""The stretch of time that a notice speaks of: "until 2", "for an hour", "Thursday from 9 to 1"."""

import re
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from pathlib import Path

from clara.judges.commands import dates
from clara.text.phrasebook import Phrasebook, spans

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml")).having(**dates.BOOK.words)
_CLOCK = re.compile(r"(?i)(?<![\w$#/:.,])(\d{1,2})(?::(\d\d))?(?: ?([ap])\.?m\b|(?:ish)?\b(?![/%]|[.,]\d))")
_FIGURE = re.compile(r"\d{1,3}")
_RANGE = re.compile(r"(?i) ?(?:[-–]|to|until|till?|and|a las?) ?")
UNDATED_LASTS = timedelta(hours=4)
NEARBY = 30  # characters


def stretch(text: str, now: datetime) -> tuple[datetime, datetime]:
    """When what it tells of begins, and when the words are out of date. `now` is in the property's time zone."""
    days, times = _days(text, now.date()), _times(text)
    last = max((day for day, _ in days), default=now.date())
    first = min((day for day, is_an_end in days if not is_an_end), default=now.date())
    ends = [now + length for length in _lengths(text)]
    ends += [_next(each, last, now) for each, _ in times]
    if ends:
        end = max(ends)
    else:
        end = datetime.combine(last, time.max, now.tzinfo) if last > now.date() else now + UNDATED_LASTS
    starts = [_next(each, first, now) for each, begins in times if begins]
    start = min(starts, default=datetime.combine(first, time.min, now.tzinfo))
    if len(times) == len(starts) == 1:  # "off from 2" names no end
        end = start + UNDATED_LASTS
    return (start if now < start < end else now), end


def names_one(text: str, today: date) -> bool:
    return bool(_days(text, today) or _times(text) or _lengths(text))


def _days(text: str, today: date) -> list[tuple[date, bool]]:
    """Each day named, and whether "until" or "by" stands before it."""
    found = ((dates.day_at_start(text[at:], today), text[:at]) for at, _ in spans(_BOOK.named["day"], text))
    in_figures = (
        (dates.day_at_start(text[m.start() :], today), text[: m.start()]) for m in re.finditer(r"\b\d\d?/\d", text)
    )
    return [(day, _BOOK.has("ends_on", before[-NEARBY:])) for day, before in (*found, *in_figures) if day]


def _times(text: str) -> list[tuple[list[time], bool]]:
    """Each time of day as those that it may mean, and whether something begins then."""
    for name, figures in (("noon", "12pm"), ("midnight", "11:59pm")):
        for start, end in reversed(spans(_BOOK.named[name], text)):
            text = text[:start] + figures + text[end:]
    found, times = list(_CLOCK.finditer(text)), []
    ranges = [bool(_RANGE.fullmatch(text, one.end(), other.start())) for one, other in pairwise(found)]
    for clock, opens, closes in zip(found, [*ranges, False], [False, *ranges], strict=False):
        hour, minute, half = int(clock[1]), int(clock[2] or 0), (clock[3] or "").lower()
        before, after = text[max(0, clock.start() - NEARBY) : clock.start()], text[clock.end() : clock.end() + NEARBY]
        is_a_time = half or clock[2] or opens or closes or _BOOK.has("before_a_time", before)
        if is_a_time and hour < 24 and minute < 60 and not _BOOK.opens("a_measure", after):
            hours = [hour] if hour > 12 else [hour % 12 + 12 * (half == "p")] if half else [hour % 12, hour % 12 + 12]
            times.append(([time(each, minute) for each in hours], opens or _BOOK.has("begins_at", before)))
    return times


def _next(meanings: list[time], day: date, now: datetime) -> datetime:
    """A bare "2" is the next two o'clock today, or the one in working hours on a later day."""
    moments = [datetime.combine(day, each, now.tzinfo) for each in meanings]
    if day > now.date():
        return next((each for each in moments if each.hour >= 7), moments[-1])
    overnight = [moments[0] + timedelta(1)] * (moments[0] + timedelta(hours=12) < now)
    return next((each for each in (*moments, *overnight) if each > now), moments[-1])


def _lengths(text: str) -> list[timedelta]:
    lengths = []
    for name, unit in (("hours", timedelta(hours=1)), ("minutes", timedelta(minutes=1))):
        for start, end in spans(_BOOK.named[name], text):
            words = text[start:end]
            count = int(figure[0]) if (figure := _FIGURE.match(words)) else 1 + _BOOK.opens("two", words)
            lengths.append(unit * count / (1 + _BOOK.opens("half", words)))
    return lengths
