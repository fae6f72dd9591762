"""What Clara can tell a person from their own record, with the date of the data."""

from datetime import date, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.decisions.snapshots import Facts
from clara.escalation.calendar import calendar_of
from clara.judges.picture import RecordTopic
from clara.records import Matter, Message, Outgoing, Person, PolicyVersion, Property, Purpose, Stage, WorkOrder
from clara.records.outbox import GONE_OR_GOING
from clara.templates.sentences import Line, say

_LATEST_ORDERS = 5
# An older record is told to nobody, and the question goes to staff.
TOLD_FOR = {
    RecordTopic.BALANCE: timedelta(days=7),
    RecordTopic.APPLICATION: timedelta(days=14),
    RecordTopic.WORK_ORDER: timedelta(days=14),
    RecordTopic.MOVE_IN: timedelta(days=30),
    RecordTopic.PURCHASE_ORDER: timedelta(days=60),
    RecordTopic.LEASE_END: timedelta(days=180),
}


def facts_of(session: Session, person: Person, place: Property) -> Facts:
    """What they may be told. Any part of a record may be out of date once a colleague has written to them.

    A record has a date and no time, so one from the very day of the colleague's word is not told either.
    """
    today = calendar_of(session, place).today
    oldest = {topic: today - span for topic, span in TOLD_FOR.items()}
    if person.lease_end and person.lease_end < today:  # one that has run out since may have been renewed
        oldest[RecordTopic.LEASE_END] = max(oldest[RecordTopic.LEASE_END], person.lease_end)
    facts = _dated(session, person, place, oldest)
    written = _last_written_to(session, person, place) if facts else None
    return _worded({topic: fact for topic, fact in facts.items() if written is None or fact[1] > written})


def on_file(session: Session, person: Person, place: Property) -> Facts:
    """All that the record says, for a colleague."""
    return _worded(_dated(session, person, place, dict.fromkeys(RecordTopic, date.min)))


def _worded(facts: dict[RecordTopic, tuple[Line, date]]) -> Facts:
    return {topic: (line, say("record.as_of", day=day)) for topic, (line, day) in facts.items()}


def _last_written_to(session: Session, person: Person, place: Property) -> date | None:
    """The day on which a colleague last wrote to their household. Words that are policy are about nobody's record."""
    members = [member.id for member in household_of(session, person)]
    ids = sa.select(Person.id).where(Person.id.in_(members) | Person.merged_into_id.in_(members))
    is_policy = sa.exists().where(
        Matter.id == Outgoing.matter_id,
        PolicyVersion.policy_id == Matter.policy_id,
        PolicyVersion.answer == Matter.answer,
    )
    in_their_words = (Outgoing.purpose == Purpose.RELAY) | ((Outgoing.purpose == Purpose.RELEASE) & ~is_policy)
    by_mail = sa.select(sa.func.max(Message.at)).where(Message.person_id.in_(ids), Message.direct)
    by_clara = sa.select(sa.func.max(Outgoing.at)).where(Outgoing.person_id.in_(ids), GONE_OR_GOING, in_their_words)
    times = [at for query in (by_mail, by_clara) if (at := session.scalar(query))]
    return max(times).astimezone(calendar_of(session, place).zone).date() if times else None


def _dated(
    session: Session, person: Person, place: Property, oldest: dict[RecordTopic, date]
) -> dict[RecordTopic, tuple[Line, date]]:
    facts: dict[RecordTopic, tuple[Line, date]] = {}
    if person.stage is Stage.VENDOR:
        keys = [key.lower() for key in (person.name, person.email, person.pms_id) if key and person.as_of]
        orders = _orders(session, place, sa.func.lower(WorkOrder.vendor).in_(keys))
        if numbered := [
            order for order in orders if order.po_number and order.as_of >= oldest[RecordTopic.PURCHASE_ORDER]
        ]:
            facts[RecordTopic.PURCHASE_ORDER] = say("record.purchase_order", orders=numbered), _oldest(numbered)
    elif person.property_id == place.id and person.stage is Stage.RESIDENT and person.unit:
        orders = _orders(session, place, WorkOrder.unit == person.unit)
        orders = [o for o in orders if not (o.scheduled and person.move_in and o.scheduled < person.move_in)]
    else:
        orders = []
    if orders := [order for order in orders if order.as_of >= oldest[RecordTopic.WORK_ORDER]]:
        facts[RecordTopic.WORK_ORDER] = say("record.work_order", orders=orders), _oldest(orders)
    if person.as_of and person.property_id == place.id:
        for topic, line in _from_their_row(session, person).items():
            day = (person.balance_as_of if topic is RecordTopic.BALANCE else None) or person.as_of
            if day >= oldest[topic]:
                facts[topic] = line, day
    return facts


def household_of(session: Session, person: Person) -> list[Person]:
    if not person.household:
        return [person]
    return list(
        session.scalars(sa.select(Person).filter_by(property_id=person.property_id, household=person.household))
    )


def _from_their_row(session: Session, person: Person) -> dict[RecordTopic, Line]:
    lines = {}
    blockers = list(dict.fromkeys(blocker for member in household_of(session, person) for blocker in member.blockers))
    if person.application_status or blockers:
        lines[RecordTopic.APPLICATION] = say("record.application", status=person.application_status, blockers=blockers)
    if person.move_in:
        lines[RecordTopic.MOVE_IN] = say("record.move_in", day=person.move_in, blockers=blockers)
    if person.lease_end:
        lines[RecordTopic.LEASE_END] = say("record.lease_end", day=person.lease_end)
    if person.balance is not None:
        lines[RecordTopic.BALANCE] = say("record.balance", amount=person.balance)
    return lines


def _orders(session: Session, place: Property, whose: sa.ColumnElement[bool]) -> list[WorkOrder]:
    theirs = sa.select(WorkOrder).where(WorkOrder.property_id == place.id, whose)
    return list(session.scalars(theirs.order_by(WorkOrder.id.desc()).limit(_LATEST_ORDERS)))


def _oldest(orders: list[WorkOrder]) -> date:
    return min(order.as_of for order in orders)
