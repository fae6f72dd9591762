"""Which person on file each row is. Only keys make a match; a name can only tell two holders of a key apart."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from datetime import date
from typing import NamedTuple

from clara.admin.importing import words
from clara.admin.importing.directory import Card, Directory
from clara.admin.importing.rows import Entry
from clara.admin.importing.scope import Scope
from clara.records import Stage
from clara.records.people import APPROVED

# A placeholder such as "Occupant" at the office's number can fill a whole file, and matches nobody.
_MOST_UNDER_A_KEY = 20


class Identity(NamedTuple):
    name: tuple[str, ...]
    pms_id: str
    addresses: frozenset[str]
    property_id: int | None
    unit: str
    stage: Stage | None

    @classmethod
    def of_card(cls, card: Card) -> "Identity":
        held = card.fields
        name, addresses = tuple(words.parts(held["name"])), frozenset(held["listed_addresses"])
        return cls(name, held["pms_id"], addresses, held["property_id"], held["unit"].casefold(), held["stage"])

    @classmethod
    def of_entry(cls, entry: Entry) -> "Identity":
        said = entry.values.get
        name, addresses = tuple(words.parts(said("name", ""))), frozenset(said("email", []) + said("phone", []))
        place = said("property")
        return cls(name, said("pms_id", ""), addresses, place and place.id, said("unit", "").casefold(), said("stage"))

    @property
    def emails(self) -> set[str]:
        return {address for address in self.addresses if "@" in address}

    def lookups(self) -> Iterator[Hashable]:
        """Where to look for them, the surest first."""
        name = frozenset(self.name)
        if self.pms_id:
            yield self.pms_id
        yield self.property_id, self.unit, name, self.pms_id, self.addresses
        for address in sorted(self.addresses, key=lambda address: ("@" not in address, address)):
            yield address, name
        yield self.property_id, self.unit, name

    def is_also(self, other: "Identity") -> bool:
        """For two that were found under one key."""
        if self.pms_id and other.pms_id:
            # An applicant gets a new id on moving in. Otherwise two ids are two people, such as father and son.
            return self.pms_id == other.pms_id or (self.stage != other.stage and bool(self.emails & other.emails))
        if self.emails and other.emails:  # a family shares a phone, and may share a name
            return not self.emails.isdisjoint(other.emails)
        if self.addresses and other.addresses:
            return not self.addresses.isdisjoint(other.addresses)
        # A rent roll has no addresses, and can only be tied to the directory by who lives in which unit.
        return bool(self.unit) or (self.pms_id, self.addresses) == (other.pms_id, other.addresses)

    def may_have_been(self, other: "Identity") -> bool:
        """For two that share an address: a new email or a new surname, but not both, and not a spouse or a son."""
        if (self.pms_id and other.pms_id) or (self.unit and other.unit and self.unit != other.unit):
            return False
        if self.emails and other.emails and self.emails.isdisjoint(other.emails):
            return self.name == other.name
        suffixes = words.LISTS["name_suffixes"]
        return self.name[:1] == other.name[:1] and suffixes & set(self.name) == suffixes & set(other.name)


class Matcher:
    def __init__(self, directory: Directory, scope: Scope) -> None:
        self.directory, self.scope = directory, scope
        self.under: dict[Hashable, list[tuple[Identity, Card]]] = defaultdict(list)
        self.on_file: dict[str, list[tuple[Identity, Card]]] = defaultdict(list)  # by address
        self.matched: dict[Card, list[Entry]] = defaultdict(list)
        for card in directory.cards.values():
            if card.fields["as_of"]:
                identity = Identity.of_card(card)
                self._index(identity, directory.current(card))
                for address in identity.addresses:
                    self.on_file[address].append((identity, directory.current(card)))

    def match(self, entries: list[Entry]) -> dict[Card, list[Entry]]:
        """The rows of each person. Those who are not on file get a new card."""
        waiting = []
        for entry in entries:
            identity = Identity.of_entry(entry)
            if card := self._find(entry, identity):
                self._take(card, entry, identity)
            else:
                waiting.append((entry, identity))
        # Only now is it known which of the people on file no row has claimed by name.
        for entry, identity in waiting:
            self._take(self._find(entry, identity) or self._formerly(identity) or Card.new(), entry, identity)
        self.directory.named = self.matched
        self._discount_older_rows()
        return self.matched

    def _discount_older_rows(self) -> None:
        """A report that came late changes nobody's address, and adds no resident whom a later roll has left out."""
        rolled_on: dict[int | None, date] = {}
        for held in (card.stored for card in self.directory.cards.values()):
            if held["listed_by"] not in ("", APPROVED):
                rolled_on[held["property_id"]] = max(held["stage_as_of"], rolled_on.get(held["property_id"], date.min))
        for card, own in list(self.matched.items()):
            place, resident = own[0].values.get("property"), any(e.found["stage"] is Stage.RESIDENT for e in own)
            if resident and not card.stored["as_of"] and own[0].is_older_than(rolled_on.get(place and place.id)):
                del self.matched[card]
            for entry in own:
                if entry.is_older_than(card.stored["as_of"]):
                    card.keep_addresses(entry)

    def _find(self, entry: Entry, identity: Identity) -> Card | None:
        for key in identity.lookups():
            for known, card in self.under.get(key, ()):
                if key == identity.pms_id:
                    self._check_id(entry, identity, known, card)
                if identity.is_also(known):
                    return card
        return None

    def _check_id(self, entry: Entry, identity: Identity, known: Identity, card: Card) -> None:
        """One id for two people would hand one of them the other's thread and record."""
        if set(identity.name) == set(known.name):
            return
        if earlier := [other for other in self.matched.get(card, ()) if other.values.get("pms_id") == known.pms_id]:
            if set(words.parts(earlier[0].values["name"])) != set(identity.name):
                where = earlier[0].row.where.lower()
                raise entry.row.refuse("pms_id", f"is also on {where}, under another name: give each person their own.")
        elif set(identity.name).isdisjoint(known.name) and identity.addresses.isdisjoint(known.addresses):
            raise entry.row.refuse("pms_id", "is on file for someone else: give each person their own.")

    def _formerly(self, identity: Identity) -> Card | None:
        found = {
            card
            for address in identity.addresses
            for known, card in self.on_file.get(address, ())[:_MOST_UNDER_A_KEY]
            if card not in self.matched and identity.may_have_been(known)
        }
        return found.pop() if len(found) == 1 else None

    def _take(self, card: Card, entry: Entry, identity: Identity) -> None:
        if not card.within(self.scope):
            raise entry.row.error("this person is on file at a property that is not yours: ask an admin to move them.")
        self.matched[card].append(entry)
        self._index(identity, card)

    def _index(self, identity: Identity, card: Card) -> None:
        for key in identity.lookups():
            if len(found := self.under[key]) < _MOST_UNDER_A_KEY:
                found.append((identity, card))
