from contextlib import closing

import pytest

from tests.servers.fixtures import dovecot, graph, sendgrid, smtp, tls  # noqa: F401


@pytest.fixture
def way(request, clara):
    """Parametrize it, indirectly, with the names of the ways to try."""
    from tests.mailbox import ways

    kind, *servers = {
        "maildir": [ways.ByMaildir],
        "imap": [ways.ByImap, "dovecot", "smtp"],
        "graph": [ways.ByGraph, "graph"],
        "sendgrid": [ways.BySendGrid, "sendgrid"],
    }[request.param]
    with closing(kind(clara, *map(request.getfixturevalue, servers))) as way:
        yield way
