"""Opens the outbox's resident requests in Buildium, and follows them there."""

from collections.abc import Callable
from contextlib import closing, suppress
from datetime import timedelta

import sqlalchemy as sa

from clara import clock
from clara.outbox import delivery, receipts
from clara.outbox.couriers import CutOff, Parcel, Refused, TryLater
from clara.pms.buildium import words
from clara.pms.buildium.client import Client, Failed
from clara.pms.buildium.shapes import Task
from clara.pms.source import Unread
from clara.records import Channel, State, connections
from clara.records.resident_requests import Progress, ResidentRequest
from clara.runtime import Clara
from clara.settings import Settings

CHECK_EVERY = timedelta(minutes=15)
AFTER_A_FAILURE = timedelta(minutes=5)
CHECKED_AT_ONCE = 50  # so that a new request never waits long behind the old
_CONNECTION = delivery.SENDING[Channel.PMS]


class BuildiumCourier:
    """Buildium has no idempotency key, so every send first looks for the request among its lease's."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def send(self, parcel: Parcel) -> str:
        if self._settings.buildium_mistake:
            raise Refused(self._settings.buildium_mistake)
        with closing(Client(self._settings)) as client:
            try:
                if number := _find(client, parcel):
                    return number
            except Unread as error:
                raise _not_sent(error) from None
            if not self._settings.buildium_write:
                raise Refused("Writing to Buildium has been turned off.")
            try:
                return str(client.create(Task, _fields(parcel)).id)
            except Failed as error:
                raise CutOff(str(error)) if error.in_doubt else _not_sent(error) from None

    def has_sent(self, parcel: Parcel) -> str | None:
        """Never False: Buildium may still be working on a request that it does not list yet."""
        with suppress(Unread), closing(Client(self._settings)) as client:
            return _find(client, parcel)
        return None

    def close(self) -> None:
        pass


def attend(clara: Clara, stopping: Callable[[], bool]) -> None:
    """Open the requests that wait, and look at those that are due."""
    delivery.deliver(clara, Channel.PMS, BuildiumCourier(clara.settings), lambda _: not stopping())
    if due := _take_due(clara):
        _follow(clara, due, stopping)


def _find(client: Client, parcel: Parcel) -> str | None:
    """By its title, which has the matter's number, or by its reference, since staff may reword a title."""
    assert parcel.tenancy
    tasks = client.every(Task, unitagreementid=parcel.tenancy.lease_id).values()
    return next((str(t.id) for t in tasks if t.title == parcel.subject or parcel.token in t.description), None)


def _fields(parcel: Parcel) -> dict[str, object]:
    assert parcel.tenancy
    return {
        "Title": parcel.subject,
        "Description": parcel.text,
        "UnitAgreementId": parcel.tenancy.lease_id,
        "RequestedByEntityId": parcel.tenancy.tenant_id,
        "TaskStatus": "New",
        "Priority": "High" if parcel.urgent else "Normal",
        "IsEntryPermittedByResident": parcel.tenancy.may_enter,
        "ShareWithRentalOwners": False,
    }


def _not_sent(error: Unread) -> Exception:
    return Refused(str(error)) if isinstance(error, Failed) and error.is_final else TryLater(str(error))


def _take_due(clara: Clara) -> list[ResidentRequest]:
    """Those to look at now. Their next look is set first, so that another worker passes them by."""
    now = clock.now()
    # A time too far ahead was set by a clock that has since stepped back.
    is_due = (ResidentRequest.check_at <= now) | (ResidentRequest.check_at > now + 2 * CHECK_EVERY)
    due = sa.select(ResidentRequest).where(is_due).order_by(ResidentRequest.check_at).limit(CHECKED_AT_ONCE)
    with clara.db.read() as session:
        if session.scalar(due.with_only_columns(ResidentRequest.outgoing_id)) is None:
            return []
    with clara.db.write() as session:
        requests = session.scalars(due).all()
        for request in requests:
            request.check_at = None if request.matter.state is State.CLOSED else now + CHECK_EVERY
        # At a paused property the resident could not be told, so the news waits in Buildium.
        return [r for r in requests if r.check_at and not (r.matter.place and r.matter.place.is_off)]


def _follow(clara: Clara, due: list[ResidentRequest], stopping: Callable[[], bool]) -> None:
    try:
        with closing(Client(clara.settings)) as client:
            while due and not stopping():
                progress, request = _progress(client, due[0].number), due.pop(0)
                if progress is not request.progress:
                    receipts.report(clara, receipts.of_progress(request.outgoing, progress))
    except Unread as error:
        connections.report(clara.db, _CONNECTION, str(error))
        _put_off(clara, due)
    else:
        connections.report(clara.db, _CONNECTION, None)


def _progress(client: Client, number: str) -> Progress:
    try:
        return words.PROGRESS[client.one(Task, number).task_status]
    except Failed as error:
        if error.status != 404:
            raise
    client.page(Task, 0, 1)  # a wrong URL gives 404 too, and fails here
    return Progress.DELETED


def _put_off(clara: Clara, requests: list[ResidentRequest]) -> None:
    these = ResidentRequest.outgoing_id.in_(request.outgoing_id for request in requests)
    with clara.db.write() as session:
        unfinished = sa.update(ResidentRequest).where(these, ResidentRequest.check_at.is_not(None))
        session.execute(unfinished.values(check_at=clock.now() + AFTER_A_FAILURE))
