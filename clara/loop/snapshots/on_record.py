"""Which of the things that most mail has nothing to do with exist at all. One query spares a turn several."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.records import UNANSWERED, Announcement, Lead, Matter, Person, Property, Tour, Unit, UnitStatus
from clara.records.people import identities
from clara.repairs.outages import JUST_ENDED


class OnRecord(NamedTuple):
    homes: bool  # at the property; a bare list of units, all off the market, says nothing of vacancies
    outages: bool  # reported or announced there, lately
    lead: bool  # the person's
    tours: bool  # theirs, anywhere


_HERE, _SINCE = sa.bindparam("place", type_=sa.Integer), sa.bindparam("since", type_=Matter.state_since.type)
_THEIR_IDS = identities(sa.bindparam("person"))
_LATELY = Matter.state.in_(UNANSWERED) | (Matter.state_since > _SINCE)
_ON_RECORD = sa.select(
    sa.exists().where(Unit.property_id == _HERE, Unit.status != UnitStatus.OFF_MARKET),
    sa.exists().where(Matter.property_id == _HERE, Matter.service.is_not(None), _LATELY)
    | sa.exists().where(Announcement.property_id == _HERE, Announcement.stale_at > _SINCE),
    sa.exists().where(Lead.person_id.in_(_THEIR_IDS)),
    sa.exists().where(Tour.person_id.in_(_THEIR_IDS)),
)


def of(session: Session, person: Person, place: Property | None) -> OnRecord:
    which = {"person": person.id, "place": place.id if place else None, "since": clock.now() - JUST_ENDED}
    return OnRecord(*map(bool, session.execute(_ON_RECORD, which).one()))
