"""The scorecard: how much Clara settles alone, and how quickly staff settle the rest."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from flask import render_template

from clara import clock
from clara.db import Database
from clara.desk import access, asking, figures, showing
from clara.desk.context import me, reading, running, staff_only
from clara.leasing.leads.figures import leads_to_tours
from clara.records import Stage

blueprint = staff_only("scorecard", "/scorecard")

PERIODS = (4, 8, 12)  # weeks
WEEK = timedelta(days=7)
_TO_COMMIT = timedelta(minutes=5)  # a row is stamped a little before anyone else can read it

Scope = tuple[int | None, ...]  # properties; None stands for what has no property yet


@dataclass(frozen=True, eq=False)
class Span:
    tallies: dict[int | None, figures.Tally]
    models: dict[str, Counter[str]]


@blueprint.get("")
def index() -> str:
    weeks = asking.number("weeks")
    weeks = weeks if weeks in PERIODS else PERIODS[1]
    chosen = asking.number("property")
    unplaced = [None] if me().may_see(None) else []
    scope: Scope = (access.place(chosen).id,) if chosen else (*access.places(), *unplaced)
    page = asking.page_among([] if chosen or len(access.places()) < 2 else list(access.places().values()))

    db, zone, today = running().db, showing.zone(chosen), showing.today(chosen)
    mondays = [today - timedelta(today.weekday()) - WEEK * back for back in reversed(range(weeks))]

    def midnight(day: date) -> datetime:
        return datetime.combine(day, time(), zone)

    # Only the last hour or so is counted and added up afresh on each visit.
    settled = max((clock.now() - _TO_COMMIT).replace(minute=0, second=0, microsecond=0), midnight(mondays[-1]))
    past = tuple(_past(db, midnight(monday), min(midnight(monday + WEEK), settled)) for monday in mondays)
    fresh = _count(db, settled, clock.now() + timedelta(seconds=1))
    lately = _total(scope, (fresh,))
    by_week = {monday: _past_total(scope, (week,)) for monday, week in zip(mondays, past, strict=True)}
    by_week[mondays[-1]] = figures.total([by_week[mondays[-1]], lately])

    models: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for span in (*past, fresh) if access.oversees_all() else ():
        for model, use in span.models.items():
            models[model].update(use)
    return render_template(
        "scorecard.html",
        weeks=weeks,
        goal=figures.GOAL,
        stages=list(Stage),
        whole=figures.total([_past_total(scope, past), lately]),
        by_week=by_week,
        page=page,
        by_place=[figures.total([_past_total((p.id,), past), _total((p.id,), (fresh,))]) for p in page.rows],
        models=models,
        leads=leads_to_tours(reading(), scope, midnight(mondays[0])),
    )


def _count(db: Database, start: datetime, end: datetime) -> Span:
    with db.read() as session:
        return Span(figures.by_property(session, start, end), figures.model_use(session, start, end))


def _total(scope: Scope, spans: tuple[Span, ...]) -> figures.Tally:
    return figures.total(span.tallies[id_] for span in spans for id_ in scope if id_ in span.tallies)


_past = lru_cache(maxsize=64)(_count)
_past_total = lru_cache(maxsize=128)(_total)
