import pytest

from tests.desk.chat.chatter import Chatter


@pytest.fixture
def chatter(app, office):
    """`chatter()` is a new browser with Juniper Court's chat open."""
    return lambda **options: Chatter(app, **options)
