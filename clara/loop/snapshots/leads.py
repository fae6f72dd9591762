"""What a turn knows of the homes for rent, and of a person who is shopping for one."""

from datetime import datetime, time, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.decisions.leads import FollowUpSnapshot
from clara.decisions.person.message import mail_of
from clara.judges.picture import KnownPolicy
from clara.leasing import leads
from clara.leasing.homes import Home, Shopping, Stock
from clara.leasing.leads import follow_ups
from clara.loop.snapshots.on_record import OnRecord
from clara.records import (
    Lead,
    Message,
    PolicyVersion,
    Property,
    Stage,
    Standing,
    Tour,
    TourState,
    Unit,
    UnitStatus,
    Wake,
)

LATEST_MESSAGES = 20
_UNITS = sa.select(Unit.status, *(getattr(Unit, name) for name in Home._fields)).where(
    Unit.property_id == sa.bindparam("id")
)


def shopping(
    session: Session, message: Message, place: Property | None, policies: tuple[KnownPolicy, ...], has: OnRecord
) -> Shopping:
    assert message.person
    person = message.person.current
    stock = _stock(session, place, policies) if place and has.homes else None
    lead = leads.lead_of(session, person) if has.lead and person.stage is Stage.PROSPECT else None
    if lead is None:
        return Shopping(stock)
    tours = sa.select(Tour.id).filter_by(state=TourState.BOOKED).where(Tour.ends_at > clock.now())
    return Shopping(
        stock,
        is_a_lead=lead.shopping_since is not None,
        has_a_tour=session.scalar(tours.where(Tour.person_id.in_(leads.people_of(session, lead))).limit(1)) is not None,
        repeats=leads.is_a_repeat(session, lead, message, place),
    )


def of_a_follow_up(session: Session, wake: Wake) -> FollowUpSnapshot:
    assert wake.subject_id
    lead = session.get(Lead, wake.subject_id)
    theirs = session.scalars(leads.messages_of(session, lead).limit(LATEST_MESSAGES)).all() if lead else ()
    locks = {message.property_id for message in theirs}
    if lead is None or lead.ended or not theirs or follow_ups.look(session, lead, theirs[0]):
        return FollowUpSnapshot(wake=wake, locks=locks, lead_id=wake.subject_id)
    written = [words for message in reversed(theirs) if (words := mail_of(message).words)]
    return FollowUpSnapshot(wake=wake, locks=locks, lead_id=wake.subject_id, last_id=theirs[0].id, written=written)


def _stock(session: Session, place: Property, policies: tuple[KnownPolicy, ...]) -> Stock:
    units = session.execute(_UNITS, {"id": place.id}).all()
    as_of = max(unit.as_of for unit in units)
    live = sa.select(PolicyVersion.policy_id).filter_by(property_id=place.id, standing=Standing.LIVE)
    newer = live.where(PolicyVersion.taught_at >= datetime.combine(as_of + timedelta(1), time(), place.zone))
    return Stock(
        as_of,
        homes=[Home(*unit[1:]) for unit in units if unit.status is UnitStatus.AVAILABLE],
        taken={unit.name: unit.as_of for unit in units if unit.status is not UnitStatus.AVAILABLE},
        policies=policies,
        taught_since=session.scalars(newer).all(),
    )
