"""Storing the rows of an import without keeping anyone waiting, since SQLite has one writer at a time.

Every row is checked before the first is written, so a refused import changes nothing. A large one is then written in
parts, and one that a crash cuts off is completed by running it again.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.admin.importing import people, policies, properties, residency, staff, units, work_orders, writes
from clara.admin.importing.report import Report
from clara.admin.importing.residency import Departures, Roll
from clara.admin.importing.rows import Entry
from clara.admin.importing.scope import Scope
from clara.db import Database
from clara.loop import intake
from clara.text import wording

LOCK = "importing"  # a plan holds only while no other import, and no erasure, changes the records under it
POLICIES_A_WRITE = 50
_PLANNED = ("people", "units", "work-orders")
_REPLANS = 20


@dataclass
class Load:
    """The checked rows of one kind."""

    entries: list[Entry]
    scope: Scope
    report: Report
    roll: Roll | None = None
    departures: list[Departures] = field(default_factory=list)  # once it is planned


def store(db: Database, load: Load) -> None:
    if load.report.kind in _PLANNED:
        store_together(db, [load], check=lambda: None)
    elif load.report.kind == "policies":
        _store_policies(db, load)
    else:
        with db.write() as session:
            importer = properties if load.report.kind == "properties" else staff
            importer.store(session, load.entries, load.scope, load.report)
            _finish(load.report, session)


def store_together(db: Database, loads: Sequence[Load], check: Callable[[], None]) -> None:
    """People, units and work orders, at most one load of each. `check` may raise once all are planned."""
    with db.exclusive(LOCK):
        plans = [_plan(db, load) for load in loads]
        check()
        for load, plan in zip(loads, plans, strict=True):
            if not load.report.dry_run:
                _write(db, load, plan)


def _plan(db: Database, load: Load) -> list[writes.Write]:
    rows = load.entries, load.scope, load.report
    with db.read() as session:
        if load.report.kind == "work-orders":
            return work_orders.plan(session, *rows)
        if load.report.kind == "units":
            return units.plan(session, *rows)
        directory = people.plan(session, *rows)
    load.departures = residency.settle(directory, load.roll, load.scope, load.report)
    return directory.writes()


def _write(db: Database, load: Load, plan: list[writes.Write]) -> None:
    finish = partial(_finish, load.report)
    for _ in range(_REPLANS if load.report.kind == "people" else 0):
        try:
            return writes.perform(db, [*plan, finish])
        except sa.exc.IntegrityError:  # someone in the file has written in for the first time since it was planned
            plan = _plan(db, replace(load, report=Report(load.report.kind, load.report.as_of)))
    return writes.perform(db, [*plan, finish])


def _store_policies(db: Database, load: Load) -> None:
    """Teaching cannot be planned ahead. Only rows on one question can contradict each other, so those are tried out."""
    by_question = defaultdict(list)
    for entry in load.entries:
        by_question[entry.values["property"].id, wording.key(entry.values["question"])].append(entry)
    questions, report = list(by_question.values()), load.report
    trial = Report(report.kind, report.as_of, dry_run=True)
    for its_report, some in ((trial, [rows for rows in questions if len(rows) > 1]), (report, questions)):
        for number, entries in enumerate(_parts(some)):
            if number:
                db.give_way()
            with db.write() as session:
                before = report.added + report.changed
                policies.store(session, entries, load.scope, its_report)
                if its_report.dry_run or report.added + report.changed > before:
                    _finish(its_report, session)


def _parts(questions: list[list[Entry]]) -> Iterator[list[Entry]]:
    for start in range(0, len(questions), POLICIES_A_WRITE):
        yield [entry for rows in questions[start : start + POLICIES_A_WRITE] for entry in rows]


def _finish(report: Report, session: Session) -> None:
    if report.dry_run:
        session.flush()
        session.rollback()
    elif report.added or report.changed:
        intake.records_changed(session)
