import os
import shutil
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine

from clara.app import wiring
from clara.db import Database
from clara.settings import Settings
from tests.office import Office
from tests.servers.postgres import Postgres
from tests.servers.radicale import radicale, radicale_port  # noqa: F401
from tests.speed import _quicker, pytest_collection_finish, pytest_xdist_auto_num_workers  # noqa: F401

MONDAY_MORNING = datetime(2027, 3, 1, 10, 0, tzinfo=ZoneInfo("America/Denver"))


def pytest_addoption(parser):
    parser.addoption("--database", choices=("sqlite", "postgresql"), default="sqlite", help="what `settings` names")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test reads the developer's settings, or spends their key."""
    for name in list(os.environ):
        if name.startswith(("CLARA_", "ANTHROPIC_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("CLARA_HOME", str(tmp_path / "home"))


@pytest.fixture
def frozen():
    with time_machine.travel(MONDAY_MORNING.timestamp(), tick=False) as traveller:
        yield traveller


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """A new, empty database."""
    url = postgres.create()
    yield url
    postgres.drop(url)


@pytest.fixture(scope="session")
def _migrated(request, tmp_path_factory):
    """A database with tables and no rows. Copying it is quicker than migrating for each test."""
    url = request.getfixturevalue("postgres").create() if request.config.option.database == "postgresql" else ""
    settings = Settings(home=tmp_path_factory.mktemp("migrated"), database_url=url)
    db = Database(settings)
    db.migrate()
    db.engine.dispose()
    return settings


@pytest.fixture
def settings(request, tmp_path, monkeypatch, _own_environment, _migrated):
    """Of a home that is not made yet. Commands that the test runs find the same home and database."""
    if _migrated.database_url:
        postgres = request.getfixturevalue("postgres")
        url = postgres.create(like=_migrated.database_url)
        request.addfinalizer(lambda: postgres.drop(url))
        monkeypatch.setenv("CLARA_DATABASE_URL", url)
    return Settings(home=tmp_path / "home")


@pytest.fixture
def clara(settings, _migrated):
    """A new company with one admin and nothing else."""
    if not settings.database_url and not _migrated.database_url:
        settings.home.mkdir(exist_ok=True)
        shutil.copy(_migrated.home / "clara.db", settings.home)
    wiring.create(settings, "Front Range Homes", "leasing@frontrange.example", "ada@frontrange.example")
    clara = wiring.start(settings)
    yield clara
    clara.db.engine.dispose()


@pytest.fixture
def office(frozen, clara):
    return Office(clara, frozen)
