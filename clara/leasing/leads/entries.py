"""One prospect is one lead, through however many listing sites and addresses they write."""

from collections.abc import Sequence
from datetime import timedelta

import phonenumbers
import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.judges.commands import home_words
from clara.records import Lead, LeadEnd, Message, MessageKind, Person, Property
from clara.records.office import staff_at
from clara.records.people import identities
from clara.text import wording

REPEATS_WITHIN = timedelta(days=7)
_MOST_COMPARED = 20
_THEIR_ROWS = sa.select(Lead).where(Lead.person_id.in_(identities(sa.bindparam("id")))).order_by(Lead.person_id)


def enter(session: Session, person: Person, email: str = "", phone: str = "") -> Lead:
    """Enter a person with the addresses that they state. Return the row that their lead is kept on."""
    session.flush()
    email = (email or person.email or person.stated_email).lower()
    phone = _number(session, phone or person.phone or person.stated_phone)
    row = session.scalar(_THEIR_ROWS, {"id": person.id})
    if row is None:
        twin = _stating(session, person, email, phone)
        row = Lead(person_id=person.id, first_id=twin.first_id if twin else person.id, email=email, phone=phone)
        session.add(row)
        session.flush()
    row.email, row.phone = row.email or email, row.phone or phone
    return session.get(Lead, row.first_id) or row


def recognise(session: Session, person: Person, address: str) -> None:
    """Somebody writes for the first time, perhaps from an address that a listing site has passed on."""
    if _stating(session, person, address, address):
        enter(session, person)


def lead_of(session: Session, person: Person) -> Lead | None:
    row = session.scalar(_THEIR_ROWS, {"id": person.id})
    return row and (session.get(Lead, row.first_id) or row)


def end(lead: Lead, why: LeadEnd) -> None:
    """The first reason stands, except that an opt-out is always kept."""
    lead.ended, lead.due_at = why if why is LeadEnd.OPTED_OUT else lead.ended or why, None


def people_of(session: Session, lead: Lead) -> list[int]:
    """Every id under which they have written."""
    entered = sa.select(Lead.person_id).filter_by(first_id=lead.first_id)
    kept = sa.select(sa.func.coalesce(Person.merged_into_id, Person.id)).where(Person.id.in_(entered))
    return list(session.scalars(sa.select(Person.id).where(Person.id.in_(kept) | Person.merged_into_id.in_(kept))))


def messages_of(session: Session, lead: Lead) -> sa.Select[Message]:
    """What they wrote, newest first."""
    theirs = sa.select(Message).where(Message.person_id.in_(people_of(session, lead)))
    return theirs.filter_by(kind=MessageKind.MESSAGE, direct=False).order_by(Message.id.desc())


def is_a_repeat(session: Session, lead: Lead, message: Message, place: Property | None) -> bool:
    """Whether a listing site's notice brings nothing that they have not already written about that property."""
    if not message.is_lead or message.answers_id or message.hazards or message.files:
        return False
    words = wording.key(message.text)
    if words and not lead.shopping_since:  # a resident who sends the same web form again is chasing
        return False
    earlier = messages_of(session, lead).where(Message.id < message.id, Message.at > message.at - REPEATS_WITHIN)
    here = earlier.filter_by(property_id=place and place.id, skipped="").limit(_MOST_COMPARED)
    return any(
        not words or (wording.key(text) == words and _may_be_one_listing(listing, message.relayed_property))
        for text, listing in session.execute(here.with_only_columns(Message.text, Message.relayed_property))
    )


def other_addresses(session: Session, people: Sequence[Person], address: str) -> list[Person]:
    """For erasure: who else is the same lead as these, or stated this address. Nobody on file is, by a mere claim."""
    theirs = Lead.person_id.in_([person.id for person in people]) | (Lead.email == address) | (Lead.phone == address)
    entered = sa.select(Lead.person_id).where(Lead.first_id.in_(sa.select(Lead.first_id).where(theirs)))
    found = session.scalars(sa.select(Person).where(Person.id.in_(entered) | Person.merged_into_id.in_(entered)))
    # A household may share the address, and a person who holds it is the one meant.
    return [p for p in found if p not in people and not p.current.as_of and all(_may_be(p, each) for each in people)]


def _may_be_one_listing(one: str, other: str) -> bool:
    """ "Is this still available?" is another question about another unit."""
    return home_words.unit_in(other) in ("", home_words.unit_in(one))


def _stating(session: Session, person: Person, email: str, phone: str) -> Lead | None:
    stated = [column == value for column, value in ((Lead.email, email), (Lead.phone, phone)) if value]
    alike = sa.select(Lead, Person).join(Person, Person.id == Lead.person_id).where(sa.or_(sa.false(), *stated))
    found = session.execute(alike.order_by(Lead.person_id).limit(_MOST_COMPARED))
    return next((lead for lead, other in found if _may_be(person, other)), None)


def _may_be(person: Person, other: Person) -> bool:
    """A name joins nobody, but it keeps apart two who share a phone, or for whom a site made up an address."""
    one, two = (wording.key(each.name).partition(" ")[0] for each in (person, other))
    return one.startswith(two) or two.startswith(one)


def _number(session: Session, written: str) -> str:
    """In E.164, unless it is no number or is the office's own, which a listing repeats."""
    try:
        parsed = phonenumbers.parse(written, "US")
    except phonenumbers.NumberParseException:
        return ""
    number = phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.E164)
    ours = staff_at(session, number) or session.scalar(sa.select(Property.id).filter_by(phone=number).limit(1))
    return number if phonenumbers.is_valid_number(parsed) and not ours else ""
