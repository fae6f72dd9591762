"""The one interface through which a property-management system is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from clara.errors import ClaraError

Kind = Literal["properties", "units", "people", "work-orders"]


@dataclass(frozen=True)
class Listing:
    """Records of one kind, keyed by the columns of its import file."""

    kind: Kind
    rows: Sequence[Mapping[str, object]]
    complete: bool  # nobody and nothing is missing from it, at the properties that it names


class Unread(ClaraError):
    """The system could not be read in full. The reason is one plain line, with no secret and no record in it."""


class Source(Protocol):
    name: str  # as the desk and `clara doctor` show it

    def read(self) -> Sequence[Listing]:
        """All of it, in the order to be imported, or `Unread`."""
