"""The mail from just before Clara that nobody answered, and when a manager is told of it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.judges import commands
from clara.records import Cursor, Message, MessageKind, Outgoing, Property, Purpose, Wake, WakeKind
from clara.records.arrival import Arrival
from clara.records.messages import BEFORE_CLARA
from clara.records.office import IS_OFF
from clara.runtime import Clara
from clara.text import wording

RECENT = timedelta(days=14)

_FROM_A_PERSON = sa.select(Message).filter_by(
    skipped=BEFORE_CLARA, kind=MessageKind.MESSAGE, staff_id=None, direct=False, from_sent_folder=False
)


def wake_at_go_live(clara: Clara) -> None:
    """Call it after a whole fetch, with the mailbox locked. A cursor records each property's first time on."""
    prefix = f"go-live/{clara.settings.mail_in}/"
    marked = sa.exists().where(Cursor.folder == prefix + sa.cast(Property.id, sa.Text))
    with clara.db.read() as session:
        ids = list(session.scalars(sa.select(Property.id).where(~IS_OFF, ~marked)))
    if not ids:
        return
    with clara.db.write() as session:
        session.add_all(Cursor(folder=f"{prefix}{id_}", position={}) for id_ in ids)
        if session.scalar(_recent().with_only_columns(Message.id).limit(1)):
            session.add(Wake(kind=WakeKind.GO_LIVE, lane="records", payload={"property_ids": ids}))
    clara.nudge()


def is_recent(arrival: Arrival) -> bool:
    """Whether it is young enough to be listed, should nobody have answered it."""
    return arrival.written_at is None or arrival.written_at > clock.now() - RECENT


def not_yet_listed(session: Session) -> list[Message]:
    """Newest first."""
    offers = session.scalars(sa.select(Outgoing.offer).filter_by(purpose=Purpose.UNANSWERED))
    listed = {id_ for offer in offers for id_ in offer.get("take", ())}
    recent = session.scalars(_recent().order_by(Message.at.desc(), Message.id)).all()
    asking = [each for each in recent if each.id not in listed and not commands.consists_of("thanks", each.text or "?")]
    return _without_a_reply(session, asking)


def still_waiting(session: Session, ids: Sequence[int]) -> list[Message]:
    """Those that have been neither handed over nor answered since they were listed, oldest first."""
    return _without_a_reply(
        session, session.scalars(_FROM_A_PERSON.where(Message.id.in_(ids)).order_by(Message.at)).all()
    )


def _recent() -> sa.Select[Message]:
    return _FROM_A_PERSON.where(Message.person_id.is_not(None), Message.at > clock.now() - RECENT)


def _without_a_reply(session: Session, messages: Sequence[Message]) -> list[Message]:
    """A reply goes to them, in their thread or under their subject. A mail that was passed to a plumber has none."""
    if not messages:
        return []
    columns = (Message.at, Message.references, Message.subject, Message.to, Message.cc)
    to_people = sa.select(*columns).where(Message.direct, Message.kind == MessageKind.MESSAGE)
    sent: dict[str, list[Any]] = {}
    for row in session.execute(to_people.where(Message.at >= min(each.at for each in messages) - RECENT)):
        for address in (*row.to, *row.cc):
            sent.setdefault(address, []).append(row)

    def has_a_reply(message: Message) -> bool:
        assert message.person
        addresses, subject = (
            {message.sender, message.reply_to, message.person.current.email},
            wording.key(message.subject),
        )
        return any(
            message.mail_id in row.references
            or (row.at >= message.at and wording.key(row.subject) in (subject, f"re {subject}"))
            for address in addresses
            for row in sent.get(address, ())
        )

    return [each for each in messages if each.person and not has_a_reply(each)]
