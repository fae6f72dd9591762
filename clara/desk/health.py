"""Whether Clara is working: for a monitor at /healthz, and for staff in a banner."""

from datetime import timedelta

import sqlalchemy as sa
from flask import Blueprint, Response
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from clara import clock
from clara.admin.sync import status
from clara.desk import showing
from clara.desk.context import me, reading, running
from clara.escalation import reach
from clara.records import Fault, Wake, WakeState, connections

MOST_GAPS = 5
STALLED_AFTER = timedelta(minutes=15)
STALLED = "Work has been due for over 15 minutes: start the worker with `clara serve` or `clara worker`."

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> Response:
    # Anyone can read this, so it names the connection and leaves the server's own words to the desk.
    try:
        reasons = [_failing(fault) + "." for fault in connections.outages(reading())]
        reasons += [STALLED] if _stalled(reading()) else []
        reasons += dict.fromkeys(gap.words(named=False) for gap in reach.gaps(reading()))
    except SQLAlchemyError:
        reasons = ["The database cannot be read."]
    return Response("\n".join(reasons or ["ok"]) + "\n", 503 if reasons else 200, mimetype="text/plain")


def troubles() -> list[str]:
    """The banner's lines."""
    faults = reading().scalars(sa.select(Fault).order_by(Fault.since))
    lines = [f"{_failing(fault)}: {fault.error}" if me().manages else f"{_failing(fault)}." for fault in faults]
    lines += [STALLED] if _stalled(reading()) else []
    theirs = [
        gap for gap in reach.gaps(reading()) if None in gap.property_ids or any(map(me().may_see, gap.property_ids))
    ]
    lines += [gap.words() for gap in theirs[:MOST_GAPS]]
    sources = status.of_all(reading(), running().settings) if me().manages else []
    lines += [_behind(source) for source in sources if source.warning]
    return [*lines, *filter(None, [running().judge.trouble()])]


def _behind(source: status.Status) -> str:
    """Without the reason, which may name another manager's property."""
    last = f"were last read {showing.span(clock.now() - source.read_at)} ago" if source.read_at else "are not read yet"
    stopped = ", and the latest could not be imported" if source.problem else ""
    return f"Records from {source.name} {last}{stopped}: see Set-up."


def _failing(fault: Fault) -> str:
    return f"Clara has had trouble {fault.connection} for {showing.span(clock.now() - fault.since)}"


def _stalled(session: Session) -> bool:
    long_ago = clock.now() - STALLED_AFTER
    wakes = sa.exists().where(Wake.state == WakeState.PENDING, Wake.due_at <= long_ago)
    return bool(session.scalar(sa.select(wakes)))
