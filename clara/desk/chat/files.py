"""The files that colleagues attach to what they tell a visitor."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.records import Attachment, Channel, Message, Outgoing
from clara.records.outbox import GONE


def names(session: Session, lines: Sequence[Message | Outgoing]) -> dict[int, str]:
    ids = [id_ for line in lines if isinstance(line, Outgoing) for id_ in line.file_ids]
    found = session.scalars(sa.select(Attachment).where(Attachment.id.in_(ids))) if ids else ()
    return {file.id: name_of(file) for file in found}


def name_of(file: Attachment) -> str:
    return " ".join(file.name.split()) or "attachment"


def sent_to(session: Session, visitor_id: str, line_id: int, file_id: int) -> Attachment | None:
    """Only a file on a line of this visitor's own chat. A line that is kept from an unproven visitor has none."""
    theirs = sa.select(Outgoing.file_ids).filter_by(id=line_id, to=visitor_id, channel=Channel.CHAT).where(GONE)
    return session.get(Attachment, file_id) if file_id in (session.scalar(theirs) or ()) else None
