"""One turn: read a snapshot, decide with no lock held and no database, then apply in one short transaction."""

import logging
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.orm import Session, aliased

from clara import clock, db
from clara.decisions import dispatch
from clara.loop import appliers, schedule, slow_work
from clara.loop.appliers import Changed
from clara.loop.metering import Metered
from clara.loop.snapshots import reading as snapshots
from clara.loop.snapshots import rows
from clara.records import Usage, Wake, WakeKind, WakeState, wakes
from clara.records.locks import lock
from clara.records.wakes import ALARMS
from clara.runtime import Clara

log = logging.getLogger(__name__)
ATTEMPTS = 3
RETRY_AFTER = timedelta(seconds=20)
RERUNS = 10
PRESSING = (*ALARMS, WakeKind.PAGE_DUE)

_earlier = aliased(Wake)
_BEHIND_ANOTHER = sa.exists().where(
    _earlier.state == WakeState.PENDING, _earlier.lane == Wake.lane, _earlier.id < Wake.id
)
# A message's turn builds on the emergency that its alarm opens.
_BEHIND_ITS_ALARM = sa.exists().where(
    Wake.kind == WakeKind.MESSAGE,
    _earlier.state == WakeState.PENDING,
    _earlier.lane == "alarm:" + sa.cast(Wake.subject_id, sa.Text),
    _earlier.attempts == 0,
)
_READY = (
    sa.select(Wake.id, Wake.kind, Wake.lane)
    .where(Wake.state == WakeState.PENDING, Wake.due_at <= sa.bindparam("now"), ~_BEHIND_ANOTHER, ~_BEHIND_ITS_ALARM)
    .order_by(Wake.kind.not_in(PRESSING), Wake.kind == WakeKind.RESEMBLANCE, Wake.id)
)
_READY_IN_LANE = _READY.where(Wake.lane == sa.bindparam("lane"))


def ready_lanes(session: Session) -> dict[str, WakeKind]:
    """The lanes whose first wake may run now, with its kind: alarms, then the oldest."""
    return {wake.lane: wake.kind for wake in session.execute(_READY, {"now": clock.now()})}


def run_lane(clara: Clara, lane: str, stopping: Callable[[], bool]) -> None:
    """Run one lane's wakes in order, for as long as one is ready."""
    while not stopping():
        with clara.db.read() as session:
            wake_id = session.scalar(_READY_IN_LANE, {"now": clock.now(), "lane": lane})
        if wake_id is None:
            return
        run(clara, wake_id)


def run_due(clara: Clara, *, only_pressing: bool = False) -> int:
    """Run wakes until none is ready: alarms, then the rest in the order that they came, and clocks last."""
    count = 0
    while True:
        with clara.db.read() as session:
            batch = session.execute(_READY.where(Wake.kind != WakeKind.DOCUMENTS), {"now": clock.now()}).all()
        alarms = [wake for wake in batch if wake.kind in PRESSING]
        if not (alarms if only_pressing else batch):
            return count
        for wake in alarms or [wake for wake in batch if wake.kind not in schedule.RECURRING] or batch:
            run(clara, wake.id)
            count += 1


def run_slow(clara: Clara) -> bool:
    """Read the documents of one mail, if any wait. That may take minutes, so `run_due` leaves them."""
    with clara.db.read() as session:
        wake_id = session.scalar(_READY.where(Wake.kind == WakeKind.DOCUMENTS), {"now": clock.now()})
    if wake_id:
        run(clara, wake_id)
    return wake_id is not None


def run_for(clara: Clara, message_id: int) -> None:
    """Run a message's wakes now, after any earlier ones of its sender, for a door where somebody is waiting."""
    pending = sa.select(Wake.id).filter_by(state=WakeState.PENDING)
    its = (Wake.subject_id == message_id) & Wake.kind.in_((*ALARMS, WakeKind.MESSAGE))
    lanes = sa.select(Wake.lane).filter_by(state=WakeState.PENDING).where(its)
    with clara.db.read() as session:
        ids = session.scalars(pending.where(Wake.lane.in_(lanes)).order_by(Wake.kind.not_in(ALARMS), Wake.id)).all()
    for wake_id in ids:
        run(clara, wake_id)


