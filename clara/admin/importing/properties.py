"""The properties file. A property is known by its name."""

import re
from collections.abc import Iterator
from functools import cache
from zoneinfo import available_timezones

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.admin.importing import cells, words
from clara.admin.importing.report import Report, assign
from clara.admin.importing.rows import Entry, Row, Unreadable, once_each
from clara.admin.importing.scope import Scope
from clara.errors import ClaraError
from clara.records import Company, Mode, Property
from clara.records.office import staff_at
from clara.teaching import from_record
from clara.text import office_hours

_AROUND_A_ZONE = re.compile(r"\([^()]*\)|\b(?:us|standard|daylight|time|zone|timezone)\b")


def read(row: Row, scope: Scope) -> Iterator[Entry]:
    state = row.need("state", _state)
    values = {"name": row.need("name", _name), "state": state, "timezone": row.need("timezone", _timezone)}
    if state == "AZ" and values["timezone"] == "America/Denver" and "/" not in row.cells["timezone"]:
        values["timezone"] = "America/Phoenix"  # Arizona's Mountain time has no summer hour
    clocks = dict.fromkeys(("breach_days", "pass_days", "urgent_breach_hours"), cells.count)
    yield Entry(
        row,
        values
        | row.present({"address": cells.optional, "aliases": cells.items, "email": _email, "phone": cells.first_phone})
        | row.filled({"office_hours": _hours, "closed_on_holidays": cells.yes, "mode": cells.one_of(Mode), **clocks})
        | row.present({"tour_hours": lambda cell: cells.optional(cell) and _hours(cell)})
        | row.filled({"tour_minutes": _minutes}),
    )


def store(session: Session, entries: list[Entry], scope: Scope, report: Report) -> None:
    places = {words.fold(place.name): place for place in session.scalars(sa.select(Property))}
    stored = []
    for entry in once_each(entries, lambda values: words.fold(values["name"]), "name"):
        name = entry.values["name"]
        place = places.get(words.fold(name))
        if not scope.covers(place.id if place else None):
            raise entry.row.refuse("name", "is not one of your properties: ask an admin to add or change it.")
        if new := place is None:
            place = places[words.fold(name)] = Property(slug="-".join(words.parts(name)))
            session.add(place)
        given = {"office_hours_given": True} if "office_hours" in entry.values else {}
        report.count(new=new, changed=assign(place, entry.values | given))
        stored.append((entry.row, place))
    session.flush()
    mailbox = session.scalars(sa.select(Company.address)).one()
    for row, place in stored:
        if place.pass_days <= place.breach_days:
            raise row.error(f"pass_days ({place.pass_days}) must be more than breach_days ({place.breach_days}).")
        if staff_at(session, place.email):
            raise row.refuse("email", "is a colleague's: give the property an address of its own, or none.")
        twin = sa.select(Property.id).where(Property.email == place.email, Property.id != place.id)
        if place.email and session.scalar(twin):
            whose = "Clara's mailbox for all properties" if place.email == mailbox else "another property's too"
            raise row.refuse("email", f"is {whose}: give each an address of its own, or leave it empty.")
        from_record.keep_in_step(session, place)


def _name(cell: str) -> str:
    if not words.fold(cell) or len(cell) > 200:
        raise Unreadable("is not a name: write one of up to 200 characters.")
    return cells.text(cell)


def _state(cell: str) -> str:
    if state := words.CHOICES["state"].get(words.fold(cell)):
        return state
    raise Unreadable("is not a US state: write it like CO or Colorado.")


def _timezone(cell: str) -> str:
    spoken = {words.CHOICES["timezone"].get(word) for word in words.parts(_AROUND_A_ZONE.sub("", cell.lower()))}
    if len(spoken) == 1 and (zone := spoken.pop()):
        return zone
    if zone := _zones().get(words.fold(cell)):
        return zone
    raise Unreadable("is not a time zone: write it like Mountain or America/Denver.")


@cache
def _zones() -> dict[str, str]:
    # Not the bare offsets, which miss summer time, and whose signs are reversed.
    names = sorted(name for name in available_timezones() if name == "UTC" or re.match(r"(?!Etc)\w+/", name))
    cities = {words.fold(name.rpartition("/")[2]): name for name in names if name.startswith("America/")}
    return cities | {words.fold(name): name for name in names}


def _email(cell: str) -> str:
    address, *others = cells.emails(cell) or [""]
    if others:
        raise Unreadable("holds several addresses: a property has one.")
    return address


def _hours(cell: str) -> str:
    text = cells.text("; ".join(cell.splitlines()))
    try:
        office_hours.parse(text)
    except ClaraError:
        raise Unreadable("cannot be read: write them like Mon-Fri 9-17; Sat 10-14.") from None
    return text


def _minutes(cell: str) -> int:
    found = re.fullmatch(r"(\d{1,3})(?:\.0+)? ?(?:m|mins?|minutes)?", cell.lower())
    if not (found and 5 <= int(found[1]) <= 240):
        raise Unreadable("is not a number of minutes from 5 to 240: write it like 30.")
    return int(found[1])
