"""An announcement goes to each current resident separately, a few at a time, so that no other mail waits for it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation.drafts import Actor, Draft, Statement
from clara.records import (
    SENT,
    UNDER_WAY,
    Announcement,
    Message,
    Outgoing,
    Person,
    Property,
    Purpose,
    Staff,
    Stage,
    Suppression,
)
from clara.templates.sentences import say

AT_ONCE = 50  # residents in one transaction
LOOK_AGAIN = timedelta(minutes=1)  # at a property that is paused
RECEIPT_WAITS = timedelta(minutes=30)  # at most, for the last mails to leave
LONGEST_WAIT = timedelta(days=1)  # for a property that is paused, or a mail server that is down


def _usable(address: sa.SQLColumnExpression[str]) -> sa.ColumnElement[bool]:
    return (address != "") & ~sa.exists().where(Suppression.address == address)


_BY_MAIL = _usable(Person.email)


def _residents(property_id: int, *, texting: bool) -> sa.Select[Person, bool, bool]:
    """Each with whether Clara may write to them, and whether by mail."""
    by_text = Person.may_text & _usable(Person.phone) if texting else sa.false()
    reachable = Person.hold_matter_id.is_(None) & (_BY_MAIL | by_text)
    current = (Person.property_id == property_id, Person.stage == Stage.RESIDENT, Person.merged_into_id.is_(None))
    return sa.select(Person, reachable.label("reachable"), _BY_MAIL.label("by_mail")).where(*current)


def due(now: sa.BindParameter[datetime]) -> sa.Select[int]:
    """Those with residents still to be written to, and those whose last mail has left."""
    under_way = sa.exists().where(Outgoing.announcement_id == Announcement.id, Outgoing.state.in_(UNDER_WAY))
    unfinished = sa.select(Announcement.id).where(Announcement.due_at.is_not(None))
    return unfinished.where((Announcement.due_at <= now) | (Announcement.all_queued & ~under_way))


def head_count(session: Session, place: Property, *, texting: bool) -> tuple[int, int]:
    """How many residents Clara can reach, and how many she cannot."""
    residents = _residents(place.id, texting=texting).subquery()
    reachable = session.scalars(sa.select(residents.c.reachable)).all()
    return sum(reachable), len(reachable) - sum(reachable)


def go_on(session: Session, announcement: Announcement, *, texting: bool) -> list[Draft]:
    """Write to the next few residents or, once all have been written to, to its author."""
    now, place = clock.now(), session.get_one(Property, announcement.property_id)
    if announcement.due_at is None:
        return []
    theirs = sa.select(Outgoing.state, sa.func.count()).filter_by(announcement_id=announcement.id)
    by_state = dict(session.execute(theirs.group_by(Outgoing.state)).all())
    sent, waiting = (sum(by_state.get(state, 0) for state in states) for states in (SENT, UNDER_WAY))
    left = _residents(place.id, texting=texting).where(Person.id > announcement.last_person)
    residents = session.execute(left.order_by(Person.id).limit(AT_ONCE)).all()
    if residents and not (announcement.all_queued or is_too_late(announcement)):
        announcement.due_at = now + LOOK_AGAIN if place.is_off else now
        return [] if place.is_off else _write(announcement, place, residents)
    if waiting and now < announcement.at + RECEIPT_WAITS:
        announcement.all_queued, announcement.due_at = True, announcement.at + RECEIPT_WAITS
        return []
    announcement.due_at = None
    too_late = session.scalar(sa.select(sa.func.count()).select_from(left.subquery())) or 0
    missed = announcement.passed_over + too_late + sum(by_state.values()) - sent - waiting
    receipt = say(
        "announcement.sent",
        place=place,
        text=announcement.text,
        sent=sent,
        waiting=waiting,
        missed=missed,
        late=too_late,
    )
    by = Actor(session.get_one(Staff, announcement.staff_id), session.get_one(Message, announcement.message_id))
    return by.tell(None, receipt, purpose=Purpose.RECEIPT)


def is_too_late(announcement: Announcement) -> bool:
    """Whether what it tells of is over. Words that were sent as old news, such as "The water is back", have a day."""
    ends = announcement.stale_at if announcement.stale_at > announcement.at and announcement.service else None
    return clock.now() > (ends or announcement.at + LONGEST_WAIT)


def _write(announcement: Announcement, place: Property, residents: Sequence[sa.Row[Person, bool, bool]]) -> list[Draft]:
    announcement.last_person = residents[-1][0].id
    announcement.passed_over += sum(not reachable for _, reachable, _ in residents)
    return [
        Draft(
            Purpose.ANNOUNCEMENT,
            person,
            [say("team_writes", text=announcement.text)],
            place,
            subject=say("announcement.subject", text=announcement.text),
            statements=[Statement("", announcement.text)],
            address=person.email if by_mail else "",
            announcement_id=announcement.id,
        )
        for person, reachable, by_mail in residents
        if reachable
    ]
