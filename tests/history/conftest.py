import pytest

from clara.app import wiring
from tests.mailbox.conftest import dovecot, graph, smtp, tls, way  # noqa: F401


@pytest.fixture(autouse=True)
def _commands_use_the_same_mailbox(clara, monkeypatch):
    monkeypatch.setattr(wiring, "start", lambda: clara)
