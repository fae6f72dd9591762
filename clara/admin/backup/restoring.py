"""Restoring a backup, wholly or not at all."""

import shutil
from contextlib import ExitStack
from itertools import filterfalse
from pathlib import Path
from zipfile import ZipFile

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from clara.admin.backup import archive, env, maildirs, tables
from clara.admin.home import make_home
from clara.db import Database, Table
from clara.errors import ClaraError
from clara.search import index, indexing
from clara.settings import Settings

_VERSION_TABLE = "alembic_version"
# What setting up, signing in and idling leave behind. A row anywhere else is an office's work.
_SET_UP = {_VERSION_TABLE, "company", "cursors", "faults", "keys", "outbox", "pms_reads", "sent_forms", "wakes"}


def restore(settings: Settings, path: Path) -> archive.Manifest:
    db = Database(settings)
    with archive.reading(path) as (file, manifest), ExitStack() as undo:
        _open_home(settings, undo)
        undo.callback(db.engine.dispose)
        if sa.inspect(db.engine).has_table(_VERSION_TABLE):
            db.migrate()
        # Both databases undo changes to the schema with the rest of a transaction.
        with db.exclusive("migrate"), db.write() as session:
            _clear(session.connection())
            _fill(session.connection(), file, manifest.revision)
            _unpack(settings, file, undo)
        undo.pop_all()
    db.engine.dispose()
    return manifest


def _open_home(settings: Settings, undo: ExitStack) -> None:
    if not settings.home.exists():
        settings.home.mkdir(0o700, parents=True)
        undo.callback(shutil.rmtree, settings.home)
    if not settings.database_url and not (database := settings.home / "clara.db").exists():
        database.touch(0o600)
        undo.callback(database.unlink)


def _clear(connection: sa.Connection) -> None:
    present = tables.reflect(connection, [*Table.metadata.tables, _VERSION_TABLE])
    for table in present:
        past_the_admin = sa.select(1).select_from(table).offset(int(table.name == "staff")).limit(1)
        if table.name not in _SET_UP and connection.scalar(past_the_admin):
            raise ClaraError(
                "There is already an office here, and restore never overwrites one: "
                "set CLARA_HOME to a new folder, and on PostgreSQL set CLARA_DATABASE_URL to an empty database."
            )
    for table in reversed(present):
        table.drop(connection)
    index.drop(connection)


def _fill(connection: sa.Connection, file: ZipFile, revision: str) -> None:
    """The rows go into the schema that they came from, and the migrations bring them up to date."""
    others = {_VERSION_TABLE, *sa.inspect(connection).get_table_names()}
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "clara:migrations")
    command.upgrade(config, revision)
    made = [name for name in sa.inspect(connection).get_table_names() if name not in others]
    for table in tables.reflect(connection, filterfalse(index.is_its_table, made)):
        tables.load(connection, table, archive.read_lines(file, f"tables/{table.name}.jsonl"))
    command.upgrade(config, "head")
    indexing.fill(connection)
    if connection.dialect.name == "postgresql":  # or it plans its first queries for empty tables
        connection.exec_driver_sql("ANALYZE")


def _unpack(settings: Settings, file: ZipFile, undo: ExitStack) -> None:
    """Before the commit, so that a restore which is killed can simply be run again."""
    make_home(settings)
    root = settings.home / "mail"
    for line in archive.read_lines(file, archive.MAIL):
        try:
            mail = maildirs.Mail.model_validate(line)
        except ValueError:
            raise archive.damaged(file.filename) from None
        if not mail.path_in(root).exists():
            undo.callback(mail.path_in(root).unlink, missing_ok=True)
        mail.put(root)
    env_file = settings.home / archive.ENV
    own = env_file.read_bytes()
    undo.callback(env_file.write_bytes, own)
    env_file.write_bytes(env.merged(file.read(archive.ENV), own))
