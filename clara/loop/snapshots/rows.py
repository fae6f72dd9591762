"""Loads rows with all the related rows that a decision may need, since a decision cannot query the database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass

import sqlalchemy as sa
from sqlalchemy.orm import Session, selectinload

from clara.db import Table
from clara.decisions.snapshots import Snapshot
from clara.judges.picture import KnownPolicy, Picture
from clara.records import Asker, Matter, Message, Outgoing, Person, State, Tour, Transfer
from clara.records.people import identities

# The relationships that a decision may use. Any other raises, since the rows are detached.
FOLLOWED: dict[type[Table], tuple[str, ...]] = {
    Message: ("person", "staff", "place"),
    Person: ("merged_into",),
    Matter: ("place", "owner", "answered_by", "askers"),
    Asker: ("matter", "person", "message"),
    Outgoing: ("person", "staff"),
    Tour: ("place", "person", "host"),
    Transfer: ("staff",),
}

_WITH_ASKERS = sa.select(Matter).options(selectinload(Matter.askers).joinedload(Asker.message)).order_by(Matter.id)
_THEIRS = Matter.id.in_(sa.select(Asker.matter_id).where(Asker.person_id.in_(identities(sa.bindparam("id")))))
_OWN = _WITH_ASKERS.where(_THEIRS, Matter.state != State.CLOSED)
_OWN_IDS = sa.select(Matter.id).where(_THEIRS, Matter.state != State.CLOSED).order_by(Matter.id)
_BY_ID = _WITH_ASKERS.where(Matter.id.in_(sa.bindparam("ids", expanding=True)))


def matters(session: Session, ids: Sequence[int]) -> list[Matter]:
    """The matters with these ids, in the order given."""
    found = {matter.id: matter for matter in session.scalars(_BY_ID, {"ids": list(ids)})} if ids else {}
    return [found[id_] for id_ in ids if id_ in found]


def own_matters(session: Session, person: Person) -> list[Matter]:
    """A person's matters that are not yet closed, at any property, oldest first."""
    return list(session.scalars(_OWN, {"id": person.id}))


def own_matter_ids(session: Session, person_id: int) -> list[int]:
    return list(session.scalars(_OWN_IDS, {"id": person_id}))


def complete(snapshot: Snapshot) -> set[Table]:
    """Load what is `FOLLOWED` from each row in the snapshot, and return all the rows."""
    rows: set[Table] = set()
    waiting = list(_rows_in(snapshot))
    while waiting:
        if (row := waiting.pop()) not in rows:
            rows.add(row)
            waiting += _rows_in([getattr(row, name) for name in FOLLOWED.get(type(row), ())])
    return rows


def _rows_in(value: object) -> Iterator[Table]:
    parts: Iterable[object] = ()
    if isinstance(value, Table):
        yield value
    elif isinstance(value, Mapping):
        parts = (*value.keys(), *value.values())
    elif isinstance(value, list | tuple):
        parts = () if value and isinstance(value[0], KnownPolicy) else value
    elif is_dataclass(value) and not isinstance(value, Picture):
        parts = vars(value).values()
    for part in parts:
        yield from _rows_in(part)
