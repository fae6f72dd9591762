"""Knowing an erased person's row when the property-management system still lists them, from hashes alone."""

from collections.abc import Iterable, Iterator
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

    def cover(self, entry: Entry) -> bool:
        if not (self._all and entry.is_synced):
            return False
        said = entry.values.get
        place, addresses = said("property"), said("email", []) + said("phone", [])
        keys = _keys(said("name", ""), said("pms_id", ""), addresses, place and place.id, said("unit", ""))
        return not self._all.isdisjoint(map(_mark, keys))

    def cover_its_vendor(self, entry: Entry) -> bool:
        return entry.is_synced and _mark(f"vendor {entry.values.get('vendor', '').lower()}") in self._all


def marks_of(people: Iterable[Person]) -> list[str]:
    keys: list[str] = []
    for person in (each for each in people if each.as_of):  # no system lists the rest
        keys += _keys(person.name, person.pms_id, person.listed_addresses, person.property_id, person.unit)
        if person.stage is Stage.VENDOR:
            keys += [f"vendor {key.lower()}" for key in (person.name, person.pms_id, *person.listed_addresses) if key]
    return sorted(set(map(_mark, keys)))


def _keys(name: str, pms_id: str, addresses: Iterable[str], property_id: int | None, unit: str) -> Iterator[str]:
    """Each holds the name, since a family shares an address and a home, and a system may use an id again."""
    parts = sorted(words.parts(name))
    yield from (f"id {pms_id} {part}" for part in parts if pms_id)
    yield from (f"address {address} {parts}" for address in addresses)
    if unit:
        yield f"home {property_id} {words.fold(unit)} {parts}"


def _mark(key: str) -> str:
    return sha256(key.encode()).hexdigest()
