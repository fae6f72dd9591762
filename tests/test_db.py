import subprocess
import sys

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from clara.db import Database, Table
from clara.errors import ClaraError
from clara.search import index
from clara.settings import Settings
from tests.app.running import at_once


@pytest.fixture(params=["sqlite", "postgresql"])
def empty(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""
    db = Database(Settings(home=tmp_path, database_url=url))
    yield db
    db.engine.dispose()


def is_modelled(name, *_):
    return not index.is_its_table(name)


def test_the_migrations_make_exactly_the_models_schema(empty):
    empty.migrate()
    with empty.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": is_modelled})
        assert compare_metadata(context, Table.metadata) == []


def test_processes_that_start_together_migrate_once(empty):
    at_once(*[empty.migrate] * 3)
    assert sa.inspect(empty.engine).has_table("wakes")


def test_a_database_from_a_newer_release_is_refused(empty):
    empty.migrate()
    with empty.write() as session:
        session.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(ClaraError, match="newer release"):
        empty.migrate()


def test_a_current_database_starts_without_alembic(clara):
    check = "import sys; from clara.app import wiring; wiring.start(); sys.exit('alembic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_port_that_is_no_number_names_the_setting(tmp_path):
    with pytest.raises(ClaraError, match="CLARA_DATABASE_URL"):
        Database(Settings(home=tmp_path, database_url="postgresql://clara:secret@localhost:port/clara"))
