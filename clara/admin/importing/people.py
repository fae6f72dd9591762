"""The people file: a tenant directory, a rent roll, a list of applicants or of vendors."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from sqlalchemy.orm import Session

from clara.admin.importing import cells, dates, erased, own_export, stages, words
from clara.admin.importing.directory import Card, Directory
from clara.admin.importing.matching import Matcher
from clara.admin.importing.report import Report, some_of
from clara.admin.importing.rows import Entry, Readers, Row, is_blank
from clara.admin.importing.scope import Scope
from clara.errors import ClaraError
from clara.records import Stage

_RECORD: Readers = {
    "application_status": cells.optional,
    "blockers": cells.items,
    "move_in": dates.day,
    "lease_end": dates.day,
    "balance": cells.money,
}
_DETAILS: Readers = {"unit": cells.unit, "household": cells.code, **_RECORD}
_KEYS = {"email": cells.emails, "phone": cells.phones, "pms_id": cells.code}
_COPIED = {"name", "stage", "pms_id", *_DETAILS}
_NAMES = ("name", "first_name", "last_name", "company")
_LEAST_CURRENT_FIRST = (
    Stage.FORMER,
    Stage.PROSPECT,
    Stage.VENDOR,
    Stage.APPLICANT,
    Stage.INCOMING,
    Stage.RESIDENT,
)


def read(row: Row, scope: Scope) -> Iterator[Entry]:
    if _is_nobody(row):
        _note_if_empty(row, scope)
        return
    stage = stages.stated(row)
    values: dict[str, Any] = {"name": cells.full_name(row, business=stage.get("stage") is Stage.VENDOR)}
    if place := scope.place_of(row) if scope.everywhere else scope.need_place(row):
        values["property"] = place
    yield Entry(row, values | stage | row.filled({**_KEYS, "as_of": dates.day}) | row.present(_DETAILS))


def _is_nobody(row: Row) -> bool:
    """A vacant unit, a subtotal, or a line of charges under a resident."""
    cell = row.cells.get
    if own_export.holds(row) and not cell("name"):  # someone who wrote in, and never said who they are
        return True
    if not is_blank(cell("email", "") + cell("phone", "")) or row.cells.keys().isdisjoint(_NAMES):
        return False
    name = " ".join(cell(column, "") for column in _NAMES).strip()
    if words.among(name, "no_tenant") or words.among(cell("pms_id", ""), "no_tenant"):
        return True
    status = words.fold(cell("stage", ""))
    occupied = cell("unit") and status in words.CHOICES["stage"]
    return is_blank(name) and (status.startswith("vacant") or not (occupied or cell("pms_id") or cell("lease_end")))


def _note_if_empty(row: Row, scope: Scope) -> None:
    said = (row.cells.get(column, "") for column in ("name", "pms_id", "stage"))
    if any(words.CHOICES["unit_status"].get(words.fold(word)) == "vacant" for word in said):
        with suppress(ClaraError):  # a property with nobody in it need not be on file
            scope.empty_homes.add((scope.place_of(row), row.get("unit", cells.unit)))


def plan(session: Session, entries: list[Entry], scope: Scope, report: Report) -> Directory:
    edited = own_export.edited(session, entries, scope, read)
    report.unchanged += len(entries) - len(edited)
    entries, today, directory = edited, scope.today(), Directory(session)
    for entry in entries:
        entry.found["day"] = entry.values.get("as_of") or report.as_of
    stages.work_out(entries, scope, report.as_of)
    for entry in entries:
        _drop_office_addresses(entry, directory, report)
    matched = dict(Matcher(directory, scope).match(entries))  # the erased leave this copy, and stay in `named`
    of_the_erased = _drop_the_erased(erased.Marks(session), matched, directory, today)
    for card, own in matched.items():
        own.sort(key=_how_current)
        for kind in ("email", "phone"):
            card.list_addresses(kind, [address for entry in reversed(own) for address in entry.values.get(kind, ())])
        card.row = own[-1].row
        for other in own[:-1]:
            if other.values != own[-1].values:
                report.notes.append(f"{other.row.where}: the same person as {card.row.where.lower()}, which is used.")
    directory.settle_addresses(list(matched), of_the_erased, scope, report)
    for card, own in matched.items():
        _fill(card, own[-1], today)
        own[-1].found["stage"] = card.fields["stage"]
        report.count(new=card.id is None, changed=card.changed)
    _note_stages([own[-1] for own in matched.values()], report)
    for entry in entries:  # for the preview
        entry.values = {"name": "", "stage": entry.found["stage"]} | entry.values
    return directory


def _drop_the_erased(
    marks: erased.Marks, matched: dict[Card, list[Entry]], directory: Directory, today: date
) -> set[str]:
    """Unless they have written again. Return the addresses in the file that an erased person can write from.

    Their row is not stored, but still shows that their household lives there.
    """
    shared = marks.shared(address for own in matched.values() for entry in own for address in entry.addresses)
    listed = set(shared)
    for card, own in list(matched.items()):
        addresses = {address for entry in own for address in entry.addresses}
        if card.id is None and any(map(marks.cover, own)) and not directory.has_written(addresses - shared):
            _fill(card, matched.pop(card)[-1], today)
            card.stored = dict(card.fields)
            listed |= addresses
    return listed


def _drop_office_addresses(entry: Entry, directory: Directory, report: Report) -> None:
    for kind in entry.values.keys() & {"email", "phone"}:
        for address in directory.office.intersection(entry.values[kind]):
            entry.values[kind].remove(address)
            report.notes.append(f"{entry.row.where}: {address} is a colleague's or the office's, and was left out.")


def _how_current(entry: Entry) -> tuple[int, date]:
    """A report with history has a row for each of a person's leases."""
    return _LEAST_CURRENT_FIRST.index(entry.found["stage"]), entry.values.get("lease_end") or date.min


