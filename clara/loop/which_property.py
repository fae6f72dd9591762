"""Which property a message is about. Clara never guesses: with no sign, or with two, she asks."""

import json
from functools import lru_cache

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.records import Message, Outgoing, Property, Stage
from clara.records.office import properties_of
from clara.text import property_names


def find(session: Session, message: Message) -> Property | None:
    if message.property_id:
        return session.get(Property, message.property_id)
    written_to = [*message.to, *message.cc]
    by_address = sa.select(Property).where(Property.email.in_(written_to) | Property.phone.in_(written_to))
    if len(addressed := session.scalars(by_address).all()) == 1:
        return addressed[0]

    person = message.person.current if message.person else None
    on_record = person.place if person else None
    if person and on_record and person.stage not in (Stage.PROSPECT, Stage.VENDOR):
        return on_record
    # A prospect shops around and a vendor works everywhere, so what they name comes before where they last were.
    answered = session.get(Outgoing, message.answers_id) if message.answers_id else None
    subject = "" if answered else message.subject
    forwarded = (message.forwarded_subject, message.forwarded_text)
    named = named_in(session, "\n".join([message.relayed_property, subject, message.text, *forwarded]))
    if not named and not answered and not on_record:  # a building's name may stand under the sign-off, or in the quote
        named = named_in(session, message.trimmed) or named_in(session, message.unseen_quote)
    in_thread = session.get(Property, answered.property_id) if answered and answered.property_id else None
    if len(named) == 1:
        return named[0]
    if (
        (earlier := in_thread or on_record)
        and (not named or earlier in named)
        and (in_thread or not message.relayed_property)
    ):
        return earlier
    possible = (
        properties_of(session, message.staff) if message.staff else session.scalars(sa.select(Property).limit(2)).all()
    )
    return possible[0] if len(possible) == 1 else None


def named_in(session: Session, text: str) -> list[Property]:
    """The properties whose name, alias or street address is in the text."""
    rows = session.execute(sa.select(Property.id, Property.name, Property.address, sa.cast(Property.aliases, sa.Text)))
    ids = _directory(tuple(map(tuple, rows))).find(text)
    return [session.get_one(Property, id_) for id_ in ids]


@lru_cache(maxsize=2)
def _directory(rows: tuple[tuple[int, str, str, str], ...]) -> property_names.Directory:
    return property_names.Directory((id_, name, address, json.loads(aliases)) for id_, name, address, aliases in rows)
