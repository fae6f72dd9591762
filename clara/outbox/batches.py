"""The order in which due rows go: each emergency first and alone, then the oldest, a few at a time.

Announcements go only while nothing else is due.
"""

from collections import deque
from collections.abc import Callable, Sequence

import sqlalchemy as sa

from clara import clock
from clara.db import Database
from clara.outbox.recheck import FIRST
from clara.records import UNDER_WAY, Channel, Delivery, Outgoing, Purpose

LARGEST = 16
_READ_AT_ONCE = 100
_DUE = (
    sa.select(Outgoing)
    .where(Outgoing.state.in_(UNDER_WAY), Outgoing.channel == sa.bindparam("channel"))
    .where(Outgoing.due_at <= sa.bindparam("now"), Outgoing.id > sa.bindparam("after"))
    .order_by(Outgoing.id)
)
_EMERGENCY = _DUE.where(Outgoing.purpose.in_(FIRST)).limit(1)
_ORDINARY = _DUE.where(Outgoing.purpose.not_in((*FIRST, Purpose.ANNOUNCEMENT))).limit(_READ_AT_ONCE)
_ANNOUNCED = _DUE.where(Outgoing.purpose == Purpose.ANNOUNCEMENT).limit(LARGEST)


def any_due(db: Database, channel: Channel) -> bool:
    with db.read() as session:
        return session.scalar(_DUE.limit(1), {"channel": channel, "now": clock.now(), "after": 0}) is not None


class Batches:
    """Yields due rows in batches, each row once. A crash leaves a whole batch in doubt, so only quick batches grow."""

    def __init__(self, db: Database, channel: Channel, may: Callable[[Purpose], bool]) -> None:
        self._db, self._channel, self._may = db, channel, may
        self._last = {_EMERGENCY: 0, _ORDINARY: 0, _ANNOUNCED: 0}
        self._waiting: deque[Outgoing] = deque()
        self._announced: deque[Outgoing] = deque()
        self._size = 1

    def next(self) -> list[Outgoing]:
        if emergency := self._read(_EMERGENCY):
            return emergency
        self._waiting = self._waiting or deque(self._read(_ORDINARY))
        if not (self._waiting or self._announced):
            self._announced = deque(self._read(_ANNOUNCED))
        waiting = self._waiting or self._announced
        batch = [waiting.popleft()] if waiting else []
        later: list[Outgoing] = []
        while waiting and len(batch) < self._size and _may_share(batch[0]) and _may_share(waiting[0]):
            row = waiting.popleft()
            # A receipt waits for what it reports, and one reader's mails keep their order.
            waits = any(row.about_id == other.id for other in batch) or any(row.to == other.to for other in later)
            (later if waits else batch).append(row)
        waiting.extendleft(reversed(later))
        return batch

    def went_well(self) -> None:
        self._size = min(2 * self._size, LARGEST)

    def put_back(self, untried: Sequence[Outgoing]) -> None:
        for row in reversed(untried):
            (self._announced if row.purpose is Purpose.ANNOUNCEMENT else self._waiting).appendleft(row)
        self._size = 1

    def _read(self, query: sa.Select[Outgoing]) -> list[Outgoing]:
        while True:
            with self._db.read() as session:
                which = {"channel": self._channel, "now": clock.now(), "after": self._last[query]}
                rows = session.scalars(query, which).all()
            self._last[query] = rows[-1].id if rows else self._last[query]
            if (allowed := [row for row in rows if self._may(row.purpose)]) or not rows:
                return allowed


def _may_share(row: Outgoing) -> bool:
    """Only a mail's first try does: a text in doubt is never sent again, and a mail only once."""
    return row.channel is Channel.EMAIL and row.state is Delivery.PENDING and row.sent_at is None
