"""Handing the outbox to a door. A row is marked before it is handed over, so a crash leaves a trace."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session, joinedload

from clara import clock
from clara.db import is_outage, rerun_on_deadlock
from clara.outbox import batches, composing, egress, receipts, recheck, resident_requests, retries, routing
from clara.outbox.couriers import Courier, CutOff, Parcel, Refused, TryLater
from clara.records import (
    UNDER_WAY,
    Channel,
    Delivery,
    Matter,
    Outgoing,
    Property,
    Purpose,
    connections,
    locks,
)
from clara.records.arrival import File
from clara.records.files import carried
from clara.runtime import Clara

log = logging.getLogger(__name__)
PROOF_WAIT = timedelta(minutes=15)
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=15), timedelta(minutes=5)
BATCH_SECONDS = 0.5  # after which the rest of a batch is put back: it may be stale, or an emergency may be waiting
SENDING = {Channel.EMAIL: "sending mail", Channel.TEXT: "sending texts", Channel.PMS: "reaching Buildium"}

_IDS = sa.bindparam("ids", type_=sa.Integer, expanding=True)
_TO_CHANGE = sa.select(Outgoing).where(Outgoing.id.in_(_IDS)).with_for_update(key_share=True, of=Outgoing)
_MATTERS = sa.select(Matter).where(Matter.id.in_(_IDS)).options(joinedload(Matter.place))


def deliver(clara: Clara, channel: Channel, courier: Courier, may: Callable[[Purpose], bool] = lambda _: True) -> int:
    """Send all that is due on one channel, emergencies first. Return how many were accepted."""
    accepted = 0
    if batches.any_due(clara.db, channel):
        # With this lock held, a row that is `unknown` is in nobody's hands: its send was cut off.
        with clara.db.exclusive(f"deliver-{channel}"), closing(courier):
            accepted = _deliver_all(clara, channel, courier, may)
    if channel is Channel.EMAIL:
        retries.end_outage_if_over(clara.db)
    return accepted


def failing(clara: Clara) -> str:
    """One line on messages that were tried and have not left yet, or ""."""
    tried = sa.select(Outgoing.why).where(Outgoing.state.in_(UNDER_WAY), Outgoing.attempts > 0, Outgoing.why != "")
    with clara.db.read() as session:
        why = session.scalar(tried.order_by(Outgoing.id).limit(1))
    return f"Not everything could be sent, and Clara will try again. {why}" if why else ""


def _deliver_all(clara: Clara, channel: Channel, courier: Courier, may: Callable[[Purpose], bool]) -> int:
    accepted, is_down, line = 0, False, batches.Batches(clara.db, channel, may)
    # Each emergency gets its own try, whatever befell another.
    while (batch := line.next()) and not (is_down and batch[0].purpose not in recheck.FIRST):
        if batch[0].state is Delivery.UNKNOWN:
            _look_for_proof(clara, batch[0], courier)
        parcels = _claim(clara, batch)
        started = time.monotonic()
        sent, failure = _send(courier, parcels, until=started + BATCH_SECONDS)
        untried = list(parcels)[len(sent) + bool(failure) :]
        _settle(clara, sent, untried)
        if untried or failure or time.monotonic() - started > BATCH_SECONDS:
            line.put_back(untried)
        else:
            line.went_well()
        if sent and not accepted:
            connections.report(clara.db, SENDING[channel], None)
        accepted += len(sent)
        if failure:
            due, error = failure
            _after_failure(clara, due, error)
            if isinstance(error, TryLater) and error.everything:
                connections.report(clara.db, SENDING[channel], str(error))
                is_down = True
    return accepted


def _claim(clara: Clara, batch: Sequence[Outgoing]) -> dict[Outgoing, Parcel]:
    try:
        return _hand_over(clara, batch)
    except Exception as error:
        if len(batch) > 1 and not is_outage(error):  # one of them is at fault
            return {due: parcel for each in batch for due, parcel in _claim(clara, [each]).items()}
        _after_failure(clara, batch[0], error)
        return {}


def _send(
    courier: Courier, parcels: Mapping[Outgoing, Parcel], *, until: float
) -> tuple[dict[Outgoing, str], tuple[Outgoing, Exception] | None]:
    """The provider's id for each that was sent, and the failure that ended the batch."""
    sent: dict[Outgoing, str] = {}
    for due, parcel in parcels.items():
        try:
            sent[due] = courier.send(parcel)
        except Exception as error:
            return sent, (due, error)
        if time.monotonic() > until:
            break
    return sent, None


