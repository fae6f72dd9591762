import os
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import time_machine

from clara.app import wiring
from clara.settings import Settings
from tests.office import Office

MONDAY_MORNING = datetime(2027, 3, 1, 10, 0, tzinfo=ZoneInfo("America/Denver"))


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


@pytest.fixture
def settings(tmp_path):
    return Settings(home=tmp_path / "home")


@pytest.fixture
def clara(settings):
    """A new company with one admin and nothing else."""
    wiring.create(settings, "Front Range Homes", "leasing@frontrange.example", "ada@frontrange.example")
    clara = wiring.start(settings)
    yield clara
    clara.db.engine.dispose()


@pytest.fixture
def office(frozen, clara):
    return Office(clara, frozen)
