"""The files that go with what a visitor is told: a colleague's attachments, and policies' forms."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.records import Channel, Message, Outgoing
from clara.records.files import Carried, carried
from clara.records.outbox import GONE


def names(session: Session, lines: Sequence[Message | Outgoing]) -> dict[int, str]:
    ids = [id_ for line in lines if isinstance(line, Outgoing) for id_ in line.file_ids]
    return {id_: name_of(file) for id_ in ids if (file := carried(session, id_))}


def name_of(file: Carried) -> str:
    return " ".join(file.name.split()) or "attachment"


def sent_to(session: Session, visitor_id: str, line_id: int, file_id: int) -> Carried | None:
    """Only a file on a line of this visitor's own chat. A line that is kept from an unproven visitor has none."""
    theirs = sa.select(Outgoing.file_ids).filter_by(id=line_id, to=visitor_id, channel=Channel.CHAT).where(GONE)
    return carried(session, file_id) if file_id in (session.scalar(theirs) or ()) else None