def _after_failure(clara: Clara, due: Outgoing, error: Exception) -> None:
    if isinstance(error, TryLater | Refused | CutOff):
        log.warning("send failed", extra={"outgoing": due.id, "error": type(error).__name__})
        _after_trouble(clara, due, error)
    elif is_outage(error) or isinstance(error, OSError):
        raise error
    else:
        log.error("send failed", extra={"outgoing": due.id}, exc_info=error)
        _set_aside(clara, due, error)


@contextmanager
def _changing(clara: Clara, batch: Sequence[Outgoing]) -> Iterator[tuple[Session, list[Outgoing]]]:
    """A transaction, and these rows as they now stand in it."""
    with clara.db.write() as session:
        placeless = any(due.matter_ids and not due.property_id for due in batch)
        locks.lock(session, None if placeless else [due.property_id for due in batch])
        found = {row.id: row for row in session.scalars(_TO_CHANGE, {"ids": [due.id for due in batch]})}
        yield session, [found[due.id] for due in batch]


@rerun_on_deadlock
def _hand_over(clara: Clara, batch: Sequence[Outgoing]) -> dict[Outgoing, Parcel]:
    with _changing(clara, batch) as (session, rows):
        # Read together, and held so that the session does not forget them.
        session.info["matters"] = session.scalars(
            _MATTERS, {"ids": [id_ for row in rows for id_ in row.matter_ids]}
        ).all()
        return {
            due: replace(_parcel(clara, session, row), failed_before=_failed_before(clara, session, row))
            for due, row in zip(batch, rows, strict=True)
            if row.state is Delivery.PENDING and _mark(clara, session, row)
        }


def _mark(clara: Clara, session: Session, row: Outgoing) -> bool:
    """Take the last look, and mark the row as in a courier's hands if it may go."""
    look = resident_requests.look if row.channel is Channel.PMS else recheck.look
    match look(session, row):
        case recheck.Wait(why, until):
            row.why = why or row.why
            row.due_at = until if until > clock.now() else row.due_at
        case recheck.Stop(why, lost=True):
            egress.send(clara, session, receipts.fail(session, row, why))
        case recheck.Stop(why):
            row.state, row.why = Delivery.DROPPED, why
            recheck.wind_back(session, row)
        case None:
            row.attempts = max(row.attempts, row.sent_at is not None) + 1  # the desk's "Try again" sets it to 0
            row.state, row.sent_at = Delivery.UNKNOWN, clock.now()
    return row.state is Delivery.UNKNOWN


@rerun_on_deadlock
def _look_for_proof(clara: Clara, due: Outgoing, courier: Courier) -> None:
    """A send was cut off. Without proof that it left, a mail goes once more, and a text does not."""
    with clara.db.read() as session:
        parcel = _parcel(clara, session, due)
    left = courier.has_sent(parcel)
    with _changing(clara, [due]) as (session, [row]):
        if row.state is not Delivery.UNKNOWN or row.sent_at is None:
            return
        # An emergency is better sent twice than late.
        wait = timedelta() if row.purpose in recheck.FIRST and row.channel is Channel.EMAIL else PROOF_WAIT
        if left:
            row.provider_id = left if isinstance(left, str) else row.provider_id
            receipts.accept(session, row)
        elif left is False:
            row.state = Delivery.PENDING
        elif abs(clock.now() - row.sent_at) < wait:
            row.due_at, row.why = row.sent_at + wait, "The send was cut off. Looking for proof that it left."
        elif row.channel is Channel.PMS or (row.channel is Channel.EMAIL and not row.resent):  # its courier looks first
            row.state, row.resent = Delivery.PENDING, True
        else:
            egress.send(
                clara, session, receipts.fail(session, row, "the send was cut off, and nothing shows that it left")
            )


