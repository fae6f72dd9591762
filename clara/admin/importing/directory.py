"""Everyone on file and their addresses, in memory, so that a large import is a few statements."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.admin.importing.report import Report
from clara.admin.importing.rows import Entry, Row
from clara.admin.importing.scope import Scope
from clara.admin.importing.writes import Write, batches
from clara.records import Company, Contact, Person, Property, Staff, StaffAlias, Stage

_BLANK: dict[str, Any] = {
    **dict.fromkeys(("name", "unit", "email", "phone", "pms_id", "household", "application_status", "listed_by"), ""),
    **dict.fromkeys(("property_id", "merged_into_id", "move_in", "lease_end", "balance")),
    **dict.fromkeys(("as_of", "stage_as_of", "balance_as_of")),
    "stage": Stage.PROSPECT,
    "blockers": [],
    "listed_addresses": [],
    "introduced": False,
}
_BOOKKEEPING = ("as_of", "stage_as_of", "balance_as_of", "listed_by")


def _kind(address: str) -> str:
    return "email" if "@" in address else "phone"


@dataclass(eq=False, slots=True)
class Card:
    """One person's row, as it is stored and as it will be."""

    id: int | None
    stored: dict[str, Any]
    fields: dict[str, Any]
    row: Row = field(default_factory=lambda: Row("", {}))  # the one in this file that speaks for them
    met_on: date = date.max

    @classmethod
    def new(cls) -> "Card":
        return cls(None, _BLANK, dict(_BLANK))

    @property
    def changed(self) -> bool:
        """A later date on the same facts is no change."""
        return self.fields | {name: self.stored[name] for name in _BOOKKEEPING} != self.stored

    @property
    def imported(self) -> bool:
        return bool(self.fields["as_of"] or self.row.where)

    def within(self, scope: Scope) -> bool:
        """A stranger who has not said which property they mean is nobody's yet."""
        place = self.stored["property_id"]
        return scope.covers(place) or (place is None and self.stored["as_of"] is None)

    def keep_addresses(self, older: Entry) -> None:
        """Take from an older row its emails, or phones, if the card has its own."""
        for address in self.fields["listed_addresses"]:
            older.values.pop(_kind(address), None)

    def list_addresses(self, kind: str, addresses: list[str]) -> None:
        """Replace their listed emails, or phones. An empty cell takes none away."""
        if addresses:
            others = [address for address in self.fields["listed_addresses"] if _kind(address) != kind]
            self.fields["listed_addresses"] = sorted(dict.fromkeys(others + addresses), key=_kind)


_ERASED = Card.new()  # stands for an erased person among those who list an address


