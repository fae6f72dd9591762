"""A chat visitor gives an address while staff have their matters.

A personal answer goes only to an address that its writer was shown. Otherwise a visitor could type a resident's
address, ask for her balance, and swap in their own before the reply.
"""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation.requests import request
from clara.loop import intake
from clara.outbox import egress
from clara.records import Asker, Matter, Person, Purpose, Reread, State, Wake, WakeKind, locks
from clara.runtime import Clara
from clara.templates.sentences import say


def changed(clara: Clara, session: Session, visitor: Person, before: str) -> None:
    """Update a visitor's matters after their address changes. Call it once the new one, typed or proven, is stored."""
    locks.lock(session, [visitor.property_id])
    theirs = sa.select(Matter).where(Matter.id.in_(sa.select(Asker.matter_id).filter_by(person_id=visitor.id)))
    drafts = []
    for matter in session.scalars(theirs).all():
        matter.readdressed_in = matter.version + 1
        if not before and matter.general and not matter.answer:
            continue  # the usual course of a general question: what staff were offered still holds
        matter.version += 1
        # Only for the first address, so that a visitor cannot make mail by changing it.
        if not (before or matter.hazard) and matter.state in (
            State.WAITING_ON_STAFF,
            State.HUMAN_OWNED,
            State.SCHEDULED,
        ):
            drafts.append(request(session, matter, say("reply.gave_an_address"), purpose=Purpose.NOTE))
    egress.send(clara, session, drafts)


def proven(session: Session, visitor: Person) -> list[int]:
    """Have Clara look again at what a visitor is waiting for, if they are someone on file. Return the messages."""
    theirs = sa.select(Asker).filter_by(person_id=visitor.id).join(Matter).filter_by(state=State.WAITING_ON_STAFF)
    askers = session.scalars(theirs.order_by(Asker.id)).all() if visitor.merged_into else ()
    messages = dict.fromkeys(asker.message for asker in askers)
    for message in messages:
        lane = intake.lane_of(message)
        session.add(Wake(kind=WakeKind.MESSAGE, lane=lane, subject_id=message.id, cause=Reread.CONFIRMED))
    return [message.id for message in messages]
