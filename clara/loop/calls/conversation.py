"""What has passed on one call."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation.drafts import Draft
from clara.records import Channel, Matter, Message, Outgoing, Purpose
from clara.templates.sentences import Line


def said_on(session: Session, call: str) -> list[Outgoing]:
    said = sa.select(Outgoing).filter_by(thread=call, channel=Channel.CALL, held_by=None)
    return list(session.scalars(said.order_by(Outgoing.id)))


def spoken(message: Message, *lines: Line, about: Matter | None = None, **extras: Any) -> Draft:
    """A reply to the caller in Clara's own fixed words."""
    assert message.person
    matters = [about] if about else []
    return Draft(
        Purpose.ACKNOWLEDGEMENT, message.person.current, list(lines), message.place, matters, message, extras=extras
    )
