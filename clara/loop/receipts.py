"""A provider's word on something that Clara sent."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import outcomes
from clara.escalation.drafts import Draft
from clara.loop.clara import Clara
from clara.records import SENT, UNDER_WAY, Channel, Delivery, Outgoing, Suppression, WakeKind, wakes
from clara.records.outbox import GONE

LATE_BOUNCES = timedelta(days=5)


@dataclass(frozen=True)
class Receipt:
    key: str  # the same when the provider repeats itself
    outcome: Literal["delivered", "deferred", "failed"]
    token: str = ""
    provider_id: str = ""
    address: str = ""
    reason: str = ""
    dead_address: bool = False


def report(clara: Clara, receipt: Receipt) -> None:
    with clara.db.write() as session:
        wakes.add_once(session, WakeKind.DELIVERY, f"receipt:{receipt.key}", lane="receipts", payload=asdict(receipt))
    clara.nudge()


def apply(session: Session, receipt: Receipt) -> list[Draft]:
    """Receipts repeat and arrive out of order, so a state only ever moves forward."""
    row = _row_of(session, receipt)
    if row is None or receipt.address.lower() in row.cc:
        return []
    if receipt.outcome == "failed":
        return fail(
            session, row, receipt.reason or "the provider could not deliver it", dead_address=receipt.dead_address
        )
    if row.state in UNDER_WAY and row.attempts:
        accept(session, row)
    if receipt.outcome == "delivered" and row.state is Delivery.ACCEPTED:
        row.state = Delivery.DELIVERED
    return []


def accept(session: Session, row: Outgoing) -> None:
    row.state, row.why = Delivery.ACCEPTED, ""
    outcomes.accepted(session, row)


def fail(session: Session, row: Outgoing, reason: str, *, dead_address: bool = False) -> list[Draft]:
    if row.state not in SENT + UNDER_WAY:
        return []
    row.state, row.why, row.needs_look = Delivery.FAILED, reason[:300], True
    if dead_address:
        session.merge(Suppression(address=row.to, reason=row.why))
    return outcomes.lost(session, row)


def latest_to_person(session: Session, address: str) -> Outgoing | None:
    return session.scalar(_latest_to(address).where(Outgoing.person_id.is_not(None)))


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
