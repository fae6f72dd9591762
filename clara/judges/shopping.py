"""What a judge returns about someone who is shopping for a home. It says what they want, and never what they get."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from clara.records.usage import ModelCall


@dataclass(frozen=True)
class Criteria:
    """All that may decide which homes a person is shown. It has no room for who they are."""

    beds: tuple[int, ...] = ()  # any of these; 0 for a studio
    baths: float | None = None  # at least
    most_rent: int | None = None
    move_by: date | None = None
    units: tuple[str, ...] = ()  # named, as they wrote them


@dataclass(frozen=True)
class HomesReading:
    wish: Criteria | None = None  # None: they ask nothing about what is for rent
    # For each ask that is about homes, by its place in the list: its words that the units' records cannot settle.
    left: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    calls: tuple[ModelCall, ...] = ()


class Interest(StrEnum):
    LOOKING = "looking"  # nothing says otherwise
    UNSURE = "unsure"  # it may be any of the rest
    APPLIED = "applied"
    DECLINED = "declined"  # "found another place", or they never were shopping
    OPTED_OUT = "opted_out"


@dataclass(frozen=True)
class InterestReading:
    interest: Interest = Interest.LOOKING
    says_more: bool = True  # it also asks or tells something that needs the office
    calls: tuple[ModelCall, ...] = ()
