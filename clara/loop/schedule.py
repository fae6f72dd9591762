"""Finds the rows whose due time has come, and adds a wake for each."""

from datetime import datetime, timedelta
from functools import cache
from typing import Any

import sqlalchemy as sa

from clara import clock
from clara.db import Instant
from clara.escalation import nags
from clara.leasing.tours import bookings
from clara.loop import wrong_clock
from clara.records import (
    UNDER_WAY,
    Asker,
    Lead,
    Matter,
    Outgoing,
    Purpose,
    Role,
    Staff,
    Urgency,
    Wake,
    WakeKind,
    connections,
    wakes,
)
from clara.repairs import announcements
from clara.runtime import Clara

STUCK_AFTER = timedelta(minutes=30)
AT_ONCE = 5000  # of each kind, which keeps a query within the database's limit on parameters
# Their keys only keep two schedulers from adding the same wake, and are let go when it is done.
RECURRING = (
    WakeKind.PAGE_DUE,
    WakeKind.LIST_DUE,
    WakeKind.MATTER_DUE,
    WakeKind.NAG_DUE,
    WakeKind.PROMISE_DUE,
    WakeKind.LEAD_DUE,
    WakeKind.TOUR_DUE,
    WakeKind.WEEKLY_DUE,
    WakeKind.ANNOUNCEMENT_DUE,
)


def _what_is_due(now: sa.BindParameter[datetime]) -> dict[WakeKind, sa.Select[Any]]:
    """The ids of each kind's subjects."""
    emergency = Matter.urgency == Urgency.EMERGENCY
    note_is_due = Staff.weekly_note_at.is_(None) | (Staff.weekly_note_at <= now)
    failing = Outgoing.state.in_(UNDER_WAY) & (Outgoing.attempts > 0) & (Outgoing.at <= sa.bindparam("stuck_since"))
    # An announcement's receipt says how many are on their way. For IS NULL, SQLite would read the column's whole index.
    failing &= sa.func.coalesce(Outgoing.announcement_id, 0) == 0
    listed = sa.select(Outgoing.staff_id).where(Outgoing.list_at <= now)
    nagged = sa.select(Matter.owner_id).where(Matter.due_at <= now, nags.DAILY)
    return {
        WakeKind.PAGE_DUE: sa.select(Matter.id).where(Matter.due_at <= now, emergency),
        WakeKind.MATTER_DUE: sa.select(Matter.id).where(Matter.due_at <= now, ~nags.DAILY, ~emergency),
        WakeKind.LIST_DUE: listed.where(Outgoing.purpose != Purpose.DAILY_LINE).distinct(),
        WakeKind.NAG_DUE: sa.select(nagged.union(listed.filter_by(purpose=Purpose.DAILY_LINE)).subquery()),
        WakeKind.PROMISE_DUE: sa.select(Asker.person_id).where(Asker.promise_at <= now),
        WakeKind.LEAD_DUE: sa.select(Lead.person_id).where(Lead.due_at <= now),
        WakeKind.TOUR_DUE: bookings.due(now),
        WakeKind.WEEKLY_DUE: sa.select(Staff.id).where(note_is_due, Staff.active, Staff.role == Role.MANAGER),
        WakeKind.ANNOUNCEMENT_DUE: announcements.due(now),
        WakeKind.STUCK: sa.select(Outgoing.id).where(
            failing, ~Outgoing.alerted, Outgoing.person_id.is_not(None) | (Outgoing.purpose == Purpose.PAGE)
        ),
    }


@cache
def _all_that_is_due(only_pressing: bool) -> sa.CompoundSelect[str, int]:
    """One statement, built once, since the worker asks every second."""
    queries = _what_is_due(sa.bindparam("now", type_=Instant))
    kinds = (WakeKind.PAGE_DUE, WakeKind.STUCK) if only_pressing else queries
    return sa.union_all(*(sa.select(sa.literal(k.value), queries[k].limit(AT_ONCE).subquery()) for k in kinds))


def wake_what_is_due(clara: Clara, *, only_pressing: bool = False) -> None:
    """Add a wake for all that is due. While mail is unread, `only_pressing` limits that to emergencies and alerts."""
    wrong_clock.mend(clara)
    now = clock.now()
    found: dict[str, dict[str, Any]] = {}
    with clara.db.read() as session:
        times = {"now": now, "stuck_since": now - STUCK_AFTER}
        for kind, id_ in session.execute(_all_that_is_due(only_pressing), times):
            # By its key, a clock whose turn was set aside is tried again tomorrow, and a page's in ten minutes.
            period = f"{now:%F %H}:{now.minute // 10}" if kind == WakeKind.PAGE_DUE else f"{now:%F}"
            found[f"{kind}:{id_}:{period}"] = {"kind": WakeKind(kind), "lane": f"{kind}:{id_}", "subject_id": id_}
        for fault in connections.outages(session):
            outage = {"kind": WakeKind.OUTAGE, "lane": "outage", "cause": fault.connection}
            found[f"outage:{fault.connection}:{fault.since.isoformat()}"] = outage
        known = set(session.scalars(sa.select(Wake.key).where(Wake.key.in_(found)))) if found else set()
    if not (new := [key for key in found if key not in known]):
        return
    # One scheduler at a time, since two that add the same keys in different orders would deadlock.
    with clara.db.exclusive("clocks"), clara.db.write() as session:
        for key in new:
            wakes.add_once(session, key=key, **found[key])
        if not only_pressing:
            wakes.prune(session)
    clara.nudge()
