"""One round of all Clara's work: `clara tick`."""

from collections.abc import Callable
from functools import partial

import sqlalchemy as sa

from clara.admin import sync
from clara.admin.erasing import compacting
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


def errands(clara: Clara, stopping: Callable[[], bool] = lambda: False) -> dict[str, Callable[[], bool]]:
    """Slow work that no mail may wait for: a tick does it last, and the worker gives each a thread.

    Each does all that is due, and says whether that may have left mail to send.
    """
    return {
        "sync": partial(sync.run_due, clara, buildium.source(clara.settings)),
        "buildium": partial(buildium.attend_to_requests, clara, stopping),
        "search": partial(_index, clara, stopping),
        "compact": partial(compacting.run_due, clara.db),
    }


def tick(clara: Clara) -> None:
    """Read new mail and missed texts, run all that is due and deliver. A door that is down stops none of the rest."""
    inbox, doors = connect.inbox(clara), couriers(clara)
    try:
        missed.fetch(clara)
        inbox.fetch()
    finally:
        inbox.close()
        catch_up(clara, doors)
        for errand in errands(clara).values():
            if errand():
                catch_up(clara, doors)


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


def _index(clara: Clara, stopping: Callable[[], bool]) -> bool:
    while not stopping() and indexing.keep_up(clara.db):
        clara.db.give_way()
    return False


def _last_queued(clara: Clara) -> int | None:
    with clara.db.read() as session:
        return session.scalar(sa.select(sa.func.max(Outgoing.id)))
