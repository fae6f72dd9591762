"""One round of all Clara's work: `clara tick`."""

from collections.abc import Callable

import sqlalchemy as sa

from clara.admin import sync
from clara.loop import schedule, turn
from clara.mailbox import connect
from clara.outbox import delivery, recheck
from clara.outbox.couriers import Courier
from clara.phone import courier as texting
from clara.phone import missed
from clara.pms import buildium
from clara.records import Channel, Outgoing
from clara.runtime import Clara
from clara.search import indexing


def couriers(clara: Clara) -> dict[Channel, Courier]:
    by_mail: dict[Channel, Courier] = {Channel.EMAIL: connect.courier(clara)}
    if not clara.settings.phone_enabled:
        return by_mail
    return by_mail | {Channel.TEXT: texting.choose(clara)}


def tick(clara: Clara) -> None:
    """Read new mail and missed texts, run all that is due and deliver. A door that is down stops none of the rest."""
    inbox, doors = connect.inbox(clara), couriers(clara)
    try:
        missed.fetch(clara)
        inbox.fetch()
    finally:
        inbox.close()
        catch_up(clara, doors)
        if sync.run_due(clara, buildium.source(clara.settings)):  # last, since it may take a minute
            catch_up(clara, doors)
    if clara.settings.buildium_client_id:  # last, so that no mail waits for it
        attend_to_buildium(clara)
        catch_up(clara, doors)
    while indexing.keep_up(clara.db):
        pass


def attend_to_buildium(clara: Clara, stopping: Callable[[], bool] = lambda: False) -> None:
    from clara.pms.buildium import resident_requests  # only now, since the HTTP library is slow to import

    resident_requests.attend(clara, stopping)


def catch_up(clara: Clara, doors: dict[Channel, Courier]) -> None:
    if turn.run_due(clara, only_pressing=True):  # pages wait for no other message's turn
        schedule.wake_what_is_due(clara, only_pressing=True)
        turn.run_due(clara, only_pressing=True)
        for channel, courier in doors.items():
            delivery.deliver(clara, channel, courier, recheck.FIRST.__contains__)
    # Messages run before clocks are read, since a reply that has come makes its nag needless.
    turn.run_due(clara)
    busy = True
    while busy:
        schedule.wake_what_is_due(clara)
        turns = turn.run_due(clara)
        last = _last_queued(clara)
        sent = sum(delivery.deliver(clara, channel, courier) for channel, courier in doors.items())
        busy = sent + turns > 0 or _last_queued(clara) != last  # a text that is refused queues an email
        busy = busy or turn.run_slow(clara)


def _last_queued(clara: Clara) -> int | None:
    with clara.db.read() as session:
        return session.scalar(sa.select(sa.func.max(Outgoing.id)))
