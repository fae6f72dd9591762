"""The only source of time. It reads Python's clock, never the database's."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

_shift = timedelta()
_stopped_at: datetime | None = None


def now() -> datetime:
    return _stopped_at or running()


def running() -> datetime:
    """The time, also while the office's clock is stopped. It is for timing a service outside."""
    return datetime.now(UTC) + _shift


def jump(by: timedelta) -> None:
    """Move this process's clock. Only the demo does."""
    global _shift
    _shift += by


@contextmanager
def stopped(at: datetime) -> Iterator[None]:
    """Hold this process's clock still. Only `clara eval` does, so that every run is the same."""
    global _stopped_at
    before, _stopped_at = _stopped_at, at.astimezone(UTC)
    try:
        yield
    finally:
        _stopped_at = before
