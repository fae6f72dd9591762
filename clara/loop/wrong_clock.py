"""When the machine's clock steps back, whatever Clara set by the earlier time lies too far ahead. This mends it.

Only what is still to happen is changed. History keeps its times, since the clock may be wrong now and not before.
"""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks
from clara.escalation.calendar import calendar_of
from clara.records import (
    UNDER_WAY,
    Asker,
    Cursor,
    Fault,
    Matter,
    Outgoing,
    Person,
    Staff,
    State,
    Wake,
    WakeState,
    locks,
)
from clara.runtime import Clara

MARK = "clock"  # the cursor that holds the latest time seen
MARK_EVERY = timedelta(seconds=20)
DRIFT = timedelta(seconds=20)  # between two machines' clocks
_MARKED = sa.select(Cursor.position).filter_by(folder=MARK)


def mend(clara: Clara) -> None:
    with clara.db.read() as session:
        position = session.scalar(_MARKED)
    now = clock.now()
    seen = datetime.fromisoformat(position["at"]) if position else None
    if seen and now - seen >= -DRIFT and (now - seen < MARK_EVERY or clara.db.wants_quiet):
        return
    with clara.db.exclusive("clocks"), clara.db.write() as session:
        if seen is None or seen > now:
            locks.lock(session, None)
            _bring_back(session, clock.now())
        session.merge(Cursor(folder=MARK, position={"at": now.isoformat()}))


def _bring_back(session: Session, now: datetime) -> None:
    for matter in session.scalars(sa.select(Matter).where(Matter.state != State.CLOSED, Matter.due_at > now)):
        assert matter.due_at
        was_due = matter.due_at
        for name in ("clock_from", "owned_since", "state_since"):
            setattr(matter, name, min(getattr(matter, name), now))
        if matter.paged_at and matter.paged_at > now:
            matter.paged_at = None
        clocks.wind(session, matter)
        matter.due_at = min(matter.due_at, was_due)

    calendar = calendar_of(session, None)
    unsent, pending = Outgoing.state.in_(UNDER_WAY), Wake.state == WakeState.PENDING
    tomorrow, slack = now + timedelta(days=1), timedelta(days=7)
    for column, which, latest, instead in [
        (Outgoing.at, unsent, now, now),
        (Outgoing.sent_at, unsent, now, now),
        (Outgoing.due_at, unsent, now, now),  # the last look makes it wait again if it should
        (Outgoing.list_at, sa.true(), now, now),
        (Wake.due_at, pending, now, now),
        (Fault.since, sa.true(), now, now),
        (Asker.promise_at, sa.true(), now + slack, tomorrow),
        (Person.held_until, sa.true(), now + slack, tomorrow),
        (Staff.weekly_note_at, sa.true(), tomorrow + slack, None),
        (Staff.nagged_on, sa.true(), calendar.today + timedelta(days=1), None),
    ]:
        session.execute(sa.update(column.class_).where(which, column > latest).values({column: instead}))
