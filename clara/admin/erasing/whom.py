"""Finds the person to erase from one address, with their other addresses and names."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.admin.erasing.traces import Traces, lines_of
from clara.admin.importing import cells
from clara.admin.importing.rows import Unreadable
from clara.errors import ClaraError
from clara.leasing import leads
from clara.loop import identity
from clara.records import Asker, Company, Matter, Message, Person, Property, Question, Staff
from clara.records.office import staff_at
from clara.records.people import identities, person_at
from clara.runtime import Clara


def address_in(clara: Clara, session: Session, typed: str) -> str:
    try:
        (address,) = cells.emails(typed) if "@" in typed else cells.phones(typed)
    except (Unreadable, ValueError):
        raise ClaraError(f'"{typed}" is not one email address or phone number.') from None
    if staff := staff_at(session, address):
        raise ClaraError(f"{address} is {staff.name}'s, who is or was staff. Erase is for renters and vendors only.")
    if _is_the_offices(session, address) or identity.is_ours(clara, session, address):
        raise ClaraError(f"{address} is the office's own.")
    return address


def identities_at(session: Session, address: str) -> list[Person]:
    """Its owner, all who were merged into them, and chat visitors who gave one of their addresses."""
    owner = person_at(session, address) or _only_claimant(session, address)
    people = list(session.scalars(sa.select(Person).where(Person.id.in_(identities(owner.id))))) if owner else []
    people += leads.other_addresses(session, people, address)
    stating = _stating(session, _addresses(session, address, people))
    return people + [person for person in stating if _is_a_visitor(person) and person not in people]


def traces_of(session: Session, address: str, people: list[Person]) -> Traces:
    ids = [person.id for person in people]
    addresses = _addresses(session, address, people)
    names = {" ".join(person.name.split()) for person in people}
    full_names = [name for name in names if " " in name and not _is_also_anothers(session, name, ids)]
    said = (
        sa.select(Message.text).where(Message.person_id.in_(ids) | Message.sender.in_(addresses)),
        sa.select(Question.words).join(Message).where(Message.person_id.in_(ids)),
        sa.select(Asker.words).where(Asker.person_id.in_(ids)),
        sa.select(Matter.answer).join(Asker).where(Asker.person_id.in_(ids), Matter.policy_id.is_(None)),
    )
    their_matters = sa.select(Asker.matter_id).where(Asker.person_id.in_(ids))
    others = sa.select(Asker.words).where(Asker.matter_id.in_(their_matters), Asker.person_id.not_in(ids))
    lines = lines_of(text for query in said for text in session.scalars(query)) - lines_of(session.scalars(others))
    return Traces(ids, addresses, full_names, names, lines)


def _only_claimant(session: Session, address: str) -> Person | None:
    """For an address that nobody has written from: it is on a record, or a listing site passed it on."""
    stating = [person for person in _stating(session, {address}) if not _is_a_visitor(person)]
    claimants = _listing(session, address) or [person for person in stating if not person.merged_into_id]
    if len(distinct := {person.current for person in claimants}) > 1:
        names = " and ".join(sorted(person.label for person in distinct))
        raise ClaraError(f"{names} share {address}: give an address or a number that is one person's alone.")
    return next(iter(distinct), None)


def _addresses(session: Session, given: str, people: list[Person]) -> set[str]:
    """An address that they share with somebody else stays, unless it is the one given."""
    hard = {contact.address for person in people for contact in person.contacts}
    soft = {a for p in people for a in (p.email, p.phone, p.stated_email, p.stated_phone, *p.listed_addresses) if a}

    def is_anothers(address: str) -> bool:
        holders = [*_listing(session, address), *filter(None, [person_at(session, address)])]
        return any(holder not in people for holder in holders)

    theirs = hard | {address for address in soft - hard if not is_anothers(address)}
    return {given} | {a for a in theirs if not staff_at(session, a) and not _is_the_offices(session, a)}


def _listing(session: Session, address: str) -> list[Person]:
    listed = sa.cast(Person.listed_addresses, sa.Text).contains(f'"{address}"', autoescape=True)
    used = (Person.email == address) | (Person.phone == address)
    return list(session.scalars(sa.select(Person).where(listed | used)))


def _stating(session: Session, addresses: set[str]) -> list[Person]:
    stated = Person.stated_email.in_(addresses) | Person.stated_phone.in_(addresses)
    return list(session.scalars(sa.select(Person).where(stated)))


def _is_a_visitor(person: Person) -> bool:
    """Known only by a browser or a withheld call. One who has proved some other address is somebody else."""
    reachable = any("@" in contact.address or contact.address.startswith("+") for contact in person.contacts)
    return not (person.merged_into_id or person.as_of or reachable)


def _is_the_offices(session: Session, address: str) -> bool:
    places = sa.select(Property.id).where((Property.email == address) | (Property.phone == address))
    return bool(session.scalar(places.union(sa.select(Company.id).filter_by(address=address)).limit(1)))


def _is_also_anothers(session: Session, name: str, ids: list[int]) -> bool:
    """A namesake keeps their name, and so does a colleague or a building whose name a sender had borrowed."""
    others = sa.select(Person.name).where(Person.id.not_in(ids))
    known = session.scalars(sa.union(others, sa.select(Staff.name), sa.select(Property.name), sa.select(Company.name)))
    return any(f" {name.casefold()} " in f" {other.casefold()} " for other in known)
