"""The only source of time. It reads Python's clock, never the database's."""

from datetime import UTC, datetime, timedelta

_shift = timedelta()


def now() -> datetime:
    return datetime.now(UTC) + _shift


def jump(by: timedelta) -> None:
    """Move this process's clock. Only the demo does."""
    global _shift
    _shift += by
