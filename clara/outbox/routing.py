"""Which ways a draft travels, and from which of the office's numbers."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation import visitors
from clara.escalation.drafts import Draft
from clara.records import Channel, Message, Outgoing, Person, Property, Purpose, Staff, Suppression
from clara.runtime import Clara

PROMPTED = (Purpose.SAFETY, Purpose.ANSWER, Purpose.ACKNOWLEDGEMENT, Purpose.STATUS)
BY_PHONE = (Channel.TEXT, Channel.CALL)

Route = tuple[Channel, str]


def to_person(clara: Clara, session: Session, draft: Draft, person: Person) -> list[Route]:
    """The routes to a person: the channel that they last used and, for a later message, where they will find it."""
    if draft.address:
        return [(Channel.EMAIL, draft.address)]
    if visitors.withholds(draft):  # with no address the mail fails, and staff are told as of any other
        return [(Channel.CHAT, person.chat_id), (Channel.EMAIL, person.stated_email)]
    asked = draft.replies_to
    if asked is None or draft.purpose not in PROMPTED:
        return later(person, asked, textable(clara, session, person, asked) if person.may_text else ()) or [
            (Channel.EMAIL, "")
        ]
    if asked.channel is Channel.EMAIL:
        return [(Channel.EMAIL, person.email or person.stated_email)]
    if asked.channel is Channel.TEXT and person.email and _is_blocked(session, draft, asked.sender):
        return [(Channel.EMAIL, person.email)]
    return [(asked.channel, asked.sender)]


def later(person: Person, asked: Message | None, may_text: Collection[str]) -> list[Route]:
    """The routes for a message that is not an immediate reply.

    Caller ID can be faked, so a call may add a text to the number on file, and never replaces another route.
    """
    routes = []
    if asked and asked.channel is Channel.CALL and asked.sender in may_text:
        routes.append((Channel.TEXT, asked.sender))
    if person.channel is Channel.CHAT:
        routes.append((Channel.CHAT, person.chat_id))
    address = person.email or person.stated_email
    if (person.channel in BY_PHONE or not address) and person.phone in may_text:
        routes.append((Channel.TEXT, person.phone))
    elif address:
        routes.append((Channel.EMAIL, address))
    return list(dict.fromkeys(routes))


def to_staff(clara: Clara, session: Session, draft: Draft, staff: Staff) -> list[Route]:
    """The routes to a colleague: only the roster's address or number, whatever a message says."""
    asked = draft.replies_to
    asked_by = asked.channel if asked and asked.staff is staff and not draft.address else Channel.EMAIL
    if asked_by is Channel.CHAT:
        return [(asked_by, staff.email)]
    can_text = staff.phone and not _is_blocked(session, draft, staff.phone)
    if asked_by is Channel.CALL or (asked_by is Channel.TEXT and can_text):
        return [(asked_by, staff.phone)]
    also_text = draft.as_text and can_text and clara.settings.phone_enabled
    return [(Channel.EMAIL, staff.email), *([(Channel.TEXT, staff.phone)] if also_text else [])]


def is_number(address: str) -> bool:
    """Whether this is a phone number, and not a short code or the stand-in name of a caller who withholds theirs."""
    return address.startswith("+")


def textable(clara: Clara, session: Session, person: Person, asked: Message | None) -> set[str]:
    """Their number on file and the one that they used, unless it has said STOP or texting is not set up."""
    numbers = filter(is_number, {person.phone, asked.sender if asked else ""} if clara.settings.phone_enabled else ())
    return {number for number in numbers if session.get(Suppression, number) is None}


def overrides_stop(message: Draft | Outgoing) -> bool:
    """Whether to text despite STOP: in an emergency, or to confirm the opt-out. The carrier may still refuse."""
    return message.purpose in (Purpose.SAFETY, Purpose.PAGE) or message.confirms_stop


def our_number(clara: Clara, session: Session, draft: Draft, to: str) -> str:
    """The office number to text from: the one that they wrote to, so that their phone shows one conversation."""
    asked = draft.replies_to if draft.replies_to and draft.replies_to.sender == to else None
    if asked is None and isinstance(draft.to, Person):
        theirs = sa.select(Message).filter_by(sender=to, property_id=draft.place and draft.place.id)
        asked = session.scalar(theirs.order_by(Message.id.desc()).limit(1))
    if asked and asked.to:
        return asked.to[0]
    any_of_ours = sa.select(Property.phone).where(Property.phone != "").order_by(Property.id).limit(1)
    own = draft.place.phone if draft.place else ""
    return clara.settings.twilio_number or own or session.scalar(any_of_ours) or ""


def _is_blocked(session: Session, draft: Draft, number: str) -> bool:
    return not overrides_stop(draft) and session.get(Suppression, number) is not None
