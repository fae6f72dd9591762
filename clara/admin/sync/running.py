"""Starting each read: the system's every night, a mailed report's as it comes, and a held one's on a manager's yes."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, time, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session, undefer

from clara import clock, db
from clara.admin.erasing import compacting
from clara.admin.sync import applying, outcomes, parts
from clara.admin.sync.applying import Synced
from clara.errors import ClaraError
from clara.escalation.calendar import calendar_of
from clara.pms.source import Source
from clara.records import PmsRead, ReadState
from clara.runtime import Clara

log = logging.getLogger(__name__)

NIGHTLY_AT = time(2)  # in the office's time zone
RETRY_AFTER = [timedelta(minutes=15), timedelta(hours=1), timedelta(hours=4)]  # the last repeats
MOST_TRIES = 3  # of a file whose reading never ends
_UNFINISHED = (ReadState.STARTED, ReadState.FAILED)
_NEXT = (
    sa.select(PmsRead).where(PmsRead.state.in_((ReadState.WAITING, ReadState.ALLOWED))).order_by(PmsRead.id).limit(1)
)


def run(clara: Clara, source: Source) -> Synced:
    """Read the source now and import it. A read that fails changes nothing, and raises `ClaraError`."""
    with clara.db.exclusive("pms"):
        return _read_source(clara, source)


def run_due(clara: Clara, source: Source | None) -> bool:
    """Do whatever is waiting or due, in whichever process comes first, and say whether there was any."""
    busy = run_waiting(clara)
    if source and _is_due(clara, source):
        with clara.db.exclusive("pms"), suppress(ClaraError):  # it is on record, and a manager is told
            if _is_due(clara, source):
                busy = True
                _read_source(clara, source)
    return busy


def run_waiting(clara: Clara) -> bool:
    """Import the reports that have been mailed, and the reads that a manager has let through."""
    with clara.db.read() as session:
        too_old = sa.exists().where(PmsRead.state == ReadState.HELD, PmsRead.at < clock.now() - outcomes.HELD_FOR)
        unanswered, waiting = session.scalar(sa.select(too_old)), session.scalar(_NEXT)
    if unanswered:
        outcomes.let_go_of_unanswered(clara)
    if waiting:
        with clara.db.exclusive("reports"):
            while read := _next(clara):
                with suppress(ClaraError):
                    _take(clara, read, _read_content)
        compacting.empty_log(clara.db)  # each file passed through it, with every column
    return waiting is not None


def _next(clara: Clara) -> PmsRead | None:
    """The try is counted before it starts, so that a file which stops the process does not do so for ever."""
    with clara.db.write() as session:
        if read := session.scalar(_NEXT.options(undefer(PmsRead.content))):
            read.tries += 1
    return read


def _read_content(session: Session, read: PmsRead) -> list[parts.Part]:
    if read.tries > MOST_TRIES:
        raise ClaraError("I stopped each time that I tried to read it.")
    if read.state is ReadState.WAITING and read.reason:  # the mailbox would not take it
        raise ClaraError(read.reason)
    if not read.content:
        raise ClaraError("It named someone who has since been erased, so I no longer have it.")
    if read.state is ReadState.ALLOWED:
        return parts.STORED.validate_json(read.content)
    return parts.of_file(session, read, read.content)


def _read_source(clara: Clara, source: Source) -> Synced:
    with clara.db.write() as session:
        session.add(read := PmsRead(source=source.name, shape=source.name, state=ReadState.STARTED))
    return _take(clara, read, lambda *_: parts.of_listings(source.read()))


def _take(clara: Clara, read: PmsRead, get_parts: Callable[[Session, PmsRead], list[parts.Part]]) -> Synced:
    try:
        with clara.db.read() as session:
            found = get_parts(session, read)
        synced = applying.apply(clara, read, found)
    except applying.Outdated:
        outcomes.outdated(clara, read)
        return Synced()
    except applying.Doubted as doubt:
        outcomes.doubted(clara, read, doubt, parts.STORED.dump_json(found))
        return Synced(skipped=read.skipped, doubt=doubt.reason)
    except ClaraError as error:
        outcomes.failed(clara, read, str(error))
        raise
    except Exception as error:
        if db.is_outage(error):
            raise  # which is no fault of this read
        log.exception("a read of the property-management system failed")
        reason = f"A fault in Clara ({type(error).__name__}) stopped it, perhaps midway: see the log."
        outcomes.failed(clara, read, reason)
        raise ClaraError(reason) from error
    else:
        outcomes.done(clara, read, synced)
        return synced
    finally:
        clara.nudge()


def _is_due(clara: Clara, source: Source) -> bool:
    now = clock.now()
    with clara.db.read() as session:
        since = PmsRead.at.between(_last_night(session), now + RETRY_AFTER[0])  # not those dated by a wrong clock
        tries = sa.select(PmsRead.state, PmsRead.at).where(PmsRead.source == source.name, since).order_by(PmsRead.at)
        today = session.execute(tries).all()
    if any(state not in _UNFINISHED for state, _ in today):
        return False
    return not today or bool(now - today[-1].at >= RETRY_AFTER[min(len(today), len(RETRY_AFTER)) - 1])


def _last_night(session: Session) -> datetime:
    calendar = calendar_of(session, None)
    tonight = calendar.at(calendar.today, NIGHTLY_AT)
    return tonight if tonight <= clock.now() else calendar.at(calendar.today - timedelta(days=1), NIGHTLY_AT)
