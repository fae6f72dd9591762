from datetime import timedelta

import pytest

from clara import clock
from clara.app.demo import week
from clara.app.demo.post import Post
from tests.browser import browser, page  # noqa: F401


@pytest.fixture
def post(tmp_path, monkeypatch):
    """The invented company, before its week."""
    monkeypatch.setattr(clock, "_shift", timedelta())  # which puts the clock back afterwards
    post = Post(week.found(tmp_path / "demo", "http://127.0.0.1:8000"))
    yield post
    post.clara.db.engine.dispose()
