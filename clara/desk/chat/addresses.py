"""A visitor's email address. Typed, it only receives answers; proven by a mailed link, it says who they are."""

import hmac
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.admin.importing import cells
from clara.admin.importing.rows import Unreadable
from clara.desk import keys
from clara.leasing.tours import bookings
from clara.loop import identity
from clara.records import Channel, Contact, Key, KeyKind, Person
from clara.records.office import staff_at
from clara.records.people import person_at
from clara.runtime import Clara
from clara.text import own_address

LONGEST = 254
LINK_LASTS = timedelta(hours=1)
MOST_LINKS = {timedelta(hours=1): 3, timedelta(days=1): 6}  # to one address, whoever asks


def alone_in(text: str) -> str:
    """The address, if the text is one address and nothing else."""
    bare = text.strip().strip("<>.,;!").lower().removeprefix("mailto:")
    try:
        return bare if len(bare) <= LONGEST and cells.emails(bare) == [bare] else ""
    except Unreadable:
        return ""


def own_in(text: str, *, prompted: bool) -> str:
    """The address that a sentence gives as its writer's own, if the form would take it."""
    given = own_address.given_in(text, prompted=prompted)
    return alone_in(given.address) if given else ""


def code_for(clara: Clara, visitor_id: str, address: str) -> str:
    """The six digits that a framed chat shows, and the link's page asks for."""
    digest = hmac.digest(clara.company.secret.encode(), f"chat-code:{visitor_id}:{address}".encode(), "sha256")
    return f"{int.from_bytes(digest) % 10**6:06}"


def is_the_offices(clara: Clara, session: Session, address: str) -> bool:
    return staff_at(session, address) is not None or identity.is_ours(clara, session, address)


def proven(visitor: Person | None) -> str:
    return visitor.current.email if visitor else ""


def new_link(clara: Clara, writing: Session, address: str) -> str | None:
    """The secret of a link that proves this address, unless no such link should be mailed."""
    issued = sa.select(Key.created_at).filter_by(kind=KeyKind.CHAT_PROOF, label=address)
    ages = [clock.now() - at for at in writing.scalars(issued.where(Key.created_at > clock.now() - max(MOST_LINKS)))]
    flooded = any(sum(age < span for age in ages) >= most for span, most in MOST_LINKS.items())
    if flooded or is_the_offices(clara, writing, address):
        return None
    return keys.issue(writing, KeyKind.CHAT_PROOF, label=address, lasts=LINK_LASTS)


def prove(writing: Session, visitor: Person, address: str) -> None:
    """The visitor, who has proven no address before, is the person at this one."""
    visitor.stated_email = ""
    known = person_at(writing, address)
    if known is None:
        visitor.contacts.append(Contact(address=address))
        visitor.email = address
        return
    writing.execute(sa.update(Person).filter_by(merged_into_id=visitor.id).values(merged_into_id=known.id))
    visitor.merged_into = known
    bookings.look_again(writing)
    # What they are waiting for now comes to this chat, and by email too.
    known.chat_id, known.channel, known.email = visitor.chat_id, Channel.CHAT, known.email or address
    known.introduced |= visitor.introduced
    known.hold_matter_id = known.hold_matter_id or visitor.hold_matter_id
