"""Having the database let go of old copies of erased rows, without keeping an emergency waiting."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

import sqlalchemy as sa

from clara import clock
from clara.db import SQLITE_WAITS, Database, Table
from clara.records import Erasure
from clara.search import indexing

log = logging.getLogger(__name__)

AGAIN_AFTER = timedelta(minutes=2)
# Seconds, after which a rewrite on SQLite gives up as soon as anybody else wants to write. Short, since SQLite cannot
# stop once it has begun to copy back, and that takes three times as long as all before it.
HOLDS_FOR = 0.25
_STEPS = 1000  # of SQLite's machine, between looks


def run(db: Database) -> bool:
    """Clear up after every erasure so far. If that has to give way it returns False, and `run_due` tries again."""
    with db.exclusive("compact") as reading:
        if not (owed := reading.scalars(sa.select(Erasure.id).where(Erasure.compact_at.is_not(None))).all()):
            return True
        _set_due(db, owed, clock.now() + AGAIN_AFTER)  # first, so that a failure too is followed by a pause
        indexing.purge(db)
        rewritten = _rewrite(db)
        if done := empty_log(db) and rewritten:
            _set_due(db, owed, None)
    return done


def run_due(db: Database) -> bool:
    """An errand that leaves no mail to send."""
    with db.read() as session:
        due = session.scalar(sa.select(sa.exists().where(Erasure.compact_at <= clock.now())))
    if due:
        run(db)
    return False


def _set_due(db: Database, ids: Sequence[int], at: datetime | None) -> None:
    with db.write() as session:
        session.execute(sa.update(Erasure).where(Erasure.id.in_(ids)).values(compact_at=at))


def _rewrite(db: Database) -> bool:
    """SQLite's secure_delete zeroes a deleted row, but not a copy left behind when it once moved between pages."""
    with _connection(db) as connection:
        if db.is_postgres:
            connection.exec_driver_sql(f"VACUUM ANALYZE {', '.join(Table.metadata.tables)}")
            return True
        patient_until = time.monotonic() + HOLDS_FOR
        with db.listening_for_writers() as has_knocked:
            connection.connection.set_progress_handler(
                lambda: time.monotonic() > patient_until and has_knocked(), _STEPS
            )
            try:
                connection.exec_driver_sql("VACUUM")
            except sa.exc.OperationalError as error:
                if getattr(error.orig, "sqlite_errorname", "") not in ("SQLITE_INTERRUPT", "SQLITE_FULL"):
                    raise
                log.warning("the database is still to be rewritten after an erasure: %s", error.orig)
                return False
    return True


def empty_log(db: Database) -> bool:
    """A checkpoint that waits for a reader blocks every writer, so this one gives up at once and tries again."""
    if db.is_postgres:
        return True
    deadline = time.monotonic() + SQLITE_WAITS
    with _connection(db) as connection:
        connection.exec_driver_sql("PRAGMA busy_timeout=50")
        connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").one()
        while connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
            if time.monotonic() > deadline:
                return False
            db.give_way()
    return True


@contextmanager
def _connection(db: Database) -> Iterator[sa.Connection]:
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.detach()  # no other work is to get its settings
        yield connection
