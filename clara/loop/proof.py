"""Proof that mail under a colleague's name is theirs. Without it nothing happens but a read-back."""

from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer
from clara.judgment import wording
from clara.judgment.builtin import staff as staff_reading
from clara.loop import picture
from clara.loop.plan import Plan
from clara.records import Matter, Message, Outgoing, Purpose, Staff
from clara.records.arrival import Proof
from clara.templates.sentences import say

UNPROVEN = "the sender could not be confirmed"
UNPROVEN_NOTICES_AN_HOUR = 3


def is_proven(session: Session, message: Message, staff: Staff) -> bool:
    if message.proof is Proof.VOUCHED or message.detail.get("sent_folder"):
        return True
    carried = sa.select(Outgoing).where(
        Outgoing.token.in_(message.detail.get("tokens", ())), Outgoing.staff_id.is_not(None)
    )
    still_secret = (row for row in session.scalars(carried) if message.id <= row.extras.get("exposed", message.id))
    theirs = [row for row in still_secret if staff.email in (row.to, *row.cc)]
    # Against our own server's verdict, only the token of a "was this you?" mail is enough.
    return any(message.proof is Proof.NO_VERDICT or "confirms" in row.offer for row in theirs)


def confirms(session: Session, answered: Outgoing, text: str) -> bool:
    """A plain yes to "Was this you?" is as good as SEND, and so are the same words written again."""
    doubted = session.get(Message, answered.offer["confirms"]) if "confirms" in answered.offer else None
    return doubted is not None and (
        staff_reading.verdict(text) is True or wording.key(text) == wording.key(doubted.words)
    )


def ask_if_it_was_them(message: Message, about: list[Matter]) -> Plan:
    message_id, matter_id = message.id, about[0].id if len(about) == 1 else None

    def act(session: Session) -> list[Draft]:
        message = session.get_one(Message, message_id)
        assert message.staff
        lately = sa.select(sa.func.count()).select_from(Message).filter_by(staff=message.staff, skipped=UNPROVEN)
        flooded = (
            session.scalar(lately.where(Message.at > clock.now() - timedelta(hours=1))) or 0
        ) >= UNPROVEN_NOTICES_AN_HOUR
        message.skip(UNPROVEN)
        if flooded or "hazards" in message.detail or (message.direct and not _is_waiting(session, message)):
            return []
        matter = session.get(Matter, matter_id) if matter_id else None
        matter = matter if matter and message.staff.may_see(matter.property_id) else None
        line = say(
            "reply.unproven", text=message.words or message.detail.get("forwarded", {}).get("text", ""), matter=matter
        )
        subject = say("subject.unproven", message=message)
        return [
            Draft(
                Purpose.READ_BACK,
                message.staff,
                [line],
                subject=subject,
                offer=Offer(confirms=message.id),
                replies_to=message,
            )
        ]

    return Plan(act, [])


def _is_waiting(session: Session, direct: Message) -> bool:
    """Whether the person written to has an open matter, which Clara would otherwise go on chasing."""
    assert direct.person and direct.staff
    theirs = picture.own_matters(session, direct.person.current)
    return any(matter.unanswered and direct.staff.may_see(matter.property_id) for matter in theirs)
