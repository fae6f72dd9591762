"""The work-orders file. A work order is known by its property and its number."""

from collections.abc import Iterator

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.admin.importing import cells, dates, erased, writes
from clara.admin.importing.report import Report, some_of
from clara.admin.importing.rows import Entry, Readers, Row, once_each
from clara.admin.importing.scope import Scope
from clara.records import WorkOrder
from clara.records.matters import ERASED

_DETAILS: Readers = {
    "unit": cells.unit,
    "description": cells.prose,
    "vendor": cells.optional,
    "scheduled": dates.day,
    "po_number": cells.code,
}


def read(row: Row, scope: Scope) -> Iterator[Entry]:
    if any(text for column, text in row.cells.items() if column != "property"):  # else a subtotal
        if not (number := row.need("number", cells.code).lstrip("# ")):
            raise row.refuse("number", "is not a work order's number: fill it in, or delete the row.")
        values = {"number": number, "status": row.need("status", cells.text), "property": scope.need_place(row)}
        yield Entry(row, values | row.present(_DETAILS))


def plan(session: Session, entries: list[Entry], scope: Scope, report: Report) -> list[writes.Write]:
    here = WorkOrder.property_id.in_({entry.values["property"].id for entry in entries})
    found = session.execute(sa.select(WorkOrder.__table__).where(here)).mappings()
    stored = {(order["property_id"], order["number"]): order for order in found}
    inserts, updates, older, today, marks = [], [], [], scope.today(), erased.Marks(session)
    for entry in once_each(entries, lambda values: (values["property"], values["number"]), "number"):
        values = dict(entry.values)
        values["property_id"] = values.pop("property").id
        order = stored.get((values["property_id"], values["number"]))
        if order and report.as_of < order["as_of"] <= today:
            older.append(values["number"])
            report.unchanged += 1
            continue
        if marks.cover_its_vendor(entry):
            values["vendor"] = ""
        if order and entry.is_synced:  # the system still has the words that an erasure cut out
            values |= {column: order[column] for column in ("description", "vendor") if ERASED in order[column]}
        changed = order is not None and any(order[column] != value for column, value in values.items())
        report.count(new=order is None, changed=changed)
        if order is None:
            inserts.append({"scheduled": None, **values, "as_of": report.as_of})
        elif changed or order["as_of"] != report.as_of:
            updates.append({**order, **values, "as_of": report.as_of})
    if older:
        report.warn(f"Clara has newer data than this file, and keeps it, for: {some_of(older)}.")
    insert = sa.insert(WorkOrder).execution_options(render_nulls=True)
    return writes.of_rows(insert, inserts) + writes.of_rows(sa.update(WorkOrder), updates)
