"""Who no longer lives here, by what an import leaves out.

Being left out proves little by itself: a list may be short, and a rent roll names leaseholders and not their roommates.
The surer it is that a file lists everyone, the less else it takes.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, auto
from fractions import Fraction

from clara.admin.importing import words
from clara.admin.importing.directory import Card, Directory
from clara.admin.importing.report import Report, some_of
from clara.admin.importing.rows import Entry
from clara.admin.importing.scope import Scope
from clara.admin.importing.shapes import Shape
from clara.records import Stage
from clara.records.people import APPROVED

MOST_LEAVING = Fraction(1, 5)  # of a property's residents, without a manager's word
APPROVAL_STANDS = timedelta(days=30)  # the system may not have them yet
_BELIEVED = 3  # rows that say outright that a resident has left, however small the property
_ENDED = "no roll"
_MOST_IN_A_UNIT = 20


class Sure(Enum):
    MAYBE = auto()  # a file that somebody may have made by hand
    EXPORTED = auto()  # the system's own report, imported by hand
    LEASES = auto()  # every lease is on it
    PEOPLE = auto()  # every occupant is on it


@dataclass(frozen=True)
class Roll:
    """What makes an import a list of who lives at some properties."""

    shape: str
    sure: Sure
    property_ids: Collection[int]
    may_end: Collection[int] | None = None  # only these people, whom a manager was asked about


@dataclass(frozen=True)
class Departures:
    property_id: int
    residents: int  # before the import
    unlisted: Sequence[Card]
    said_to_have_left: Sequence[Card]
    unexplained: Sequence[Card]  # those of the unlisted whose absence is all that shows it

    @property
    def count(self) -> int:
        return len(self.unlisted) + len(self.said_to_have_left)

    @property
    def are_too_many(self) -> bool:
        plain = len(self.said_to_have_left) <= _BELIEVED
        return (len(self.unlisted) if plain else self.count) > MOST_LEAVING * self.residents


def roll_by_hand(shape: Shape | None, file_name: str, entries: Sequence[Entry]) -> Roll | None:
    if shape is None or shape.flaw or not shape.is_roll(file_name):
        return None
    if shape.shows_its_end:
        return Roll(shape.name, Sure.EXPORTED, properties_in(entries))
    return Roll(shape.name, Sure.MAYBE, properties_in(entries)) if "lease_end" in shape.columns else None


def properties_in(entries: Sequence[Entry]) -> set[int]:
    return {entry.values["property"].id for entry in entries if "property" in entry.values}


def settle(directory: Directory, roll: Roll | None, scope: Scope, report: Report) -> list[Departures]:
    """Date what the rows say, and end the residency of those whom they show to have gone."""
    homes: dict[int, dict[str, list[Card]]] = defaultdict(lambda: defaultdict(list))  # whom the file has in each unit
    for card, own in directory.named.items():
        _date(card, own[-1], roll, scope.today())
        if card.fields["stage"] is Stage.RESIDENT and "unit" in own[-1].values:
            homes[card.fields["property_id"]][_unit(card)].append(card)
    for vacant_at, unit in scope.empty_homes:
        homes[vacant_at.id if vacant_at else 0].setdefault(words.fold(unit), [])
    residents = defaultdict(list)
    for card in directory.cards.values():
        if card.stored["stage"] is Stage.RESIDENT and card.stored["property_id"] and not card.fields["merged_into_id"]:
            residents[card.stored["property_id"]].append(card)
    departures, kept = [], []
    for place, cards in residents.items():
        here = roll if roll and _covers(roll, place, cards, homes[place]) else None
        absent = [card for card in cards if card not in directory.named]
        respelled = {card for card in absent if any(_may_be(card, other) for other in _in_unit(card, homes[place]))}
        for card in respelled:
            homes[place][_unit(card)].insert(0, card)
        gone = [card for card in absent if card not in respelled and _has_gone(card, homes[place], here, report.as_of)]
        if roll and roll.may_end is not None:
            gone = [card for card in gone if card.id in roll.may_end]
        moved = [card for card in cards if card.fields["stage"] is not Stage.RESIDENT]
        for card in gone:
            card.fields |= {"stage": Stage.FORMER, "stage_as_of": report.as_of, "listed_by": _ENDED}
        kept += [card for card in absent if here and card.fields["stage"] is Stage.RESIDENT]
        expected = (card for card in gone if here and card.stored["listed_by"] != APPROVED)
        unexplained = [card for card in expected if not _is_vacant_or_let_anew(card, homes[place])]
        departures.append(Departures(place, len(cards), gone, moved, unexplained))
    ended = [card for each in departures for card in each.unlisted]
    report.changed += len(ended)
    for note, some in (
        ("No longer residents, since this does not list them", ended),
        ("Not listed, but still residents, since nothing shows that they have left", kept),
    ):
        if some:
            report.notes.append(f"{note}: {some_of([label(card) for card in some])}.")
    return departures


def label(card: Card) -> str:
    name = card.stored["name"] or card.stored["email"] or card.stored["phone"] or "someone"
    return f"{name} ({card.stored['unit']})" if card.stored["unit"] else name


def _date(card: Card, entry: Entry, roll: Roll | None, today: date) -> None:
    """Each fact keeps its own date: a directory makes no balance newer, and a list of balances no residency."""
    said, fields, stored, day = entry.values, card.fields, card.stored, entry.found["day"]
    if "balance" in said and said["balance"] == fields["balance"]:
        confirmed = stored["balance_as_of"] if fields["balance"] == stored["balance"] else None
        fields["balance_as_of"] = max(day, confirmed or day)
    if stored["stage_as_of"] and day < stored["stage_as_of"] <= today:  # a later roll, or a manager, has spoken since
        fields |= {name: stored[name] for name in ("stage", "property_id", "unit") if stored[name]}
    elif roll or entry.row.cells.get("stage") or "lease_end" in said or stored["stage_as_of"] is None:
        if roll and stored["listed_by"] == _ENDED and not entry.row.cells.get("stage") and "lease_end" not in said:
            fields["stage"] = Stage.RESIDENT
        fields["stage_as_of"] = day
        if roll or stored["listed_by"] in (APPROVED, _ENDED):
            fields["listed_by"] = roll.shape if roll else ""


def _covers(roll: Roll, place: int, residents: list[Card], homes: dict[str, list[Card]]) -> bool:
    """A list of applicants or of past tenants is no roll. Nor is a file imported by hand that lacks many units."""
    if place not in roll.property_ids or not (any(homes.values()) or roll.sure is Sure.PEOPLE):
        return False
    if roll.sure in (Sure.LEASES, Sure.PEOPLE):
        return True
    lived_in = {_unit(card) for card in residents if card.fields["stage"] is Stage.RESIDENT}
    lacking = len(lived_in.difference(homes))
    return len(homes) > 1 and lacking <= max(MOST_LEAVING * len(lived_in), 1 if len(lived_in) > 2 else 0)


def _has_gone(card: Card, homes: dict[str, list[Card]], roll: Roll | None, day: date) -> bool:
    fields = card.fields
    known_on, approved = fields["stage_as_of"] or fields["as_of"] or day, fields["listed_by"] == APPROVED
    if known_on > day or (approved and day - known_on < APPROVAL_STANDS):
        return False
    there = _in_unit(card, homes)
    lease_is_over = bool(fields["lease_end"] and fields["lease_end"] < day)
    has_a_housemate = any(_lives_with(card, other, known_on) for other in there)
    if roll is None:
        has_a_successor = any(other.fields["lease_end"] or other.fields["move_in"] for other in there)
        return lease_is_over and has_a_successor and not has_a_housemate
    # One whom this roll has named before is not a roommate of the kind that it never names.
    would_be_named = fields["listed_by"] == roll.shape or (roll.sure is Sure.PEOPLE and not approved)
    if has_a_housemate and not would_be_named:
        return False
    return roll.sure is not Sure.MAYBE or lease_is_over or _is_vacant_or_let_anew(card, homes)


def _is_vacant_or_let_anew(card: Card, homes: dict[str, list[Card]]) -> bool:
    return bool(_unit(card)) and _unit(card) in homes and not any(map(_has_stayed, _in_unit(card, homes)))


def _in_unit(card: Card, homes: dict[str, list[Card]]) -> list[Card]:
    return homes.get(_unit(card), [])[:_MOST_IN_A_UNIT] if _unit(card) else []


def _may_be(card: Card, other: Card) -> bool:
    """A roll with no addresses may spell a name another way, or put a couple in one cell."""
    ours, theirs = card.fields, other.fields
    if any(ours[key] and theirs[key] for key in ("pms_id", "email")):
        return False
    return len(set(words.parts(ours["name"])) & set(words.parts(theirs["name"]))) > 1


def _lives_with(card: Card, other: Card, known_on: date) -> bool:
    ours, theirs = card.fields, other.fields
    if ours["household"] and ours["household"] == theirs["household"]:
        return True
    came_after = bool(theirs["move_in"] and ours["lease_end"] and theirs["move_in"] >= ours["lease_end"])
    if _has_stayed(other):  # a renewal moves a leaseholder's dates too
        return not (came_after and other.met_on > known_on + timedelta(days=1))
    same_dates = [ours[name] == theirs[name] for name in ("move_in", "lease_end") if ours[name] and theirs[name]]
    return bool(same_dates) and all(same_dates)


def _has_stayed(card: Card) -> bool:
    was = card.stored
    same_home = was["property_id"] == card.fields["property_id"] and words.fold(was["unit"]) == _unit(card)
    return was["stage"] is Stage.RESIDENT and same_home


def _unit(card: Card) -> str:
    return words.fold(card.fields["unit"])
