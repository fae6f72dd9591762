"""The snapshot for a message: what every kind needs, and then an alarm's and a person's."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.decisions.snapshots import AlarmSnapshot, EarlierCopy, MessageSnapshot, PersonSnapshot
from clara.decisions.staff import texts as texting_colleagues
from clara.escalation.calendar import calendar_of
from clara.escalation.owners import team_at
from clara.loop import proof, which_property
from clara.loop.snapshots import calls, leads, on_record, picture, record_facts, repairs, rows, staff, tours
from clara.outbox.copies import reached
from clara.records import (
    Announcement,
    Channel,
    Message,
    MessageKind,
    Outgoing,
    Person,
    Property,
    Purpose,
    Suppression,
    Wake,
)
from clara.records.messages import earlier_copies
from clara.records.outbox import GONE
from clara.records.wakes import ALARMS
from clara.repairs import outages
from clara.runtime import Clara
from clara.teaching import audiences
from clara.teaching.recall import edition_of, recall

RESPONDS_WITHIN = timedelta(minutes=15)
LATEST_COPIES = 10
MOST_NAMES = 8  # of properties, in "Which property is this about?"

Fields = dict[str, Any]


def read(clara: Clara, session: Session, wake: Wake, message: Message) -> MessageSnapshot:
    answered = session.get(Outgoing, message.answers_id) if message.answers_id else None
    place = which_property.find(session, message)
    copies = earlier_copies(message).with_only_columns(*(getattr(Message, name) for name in EarlierCopy._fields))
    known: Fields = {
        "wake": wake,
        "locks": [place.id if place else None],
        "message": message,
        "today": calendar_of(session, place).today,
        "place": place,
        "answered": answered,
        "about": rows.matters(session, answered.matter_ids) if answered else [],
        "copies": [
            EarlierCopy(*row) for row in session.execute(copies.order_by(Message.id.desc()).limit(LATEST_COPIES))
        ],
        "opted_out": message.channel is Channel.TEXT and session.get(Suppression, message.sender) is not None,
        "proven": message.staff is not None and proof.is_proven(session, message, message.staff),
    }
    if wake.kind in ALARMS:
        return _of_an_alarm(clara, session, message, known)
    if message.kind is MessageKind.MESSAGE and (message.staff or message.from_sent_folder):
        return staff.read(clara, session, MessageSnapshot(**known))
    if message.kind is MessageKind.MESSAGE and message.person:
        return _of_a_persons(clara, session, MessageSnapshot(**known), message.person.current)
    return MessageSnapshot(**known)


def _of_an_alarm(clara: Clara, session: Session, message: Message, known: Fields) -> AlarmSnapshot:
    texted = staff.texted(session, message)
    texted_about = texting_colleagues.in_hand(texted, message.staff) if message.staff else []
    # A colleague may be writing about any property, and a person may be on an emergency that has none yet.
    known["locks"] = None if message.staff else [*known["locks"], None]
    return AlarmSnapshot(
        **known,
        from_her_address=message.sender == clara.company.address,
        texted_about=texted_about,
        named=which_property.named_in(session, message.text) if message.staff else (),
    )


def _of_a_persons(clara: Clara, session: Session, seen: MessageSnapshot, person: Person) -> PersonSnapshot:
    message, place = seen.message, seen.place
    policies = recall(session, place) if place else ()
    facts = (
        record_facts.facts_of(session, person, place) if place and audiences.is_proven(person, message.channel) else {}
    )
    own, thread = rows.own_matters(session, person), picture.thread_with(session, message, person, place)
    choices = [] if place else session.scalars(sa.select(Property).order_by(Property.name)).all()
    last, has = _last_answer(session, seen, person), on_record.of(session, person, place)
    return PersonSnapshot(
        **vars(replace(seen, just_written_to=_was_just_written_to(session, seen, person))),
        person=person,
        picture=picture.build(session, message, place, own=own, policies=policies, facts=facts, thread=thread),
        team=team_at(session, place),
        own=own,
        repairs=repairs.of_their_home(session, message, place, own, seen.today),
        facts=facts,
        shopping=leads.shopping(session, message, place, policies, has),
        edition=edition_of(policies),
        has_replied_before=bool(seen.answered and seen.answered.staff_id) and _has_replied_before(session, message),
        is_off=place.is_off if place else bool(choices) and all(each.is_off for each in choices),
        property_names=[each.name for each in choices] if len(choices) <= MOST_NAMES else (),
        last_answer=last,
        last_question=session.get(Message, last.replies_to_id) if last and last.replies_to_id else None,
        colleagues_mail=_colleagues_mail(session, seen, person),
        outages=outages.known_at(session, place) if place and has.outages else {},
        announced=_announced(session, seen),
        call=calls.so_far(clara, session, message, person, place) if message.channel is Channel.CALL else None,
        **tours.for_a_person(clara, session, message, place, has),
    )


def _announced(session: Session, seen: MessageSnapshot) -> str:
    """A text has no thread, so it replies only to what has just come."""
    row, message = seen.answered, seen.message
    if not (row and row.announcement_id and reached(row, message)):
        return ""
    replies = message.channel is Channel.EMAIL or message.at - (row.sent_at or row.at) < RESPONDS_WITHIN
    return session.get_one(Announcement, row.announcement_id).text if replies else ""


def _has_replied_before(session: Session, message: Message) -> bool:
    same = sa.select(Message.id).filter_by(answers_id=message.answers_id, sender=message.sender)
    return session.scalar(same.where(Message.id < message.id).limit(1)) is not None


def _was_just_written_to(session: Session, seen: MessageSnapshot, person: Person) -> bool:
    """Whether she has just written to its sender or to the sender of a copy, or has just sent what it answers."""
    message = seen.message
    if not (person.introduced or seen.copies or seen.answered):
        return False
    senders = [message.sender, *(copy.sender for copy in seen.copies[:1])]
    to_them = Outgoing.to.in_(senders) | (Outgoing.id == message.answers_id)
    lately = sa.select(Outgoing.id).where(to_them, Outgoing.sent_at > message.at - RESPONDS_WITHIN, GONE)
    return session.scalar(lately.limit(1)) is not None


def _last_answer(session: Session, seen: MessageSnapshot, person: Person) -> Outgoing | None:
    if reached(seen.answered, seen.message):
        return seen.answered
    if not person.introduced:  # she has never written to them
        return None
    told = sa.select(Outgoing).filter_by(person=person, property_id=seen.place and seen.place.id)
    answers = told.where(GONE, Outgoing.purpose.in_((Purpose.ANSWER, Purpose.RELEASE)))
    return session.scalar(answers.order_by(Outgoing.id.desc()).limit(1))


def _colleagues_mail(session: Session, seen: MessageSnapshot, person: Person) -> Message | None:
    message = seen.message
    answered = seen.answered if reached(seen.answered, message) else None
    if answered and answered.written_in_id:
        in_their_thread = message.channel is Channel.EMAIL or person.is_held()
        return session.get(Message, answered.written_in_id) if in_their_thread else None
    if not message.references or (answered and answered.mail_id == message.references[0]):
        return None
    return session.scalar(sa.select(Message).filter_by(direct=True, mail_id=message.references[0]).limit(1))
