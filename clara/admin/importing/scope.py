"""Which properties an import may touch, and which one a row means."""

import re
from collections import defaultdict
from datetime import date

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.admin.importing import cells, words
from clara.admin.importing.rows import Row, Unreadable, is_blank
from clara.errors import ClaraError
from clara.records import Property, Role, Staff


class Scope:
    def __init__(self, session: Session, by: Staff | None, *, loopback_calendars: bool = False) -> None:
        """`by` is the colleague who imports; None, on the command line, may do anything."""
        by = by and session.get_one(Staff, by.id)
        if by and not by.active:
            raise ClaraError("You are no longer on the roster.")
        self.manages = by is None or by.manages
        self.is_admin = by is None or by.role is Role.ADMIN
        self.everywhere = by is None or by.everywhere
        everything = session.scalars(sa.select(Property).order_by(Property.name))
        self.places = [place for place in everything if by is None or by.may_see(place.id)]
        self.chosen: Property | None = None  # for the rows that name none
        self.reported_on: list[Property] = []  # a report covers these, even where it has no row for them
        self.in_parts = False  # the day's other rows may come separately, as they may through the API
        self.loopback_calendars = loopback_calendars
        self._ids = {place.id for place in self.places}
        self._by_name = {words.fold(place.name): place for place in self.places}
        self._by_other_name: dict[str, set[Property]] = defaultdict(set)
        for place in self.places:
            for other in filter(None, (*place.aliases, place.address)):
                self._by_other_name[words.fold(other)].add(place)

    def covers(self, property_id: int | None) -> bool:
        return self.everywhere or property_id in self._ids

    def today(self, place: Property | None = None) -> date:
        place = place or self.chosen or next(iter(self.places), None)
        return clock.now().astimezone(place.zone if place else None).date()

    def choose(self, name: str) -> None:
        try:
            self.chosen = self.one(name)
        except Unreadable as problem:
            raise ClaraError(f'"{name}" {problem}') from None

    def knows(self, name: str) -> bool:
        return bool(self._matches(name))

    def one(self, name: str) -> Property:
        found = self._matches(name)
        if len(found) == 1:
            return found[0]
        if found:
            raise Unreadable(f"could be {found[0].name} or {found[1].name}: write the property's own name.")
        if not self.places:
            raise Unreadable("is not a property yet: import the properties first.")
        known = ", ".join(place.name for place in self.places[:5]) + (", ..." if len(self.places) > 5 else "")
        raise Unreadable(f"is not one of your properties ({known}): correct it, or add it as a property or an alias.")

    def several(self, names: str) -> list[Property]:
        if words.fold(names) in self._by_name:  # a name may hold a comma
            return [self.one(names)]
        if words.among(names, "everywhere") or names == "*":
            return self.places
        if not (listed := cells.items(names)):
            raise Unreadable("names no property: write their names, or all.")
        if not all(map(self.knows, listed)) and self.knows(names) and ";" not in names:  # so may an address
            return [self.one(names)]
        return sorted({self.one(name) for name in listed}, key=lambda place: place.name)

    def place_of(self, row: Row) -> Property | None:
        if not is_blank(row.cells.get("property", "")):
            return row.get("property", self.one)
        return self.chosen or (self.places[0] if len(self.places) == 1 else None)

    def need_place(self, row: Row) -> Property:
        if place := self.place_of(row):
            return place
        if not self.places:
            raise row.error("there is no property for it yet: import the properties first.")
        raise row.error("it names no property: add a property column, or choose one for the file (--property).")

    def _matches(self, name: str) -> list[Property]:
        """Reports write "Juniper Court - 12 Elm St" and "Juniper Court(jc01)". "Juniper Court - East" is another."""
        name = name[:300]
        cuts = [len(name), *reversed([cut.start() for cut in re.finditer(r" [-–] \d|\([a-z0-9_.-]+\)$", name)])]
        for key in (*(words.fold(name[:cut]) for cut in cuts), words.fold(name.rpartition("(")[2])):
            if key in self._by_name:
                return [self._by_name[key]]
            if key in self._by_other_name:
                return sorted(self._by_other_name[key], key=lambda place: place.name)
        return []
