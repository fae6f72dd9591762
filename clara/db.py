"""The database: its connection, its transactions, its locks and its migrations."""

import enum
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, ClassVar

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy.orm import DeclarativeBase, Session

from clara.settings import Settings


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
        dict[str, Any]: sa.JSON,
        list[dict[str, str]]: sa.JSON,
    }


class Database:
    def __init__(self, settings: Settings) -> None:
        self.home = settings.home
        url = sa.make_url(settings.database_url) if settings.database_url else self._in_home()
        self.is_postgres = url.drivername.startswith("postgres")
        if self.is_postgres:
            url = url.set(drivername="postgresql+psycopg")
        self.engine = sa.create_engine(
            url,
            hide_parameters=True,  # errors reach the logs, and parameters are people's words
            pool_size=10,
            max_overflow=30,
            pool_pre_ping=self.is_postgres,
            connect_args={"connect_timeout": 10} if self.is_postgres else {"timeout": 60},
        )
        if not self.is_postgres:
            sa.event.listen(self.engine, "connect", _prepare_sqlite)

    def _in_home(self) -> sa.URL:
        return sa.URL.create("sqlite", database=str(self.home / "clara.db"))

    def read(self) -> Session:
        """A session that takes no lock and commits nothing. Use it in a `with`."""
        return Session(self.engine, expire_on_commit=False, autoflush=False)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One short transaction. Make every model and network call before it."""
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            if not self.is_postgres:
                # A deferred transaction that reads and then writes fails at once if another wrote meanwhile.
                session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield session

    @contextmanager
    def exclusive(self, name: str) -> Iterator[None]:
        """Wait to be the only one, in any process, doing `name`. A holder that dies lets go."""
        if self.is_postgres:
            with self.engine.begin() as connection:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))
                yield
        else:
            with FileLock(self.home / "locks" / name, mode=0o600):
                yield

    def migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "clara:migrations")
        with self.exclusive("migrate"), self.write() as session:
            config.attributes["connection"] = session.connection()
            command.upgrade(config, "head")


def _prepare_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