def run(clara: Clara, wake_id: int) -> None:
    """Run one wake's turn. Safe to repeat and to race: only the transaction that marks the wake done has any effect."""
    metered = Metered(clara.judge)
    # The desk, a worker and a tick may all reach for one wake. The lock saves them from each asking the model.
    with clara.db.exclusive(f"turn-{wake_id}", once=True) as reading:
        try:
            _until_unchanged(clara, reading, wake_id, metered)
        except Exception as error:
            if db.is_outage(error):
                raise  # which is no fault of this wake
            _put_off(clara, wake_id, error, metered)
    clara.nudge()


def _until_unchanged(clara: Clara, reading: Session, wake_id: int, metered: Metered) -> None:
    for _ in range(RERUNS):
        # On PostgreSQL, turns that lock different properties may both add the same row: the second then finds it.
        with suppress(Changed, *([sa.exc.IntegrityError] if clara.db.is_postgres else [])):
            return _take_turn(clara, reading, wake_id, metered)
    return _take_turn(clara, reading, wake_id, metered)


@db.rerun_on_deadlock
def _take_turn(clara: Clara, reading: Session, wake_id: int, metered: Metered) -> None:
    mark = clara.db.commit_mark(reading)
    try:
        wake = reading.get(Wake, wake_id)
        if wake is None or wake.state is not WakeState.PENDING:
            return
        seen = snapshots.read(clara, reading, wake)
        loaded = rows.complete(seen)
    finally:
        reading.expunge_all()  # deciding can ask the database nothing, and a rerun reads afresh
        reading.info.clear()
    assumptions = snapshots.Assumptions(seen, loaded)

    actions = [slow_work.do(clara, action) for action in dispatch.decide(seen, metered.judge)]

    logged = {"wake": wake_id, "kind": wake.kind, "actions": [type(action).__name__ for action in actions]}
    done = {"state": WakeState.DONE, "outcome": ""} | ({"key": None} if wake.kind in schedule.RECURRING else {})
    with clara.db.write() as session:
        lock(session, None if any(action.reaches_every_property for action in actions) else seen.locks)
        claim = sa.update(Wake).filter_by(id=wake_id, state=WakeState.PENDING).values(done).returning(Wake.id)
        if session.scalar(claim) is None:
            return
        session.add_all(loaded)  # the actions name these rows
        if clara.db.commit_mark(reading) != mark:
            session.expire_all()  # so that an applier sees them as they now stand
            if not assumptions.hold(session):
                raise Changed
        appliers.apply_all(clara, session, actions)
        _record_usage(session, wake_id, metered)
    log.info("turn", extra=logged)


def _record_usage(session: Session, wake_id: int, metered: Metered) -> None:
    session.add_all(Usage(wake_id=wake_id, **asdict(call)) for call in metered.calls)


def _put_off(clara: Clara, wake_id: int, error: Exception, metered: Metered) -> None:
    """Try again shortly. After the last attempt the wake is set aside, its lane goes on, and a person is told."""
    # An exception's own text may quote a message, so only its type and place are kept.
    frames = traceback.extract_tb(error.__traceback__)
    where = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames]
    log.error("turn failed", extra={"wake": wake_id, "error": type(error).__name__, "frames": where})
    with clara.db.write() as session:
        _record_usage(session, wake_id, metered)
        wake = session.get_one(Wake, wake_id)
        if wake.state is not WakeState.PENDING:
            return
        wake.attempts += 1
        wake.outcome = f"a fault in Clara ({type(error).__name__} at {where[-1]})"
        wake.due_at = clock.now() + RETRY_AFTER
        if wake.attempts < ATTEMPTS and wake.kind is not WakeKind.ACTION:
            return
        wake.state = WakeState.FAILED
        if wake.kind not in (WakeKind.SET_ASIDE, WakeKind.ACTION):
            wakes.add_once(session, WakeKind.SET_ASIDE, f"set_aside:{wake_id}", lane="set_aside", subject_id=wake_id)
