"""A quiet prospect's one follow-up. It first looks again at all that has happened, and then sends, waits or stops."""

from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft
from clara.leasing.leads import entries
from clara.records import (
    UNANSWERED,
    Asker,
    Channel,
    Contact,
    Event,
    Lead,
    LeadEnd,
    Matter,
    MatterEvent,
    MatterKind,
    Message,
    Outgoing,
    Person,
    Property,
    Purpose,
    Stage,
    Suppression,
    Tour,
)
from clara.records.outbox import GONE, GONE_OR_GOING
from clara.records.people import OPTED_OUT, why_suppressed
from clara.templates.sentences import say

QUIET_FOR = timedelta(days=2)
TOO_LATE = timedelta(days=14)  # after the last word from either side
LOOK_AGAIN = timedelta(days=1)
_OF_A_SHOPPER = (MatterKind.QUESTION, MatterKind.REQUEST, MatterKind.APPROVAL, MatterKind.UNPLACED)
_BY_HAND = (Event.TAKEN_OVER, Event.SETTLED_ELSEWHERE, Event.CLOSED)


def begin(lead: Lead, property_id: int) -> None:
    if lead.shopping_since is None:
        lead.shopping_since, lead.property_id = clock.now(), property_id
        lead.due_at = None if lead.ended else clock.now() + QUIET_FOR


def look(session: Session, lead: Lead, last: Message) -> LeadEnd | datetime | None:
    """Why to stop, or until when to wait. None if the records have nothing against sending it now."""
    ids, now, place = entries.people_of(session, lead), clock.now(), _last_place(session, lead, last)
    if why := _reason_to_stop(session, lead, ids):
        return why
    told = session.scalar(sa.select(sa.func.max(Outgoing.at)).where(Outgoing.person_id.in_(ids), GONE_OR_GOING))
    quiet_since = max(last.at, told or last.at)
    if now > quiet_since + TOO_LATE:
        return LeadEnd.TOO_LATE
    waiting = sa.select(Asker.id).join(Matter).where(Asker.person_id.in_(ids), Matter.state.in_(UNANSWERED))
    if place.is_off or last.waits_for or _any(session, waiting):
        return now + LOOK_AGAIN
    due = calendar_of(session, place).next_waking(max(now, quiet_since + QUIET_FOR))
    return due if due > now else None


def draft(session: Session, lead: Lead, last: Message) -> Draft | None:
    """To one address, by text only if they have texted the office. It states no fact, so nothing in it needs SEND."""
    assert last.person
    person = last.person.current
    email = person.email or person.stated_email
    by_text = person.may_text and bool(person.phone) and (person.channel is Channel.TEXT or not email)
    if not (by_text or email) or why_suppressed(session, person.phone if by_text else email):
        return None
    place, line = _last_place(session, lead, last), say("homes.follow_up")
    return Draft(Purpose.CHECK_IN, person, [line], place, replies_to=last, address="" if by_text else email)


def is_overtaken(session: Session, row: Outgoing) -> bool:
    """For the last look, since a follow-up may have waited in the outbox."""
    lead = entries.lead_of(session, row.person.current) if row.person and row.purpose is Purpose.CHECK_IN else None
    if lead is None or row.matter_ids or not row.replies_to_id or row.replies_to_id != lead.followed_message_id:
        return False
    since = entries.messages_of(session, lead).where(Message.id > row.replies_to_id).with_only_columns(Message.id)
    return _any(session, since) or bool(_reason_to_stop(session, lead, entries.people_of(session, lead)))


def _last_place(session: Session, lead: Lead, last: Message) -> Property:
    return session.get_one(Property, last.property_id or lead.property_id)


def _reason_to_stop(session: Session, lead: Lead, ids: list[int]) -> LeadEnd | None:
    # Whoever holds an address that they stated is probably they. That is enough to keep silent.
    rows = session.execute(sa.select(Lead.email, Lead.phone).where(Lead.person_id.in_(ids)))
    stated = {address for row in rows for address in row if address}
    ids = [*ids, *session.scalars(sa.select(Contact.person_id).where(Contact.address.in_(stated)))]
    people = [person.current for person in session.scalars(sa.select(Person).where(Person.id.in_(ids)))]
    ids += [person.id for person in people]
    numbers = stated | {person.phone for person in people}
    if _any(
        session, sa.select(Suppression.address).filter_by(reason=OPTED_OUT).where(Suppression.address.in_(numbers))
    ):
        return LeadEnd.OPTED_OUT
    others = sa.select(Lead.ended).where(Lead.person_id.in_(ids), Lead.person_id != lead.person_id)
    if ended := session.scalar(others.where(Lead.ended.is_not(None)).limit(1)):
        return ended  # under another address, which has turned out to be theirs
    if _any(session, sa.select(Tour.id).where(Tour.person_id.in_(ids))):
        return LeadEnd.TOUR
    if any(person.application_status or person.stage in (Stage.APPLICANT, Stage.INCOMING) for person in people):
        return LeadEnd.APPLIED
    if any(person.on_hold for person in people) or _has_talked_with_staff(session, ids):
        return LeadEnd.WITH_STAFF
    other_business = sa.select(Asker.id).join(Matter).where(Asker.person_id.in_(ids), Matter.kind.not_in(_OF_A_SHOPPER))
    if any(person.stage is not Stage.PROSPECT for person in people) or _any(session, other_business):
        return LeadEnd.NOT_SHOPPING
    return None


def _has_talked_with_staff(session: Session, ids: list[int]) -> bool:
    """One answer that Clara passed on is no conversation. It becomes one when they write back to a colleague."""
    to_them = sa.select(Outgoing.id).where(Outgoing.person_id.in_(ids), GONE)
    theirs = sa.select(Message.id).where(Message.person_id.in_(ids))
    matters = sa.select(Asker.matter_id).where(Asker.person_id.in_(ids))
    by_hand = sa.select(MatterEvent.id).where(MatterEvent.matter_id.in_(matters), MatterEvent.event.in_(_BY_HAND))
    signs = (
        theirs.where(Message.direct | Message.answers_id.in_(to_them.filter_by(purpose=Purpose.RELEASE))),
        to_them.filter_by(purpose=Purpose.RELAY),
        by_hand.where(MatterEvent.staff_id.is_not(None)),
    )
    return any(_any(session, sign) for sign in signs)


def _any(session: Session, query: sa.Select[Any]) -> bool:
    return session.scalar(query.limit(1)) is not None
