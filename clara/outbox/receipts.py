"""Records a provider's report that something Clara sent was accepted, was delivered or failed."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import outcomes, owners
from clara.escalation.drafts import Draft
from clara.outbox import retries
from clara.outbox.couriers import with_ascii_domain
from clara.outbox.refusals import OUTAGES, Cause
from clara.records import SENT, UNDER_WAY, Channel, Delivery, Outgoing, Purpose, Suppression, WakeKind, wakes
from clara.records.outbox import GONE
from clara.records.resident_requests import Progress
from clara.repairs import resident_requests
from clara.runtime import Clara

LATE_BOUNCES = timedelta(days=5)
LONGEST_IN_A_QUEUE = timedelta(days=10)  # before a server gives up on a mail, and bounces it


@dataclass(frozen=True)
class Receipt:
    key: str  # the same when the provider repeats itself
    outcome: Literal["delivered", "deferred", "failed"]
    token: str = ""
    provider_id: str = ""
    address: str = ""
    reason: str = ""
    dead_address: bool = False
    cause: str = ""  # of a mail that failed: a `Cause`
    progress: str = ""  # of a resident request: a `Progress`


def report(clara: Clara, receipt: Receipt) -> None:
    with clara.db.write() as session:
        _wake(session, receipt)
    clara.nudge()


def of_progress(row: Outgoing, progress: Progress) -> Receipt:
    return Receipt(f"{row.token}:{progress}:{clock.now().isoformat()}", "delivered", row.token, progress=progress)


def apply(session: Session, receipt: Receipt) -> list[Draft]:
    """Update a row from its receipt. Receipts repeat and arrive out of order, so only a failure moves a state back."""
    row = _row_of(session, receipt)
    if row is None or (receipt.address and with_ascii_domain(receipt.address.lower()) != with_ascii_domain(row.to)):
        return []
    if row.channel is Channel.PMS:
        return resident_requests.heard(session, row, Progress(receipt.progress)) if receipt.progress else []
    if receipt.outcome == "failed":
        return _failed(session, row, receipt)
    waits_to_go_again = row.state is Delivery.PENDING and row.provider_id and not row.resent
    if row.state in UNDER_WAY and row.attempts and not waits_to_go_again:
        accept(session, row)
    if receipt.outcome == "delivered" and row.state is Delivery.ACCEPTED and not _is_of_an_earlier_try(receipt, row):
        row.state = Delivery.DELIVERED
        _lift_suppression(session, row)
    return []


def came_back(session: Session, row: Outgoing, cause: Cause, reason: str) -> list[Draft]:
    """Retry or fail a mail that was handed over and did not arrive. Its matter changes only if the row fails."""
    if cause is Cause.NO_ADDRESS:
        return fail(session, row, reason, dead_address=True)
    if row.state not in (*SENT, Delivery.UNKNOWN):  # a second report of the same try
        return []
    if cause in OUTAGES:
        retries.note_outage(session, row, reason, bounced=True)
    if row.file_ids and _may_be_its_files(row, cause):
        row.file_ids = []  # staff can open them on the desk
    elif cause not in OUTAGES or retries.is_hopeless(row, row.sent_at, longest_gap=LONGEST_IN_A_QUEUE):
        return fail(session, row, reason)
    retries.send_again(row, reason)
    return []


def accept(session: Session, row: Outgoing) -> None:
    row.state, row.why = Delivery.ACCEPTED, ""
    outcomes.accepted(session, row)
    if row.channel is Channel.PMS:
        _wake(session, of_progress(row, Progress.OPEN))


def fail(session: Session, row: Outgoing, reason: str, *, dead_address: bool = False) -> list[Draft]:
    if row.state not in SENT + UNDER_WAY:
        return []
    row.state, row.why, row.needs_look = Delivery.FAILED, reason[:300], True
    if dead_address:
        session.merge(Suppression(address=row.to, reason=row.why, since=clock.now()))
        owners.read_teams_afresh(session)
    return resident_requests.lost(session, row) if row.channel is Channel.PMS else outcomes.lost(session, row)


def _wake(session: Session, receipt: Receipt) -> None:
    wakes.add_once(session, WakeKind.DELIVERY, f"receipt:{receipt.key}", lane="receipts", payload=asdict(receipt))


def _failed(session: Session, row: Outgoing, receipt: Receipt) -> list[Draft]:
    reason = receipt.reason or "the provider could not deliver it"
    if receipt.dead_address or not receipt.cause:
        return fail(session, row, reason, dead_address=receipt.dead_address)
    if row.state in SENT and _is_of_an_earlier_try(receipt, row):
        return []
    row.provider_id = row.provider_id or receipt.provider_id
    return came_back(session, row, Cause(receipt.cause), reason)


def _is_of_an_earlier_try(receipt: Receipt, row: Outgoing) -> bool:
    """After a send that was cut off, either copy speaks for the mail."""
    both_known = bool(receipt.provider_id and row.provider_id)
    return row.attempts > 1 and not row.resent and both_known and receipt.provider_id != row.provider_id


def _may_be_its_files(row: Outgoing, cause: Cause) -> bool:
    if cause is Cause.UNKNOWN:
        return row.purpose is Purpose.PAGE
    return row.staff_id is not None and cause not in OUTAGES


def _lift_suppression(session: Session, row: Outgoing) -> None:
    """A mail has arrived since the address was marked dead. A text that arrives does not undo a STOP."""
    if row.channel is Channel.EMAIL and row.sent_at:
        session.execute(sa.delete(Suppression).filter_by(address=row.to).where(Suppression.since <= row.sent_at))


def _latest_to(address: str) -> sa.Select[Outgoing]:
    sent = sa.select(Outgoing).filter_by(to=address.lower()).where(GONE, Outgoing.channel != Channel.CHAT)
    return sent.where(Outgoing.at > clock.now() - LATE_BOUNCES).order_by(Outgoing.id.desc()).limit(1)


def _row_of(session: Session, receipt: Receipt) -> Outgoing | None:
    if receipt.token:
        return session.scalar(sa.select(Outgoing).filter_by(token=receipt.token))
    if receipt.provider_id:
        return session.scalar(sa.select(Outgoing).filter_by(provider_id=receipt.provider_id))
    return (
        session.scalar(_latest_to(receipt.address)) if receipt.outcome == "failed" else None
    )  # a late bounce names nothing
