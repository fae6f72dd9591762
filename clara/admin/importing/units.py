"""The units file: a list of homes, a vacancy report or a rent roll. A home is known by its property and its name."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.admin.importing import cells, dates, homes, occupancy, writes
from clara.admin.importing.occupancy import Use
from clara.admin.importing.report import Report, assign, some_of
from clara.admin.importing.rows import Entry, Row, is_blank, once_each
from clara.admin.importing.scope import Scope
from clara.records import Property, Unit, UnitStatus

_PRICE_HOLDS = timedelta(days=7)
_RENTS = ("asking_rent", "market_rent", "rent")  # the likeliest to be what is asked, first
_DETAILS = ("beds", "baths", "sqft", "rent", "fees")
_STATUSES = {Use.VACANT: UnitStatus.AVAILABLE, Use.OFF_MARKET: UnitStatus.OFF_MARKET}
_NOTES = {
    "unsaid": "Not offered, since the file does not say that they are free",
    "undated": "Not offered, since they are on notice with no day ahead on which they are free",
    "older": "Not updated, since Clara has newer data than this file",
    "unpriced": "Offered with no rent, since the file does not say what is asked",
    "unlisted": "No longer offered, since this file does not list them",
    "elsewhere": "Still offered, since this file does not name their property",
}
Noted = dict[str, list[str]]  # the homes that each of those notes is about


def read(row: Row, scope: Scope) -> Iterator[Entry]:
    if is_blank(row.cells.get("unit", "")) and "unit" in row.cells and not _describes_a_home(row):
        return  # a subtotal, a charge or a roommate
    if not (name := row.need("unit", lambda cell: cells.unit(cells.code(cell)))):
        raise row.refuse("unit", "is not a unit's name: fill it in, or delete the row.")
    values = {"unit": name, "property": scope.need_place(row), **homes.rooms(row)}
    values |= row.present({"sqft": homes.area}) | _rent(row) | row.present({"fees": homes.monthly})
    yield Entry(row, values | row.filled({"as_of": dates.day}))


def _describes_a_home(row: Row) -> bool:
    """Only in a list that someone typed is a missing name a slip. A report may have such a row for good."""
    said = (row.cells.get(column, "") for column in ("status", "available_on", "beds", "bed_bath"))
    is_report = row.cells.keys() & {"tenant", "days_vacant", "among_vacancies"}
    return not is_report and any(not is_blank(cell) and "%" not in cell for cell in said)


def _rent(row: Row) -> dict[str, Any]:
    """What is asked for the home. What a tenant pays is their own business, and is never kept."""
    rents = row.present(dict.fromkeys(_RENTS, homes.monthly))
    # A roll leaves an empty home's rent at nothing, which is no word on its price.
    if "tenant" in row.cells and (occupancy.has_tenant(row) or not rents.get("rent")):
        rents.pop("rent", None)
    return {"rent": next(filter(None, rents.values()), None)} if rents else {}


def plan(session: Session, entries: list[Entry], scope: Scope, report: Report) -> list[writes.Write]:
    """`session` only reads: what is changed in it becomes the writes."""
    listed: dict[Property, dict[str, list[Entry]]] = {place: defaultdict(list) for place in scope.reported_on}
    for entry in entries:
        entry.found["day"] = entry.values.get("as_of") or report.as_of
        entry.found["use"], entry.found["free_on"] = occupancy.of(entry.row, entry.found["day"])
        listed.setdefault(entry.values["property"], defaultdict(list))[entry.values["unit"].casefold()].append(entry)
    stored: dict[int, dict[str, Unit]] = defaultdict(dict)
    for unit in session.scalars(sa.select(Unit).order_by(Unit.id)):
        stored[unit.property_id][unit.name.casefold()] = unit
    noted: Noted = defaultdict(list)
    for place, rows in listed.items():
        _plan_at(session, place, [_combined(own) for own in rows.values()], stored[place.id], scope, report, noted)
    if any(entry.found["use"] for entry in entries):
        for place in (place for place in scope.places if place not in listed):
            noted["elsewhere"] += [_label(place, unit) for unit in stored[place.id].values() if _is_offered(unit)]
    for name in filter(noted.get, _NOTES):
        report.warn(f"{_NOTES[name]}: {some_of(noted[name])}.")
    return writes.of_unflushed(session)


def _combined(own: list[Entry]) -> Entry:
    """One entry for a home that has a row for each lease or resident. The others leave the preview."""
    own.sort(key=lambda entry: (entry.found["use"], entry.found["free_on"] or date.max), reverse=True)
    first = own[0]
    if first.found["use"] in (Use.VACANT, Use.UNSAID):  # with no lease to tell them apart, two rows must agree
        list(once_each((e for e in own if e.found["use"] is first.found["use"]), lambda _: None, "unit"))
    for other in own[1:]:
        first.values |= {c: value for c, value in other.values.items() if first.values.get(c) is None}
        other.values = {}
    return first


def _plan_at(
    session: Session,
    place: Property,
    entries: list[Entry],
    stored: dict[str, Unit],
    scope: Scope,
    report: Report,
    noted: Noted,
) -> None:
    today = scope.today(place)
    newest = max((unit.as_of for unit in stored.values()), default=date.min)
    unlisted = dict(stored)
    for entry in entries:
        unit = unlisted.pop(entry.values["unit"].casefold(), None)
        values, note = _values(entry, unit, today, newest)
        if new := unit is None:
            session.add(unit := Unit(property_id=place.id, name=entry.values["unit"]))
        unit.as_of = values.pop("as_of", unit.as_of)  # a later date on the same facts is no change
        report.count(new=new, changed=assign(unit, values))
        entry.values |= {"status": unit.status, "available_on": unit.available_on}
        if note := note or ("unpriced" if _is_offered(unit) and not unit.rent else ""):
            noted[note].append(_label(place, unit))
    if not _lists_vacancies(entries, place, scope):
        return
    day = min(today, max((entry.found["day"] for entry in entries), default=report.as_of))
    for unit in filter(_is_offered, unlisted.values()):
        if unit.as_of < day or (unit.as_of == day and not scope.in_parts):
            assign(unit, {"status": UnitStatus.LEASED, "available_on": None, "as_of": day})
            report.count(new=False, changed=True)
            noted["unlisted"].append(_label(place, unit))


def _lists_vacancies(entries: list[Entry], place: Property, scope: Scope) -> bool:
    """A list of prices does not, nor one that only marks some homes as taken."""
    return place in scope.reported_on or any(
        entry.found["use"] in (Use.VACANT, Use.NOTICE) or "vacant" in entry.row.cells.get("status", "").lower()
        for entry in entries
    )


def _values(entry: Entry, unit: Unit | None, today: date, newest: date) -> tuple[dict[str, Any], str]:
    """What to set on the home, and the note that the report owes about it."""
    use, free_on, day = entry.found["use"], entry.found["free_on"], entry.found["day"]
    if day > today:  # a report run for a later day shows what will be free by then
        free_on, day = free_on or (day if use is Use.VACANT else None), today
    if unit and unit.as_of > day:
        return {}, "older"
    values = {column: entry.values[column] for column in _DETAILS if column in entry.values}
    offered = unit is not None and _is_offered(unit)
    if use is Use.UNSAID:
        if unit and not {"status", "tenant", "available_on"} & entry.row.cells.keys():
            return values, ""  # new prices or fees do not make it any surer that the home is free
        return values | {"status": UnitStatus.OFF_MARKET, "available_on": None, "as_of": day}, "unsaid"
    if use is Use.NOTICE and not free_on and unit and offered and (unit.available_on or day) > day:
        return values, ""  # a roll has no such day, and the vacancy report's stands until that is too old
    status, note = UnitStatus.AVAILABLE if free_on else _STATUSES.get(use, UnitStatus.LEASED), ""
    if use is Use.NOTICE and not free_on:
        note = "undated"
    elif status is UnitStatus.AVAILABLE and not offered and day < newest:
        status, free_on, note = UnitStatus.LEASED, None, "older"  # the newer report did not list it
    if unit and offered and status is UnitStatus.AVAILABLE and not free_on and "available_on" not in entry.row.cells:
        free_on = unit.available_on  # empty, but not ready before the day that another report gave
    if unit and unit.rent and "rent" not in values and unit.as_of < day:
        # An old price must not pass for today's: it keeps its own date while that is recent, and then goes.
        if offered and status is UnitStatus.AVAILABLE and day - unit.as_of <= _PRICE_HOLDS:
            day = unit.as_of
        else:
            values["rent"] = None
    return values | {"status": status, "available_on": free_on, "as_of": day}, note


def _is_offered(unit: Unit) -> bool:
    return unit.status is UnitStatus.AVAILABLE


def _label(place: Property, unit: Unit) -> str:
    return f"{place.name} {unit.name}"