def _fill(card: Card, entry: Entry, today: date) -> None:
    """Put the row on the card. A row that is older than the card only fills its gaps."""
    held, as_of = card.fields, entry.found["day"]
    values = {column: value for column, value in entry.values.items() if column in _COPIED}
    if "property" in entry.values:
        values["property_id"] = entry.values["property"].id
    values["stage"] = stages.after(held, entry)
    if held["as_of"] and as_of < held["as_of"] <= today:
        values = {column: value for column, value in values.items() if held[column] in (None, "") and value}
        entry.found["older"] = True
        if "balance" in values:  # it is told with its date
            values["as_of"] = as_of
    elif held["as_of"] is None or not _RECORD.keys().isdisjoint(values):  # a list of phones makes no balance newer
        values["as_of"] = as_of
    card.fields |= values


def _note_stages(used: list[Entry], report: Report) -> None:
    if older := [entry.values["name"] for entry in used if entry.found.get("older")]:
        report.warn(f"Clara has newer data than this file, and keeps it, for: {some_of(older)}.")
    if not (unstaged := [entry for entry in used if "stage" not in entry.values]):
        return
    tally = Counter(entry.found["stage"] for entry in unstaged)
    counted = ", ".join(f"{number:,} {stage}" for stage, number in tally.most_common())
    report.notes.append(f"With no stage in the file, by their lease, their application or their record: {counted}.")
    residents = (entry for entry in unstaged if entry.found["stage"] is Stage.RESIDENT)
    if ended := [e.values["name"] for e in residents if (e.values.get("lease_end") or date.max) < e.found["day"]]:
        report.warn(f"Taken to live there from month to month, since their lease has ended: {some_of(ended)}.")
    if doubtful := [title for title in report.unread if "status" in title.lower()]:
        report.warn(f'The column "{doubtful[0]}" was not read: if it says who lives there, head it "stage".')
