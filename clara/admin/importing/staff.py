"""The staff file. A colleague is known by their email address."""

from collections.abc import Iterator
from urllib.parse import urlsplit

import sqlalchemy as sa
from sqlalchemy.orm import Session, selectinload

from clara.admin.importing import cells, dates, words
from clara.admin.importing.report import Report, assign
from clara.admin.importing.rows import MAX_CELL, Entry, Row, is_blank, once_each
from clara.admin.importing.scope import Scope
from clara.errors import ClaraError
from clara.records import Company, Contact, Property, Role, Staff, StaffAlias
from clara.records.access import end_access
from clara.records.people import person_at

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def read(row: Row, scope: Scope) -> Iterator[Entry]:
    name = cells.full_name(row)
    email, *others = row.need("email", cells.emails) or [""]
    if not email:
        raise row.refuse("email", "is not an email address: every colleague needs one.")
    role = row.need("role", cells.one_of(Role))
    if role is Role.ADMIN and not scope.is_admin:
        raise row.refuse("role", "is for an admin to give: choose another, or ask an admin.")
    values = {"name": name, "email": email, "role": role, **row.filled({"active": cells.yes})}
    values |= row.present({"phone": cells.first_phone, "on_call": cells.yes, "back_on": dates.day})
    if others or "aliases" in row.cells:
        values["aliases"] = sorted({*others, *row.get("aliases", cells.emails)} - {email})
    if (places := _places(row, scope)) is not None:
        values["properties"] = places
    if "calendar_url" in row.cells:
        values["calendar_url"] = _calendar_url(row, scope)
    yield Entry(row, values)


def _calendar_url(row: Row, scope: Scope) -> str:
    """Whoever has the address can read the calendar, so no message repeats it."""
    if is_blank(cell := row.cells["calendar_url"]):
        return ""
    try:
        url = urlsplit(cell)
        is_whole = url.hostname and url.port != 0 and len(cell) <= MAX_CELL and len(cell.split()) == 1
    except ValueError:
        is_whole = False
    if is_whole and url.scheme in ("https", "webcal", "webcals"):
        return url._replace(scheme="https").geturl()
    if is_whole and url.scheme == "http" and scope.loopback_calendars and url.hostname in _LOOPBACK:
        return cell
    raise row.error("calendar_url is not a calendar's address: copy the iCal link, which starts https:// or webcal://.")


def _places(row: Row, scope: Scope) -> list[Property] | None:
    """Empty for all of them, now and to come; None where the file does not say."""
    named = row.cells.get("properties", "")
    if not (is_blank(named) or named == "*" or words.among(named, "everywhere")):
        return row.get("properties", scope.several)
    if scope.chosen and is_blank(named):
        return [scope.chosen]
    if "properties" not in row.cells:
        return None
    return [] if scope.everywhere else scope.places


def store(session: Session, entries: list[Entry], scope: Scope, report: Report) -> None:
    loaded = sa.select(Staff).options(selectinload(Staff.properties), selectinload(Staff.aliases))
    roster = {colleague.email: colleague for colleague in session.scalars(loaded)}
    entries = list(once_each(entries, lambda values: values["email"], "email"))
    _follow_new_addresses(roster, entries)
    _check_addresses(session, roster, entries)
    for entry in entries:
        colleague = roster.get(entry.values["email"])
        if colleague and not _within(scope, colleague):
            raise entry.row.refuse("email", "is a colleague whom only an admin can change: delete the row.")
        _take_from_people(session, entry, scope, report)
        if new := colleague is None:
            places = [] if scope.everywhere else [session.get_one(Property, place.id) for place in scope.places]
            colleague = Staff(everywhere=scope.everywhere, properties=places)
        report.count(new=new, changed=_update(session, colleague, entry))
        session.add(colleague)
    if not session.scalar(sa.select(Staff.id).where(Staff.active, Staff.role == Role.ADMIN)):
        last = next(entry for entry in entries if entry.values["email"] in roster)
        raise ClaraError(f"{last.row.where}: the company would have no active admin: keep one, or add another.")


def _update(session: Session, colleague: Staff, entry: Entry) -> bool:
    values = dict(entry.values)
    # On their return as well, for whatever was issued as they left, or kept by an earlier release.
    if colleague.id and values.get("active", colleague.active) != colleague.active:
        end_access(session, colleague)
    if "properties" in values:
        places = [session.get_one(Property, place.id) for place in values.pop("properties")]
        values["everywhere"] = not places
        if set(places) != set(colleague.properties):
            values["properties"] = places
    held = {alias.address: alias for alias in colleague.aliases}
    if (aliases := set(values.pop("aliases", held)) - {values["email"]}) != set(held):
        values["aliases"] = [held.get(address) or StaffAlias(address=address) for address in sorted(aliases)]
    return assign(colleague, values)


def _within(scope: Scope, colleague: Staff) -> bool:
    if colleague.role is Role.ADMIN and not scope.is_admin:
        return False
    return scope.everywhere or (not colleague.everywhere and all(scope.covers(p.id) for p in colleague.properties))


def _follow_new_addresses(roster: dict[str, Staff], entries: list[Entry]) -> None:
    """A row with a new address, the same name, and the old address as an alias is the same colleague."""
    for entry in entries:
        for alias in entry.values.get("aliases", ()):
            known = roster.get(alias)
            if known and known.name == entry.values["name"] and entry.values["email"] not in roster:
                roster[entry.values["email"]] = roster.pop(alias)


def _check_addresses(session: Session, roster: dict[str, Staff], entries: list[Entry]) -> None:
    """An address proves who wrote, so it must stand for one colleague and nothing else."""
    taken = dict.fromkeys(session.scalars(sa.select(Property.email)), "a property's address")
    taken[session.scalars(sa.select(Company.address)).one()] = "Clara's own mailbox"
    owners = {alias.address: email for email, colleague in roster.items() for alias in colleague.aliases}
    owners |= {email: email for email in roster}
    for entry in entries:
        email = entry.values["email"]
        for address in (email, *entry.values.get("aliases", ())):
            if address in taken:
                raise entry.row.error(f'"{address}" is {taken[address]}: give the colleague an address of their own.')
            if owners.setdefault(address, email) != email:
                raise entry.row.error(f'"{address}" is already another colleague\'s: take it from them first.')


def _take_from_people(session: Session, entry: Entry, scope: Scope, report: Report) -> None:
    """A colleague who wrote in before they were on the roster was taken for a prospect."""
    values = entry.values
    for address in filter(None, (values["email"], values.get("phone"), *values.get("aliases", ()))):
        if person := person_at(session, address):
            if (person.property_id or person.as_of) and not scope.covers(person.property_id):
                raise entry.row.error(f'"{address}" belongs to someone at another property: ask an admin.')
            session.execute(sa.delete(Contact).where(Contact.address == address))
            report.notes.append(f"{entry.row.where}: {address} was on file for {person.label}, and is now staff's.")