class Directory:
    def __init__(self, session: Session) -> None:
        self.cards: dict[int, Card] = {}
        self._merged_into: dict[int | None, list[Card]] = defaultdict(list)
        self.named: dict[Card, list[Entry]] = {}  # everyone in the file, with their rows
        # These first: no lock is held, and a person who writes in meanwhile gets a contact too.
        contacts = session.execute(sa.select(Contact.address, Contact.person_id)).all()
        people = sa.select(Person.id, Person.created_at, *(getattr(Person, name) for name in _BLANK))
        for person_id, created_at, *values in session.execute(people).all():
            stored = dict(zip(_BLANK, values, strict=True))
            self.cards[person_id] = Card(person_id, stored, dict(stored), met_on=created_at.date())
            self._merged_into[stored["merged_into_id"]].append(self.cards[person_id])
        self._stored_holders = {address: self.cards[person_id] for address, person_id in contacts}
        self._holders = dict(self._stored_holders)
        self._new: list[Card] = []
        self._taken_over: dict[Card, Card] = {}  # a stranger's card, and the row's card that now has its id
        columns = (Staff.email, Staff.phone, StaffAlias.address, Property.email, Property.phone, Company.address)
        self.office = {address for column in columns for address in session.scalars(sa.select(column))}

    def current(self, card: Card) -> Card:
        card = self._taken_over.get(card, card)
        return self.cards[card.fields["merged_into_id"]] if card.fields["merged_into_id"] else card

    def has_written(self, addresses: Iterable[str]) -> bool:
        """Whether a stranger has written from one of them."""
        return any(holder and not holder.imported for holder in map(self._holder, addresses))

    def settle_addresses(self, cards: list[Card], of_the_erased: set[str], scope: Scope, report: Report) -> None:
        """Make each listed address its person's contact. One listed for two people proves neither of them."""
        listers: dict[str, set[Card]] = defaultdict(set, {address: {_ERASED} for address in of_the_erased})
        for card in (*self.cards.values(), *cards):
            for address in card.fields["listed_addresses"]:
                listers[address].add(self.current(card))
        for card in cards:
            for address in set(card.stored["listed_addresses"]).difference(card.fields["listed_addresses"]):
                self._give_up(card, address, listers[address])
        shared: dict[str, Row] = {}
        for card in cards:
            for address in card.fields["listed_addresses"]:
                if not self._claim(card, address, listers[address], scope):
                    shared.setdefault(address, card.row)
            self._choose_addresses(card)
        report.notes += [
            f"{row.where}: {address} is listed for more than one person, so Clara tells nobody's record there."
            for address, row in shared.items()
        ]
        self._new = [card for card in cards if card.id is None]

    def _give_up(self, card: Card, address: str, listers: set[Card]) -> None:
        if self._holder(address) is card and card not in listers:
            del self._holders[address]
        if len(listers) == 1 and _ERASED not in listers and address not in self._holders and address not in self.office:
            (self._holders[address],) = listers  # it was shared, and is now the other's alone
            self._choose_addresses(self._holders[address])

    def _claim(self, card: Card, address: str, listers: set[Card], scope: Scope) -> bool:
        """False if the address is someone else's too."""
        holder = self._holder(address)
        if not (scope.everywhere or all(other.within(scope) for other in (*islice(listers, 20), holder or card))):
            raise card.row.error(f'"{address}" belongs to someone at another property: ask an admin.')
        if holder and holder.imported:
            listers.add(holder)
        if len(listers) > 1:
            if holder and holder.imported:
                del self._holders[address]
                self._choose_addresses(holder)
            return False
        if holder and holder is not card:
            self._absorb(card, holder)
        elif not holder and address not in self.office:
            self._holders[address] = card
        return True

    def _holder(self, address: str) -> Card | None:
        holder = self._holders.get(address)
        return holder and self.current(holder)

    def _absorb(self, card: Card, stranger: Card) -> None:
        """Someone who wrote in before they were imported keeps their thread."""
        assert stranger.id is not None
        if card.id is None:
            card.id, card.stored = stranger.id, stranger.stored
            card.fields = stranger.fields | {"listed_addresses": card.fields["listed_addresses"]}
            self.cards[stranger.id] = self._taken_over[stranger] = card
            return
        for other in (stranger, *self._merged_into.get(stranger.id, ())):
            other.fields["merged_into_id"] = card.id

    def _choose_addresses(self, card: Card) -> None:
        """Where Clara writes: where she did before, if that is still theirs, or else their first."""
        for kind in ("email", "phone"):
            options = (card.fields[kind], *(a for a in card.fields["listed_addresses"] if _kind(a) == kind))
            # With no other, an answer that they are waiting for must still have somewhere to go.
            last_resort = card.fields[kind] if card.fields["introduced"] else ""
            card.fields[kind] = next((address for address in options if self._holder(address) is card), last_resort)

    def writes(self) -> list[Write]:
        """Each takes some people together with their contacts. Residencies end first, should the rest be cut off."""
        moves: dict[Card, list[_Move]] = defaultdict(list)
        for address in self._stored_holders.keys() | self._holders.keys():
            before, after = self._stored_holders.get(address), self._holders.get(address)
            before, after = (card and self._taken_over.get(card, card) for card in (before, after))
            if before is not after:
                move = _Move(address, before.id if before else None, after)
                for card in filter(None, (before, after)):
                    moves[card].append(move)
        cards = [card for card in self.cards.values() if card.fields != card.stored or card in moves]
        cards.sort(key=lambda card: card.fields["stage"] is not Stage.FORMER)
        return [partial(_write, batch, moves) for batch in batches(cards + self._new)]


class _Move(NamedTuple):
    address: str
    from_id: int | None
    to: Card | None


def _write(cards: Sequence[Card], moves: dict[Card, list[_Move]], session: Session) -> None:
    connection, ids = session.connection(), {card: card.id for card in cards}
    if new := [card for card in cards if card.id is None]:
        insert = sa.insert(Person).returning(Person.id, sort_by_parameter_order=True)
        ids.update(zip(new, connection.scalars(insert, [card.fields for card in new]), strict=True))
    # Only what the import changes, since a turn may have changed the rest meanwhile.
    edits = ({"id": c.id} | {k: v for k, v in c.fields.items() if v != c.stored[k]} for c in cards if c.id)
    session.execute(sa.update(Person), sorted((edit for edit in edits if len(edit) > 1), key=list))
    theirs = {move for card in cards for move in moves.get(card, ())}
    if gone := [{"gone": move.address, "holder": move.from_id} for move in theirs if move.from_id]:
        held = Contact.address == sa.bindparam("gone"), Contact.person_id == sa.bindparam("holder")
        connection.execute(sa.delete(Contact).where(*held), gone)
    if gained := [{"address": move.address, "person_id": ids[move.to]} for move in theirs if move.to in ids]:
        connection.execute(sa.insert(Contact), gained)
