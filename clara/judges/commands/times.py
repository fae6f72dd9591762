"""Finds the times that a sentence names: "Thursday at 3", "mañana por la tarde", "the second one"."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from pathlib import Path

from clara.judges.commands import dates
from clara.judges.tours import When, at_exactly
from clara.text.phrasebook import bare, entries

LONGEST = 600  # characters of a sentence
FIRST_MORNING_HOUR = 8  # "at 7" is in the evening

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_NUMBERS, _AHEAD = (
    {w: int(n) for n, words in _DATA[name].items() for w in words} for name in ("numbers", "days_ahead")
)
_ANOTHER = re.compile(r"\b(?:or|o|u|and|y)\b|\b(?:to|for|para|por|of|than|not|de|al) ?$")
_EITHER = re.compile(r",? ?(?:or|o|u) ?")
_HOURS = ("clock", "between", "after", "before")

Parts = dict[str, re.Match[str]]  # of one time, by their kind


def _either(listed: str) -> str:
    words = dates.BOOK.words | _DATA["words"]
    return "(?:" + re.sub(r"\{([a-z_]+)\}", lambda name: _either(words[name[1]]), "|".join(entries(listed))) + ")"


_PARTS = [
    (kind, re.compile(rf"(?<![\w$/:]){_either(entry)}(?![\w/])"))
    for kind, listed in _DATA["parts"].items()
    for entry in entries(listed)
]


@dataclass(frozen=True)
class Named:
    when: When
    spans: Sequence[tuple[int, int]]  # of its parts, in the simplified sentence


def simplified(sentence: str) -> str:
    text = " ".join(bare(sentence[:LONGEST].replace("–", "-").replace("—", " - ")).lower().split())
    text = re.sub(r"\bhalf past (\w{1,6})\b", r"\1 thirty", text)
    return re.sub(r"([ap])\. ?m\b\.?", r"\1m", text).strip("¿¡ ")


def named_in(text: str, now: datetime, offered: Sequence[datetime] = ()) -> list[Named]:
    """Each time in a simplified sentence, in order."""
    groups = list(_grouped(text, choices=bool(offered)))
    spans = [sorted(part.span() for part in group.values()) for group in groups]
    whens = [_read(group, now, offered) for group in groups]
    for n in range(len(whens) - 1):  # "Thursday or Friday at 3" and "Thursday at 3 or 4" share a part
        one, other = whens[n : n + 2]
        if _EITHER.fullmatch(text, spans[n][-1][1], spans[n + 1][0][0]):
            if not other.days:
                whens[n + 1] = replace(other, days=one.days, doubtful=one.doubtful or other.doubtful)
            elif one == When(days=one.days):
                whens[n] = replace(other, days=one.days)
    return [Named(replace(w, words=text[at[0][0] : at[-1][1]]), at) for w, at in zip(whens, spans, strict=True)]


def _grouped(text: str, *, choices: bool) -> Iterator[Parts]:
    found, taken = [], bytearray(len(text))
    for kind, pattern in _PARTS:
        for part in pattern.finditer(text) if choices or kind != "choice" else ():
            if not any(taken[part.start() : part.end()]):
                taken[part.start() : part.end()] = b"x" * len(part[0])
                found.append((kind, part))
    group: Parts = {}
    end = 0
    for kind, part in sorted(found, key=lambda each: each[1].start()):
        gap = text[end : part.start()]
        alike = _HOURS if kind in _HOURS else ("date", "weekday", "near_day") if len(gap) > len(", the ") else ()
        apart = ("," in gap or " but " in gap) and len(gap) > len(", the ")
        if group and (kind in group or apart or _ANOTHER.search(gap) or (kind in alike and group.keys() & set(alike))):
            yield group
            group = {}
        if group or kind != "zone":
            group[kind], end = part, part.end()
    if group:
        yield group


def _read(parts: Parts, now: datetime, offered: Sequence[datetime]) -> When:
    when = _hours(parts)
    if when.at and not _is_a_time(parts["clock"]):
        when = When(doubtful=True)
    each = list(_days(parts, now, when.at))
    agreed = sorted(set.intersection(*each)) if each else []
    at_odds = bool(each) and not agreed
    days = sorted(set.union(*each)) if at_odds else agreed
    when = replace(when, days=tuple(days), doubtful=when.doubtful or at_odds or "zone" in parts)
    if (choice := parts.get("choice")) is None:
        return when
    number = _number(choice["n"])
    chosen = offered[number - (number > 0)] if number <= len(offered) else None
    # "3 works" may be the third time, or the one at 3.
    with_words = "bare" in choice.groupdict() and choice.string[choice.end() :].startswith(" ")
    if with_words and any(at != chosen and (at.hour % 12, at.minute) == (number, 0) for at in offered):
        chosen = None
    return at_exactly(chosen) if chosen and when.covers(chosen) and not when.doubtful else replace(when, doubtful=True)


def _hours(parts: Parts) -> When:
    first, last = _DATA["parts_of_day"][parts["part"]["name"]] if "part" in parts else (None, None)
    half = first and ("a" if first < 12 else "p")
    if clock := parts.get("clock"):
        return When(at=_clock(clock, half))
    earliest, latest = first and time(first), last and time(last)
    if between := parts.get("between"):
        earliest, latest = _clock(between, half), _clock(between, half, "to_")
    earliest = _clock(parts["after"], half) if "after" in parts else earliest
    return When(earliest=earliest, latest=_clock(parts["before"], half) if "before" in parts else latest)


def _is_a_time(clock: re.Match[str]) -> bool:
    return _number(clock["hour"]) <= (12 if clock["half"] else 23)


def _clock(found: re.Match[str], half: str | None, prefix: str = "") -> time:
    hour, half = _number(found[f"{prefix}hour"]) % 24, found[f"{prefix}half"] or half
    if 0 < hour <= 12 and (half or not found[f"{prefix}hour"].startswith("0")):
        hour = hour % 12 + 12 * (half == "p" if half else hour == 12 or hour < FIRST_MORNING_HOUR)
    return time(hour, _number(found[f"{prefix}minutes"] or "0"))


def _number(word: str) -> int:
    word = word.strip(" :.")
    return int(word) if word.isdecimal() else _NUMBERS[word]


def _days(parts: Parts, now: datetime, at: time | None) -> Iterator[set[date]]:
    """The days that each part allows."""
    today = now.date()
    monday = today - timedelta(today.weekday())
    if found := parts.get("date"):
        # A day of the last few months is past. It is not a day of next year.
        given = found.groupdict()
        yield set(filter(None, [dates.first_from(given, today - timedelta(120 if given.get("month") else 0))]))
    if found := parts.get("near_day"):
        yield {today + timedelta(_AHEAD[found["name"]])}
    if "part" in parts and parts["part"]["today"]:
        yield {today}
    if found := parts.get("week"):
        start = monday + timedelta(7 if found["next"] or found["coming"] else -7 if found["last"] else 0)
        yield {start + timedelta(n) for n in range(5 if found["end"] else 0, 7)}
    if found := parts.get("weekday"):
        coming = today + timedelta((dates.number_of("weekdays", found["name"]) - today.isoweekday()) % 7)
        which, week = found["which"] or found["then"], timedelta(7)
        if parts.keys() & {"date", "week", "near_day"}:
            yield _on_that_weekday(coming, next(_days({k: v for k, v in parts.items() if k != "weekday"}, now, at)))
        elif which in ("last", "pasado"):
            yield {coming - week}
        elif coming == today and which not in ("this", "este"):
            yield {coming + week} if which or (at and at <= now.time()) else {coming, coming + week}
        else:  # on a Monday, people differ over which day "next Thursday" is
            yield {coming, coming + week} if which in ("next", "proximo") and coming < monday + week else {coming}


def _on_that_weekday(coming: date, days: set[date]) -> set[date]:
    return {day for day in days if day.weekday() == coming.weekday()} or {coming}
