"""Which snapshot a wake gets, and whether it still holds when its actions are applied."""

import sqlalchemy as sa
from sqlalchemy.orm import Session, joinedload

from clara.db import Table
from clara.decisions.snapshots import PersonSnapshot, Snapshot
from clara.escalation import nags
from clara.loop.snapshots import calls, desk, leads, messages, rows, tours
from clara.records import Asker, Matter, Message, PolicyVersion, Tour, Wake, WakeKind
from clara.runtime import Clara
from clara.teaching.recall import edition

_MESSAGE = sa.select(Message).where(Message.id == sa.bindparam("id")).options(joinedload(Message.files))


def read(clara: Clara, session: Session, wake: Wake) -> Snapshot:
    id_, where = wake.subject_id, sa.select(Matter.property_id).distinct()
    match wake.kind:
        case WakeKind.ALARM | WakeKind.RESEMBLANCE | WakeKind.MESSAGE | WakeKind.CALL:
            if (message := session.scalars(_MESSAGE, {"id": id_}).unique().one_or_none()) is None:
                return Snapshot(wake=wake, locks=[])
            if wake.kind is WakeKind.CALL:
                return calls.of_an_event(session, wake, message)
            return messages.read(clara, session, wake, message)
        case WakeKind.TOUR_DUE:
            return tours.of_a_tour(clara, session, wake)
        case WakeKind.TOUR_WORDS:
            return tours.of_words_sent(clara, session, wake)
        case WakeKind.ACTION if "tour_id" in wake.payload:
            return tours.of_a_tour(clara, session, wake)
        case WakeKind.ACTION:
            return desk.read(session, wake)
        case WakeKind.IMPORT | WakeKind.DELIVERY | WakeKind.LIST_DUE:
            return Snapshot(wake=wake)
        case WakeKind.MATTER_DUE | WakeKind.PAGE_DUE:
            return Snapshot(wake=wake, locks=session.scalars(where.filter_by(id=id_)).all())
        case WakeKind.NAG_DUE:
            return Snapshot(wake=wake, locks=session.scalars(where.filter_by(owner_id=id_).where(nags.DAILY)).all())
        case WakeKind.LEAD_DUE:
            return leads.of_a_follow_up(session, wake)
        case WakeKind.PROMISE_DUE:
            return Snapshot(wake=wake, locks=session.scalars(where.join(Asker).where(Asker.person_id == id_)).all())
    return Snapshot(wake=wake, locks=[])


class Assumptions:
    """What a decision relied on: its matters' and tours' versions, its policies' standing and, for a person, that
    nothing has been opened for them or taught at their property."""

    def __init__(self, seen: Snapshot, loaded: set[Table]) -> None:
        self._matters = {row.id: row.version for row in loaded if isinstance(row, Matter)}
        self._versions = {row.id: row.standing for row in loaded if isinstance(row, PolicyVersion)}
        self._tours = {row.id: row.sequence for row in loaded if isinstance(row, Tour)}
        self._person = None
        if isinstance(seen, PersonSnapshot):
            property_id = seen.place.id if seen.place else None
            self._person = seen.person.id, [matter.id for matter in seen.own], property_id, seen.edition

    def hold(self, session: Session) -> bool:
        for known, table, column in (
            (self._matters, Matter, Matter.version),
            (self._versions, PolicyVersion, PolicyVersion.standing),
            (self._tours, Tour, Tour.sequence),
        ):
            now = sa.select(table.id, column).where(table.id.in_(known))
            if known and {id_: value for id_, value in session.execute(now)} != known:  # noqa: C416
                return False
        if self._person is None:
            return True
        person_id, own, property_id, its_edition = self._person
        return rows.own_matter_ids(session, person_id) == own and edition(session, property_id) == its_edition
