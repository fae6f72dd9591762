"""Knowing an erased person's row when the property-management system still lists them, from hashes alone."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.admin.importing import words
from clara.admin.importing.rows import Entry
from clara.records import Erasure, Person, Stage


class Marks:
    """They keep out only synced rows. Whoever imports a file by hand has chosen what is in it."""

    def __init__(self, session: Session) -> None:
        self._all = {mark for marks in session.scalars(sa.select(Erasure.marks)) for mark in marks}
        if self._all:  # a vendor who is on file again is named on work orders again
            vendors = session.scalars(sa.select(Person).filter_by(stage=Stage.VENDOR))
            self._all -= {_mark(key) for vendor in vendors for key in _vendor_keys(vendor)}

    def cover(self, entry: Entry) -> bool:
        if not (self._all and entry.is_synced):
            return False
        said = entry.values.get
        place = said("property")
        keys = _keys(said("name", ""), said("pms_id", ""), entry.addresses, place and place.id, said("unit", ""))
        return not self._all.isdisjoint(map(_mark, keys))

    def cover_its_vendor(self, entry: Entry) -> bool:
        return entry.is_synced and _mark(f"vendor {entry.values.get('vendor', '').lower()}") in self._all

    def shared(self, addresses: Iterable[str]) -> set[str]:
        """Those that an erased person had in common with another. They can still write from there."""
        return {address for address in addresses if self._all and _mark(f"shared {address}") in self._all}


def marks_of(people: Sequence[Person]) -> list[str]:
    keys: list[str] = []
    theirs_alone = {contact.address for person in people for contact in person.contacts}
    for person in (each for each in people if each.as_of):  # no system lists the rest
        keys += _keys(person.name, person.pms_id, person.listed_addresses, person.property_id, person.unit)
        keys += [f"shared {address}" for address in person.listed_addresses if address not in theirs_alone]
        if person.stage is Stage.VENDOR:
            keys += _vendor_keys(person)
    return sorted(set(map(_mark, keys)))


def _vendor_keys(vendor: Person) -> list[str]:
    return [f"vendor {key.lower()}" for key in (vendor.name, vendor.pms_id, *vendor.listed_addresses) if key]


def _keys(name: str, pms_id: str, addresses: Iterable[str], property_id: int | None, unit: str) -> Iterator[str]:
    """Each holds the name, since a family shares an address and a home, and a system may use an id again."""
    whole = words.parts(name)
    parts = sorted({*whole[:1], *whole[-1:]})  # a middle name comes and goes
    yield from (f"id {pms_id} {part}" for part in parts if pms_id)
    yield from (f"address {address} {parts}" for address in addresses)
    if unit:
        yield f"home {property_id} {words.fold(unit)} {parts}"


def _mark(key: str) -> str:
    return sha256(key.encode()).hexdigest()
