"""A thread: what arrived, what Clara sent and what happened, in one order."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.orm import joinedload, selectinload

from clara.desk import access, asking, balances
from clara.desk.context import me, reading
from clara.escalation import sisters
from clara.records import (
    Asker,
    Attachment,
    Channel,
    Matter,
    MatterEvent,
    Message,
    Outgoing,
    Person,
    PolicyVersion,
    State,
)
from clara.records.people import identities

LINES = 60
Condition = sa.ColumnElement[bool]


@dataclass(frozen=True)
class Line:
    kind: Literal["message", "event", "outgoing"]
    row: Message | MatterEvent | Outgoing


@dataclass(frozen=True)
class Timeline:
    page: asking.Page[Line]  # oldest first; later pages go back in time
    versions: dict[int, PolicyVersion]  # that its outgoing lines used
    file_names: dict[int, str]  # of the files that they carried
    with_html: set[int]  # messages that have an HTML part
    without_quotes: set[int]  # messages whose quoted part this colleague may not read
    shut_files: set[int]  # that this colleague may not open


def of_matter(matter: Matter) -> Timeline:
    """All that is about the matter, and whatever else passed with its askers while it was open."""
    people = {id_ for asker in matter.askers for id_ in (asker.person_id, asker.person.current.id)}
    done = matter.state in (State.RESOLVED, State.CLOSED)
    span = (matter.opened_at, matter.state_since if done else datetime.max.replace(tzinfo=matter.opened_at.tzinfo))
    answered = sa.select(Outgoing.replies_to_id).where(Outgoing.matter_id == matter.id)
    return _build(
        sa.or_(
            Message.matter_id == matter.id,
            Message.id.in_(asker.message_id for asker in matter.askers),
            Message.id.in_(answered),
            Message.person_id.in_(people) & (Message.property_id == matter.property_id) & Message.at.between(*span),
        ),
        sa.or_(
            Outgoing.matter_id == matter.id,
            Outgoing.person_id.in_(people) & (Outgoing.property_id == matter.property_id) & Outgoing.at.between(*span),
        ),
        MatterEvent.matter_id == matter.id,
    )


def of_person(person: Person) -> Timeline:
    ids = list(reading().scalars(identities(person.id)))
    theirs = sa.select(Matter.id).join(Asker).where(Asker.person_id.in_(ids), access.visible(Matter.property_id))
    return _build(
        Message.person_id.in_(ids) | Message.matter_id.in_(theirs),
        Outgoing.person_id.in_(ids) | (Outgoing.matter_id.in_(theirs) & Outgoing.staff_id.is_not(None)),
        MatterEvent.matter_id.in_(theirs),
    )


def of_rows(messages: Sequence[Message] = (), outgoing: Sequence[Outgoing] = ()) -> Timeline:
    lines = [*(Line("message", row) for row in messages), *(Line("outgoing", row) for row in outgoing)]
    return _with_sources(asking.Page(lines, 1, False))


def text_of(row: Outgoing) -> str:
    """What she wrote, less what she showed its reader of a property where this colleague does not work."""
    if me().everywhere or not row.staff_id:
        return row.text
    return sisters.without_suggestions(row.text, but_from={place.name for place in access.places().values()})


def quoting_a_sister(messages: Sequence[Message]) -> set[int]:
    """Those that reply to such a mail, and so may quote it."""
    replies = [row for row in messages if row.answers_id and not me().everywhere]
    answered = sa.select(Outgoing).where(Outgoing.id.in_({row.answers_id for row in replies}))
    cut = {row.id for row in reading().scalars(answered) if text_of(row) != row.text} if replies else set()
    return {row.id for row in replies if row.answers_id in cut}


def _build(messages: Condition, outgoing: Condition, events: Condition) -> Timeline:
    session, number = reading(), asking.page_number()
    depth = number * LINES + 1
    from_the_desk = Message.direct & (Message.channel == Channel.CHAT)  # its words are in the outbox
    arrived = sa.select(Message).where(messages, ~from_the_desk).order_by(Message.id.desc()).limit(depth)
    arrived = arrived.options(joinedload(Message.person), joinedload(Message.staff), selectinload(Message.files))
    sent = sa.select(Outgoing).where(outgoing).order_by(Outgoing.id.desc()).limit(depth)
    sent = sent.options(joinedload(Outgoing.person), joinedload(Outgoing.staff))
    happened = sa.select(MatterEvent).where(events).order_by(MatterEvent.id.desc()).limit(depth)
    happened = happened.options(joinedload(MatterEvent.staff), joinedload(MatterEvent.matter))
    lines = [
        *(Line("message", row) for row in reversed(session.scalars(arrived).all())),
        *(Line("event", row) for row in reversed(session.scalars(happened).all())),
        *(Line("outgoing", row) for row in reversed(session.scalars(sent).all())),
    ]
    lines.sort(key=lambda line: line.row.at)
    end = max(0, len(lines) - (number - 1) * LINES)
    return _with_sources(asking.Page(_readable(lines[max(0, end - LINES) : end]), number, end > LINES))


def _readable(lines: Sequence[Line]) -> list[Line]:
    messages = access.readable_messages([line.row for line in lines if isinstance(line.row, Message)])
    outgoing = access.readable_outgoing([line.row for line in lines if isinstance(line.row, Outgoing)])
    allowed = {*messages, *outgoing}
    return [line for line in lines if line.kind == "event" or line.row in allowed]


def _with_sources(page: asking.Page[Line]) -> Timeline:
    session = reading()
    balances.showing(line.row for line in page.rows if not isinstance(line.row, MatterEvent))
    sent = [line.row for line in page.rows if isinstance(line.row, Outgoing)]
    used = PolicyVersion.id.in_({id_ for row in sent for id_ in row.version_ids})
    versions = sa.select(PolicyVersion).where(used).options(joinedload(PolicyVersion.taught_by))
    carried = Attachment.id.in_({id_ for row in sent for id_ in row.file_ids})
    messages = [line.row for line in page.rows if isinstance(line.row, Message)]
    quoting = quoting_a_sister(messages)
    arrived = Message.id.in_({row.id for row in messages} - quoting)
    return Timeline(
        page,
        {version.id: version for version in session.scalars(versions) if version.property_id in access.places()},
        {file.id: file.name for file in session.scalars(sa.select(Attachment).where(carried))},
        set(session.scalars(sa.select(Message.id).where(arrived, Message.html != ""))),
        quoting,
        balances.shut_files(messages),
    )
