"""Finding tours, and changing them. The caller holds the property's lock."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation.calendar import calendar_of
from clara.escalation.owners import read_teams_afresh, team_at
from clara.records import Person, Property, Staff, Stage, Tour, TourState, tokens
from clara.records.people import identities

BOOKED = Tour.state == TourState.BOOKED
MAY_RENT = (Stage.PROSPECT, Stage.APPLICANT, Stage.FORMER)
REMINDED_BETWEEN = (time(9), time(18))
FRESH_FOR = timedelta(hours=6)  # a booking this near its reminder needs none
ASKED_AFTER = timedelta(minutes=30)  # a tour may run over

# Somebody who booked in the chat with no address, and has given one since.
_HAS_AN_ADDRESS = (Person.email != "") | (Person.stated_email != "") | Person.merged_into_id.is_not(None)


def due(now: sa.BindParameter[datetime]) -> sa.Select[int]:
    owed_an_invitation = ~Tour.invited & (Tour.starts_at > now) & Tour.person.has(_HAS_AN_ADDRESS)
    return sa.select(Tour.id).where(BOOKED, (Tour.due_at <= now) | owed_an_invitation)


def upcoming(session: Session, person: Person, place: Property) -> Sequence[Tour]:
    """The latest booked comes first. There are two only when two people have just turned out to be one."""
    theirs = sa.select(Tour).where(BOOKED, Tour.person_id.in_(identities(person.id)), Tour.ends_at > clock.now())
    return session.scalars(theirs.filter_by(property_id=place.id).order_by(Tour.id.desc())).all()


def hold_slot(session: Session, host: Staff, starts_at: datetime, ends_at: datetime, moving: Tour | None) -> bool:
    """Whether the host has no other tour then. A host may work at two properties, so their own row is the lock."""
    session.execute(sa.select(Staff.id).filter_by(id=host.id).with_for_update(key_share=True))
    others = sa.select(Tour.id).where(BOOKED, Tour.host_id == host.id, Tour.id != (moving.id if moving else 0))
    return session.scalar(others.where(Tour.starts_at < ends_at, Tour.ends_at > starts_at).limit(1)) is None


def new(session: Session, place: Property, person: Person, host: Staff, starts_at: datetime) -> Tour:
    tour = Tour(place=place, person=person, uid=f"tour-{tokens.new()}", state=TourState.BOOKED, sequence=-1)
    change(session, tour, host, starts_at)
    session.add(tour)
    return tour


def change(session: Session, tour: Tour, host: Staff, starts_at: datetime) -> None:
    if starts_at != tour.starts_at:
        tour.starts_at = starts_at.astimezone(UTC)
        tour.ends_at = tour.starts_at + timedelta(minutes=tour.place.tour_minutes)
        tour.reminded = reminder_at(session, tour) < clock.now() + FRESH_FOR
    tour.host, tour.stranded, tour.sequence = host, False, tour.sequence + 1
    wind(session, tour)


def end(tour: Tour, state: TourState) -> None:
    tour.state, tour.due_at = state, None
    tour.sequence += state is TourState.CANCELLED


def reminder_at(session: Session, tour: Tour) -> datetime:
    local, (first, last) = tour.starts_at.astimezone(tour.place.zone), REMINDED_BETWEEN
    return calendar_of(session, tour.place).at(local.date() - timedelta(1), min(max(local.time(), first), last))


def wind(session: Session, tour: Tour) -> None:
    tour.due_at = tour.ends_at + ASKED_AFTER if tour.reminded else reminder_at(session, tour)


def has_its_host(session: Session, tour: Tour) -> bool:
    team, host = team_at(session, tour.place), tour.host
    away = host.back_on and host.back_on > calendar_of(session, tour.place).day_of(tour.starts_at)
    return host in team.everyone and host not in team.bouncing and not away


def look_again(session: Session) -> None:
    """After the roster or the people have changed, make due each tour that has lost its host or has a double."""
    session.flush()
    read_teams_afresh(session)
    seen: set[tuple[int, int]] = set()
    for tour in session.scalars(sa.select(Tour).where(BOOKED, Tour.starts_at > clock.now()).order_by(Tour.id.desc())):
        whose = tour.person.current.id, tour.property_id
        if whose in seen or tour.stranded or not has_its_host(session, tour):
            tour.due_at = clock.now()
        seen.add(whose)


def between(start: datetime, end: datetime) -> sa.Select[Tour]:
    return sa.select(Tour).where(Tour.starts_at >= start, Tour.starts_at < end).order_by(Tour.starts_at, Tour.id)
