"""What a colleague may ask Clara to look up, within their own properties and role."""

from datetime import date

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation.calendar import calendar_of
from clara.outbox.hidden_balances import shown_to
from clara.records import (
    UNANSWERED,
    Matter,
    Outgoing,
    Person,
    Property,
    Purpose,
    Staff,
)
from clara.records.outbox import GONE


def open_matters(session: Session, staff: Staff, places: list[Property]) -> list[Matter]:
    """The unanswered matters that a colleague may list: all for a manager, else their own and their role's."""
    here = Matter.property_id.in_(place.id for place in places) | (
        Matter.property_id.is_(None) & (Matter.owner == staff)
    )
    theirs = sa.true() if staff.manages else (Matter.owner == staff) | (Matter.role == staff.role)
    return list(
        session.scalars(sa.select(Matter).where(here, theirs, Matter.state.in_(UNANSWERED)).order_by(Matter.id))
    )


def told(
    session: Session, staff: Staff, name: str, places: list[Property]
) -> list[tuple[Person, list[tuple[date, str]]]]:
    ids = [place.id for place in places]
    name = name.lower().strip()
    called = (" " + sa.func.lower(Person.name) + " ").contains(f" {name} ", autoescape=True) | (Person.email == name)
    said = sa.select(Outgoing).where(Outgoing.property_id.in_(ids), GONE, Outgoing.purpose != Purpose.PROOF_LINK)
    people = (
        sa.select(Person).where(called, said.where(Outgoing.person_id == Person.id).exists()).order_by(Person.id.desc())
    )
    calendar = calendar_of(session, next(iter(places), None))
    found = []
    for person in session.scalars(people.limit(3)) if name else ():
        rows = session.scalars(said.filter_by(person=person).order_by(Outgoing.id.desc()).limit(3)).all()
        shown = [(calendar.day_of(row.at), shown_to(session, staff, row, row.text)) for row in reversed(rows)]
        found.append((person, shown))
    return found