@rerun_on_deadlock
def _settle(clara: Clara, sent: Mapping[Outgoing, str], untried: Sequence[Outgoing]) -> None:
    if not (batch := [*sent, *untried]):
        return
    with _changing(clara, batch) as (session, rows):
        for due, row in zip(batch, rows, strict=True):
            row.provider_id = sent.get(due, row.provider_id)
            if row.state is Delivery.UNKNOWN and due in sent:  # a receipt or a bounce may have come first
                receipts.accept(session, row)
            elif row.state is Delivery.UNKNOWN:
                row.state, row.attempts, row.sent_at = Delivery.PENDING, row.attempts - 1, None


@rerun_on_deadlock
def _after_trouble(clara: Clara, due: Outgoing, trouble: TryLater | Refused | CutOff) -> None:
    now = clock.now()
    with _changing(clara, [due]) as (session, [row]):
        if row.state is not Delivery.UNKNOWN:
            return
        row.why = str(trouble)
        if isinstance(trouble, TryLater) and trouble.refused and not trouble.everything:
            retries.note_outage(session, row, row.why, bounced=False)
        if isinstance(trouble, Refused):
            egress.send(clara, session, receipts.fail(session, row, str(trouble), dead_address=trouble.dead_address))
        elif isinstance(trouble, TryLater) and _gives_up(due, trouble):
            egress.send(clara, session, receipts.fail(session, row, str(trouble)))
        elif isinstance(trouble, TryLater):
            backoff = min(FIRST_RETRY * 2 ** min(row.attempts - 1, 10), LONGEST_RETRY)
            backoff = FIRST_RETRY if row.purpose in recheck.FIRST else backoff
            row.state, row.due_at = Delivery.PENDING, now + max(backoff, timedelta(seconds=trouble.after))
            if trouble.everything:  # the others wait with it, and so keep their order
                others = (
                    sa.update(Outgoing)
                    .filter_by(state=Delivery.PENDING, channel=row.channel)
                    .where(Outgoing.due_at <= now, ~Outgoing.purpose.in_(recheck.FIRST))
                )
                session.execute(others.values(due_at=row.due_at, why=row.why, attempts=Outgoing.attempts + 1))


def _gives_up(due: Outgoing, trouble: TryLater) -> bool:
    """Mail waits for a server that is down, however long that takes."""
    return (trouble.refused or not trouble.everything) and retries.is_hopeless(due, due.sent_at)


@rerun_on_deadlock
def _set_aside(clara: Clara, due: Outgoing, error: Exception) -> None:
    """A fault of Clara's own with one message must not stop those behind it."""
    with _changing(clara, [due]) as (session, [row]):
        egress.send(clara, session, receipts.fail(session, row, f"a fault in Clara ({type(error).__name__})"))


def _failed_before(clara: Clara, session: Session, row: Outgoing) -> bool:
    if clara.settings.mail_out.lower() != "sendgrid":  # no other way out keeps a bounce list, so the search is spared
        return False
    troubled = (Outgoing.state == Delivery.FAILED) | (Outgoing.attempts > 1)
    theirs = sa.select(Outgoing.id).where(Outgoing.to.in_([row.to, *row.cc]), troubled)
    return row.attempts > 1 or session.scalar(theirs.limit(1)) is not None


def _parcel(clara: Clara, session: Session, row: Outgoing) -> Parcel:
    if row.channel is Channel.PMS:
        return resident_requests.parcel(session, row)
    place = session.get(Property, row.property_id) if row.property_id else None
    if row.channel is not Channel.EMAIL:
        return Parcel(row.token, sender=row.sender_number, sender_name="Clara", to=row.to, text=row.text)
    address = clara.company.address
    tagged = composing.carries_token(row) and clara.settings.mail_plus_addressing
    files = (carried(session, id_) for id_ in row.file_ids)
    return Parcel(
        row.token,
        sender=address,
        sender_name=f"Clara at {place.name if place and row.person_id else clara.company.name}",
        to=row.to,
        cc=tuple(row.cc),
        # Providers and clients each drop one of these three: Reply-To, Message-ID and the body.
        reply_to=address.replace("@", f"+{row.token}@") if tagged else "",
        mail_id=row.mail_id,
        text=composing.as_sent(row),
        subject=row.subject,
        references=tuple(row.references),
        prompted=row.purpose in routing.PROMPTED,
        files=tuple(File(file.name, file.content_type, file.content) for file in files if file),
        invitation=row.invitation,
        urgent=row.purpose in recheck.FIRST,
    )
