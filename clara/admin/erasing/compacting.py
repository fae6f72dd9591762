"""Having the database let go of old copies of erased rows, without keeping an emergency waiting."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from clara.db import SQLITE_WAITS, Database, Table
from clara.errors import ClaraError

QUICK_TO_REWRITE = 48 * 2**20  # bytes. SQLite lets nobody else write meanwhile, and this takes about a second.


def is_quick(db: Database) -> bool:
    if db.is_postgres:
        return True
    with _connection(db) as connection:
        size = connection.exec_driver_sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return bool(size.scalar_one() <= QUICK_TO_REWRITE)


def rewrite(db: Database) -> None:
    """SQLite's secure_delete zeroes a deleted row, but not a copy left behind when it once moved between pages."""
    with _connection(db) as connection:
        connection.exec_driver_sql(f"VACUUM ANALYZE {', '.join(Table.metadata.tables)}" if db.is_postgres else "VACUUM")


def empty_log(db: Database) -> None:
    """A checkpoint that waits for a reader blocks every writer, so this one gives up at once and tries again."""
    if db.is_postgres:
        return
    deadline = time.monotonic() + SQLITE_WAITS
    with _connection(db) as connection:
        connection.detach()  # no other work is to get its impatience
        connection.exec_driver_sql("PRAGMA busy_timeout=50")
        connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").one()
        while connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
            if time.monotonic() > deadline:
                raise ClaraError("It is done, but a long read keeps old copies in clara.db-wal: stop Clara once.")
            db.give_way()


@contextmanager
def _connection(db: Database) -> Iterator[sa.Connection]:
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        yield connection
