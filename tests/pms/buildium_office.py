"""The office, with Juniper Court in a Buildium account."""

import pytest

from clara.admin import sync
from clara.pms import buildium as api
from clara.pms.buildium import client
from clara.settings import Settings
from tests.doubles.buildium import Buildium


@pytest.fixture
def buildium(tls, monkeypatch):
    """Neither side keeps to ten requests a second, until a test asks for it."""
    monkeypatch.setattr(client, "GAP", 0)
    monkeypatch.setattr(client, "FIRST_WAIT", 0.001)
    with Buildium(tls) as double:
        double.a_second = 10_000
        double.juniper = double.rental("Juniper Court")
        double.home = double.unit(double.juniper, "204")
        dana = double.tenant("Dana Ortiz", "dana@example.net", Home="(303) 555-0170", Cell="303-555-0171")
        double.danas = double.lease(double.home, dana, owes=125.5)
        yield double


def source_of(double, **more):
    return api.source(Settings(home="unused", **double.settings | more))


def connect(office, double, *, write):
    office.clara.settings = Settings(**dict(office.clara.settings) | double.settings | {"buildium_write": write})
    sync.run(office.clara, api.source(office.clara.settings))
