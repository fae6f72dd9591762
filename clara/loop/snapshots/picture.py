"""The part of a snapshot that the judge may know. What this person may not hear is left out here, never to a prompt."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.decisions.snapshots import Facts
from clara.escalation.calendar import calendar_of
from clara.escalation.owners import team_at
from clara.judges.picture import Colleague, KnownMatter, KnownPolicy, Picture, Said
from clara.loop.snapshots import record_facts
from clara.records import (
    Asker,
    Channel,
    Matter,
    MatterKind,
    Message,
    MessageKind,
    Outgoing,
    Person,
    Property,
    Purpose,
    State,
)
from clara.records.outbox import GONE_OR_GOING
from clara.records.people import identities
from clara.teaching import audiences, from_record
from clara.templates.sentences import render

THREAD_LINES = 12
OTHERS_MATTERS = 100


def build(
    session: Session,
    message: Message,
    place: Property | None,
    *,
    own: Sequence[Matter],
    policies: Sequence[KnownPolicy],
    facts: Facts,
    thread: tuple[Said, ...],
) -> Picture:
    assert message.person
    person = message.person.current
    may_hear = audiences.open_to(person, place, message.channel) if place else []
    return Picture(
        now=clock.now().astimezone(calendar_of(session, place).zone),
        channel=message.channel,
        property_name=place.name if place else "",
        state=place.state if place else "",
        name=person.name,
        stage=person.stage,
        unit=person.unit if audiences.is_proven(person, message.channel) else "",
        language=person.language,
        record={topic: " ".join(render(line, "en") for line in lines) for topic, lines in facts.items()},
        policies=from_record.unless_taught([policy for policy in policies if policy.audience in may_hear]),
        matters=_matters(session, person, place, own),
        thread=thread,
        roster=tuple(Colleague(s.id, s.name, s.role) for s in team_at(session, place).everyone),
    )


def thread_with(session: Session, message: Message, person: Person, place: Property | None) -> tuple[Said, ...]:
    """The recent conversation with a person. One who is not proven, such as a caller, gets only this channel's."""
    ids, here = identities(person.id), place.id if place else None
    channels = list(Channel) if audiences.is_proven(person, message.channel) else [message.channel]
    heard = session.execute(
        sa.select(Message.at, Message.text, Message.direct)
        .where(Message.person_id.in_(ids), Message.id < message.id, Message.kind == MessageKind.MESSAGE)
        .where(Message.channel.in_(channels), Message.property_id.is_(None) | (Message.property_id == here))
        .order_by(Message.id.desc())
        .limit(THREAD_LINES)
    ).all()
    if not heard:
        return ()
    said = session.execute(
        sa.select(Outgoing.at, Outgoing.text)
        .where(Outgoing.person_id.in_(ids), GONE_OR_GOING, Outgoing.purpose != Purpose.PROOF_LINK)
        .where(Outgoing.channel.in_(channels), Outgoing.property_id.is_(None) | (Outgoing.property_id == here))
        .order_by(Outgoing.id.desc())
        .limit(THREAD_LINES)
    ).all()
    lines = [Said("staff" if direct else "person", text, at) for at, text, direct in reversed(heard)]
    lines += [Said("clara", text, at) for at, text in reversed(said)]
    return tuple(sorted(lines, key=lambda line: line.at)[-THREAD_LINES:])


def _matters(
    session: Session, person: Person, place: Property | None, own: Sequence[Matter]
) -> tuple[KnownMatter, ...]:
    known = {}
    for matter in own:
        if matter.place is place and matter.kind not in (MatterKind.UNPLACED, MatterKind.EMERGENCY):
            words = next(asker.words for asker in matter.askers if asker.person.current is person)
            first = matter.askers[0].person.current is person
            known[matter.id] = KnownMatter(
                matter.id, matter.kind, matter.question if first else words, True, not matter.unanswered
            )
    if place is None:
        return tuple(known.values())
    waiting = sa.select(Matter.id, Matter.question, Matter.general).filter_by(
        property_id=place.id, state=State.WAITING_ON_STAFF
    )
    if person.household:
        members = sa.select(Asker.matter_id).where(
            Asker.person_id.in_(m.id for m in record_facts.household_of(session, person))
        )
        for id_, question, _ in session.execute(
            waiting.where(Matter.kind == MatterKind.REPAIR, Matter.id.in_(members))
        ):
            known.setdefault(id_, KnownMatter(id_, MatterKind.REPAIR, question, own=True))
    general = waiting.where(Matter.kind == MatterKind.QUESTION, Matter.general.is_not(None))
    for id_, _, wording in session.execute(general.order_by(Matter.id.desc()).limit(OTHERS_MATTERS)):
        known.setdefault(id_, KnownMatter(id_, MatterKind.QUESTION, wording or "", own=False))
    return tuple(known.values())
