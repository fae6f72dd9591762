"""Buildium's API. `reading` brings its records in; `resident_requests` opens one for a repair and follows it."""

from clara.pms.source import Source
from clara.settings import Settings


def source(settings: Settings) -> Source | None:
    """None when no account is set. One that is set wrongly fails when it is read."""
    if not (settings.buildium_client_id or settings.buildium_client_secret):
        return None
    from clara.pms.buildium.reading import Buildium  # only now, since the HTTP library is slow to import

    return Buildium(settings)
