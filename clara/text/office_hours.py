"""Office hours as people write them: "Mon-Fri 9-17", "Mon-Fri 9:30am-6pm; Sat 10-2"."""

import re
from datetime import time
from functools import cache

from clara.errors import ClaraError

Span = tuple[time, time]
Week = dict[int, Span]  # by weekday, Monday being 0

_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_GROUPS = {"daily": "mon-sun", "every day": "mon-sun", "weekdays": "mon-fri", "weekends": "sat-sun"}
_TIME = r"(\d{1,2})(?::?(\d\d))? ?(?:([ap])m?\b)?"
_FOR_LUNCH = r"( ?(?:for )?lunch(?=[,;]| ;|$))?"
_PART = re.compile(rf"[ ,;&/]*(?:and )?(?:([a-z][a-z ,&/-]*?):? ?)?(?:{_TIME}-{_TIME}|closed){_FOR_LUNCH}[ ,;]*")
_BREAK = re.compile(r"(?:closed|lunch|except)(?: (?:for|lunch|break|from)){0,3}")


@cache
def parse(hours: str) -> Week:
    """From each day's first opening to its last closing, whatever breaks lie between."""
    return {day: (own[0][0], own[-1][1]) for day, own in spans(hours).items()}


@cache
def spans(hours: str) -> dict[int, list[Span]]:
    """When it is open on each weekday, in order: "Mon-Fri 9-12, 13-17" has two spans a day."""
    text = " ".join(re.sub(r"[()]", " ", hours).lower().replace(".m.", "m").replace(".", "").split())
    text = re.sub(r" ?[-–—] ?| (?:to|through|thru) ", "-", re.sub(r"(?:12 ?)?noon", "12pm", text))
    for word, days in _GROUPS.items():
        text = text.replace(word, days)
    try:
        week = _week(text)
    except ValueError:
        week = {}
    if not week:
        raise ClaraError(f'Cannot read the office hours "{hours}": write them like Mon-Fri 9-17; Sat 10-14.')
    return week


def _week(text: str) -> dict[int, list[Span]]:
    week: dict[int, list[Span]] = {}
    days: list[int] = []
    while text:
        if not (part := _PART.match(text)):
            raise ValueError
        text, label = text[part.end() :], part[1]
        span = _span(part.groups()[1:4], part.groups()[4:7]) if part[2] else None
        if span and (part[8] or _BREAK.fullmatch(label or "")):
            week |= {day: _without(own, span) for day, own in week.items()}
            continue
        named = _days(label) if label else days
        goes_on = span and named == days and days and days[0] in week and week[days[0]][-1][1] <= span[0]
        if not (label or goes_on):
            raise ValueError
        for day in (days := named):
            week[day] = [*(week[day] if goes_on else ()), span] if span else []
        week = {day: own for day, own in week.items() if own}
    return week


def _without(own: list[Span], gap: Span) -> list[Span]:
    """A break divides the hours that it lies within, and leaves a shorter day alone."""
    return [
        piece
        for start, end in own
        for piece in ([(start, gap[0]), (gap[1], end)] if start < gap[0] and gap[1] < end else [(start, end)])
    ]


def _days(text: str) -> list[int]:
    days = []
    for run in re.findall(r"[a-z-]+", text.replace(" and ", " ")):
        first, _, last = run.partition("-")
        start = _day(first)
        days += [(start + n) % 7 for n in range((_day(last or first) - start) % 7 + 1)]
    return days


def _day(word: str) -> int:
    (day,) = (n for n, name in enumerate(_NAMES) if f"{name}s".startswith(word))
    return day


def _span(opens: tuple[str, ...], closes: tuple[str, ...]) -> Span:
    start, end = _time(*opens), _time(*closes)
    if end <= start and not closes[2]:  # "9-5"
        end = end.replace(hour=end.hour + 12)
    if not opens[2] and not opens[0].startswith("0") and 0 < start.hour < 6 and end.hour <= start.hour + 12 + 6:
        start = start.replace(hour=start.hour + 12)  # "1-5" is the afternoon
        end = end if end.hour > 12 else end.replace(hour=end.hour + 12)
    if end <= start:
        raise ValueError
    return start, end


def _time(hour: str, minute: str, half: str) -> time:
    if hour == "24":
        return time.max
    return time(int(hour) % 12 + 12 * (half == "p") if half else int(hour), int(minute or 0))
