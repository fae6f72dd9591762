"""The scorecard: how much Clara settles alone, and how quickly staff settle the rest."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from flask import render_template

from clara import clock
from clara.db import Database
from clara.desk import access, asking, showing
from clara.desk.context import me, running, staff_only
from clara.records import Stage, figures

blueprint = staff_only("scorecard", "/scorecard")

PERIODS = (4, 8, 12)  # weeks
WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Span:
    tallies: dict[int | None, figures.Tally]
    models: dict[str, Counter[str]]


@blueprint.get("")
def index() -> str:
    weeks = asking.number("weeks")
    weeks = weeks if weeks in PERIODS else PERIODS[1]
    chosen = asking.number("property")
    places = [access.place(chosen)] if chosen else list(access.places().values())
    ids: list[int | None] = [chosen] if chosen else [*access.places(), *([None] if me().may_see(None) else [])]

    today = showing.today(chosen)
    mondays = [today - timedelta(today.weekday()) - WEEK * back for back in reversed(range(weeks))]
    spans = {monday: _week(monday, today, chosen) for monday in mondays}

    def total(of: list[int | None], over: list[Span]) -> figures.Tally:
        return figures.total(span.tallies[id_] for span in over for id_ in of if id_ in span.tallies)

    by_week = {monday: total(ids, week) for monday, week in spans.items()}
    every_span = [span for week in spans.values() for span in week]
    models: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for span in every_span if access.oversees_all() else ():
        for model, use in span.models.items():
            models[model].update(use)
    return render_template(
        "scorecard.html",
        weeks=weeks,
        goal=figures.GOAL,
        stages=list(Stage),
        whole=figures.total(by_week.values()),
        by_week=by_week,
        by_place=[(place, total([place.id], every_span)) for place in places],
        models=models,
    )


def _week(monday: date, today: date, property_id: int | None) -> list[Span]:
    """Only today is counted afresh on each visit."""
    db, zone = running().db, showing.zone(property_id)
    start, end, midnight = (datetime.combine(day, time(), zone) for day in (monday, monday + WEEK, today))
    if end <= midnight:
        return [_past(db, start, end)]
    return [_past(db, start, midnight), _count(db, midnight, clock.now() + timedelta(seconds=1))]


def _count(db: Database, start: datetime, end: datetime) -> Span:
    with db.read() as session:
        return Span(figures.by_property(session, start, end), figures.model_use(session, start, end))


_past = lru_cache(maxsize=256)(_count)
