"""Buildium's API. `reading` brings its records in; `resident_requests` opens one for a repair and follows it."""

from collections.abc import Callable

import sqlalchemy as sa

from clara.outbox import delivery
from clara.pms.source import Source
from clara.records import UNDER_WAY, Channel, Outgoing, ResidentRequest, connections
from clara.runtime import Clara
from clara.settings import Settings

_ANY_REQUEST = sa.select(
    sa.exists().where(Outgoing.state.in_(UNDER_WAY), Outgoing.channel == Channel.PMS)
    | sa.exists().where(ResidentRequest.check_at.is_not(None))
)


def source(settings: Settings) -> Source | None:
    """None when no account is set. One that is set wrongly fails when it is read."""
    if not (settings.buildium_client_id or settings.buildium_client_secret):
        return None
    from clara.pms.buildium.reading import Buildium  # only now, since the HTTP library is slow to import

    return Buildium(settings)


def attend_to_requests(clara: Clara, stopping: Callable[[], bool]) -> bool:
    """Open and follow any resident requests, and say whether there were any.

    The settings are not asked: if the account has been removed, somebody must hear what that leaves undone.
    """
    if had_any := _has_requests(clara):
        from clara.pms.buildium import resident_requests  # only now, since the HTTP library is slow to import

        resident_requests.attend(clara, stopping)
    if not (had_any and _has_requests(clara)):  # no later call would show that a fault is over
        connections.report(clara.db, delivery.SENDING[Channel.PMS], None)
    return had_any


def _has_requests(clara: Clara) -> bool:
    with clara.db.read() as session:
        return bool(session.scalar(_ANY_REQUEST))
