"""The last look before a message leaves: send, wait or stop."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import nags, outcomes
from clara.escalation.calendar import calendar_of
from clara.leasing.leads import follow_ups
from clara.outbox import lists, routing, texting_hours
from clara.records import (
    SENT,
    UNDER_WAY,
    Announcement,
    Channel,
    Delivery,
    Fault,
    Matter,
    Outgoing,
    PolicyVersion,
    Property,
    Purpose,
    Standing,
    State,
    Urgency,
    Wake,
    WakeKind,
    WakeState,
)
from clara.records.connections import READING_MAIL
from clara.records.outbox import GONE, GONE_OR_GOING, MAY_HAVE_GONE
from clara.records.people import why_suppressed
from clara.repairs import announcements

HOURLY_CAP = 10
HOURLY_TEXTS = 30  # a conversation by text has more turns
UNREAD_WAIT = timedelta(minutes=10)
FIRST = (Purpose.SAFETY, Purpose.PAGE)
ALWAYS = (*FIRST, Purpose.ALERT, Purpose.SIGN_IN, Purpose.PROOF_LINK)
UNPROMPTED = (Purpose.NAG, Purpose.PAGE, Purpose.CHECK_IN)
ONLY_WHILE_OPEN = (*UNPROMPTED, Purpose.REQUEST, Purpose.ACKNOWLEDGEMENT, Purpose.STATUS)

_UNREAD = sa.select(Wake.id).filter_by(state=WakeState.PENDING, kind=WakeKind.MESSAGE, attempts=0).limit(1)
_MAILBOX_IS_DOWN = sa.select(Fault.connection).filter_by(connection=READING_MAIL)
_LATELY = (
    sa.select(Outgoing.sent_at)
    .filter_by(to=sa.bindparam("to"), channel=sa.bindparam("channel"))
    .where(Outgoing.sent_at > sa.bindparam("since"), Outgoing.sent_at <= sa.bindparam("now"), MAY_HAVE_GONE)
    .order_by(Outgoing.sent_at.desc())
)


@dataclass(frozen=True)
class Wait:
    why: str
    until: datetime


@dataclass(frozen=True)
class Stop:
    why: str
    lost: bool = False  # somebody is still owed these words


def look(session: Session, row: Outgoing) -> Wait | Stop | None:
    if not routing.overrides_stop(row) and (reason := why_suppressed(session, row.to)):
        return Stop(reason, lost=True)
    if row.person_id and row.purpose is not Purpose.SAFETY and row.person and row.person.current.on_hold:
        return Stop("they are on hold", lost=row.purpose is Purpose.RELEASE)
    return _out_of_date(session, row) or _too_soon(session, row) or _too_many(session, row)


def wind_back(session: Session, row: Outgoing) -> None:
    """After a nag or check-in is dropped, make it due again for those of its matters that still wait."""
    for matter in outcomes.matters_of(session, row):
        if row.list_at or matter.state is not State.WAITING_ON_STAFF or _superseded(session, row):
            continue
        if row.purpose is Purpose.NAG and matter.urgency is Urgency.NORMAL and matter.owner is row.staff:
            matter.due_at, matter.owner.nagged_on = clock.now(), None
        elif row.purpose is Purpose.CHECK_IN and row.person and (asker := matter.asker(row.person.current)):
            asker.promise_at = clock.now()


def _out_of_date(session: Session, row: Outgoing) -> Stop | None:
    if row.about and row.purpose is Purpose.ALERT and row.about.state not in UNDER_WAY:
        return Stop("it was sent after all")
    if row.announcement_id and announcements.is_too_late(session.get_one(Announcement, row.announcement_id)):
        return Stop("it was out of date before it left")
    reported = _reported_by(session, row)
    if reported and reported.state not in SENT + UNDER_WAY and reported.held_by != "duplicate":
        return Stop("what it reports did not go")
    if row.purpose is Purpose.ANSWER and any(
        session.get_one(PolicyVersion, id_).standing is not Standing.LIVE for id_ in row.version_ids
    ):
        return Stop("its policy changed before it left", lost=True)
    if row.purpose is Purpose.RELEASE and row.attempts and _was_corrected(session, row):
        return Stop("it has been corrected since")
    if follow_ups.is_overtaken(session, row):
        return Stop("they are no longer a quiet prospect")
    if row.purpose not in ONLY_WHILE_OPEN or not row.matter_ids:
        return None
    current = [_still_applies(row, matter) for matter in outcomes.matters_of(session, row)]
    if not (all(current) if row.purpose in UNPROMPTED else any(current)):
        return Stop("the matter moved on before it left")
    if row.purpose is Purpose.CHECK_IN and row.person and row.person.current.is_held():
        return Stop("a colleague is talking to them")
    return Stop("a later one takes its place") if row.purpose in UNPROMPTED and _superseded(session, row) else None


def _was_corrected(session: Session, answer: Outgoing) -> bool:
    """An answer that goes again must not arrive after its correction."""
    later = sa.select(Outgoing.id).filter_by(to=answer.to, matter_id=answer.matter_id, purpose=Purpose.RELEASE)
    replaced = any(matter.answer not in answer.text for matter in outcomes.matters_of(session, answer))
    return replaced and session.scalar(later.where(Outgoing.id > answer.id, GONE).limit(1)) is not None


def _reported_by(session: Session, receipt: Outgoing) -> Outgoing | None:
    """The message that a receipt is for or, if that was a text that failed, the email that took its place."""
    about = receipt.about if receipt.purpose in (Purpose.RECEIPT, Purpose.DAILY_LINE) else None
    if about is None or about.channel is not Channel.TEXT or about.state in SENT + UNDER_WAY:
        return about
    instead = sa.select(Outgoing).filter_by(person_id=about.person_id, about_id=about.id, purpose=about.purpose)
    return session.scalar(instead.limit(1)) or about


def _still_applies(row: Outgoing, matter: Matter) -> bool:
    if row.purpose is Purpose.PAGE and (matter.paging or row.has_news):
        return True
    if row.purpose in UNPROMPTED:
        return matter.unanswered and matter.state_since <= row.at and not nags.is_paused(matter)
    return matter.takes_a_first_answer


def _superseded(session: Session, row: Outgoing) -> bool:
    later = sa.select(Outgoing.matter_ids).filter_by(to=row.to, purpose=row.purpose, channel=row.channel)
    ids = session.scalars(later.where(Outgoing.at >= row.at, Outgoing.id > row.id, GONE_OR_GOING))
    return set(row.matter_ids) <= {id_ for each in ids for id_ in each}


def _too_soon(session: Session, row: Outgoing) -> Wait | None:
    now = clock.now()
    if (reported := _reported_by(session, row)) and reported.state in UNDER_WAY:
        return Wait("", now)
    if row.purpose in ALWAYS:
        return None
    if row.channel is Channel.EMAIL and _mailbox_is_down(session):
        return Wait("Waiting to catch up on the mailbox first.", now)
    if row.purpose in UNPROMPTED and now - row.due_at < UNREAD_WAIT and session.scalar(_UNREAD):
        return Wait("", now)  # one of them may be its answer
    if row.person_id is None:
        return None
    place = session.get(Property, row.property_id) if row.property_id else None
    if place and place.is_off and not any(matter.hazard for matter in outcomes.matters_of(session, row)):
        return Wait(f"{place.name} is paused.", now + timedelta(minutes=1))
    if row.purpose is Purpose.CHECK_IN and (morning := calendar_of(session, place).next_waking(now)) > now:
        return Wait("Waiting for the morning.", morning)
    if row.channel is Channel.TEXT and (morning := texting_hours.earliest(session, row, place)) > clock.now():
        return Wait("Waiting for the hours in which they may be texted.", morning)
    return None


def _mailbox_is_down(session: Session) -> bool:
    """Asked once for a batch."""
    if "mailbox_is_down" not in session.info:
        session.info["mailbox_is_down"] = session.scalar(_MAILBOX_IS_DOWN) is not None
    return bool(session.info["mailbox_is_down"])


def _too_many(session: Session, row: Outgoing) -> Wait | Stop | None:
    if row.purpose in (*FIRST, Purpose.PROOF_LINK):
        return None
    if row.person_id:
        return _over_the_cap(session, row)
    if row.purpose is Purpose.DAILY_LINE:
        place = session.get(Property, row.property_id) if row.property_id else None
        row.list_at = calendar_of(session, place).opening_after(clock.now())
        return Stop("it goes in the next daily mail")
    if row.channel is Channel.TEXT:
        crowded = row.also_mailed and lists.next_room(session, row, row.to)
        return Stop("they have had many texts this hour, and it goes by email too") if crowded else None
    room = lists.next_room(session, row, row.to)
    if (room or row.purpose is Purpose.LIST_ITEM) and lists.take(row):
        return Stop("it goes in one list with others")
    if room:
        return Wait(f"Clara sends a colleague at most {lists.MOST_WITH_LISTS} mails an hour.", room)
    row.cc = [address for address in row.cc if not lists.next_room(session, row, address)]
    return None


def _over_the_cap(session: Session, row: Outgoing) -> Wait | Stop | None:
    now = clock.now()
    hour, cap = timedelta(hours=1), HOURLY_TEXTS if row.channel is Channel.TEXT else HOURLY_CAP
    times = session.scalars(_LATELY, {"to": row.to, "channel": row.channel, "since": now - hour, "now": now}).all()[
        :cap
    ]
    if len(times) < cap or times[-1] is None:
        return None
    later = sa.select(Outgoing.id).filter_by(to=row.to, purpose=row.purpose, state=Delivery.PENDING)
    if row.purpose is Purpose.ACKNOWLEDGEMENT and session.scalar(later.where(Outgoing.id > row.id).limit(1)):
        return Stop("a later one takes its place")  # or a flood from them would be acknowledged for days
    return Wait(f"Clara sends one person at most {cap} messages an hour.", times[-1] + hour)
