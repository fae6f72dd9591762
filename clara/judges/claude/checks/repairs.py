"""Checking what Claude made of words about a repair under way."""

from collections.abc import Sequence
from datetime import date

from clara.judges.claude.checks import quotes
from clara.judges.claude.schemas import HeardNews, HeardProgress
from clara.judges.commands import visits
from clara.judges.repairs import KnownRepair, NewsReading, Progress, Work

LONGEST_HOURS = 40


def progress(heard: HeardProgress, text: str, today: date) -> Progress:
    """A day must rest on the writer's own words. Where those are a plain date or weekday, the calendar decides."""
    if heard.work is not Work.VISIT:
        return Progress(heard.work, says_more=heard.says_more)
    hours = quotes.own(heard.hours, text) if len(heard.hours) <= LONGEST_HOURS else ""
    words = quotes.own(heard.day.words, text) if heard.day else ""
    if not (heard.day and words):
        return Progress(Work.VISIT, hours="" if heard.day or visits.days_in(text, today) else hours)
    named = visits.days_in(words, today)
    day = visits.one_day(named) if named else heard.day.on
    if any(each.impossible for each in named) or (day and not today <= day <= today + visits.FURTHEST):
        return Progress(Work.VISIT, impossible=words)
    agreed = day if day == heard.day.on else None
    return Progress(Work.VISIT, agreed, hours if agreed else "", says_more=heard.says_more)


def news(heard: HeardNews, repairs: Sequence[KnownRepair], parts: Sequence[str]) -> NewsReading:
    if heard.news is None or not quotes.own(heard.words, "\n".join(parts)):
        return NewsReading()
    about = tuple(repair.id for repair in repairs if repair.id in heard.about)
    return NewsReading(heard.news, about, tuple(place for place in range(len(parts)) if place + 1 in heard.besides))
