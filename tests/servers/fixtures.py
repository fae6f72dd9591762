"""Servers and doubles for one test each, all on loopback."""

import pytest

from tests.doubles.graph import Graph
from tests.doubles.sendgrid import SendGrid
from tests.servers.dovecot import Dovecot
from tests.servers.smtp import Smtp
from tests.servers.tls import Tls

ADDRESS = "leasing@frontrange.example"


@pytest.fixture
def tls(tmp_path, monkeypatch):
    tls = Tls(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(tls.authority))
    monkeypatch.setenv("no_proxy", "*")
    return tls


@pytest.fixture
def dovecot(tls):
    with Dovecot(tls, ADDRESS) as server:
        yield server


@pytest.fixture
def smtp(tls):
    with Smtp(tls, ADDRESS) as server:
        yield server


@pytest.fixture
def graph(tls):
    with Graph(tls, ADDRESS) as double:
        yield double


@pytest.fixture
def sendgrid(tls):
    with SendGrid(tls, ADDRESS) as double:
        yield double
