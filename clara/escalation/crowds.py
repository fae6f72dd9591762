"""The homes that share an outage's matter, and when they are too many to be a coincidence."""

from clara.judges.builtin import details
from clara.records import Asker, Matter, Service
from clara.templates.sentences import Line, say

CROWD = 3  # homes
MOST_QUOTED = 5
_NO_HOMES_OWN = (Service.ELEVATOR, Service.GATE, Service.LAUNDRY)


def unit_of(asker: Asker) -> str:
    return asker.person.current.unit or details.unit(asker.words)


def homes(matter: Matter) -> dict[str | int, list[Asker]]:
    """Its askers by unit. One whose unit is unknown is a home alone."""
    found: dict[str | int, list[Asker]] = {}
    for asker in matter.askers:
        found.setdefault(unit_of(asker) or asker.person.current.id, []).append(asker)
    return found


def is_a_crowd(matter: Matter) -> bool:
    return matter.service in _NO_HOMES_OWN or len(homes(matter)) >= CROWD


def kept_apart(service: Service | None) -> int:
    """How many homes' reports each stay a repair of their own. Two air conditioners often fail on one hot day."""
    return CROWD - 1 if service is Service.COOLING else 1


def count(matter: Matter) -> Line:
    by_home = homes(matter)
    units = sorted((unit for unit in by_home if isinstance(unit, str)), key=lambda unit: (len(unit), unit))
    quoted = matter.askers if len(matter.askers) <= MOST_QUOTED else []
    return say("outage.count", matter=matter, homes=len(by_home), units=units, quoted=quoted)
