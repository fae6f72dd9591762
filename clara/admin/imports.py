"""Importing a file, or rows from the API or a form: all of it or none of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import Protocol

from sqlalchemy.orm import Session

from clara.admin import proposals
from clara.admin.importing import dates, layout, long_answers, people, policies, properties, staff, units, work_orders
from clara.admin.importing.report import Report
from clara.admin.importing.rows import Entry, Row
from clara.admin.importing.scope import Scope
from clara.admin.importing.sheets import MAX_BYTES
from clara.errors import ClaraError
from clara.loop import intake
from clara.records import Property, Staff
from clara.runtime import Clara

__all__ = ["KINDS", "MAX_BYTES", "Report", "import_file", "import_rows"]

PREVIEW_ROWS = 10


class Importer(Protocol):
    def read(self, row: Row, scope: Scope) -> Iterator[Entry]: ...

    def store(self, session: Session, entries: list[Entry], scope: Scope, report: Report) -> None: ...


KINDS: dict[str, Importer] = {
    "properties": properties,
    "staff": staff,
    "people": people,
    "policies": policies,
    "work-orders": work_orders,
    "units": units,
}
_LEFT_OUT = {"policies": "retired, expired or only proposed", "units": "charges, roommates or subtotals"}
_FOR_MANAGERS = ("properties", "staff", "people")  # these decide who hears what


def import_file(
    clara: Clara,
    kind: str,
    name: str,
    content: bytes,
    *,
    property_name: str | None = None,
    dry_run: bool = False,
    by: Staff | None = None,
) -> Report:
    """Import a CSV file or a workbook. `by` limits it to what that colleague may change."""
    try:
        return _import(clara, kind, lambda scope: layout.of_file(kind, content, scope), property_name, dry_run, by)
    except ClaraError as error:
        raise ClaraError(f"Nothing was imported from {name}. {error}") from error


def import_rows(
    clara: Clara,
    kind: str,
    rows: Sequence[Mapping[str, object]],
    *,
    property_name: str | None = None,
    dry_run: bool = False,
    by: Staff | None = None,
) -> Report:
    """Import rows that are keyed by column, under the same rules as a file's."""
    return _import(clara, kind, lambda _: layout.of_objects(kind, rows), property_name, dry_run, by)


def _import(
    clara: Clara,
    kind: str,
    read_sheet: Callable[[Scope], layout.Sheet],
    property_name: str | None,
    dry_run: bool,
    by: Staff | None,
) -> Report:
    if kind not in KINDS:
        raise ClaraError(f'Clara cannot import "{kind}": choose {", ".join(KINDS)}.')
    with clara.db.read() as session:
        scope = Scope(session, by, loopback_calendars=clara.settings.loopback_calendars)
    if kind in _FOR_MANAGERS and not scope.manages:
        raise ClaraError(f"Only a manager or an admin can import {kind}.")
    sheet = read_sheet(scope)
    if chosen := property_name or (kind != "staff" and sheet.title_property):
        scope.choose(chosen)
    scope.in_parts = sheet.in_parts
    if sheet.is_report:
        scope.reported_on = _reported_on(sheet, scope)
    entries = [entry for row in sheet.rows for entry in KINDS[kind].read(row, scope)]
    report = _report(kind, sheet, entries, scope)
    report.dry_run = dry_run
    with clara.db.write() as session:
        KINDS[kind].store(session, entries, scope, report)
        if dry_run:
            session.flush()
            session.rollback()
        elif report.added or report.changed:
            intake.records_changed(session)
    report.rows = _preview(entries)
    if not dry_run:
        clara.nudge()
    if kind == "policies" and not dry_run:
        long_answers.propose_parts(clara, entries, report)
        proposals.store_vectors(clara, {entry.values["property"].id for entry in entries})
    return report


def _reported_on(sheet: layout.Sheet, scope: Scope) -> list[Property]:
    if scope.chosen:
        return [scope.chosen]
    if sheet.of_all_properties or len(scope.places) == 1:
        return scope.places
    names = {*sheet.groups, *(row.cells.get("property", "") for row in sheet.rows)}
    return [scope.one(name) for name in sorted(names) if scope.knows(name)]


def _preview(entries: list[Entry]) -> list[dict[str, str]]:
    """The first rows, with what storing them worked out."""
    shown = [entry.values for entry in entries if entry.values][:PREVIEW_ROWS]
    columns = dict.fromkeys(column for values in shown for column in values)
    rows = [{column: _shown(values.get(column)) for column in columns} for values in shown]
    return [row | {"calendar_url": "(hidden)"} if row.get("calendar_url") else row for row in rows]


def _report(kind: str, sheet: layout.Sheet, entries: list[Entry], scope: Scope) -> Report:
    report = Report(kind, sheet.as_of or scope.today())
    dated = (e.row.cells[column] for e in entries for column, value in e.values.items() if isinstance(value, date))
    report.notes += dates.note_on_order(dated)
    if sheet.unread:
        report.notes.append(f"Columns not read: {', '.join(sheet.unread)}.")
    if left_out := len(sheet.rows) - len({entry.row.where for entry in entries}):
        what = _LEFT_OUT.get(kind, "vacant units, charges or subtotals")
        report.notes.append(f"Rows left out as {what}: {left_out:,}.")
    return report


def _shown(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case list():
            return "; ".join(map(_shown, value))
        case Property():
            return value.name
    return str(value)
