"""Which homes answer a wish. Nothing of the person who asks comes in here, so everyone gets the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import chain, groupby, islice, zip_longest
from typing import NamedTuple

from clara.guards.law import total_price
from clara.judges.picture import KnownPolicy
from clara.judges.shopping import Criteria
from clara.templates.sentences import Line, say
from clara.text import wording

FRESH_FOR = timedelta(days=7)
MOST_SHOWN = 5
MOST_NEAREST = 3


class Home(NamedTuple):
    """A unit that is for rent."""

    name: str
    beds: int | None
    baths: float | None
    sqft: int | None
    rent: Decimal | None
    fees: Decimal | None
    available_on: date | None
    as_of: date

    @property
    def total(self) -> Decimal:
        return (self.rent or Decimal()) + (self.fees or 0)


@dataclass(frozen=True)
class Stock:
    """One property's units, as a decision may know them."""

    as_of: date  # of the newest record
    homes: Sequence[Home]
    taken: dict[str, date]  # of any other unit, only its name and the date of its record
    policies: tuple[KnownPolicy, ...]  # for any audience
    taught_since: Sequence[int]  # the policies that are newer than the records

    def offers(self, written: str) -> bool:
        return any(same_unit(home.name, written) for home in self.homes)


@dataclass(frozen=True)
class Shopping:
    """What a person's turn knows of the homes for rent, and of their search for one."""

    stock: Stock | None = None  # None where no units are on record
    is_a_lead: bool = False
    has_a_tour: bool = False  # still to come
    repeats: bool = False  # the message is a listing site's second notice of the same words


@dataclass(frozen=True)
class Doubt:
    why: Line  # for staff


def answer(stock: Stock, wish: Criteria, state: str, today: date) -> Line | Doubt:
    """The sentence that answers the wish, or why the records cannot."""
    oldest = today - FRESH_FOR
    if stock.as_of < oldest:
        return Doubt(say("homes.stale", day=stock.as_of))
    dates = stock.taken | {home.name: home.as_of for home in stock.homes}
    named = {written: _unit_called(written, list(dates)) for written in wish.units}
    if unknown := [written for written, name in named.items() if not name]:
        return Doubt(say("homes.unknown", names=unknown))
    names = list(dict.fromkeys(named.values()))
    gone = [name for name in names if name in stock.taken]

    asked = [home for home in stock.homes if home.name in names]
    usable = [home for home in stock.homes if home.as_of >= oldest and home.rent and home.beds is not None]
    fitting = asked or _spread([home for home in usable if not _misses(home, wish)])
    # She says that nothing fits only if that is so of the records which she cannot use, too.
    unsure = [home for home in fitting or stock.homes if home not in usable and (asked or not _misses(home, wish))]
    if (day := min([stock.as_of, *(dates[name] for name in gone), *(home.as_of for home in unsure)])) < oldest:
        return Doubt(say("homes.stale", day=day))
    if unsure:
        return Doubt(say("homes.incomplete", names=[home.name for home in unsure[:MOST_SHOWN]]))

    shown = fitting[:MOST_SHOWN] or sorted(usable, key=lambda home: _distance(home, wish))[:MOST_NEAREST]
    rule = total_price.rule_in(state, today)
    if rule and any(home.fees is None for home in shown) and (policy := _mandatory_fee(stock.policies)):
        return Doubt(say("homes.fee_not_given", rule=rule, policy=policy))
    return say(
        "homes.answer",
        wish=wish,
        gone=gone,
        named=bool(asked),
        fits=bool(fitting),
        homes=shown,
        more=len(fitting[MOST_SHOWN:]),
        one_total=rule is not None,
        today=today,
        day=min([*(home.as_of for home in shown), *(dates[name] for name in gone)], default=stock.as_of),
    )


def same_unit(one: str, other: str) -> bool:
    return _key(one) == _key(other)


def _key(name: str) -> str:
    return "".join(word for word in wording.key(name).split() if word not in ("unit", "apt")).lstrip("0")


def _unit_called(written: str, names: Sequence[str]) -> str:
    alike = [name for name in names if same_unit(name, written)]
    return written if written in alike else alike[0] if len(alike) == 1 else ""


def _misses(home: Home, wish: Criteria) -> int:
    """How many of the wish's conditions the record says that it fails."""
    return sum(
        map(
            bool,
            (
                wish.beds and home.beds is not None and home.beds not in wish.beds,
                wish.baths and (home.baths or wish.baths) < wish.baths,
                wish.most_rent and home.total > wish.most_rent,
                wish.move_by and home.available_on and home.available_on > wish.move_by,
            ),
        )
    )


def _distance(home: Home, wish: Criteria) -> tuple[object, ...]:
    rooms = min((abs((home.beds or 0) - count) for count in wish.beds), default=0)
    late = max((home.available_on - wish.move_by).days, 0) if wish.move_by and home.available_on else 0
    return _misses(home, wish), rooms, late, home.total, home.name


def _spread(homes: Sequence[Home]) -> list[Home]:
    """The cheapest of each size first, so that a short list shows every size. Those shown stand in order of size."""

    def order(home: Home) -> tuple[object, ...]:
        return home.beds, home.total, home.name

    sizes = [list(group) for _, group in groupby(sorted(homes, key=order), key=lambda home: home.beds)]
    by_turns = filter(None, chain(*zip_longest(*sizes)))
    return [*sorted(islice(by_turns, MOST_SHOWN), key=order), *by_turns]


def _mandatory_fee(policies: Sequence[KnownPolicy]) -> KnownPolicy | None:
    live = (policy for policy in policies if not policy.expired)
    return next((p for p in live if total_price.names_a_mandatory_fee(p.question, p.answer)), None)
