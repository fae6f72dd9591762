"""The database: its connection, its transactions, its locks and its migrations."""

import enum
import functools
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, ClassVar, ParamSpec, TypeVar

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy.orm import DeclarativeBase, Session

from clara.errors import ClaraError
from clara.settings import Settings

P = ParamSpec("P")
T = TypeVar("T")

VERSIONS = Path(__file__).with_name("migrations") / "versions"  # each file's name starts with its revision
# A machine that vanishes is given up within half a minute, from both ends, and its locks with it.
POSTGRES_CLIENT = {
    "connect_timeout": 10,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
SQLITE_WAITS = 60  # seconds, for the write lock
SQLITE_LOOKS_EVERY = 0.1  # seconds at the longest, while it waits
POSTGRES_SERVER = ("tcp_keepalives_idle=10", "tcp_keepalives_interval=5", "tcp_keepalives_count=3")


class Instant(sa.TypeDecorator[datetime]):
    """An aware time, stored as UTC, since SQLite keeps no offset."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Table(DeclarativeBase):
    metadata = sa.MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        datetime: Instant,
        str: sa.Text,
        enum.Enum: sa.Enum(
            enum.Enum, native_enum=False, length=32, values_callable=lambda kind: [m.value for m in kind]
        ),
        list[str]: sa.JSON,
        list[int]: sa.JSON,
        list[list[str]]: sa.JSON,
        list[dict[str, Any]]: sa.JSON,
        dict[str, Any]: sa.JSON,
        list[dict[str, str]]: sa.JSON,
    }


class Database:
    def __init__(self, settings: Settings) -> None:
        self.home = settings.home
        url = _url(settings)
        self.is_postgres = url.get_backend_name() == "postgresql"
        self.engine = sa.create_engine(
            url,
            hide_parameters=True,  # errors reach the logs, and parameters are people's words
            pool_size=10,
            max_overflow=40,
            pool_pre_ping=self.is_postgres,
            connect_args=POSTGRES_CLIENT if self.is_postgres else {"timeout": SQLITE_WAITS},
        )
        sa.event.listen(self.engine, "connect", _prepare_postgres if self.is_postgres else _prepare_sqlite)
        # SQLite's waiting writers sleep and try again, and one can starve. This process's stand in line instead.
        self._writing = nullcontext() if self.is_postgres else threading.RLock()
        self._door = self.home / "locks" / "door"  # there while a long job listens for writers, who knock it down

    def read(self) -> Session:
        """A session that takes no lock and commits nothing. Use it in a `with`."""
        return Session(self.engine, expire_on_commit=False, autoflush=False)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One short transaction. Make every model and network call before it."""
        self._knock()
        with self._writing, Session(self.engine, expire_on_commit=False) as session, session.begin():
            if not self.is_postgres:
                # A deferred transaction that reads and then writes fails at once if another wrote meanwhile.
                session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield session
            self._knock()  # for whoever began to wait behind this one before the door was there

    def _knock(self) -> None:
        if not self.is_postgres:
            self._door.unlink(missing_ok=True)

    def give_way(self) -> None:
        """Between the transactions of a long job, so that whoever waits to write, in any process, goes first."""
        if not self.is_postgres:
            time.sleep(1.1 * SQLITE_LOOKS_EVERY)

    @contextmanager
    def listening_for_writers(self) -> Iterator[Callable[[], bool]]:
        """For a job on SQLite that cannot be cut into transactions: whether anyone, in any process, waits to write."""
        self._door.touch(0o600)
        self.give_way()  # to those who were already waiting
        try:
            yield lambda: not self.wants_quiet
        finally:
            self._door.unlink(missing_ok=True)

    @property
    def wants_quiet(self) -> bool:
        """Whether such a job is listening, so that routine bookkeeping had better be left for next time."""
        return self._door.exists()

    @contextmanager
    def exclusive(self, name: str, *, once: bool = False) -> Iterator[Session]:
        """Wait to be the only one, in any process, doing `name`, and get a session to read with.

        A holder that dies lets go. With `once` the name is not needed again, and its lock file is removed.
        """
        with self.read() as session:
            if self.is_postgres:
                session.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))
                yield session
                return
            path = self.home / "locks" / name
            with FileLock(path, mode=0o600):
                yield session
            if once:
                path.unlink(missing_ok=True)

    def commit_mark(self, reading: Session) -> object:
        """Equal, for one reading session, only if nothing was committed in between. PostgreSQL cannot tell."""
        return object() if self.is_postgres else reading.connection().exec_driver_sql("PRAGMA data_version").scalar()

    def migrate(self) -> None:
        known = sorted(path.name.partition("_")[0] for path in VERSIONS.glob("[0-9]*.py"))
        with self.engine.connect() as connection:
            versioned = sa.inspect(connection).has_table("alembic_version")
            found = connection.scalar(sa.text("SELECT version_num FROM alembic_version")) if versioned else None
        if found == known[-1]:
            return
        if found and found not in known:
            raise ClaraError("This database was written by a newer release of Clara: upgrade Clara to use it.")

        from alembic import command  # only now, since it is slow to import
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "clara:migrations")
        with self.exclusive("migrate"), self.write() as session:
            config.attributes["connection"] = session.connection()
            command.upgrade(config, "head")


def is_outage(error: Exception) -> bool:
    """Whether the database is away, busy or full, rather than refusing this one statement."""
    if not isinstance(error, sa.exc.OperationalError):
        return isinstance(error, sa.exc.InterfaceError | sa.exc.TimeoutError)
    own_fault = getattr(error.orig, "sqlite_errorname", "") == "SQLITE_ERROR" or _sqlstate(error).startswith("54")
    return not own_fault


def rerun_on_deadlock(transaction: Callable[P, T]) -> Callable[P, T]:
    """PostgreSQL ends a deadlock by undoing one side, which may simply go again."""

    @functools.wraps(transaction)
    def rerunning(*args: P.args, **kwargs: P.kwargs) -> T:
        while True:
            try:
                return transaction(*args, **kwargs)
            except sa.exc.OperationalError as error:
                if _sqlstate(error) != "40P01":
                    raise

    return rerunning


def _sqlstate(error: sa.exc.DBAPIError) -> str:
    return getattr(error.orig, "sqlstate", None) or ""


def _url(settings: Settings) -> sa.URL:
    if not settings.database_url:
        return sa.URL.create("sqlite", database=str(settings.home / "clara.db"))
    try:
        url = sa.make_url(settings.database_url)
    except ValueError:
        raise ClaraError("CLARA_DATABASE_URL is wrong: use postgresql://user:password@host:5432/name.") from None
    return url.set(drivername="postgresql+psycopg") if url.drivername.startswith("postgres") else url


def _prepare_postgres(connection: Any, _record: object) -> None:
    connection.execute("; ".join(f"SET {setting}" for setting in POSTGRES_SERVER))
    connection.commit()


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
