"""A matter that was theirs alone is closed and emptied. One that others wait on goes on without them."""

from dataclasses import dataclass, field

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.admin.erasing.traces import Traces
from clara.escalation import matters, states
from clara.records import Asker, Event, Matter, MatterKind, Message, Outgoing, State
from clara.records.matters import ERASED, SHARED

CAUSE = "the person who asked was erased"


@dataclass
class Left:
    emptied: set[int] = field(default_factory=set)
    shared: set[int] = field(default_factory=set)
    stand_ins: dict[int, int] = field(default_factory=dict)  # for a shared matter, the emptied one that had them
    to_show_again: set[Matter] = field(default_factory=set)
    emergencies: list[int] = field(default_factory=list)


def leave(session: Session, traces: Traces) -> Left:
    left = Left(emptied=_quoted_since(session, traces))
    asked = sa.select(Asker.matter_id).where(Asker.person_id.in_(traces.person_ids))
    for matter in session.scalars(sa.select(Matter).where(Matter.id.in_(asked))).all():
        theirs = [asker for asker in matter.askers if asker.person_id in traces.person_ids]
        matter.version += 1
        for event in matter.events:
            event.cause = traces.without_hints(event.cause)
        if len(theirs) == len(matter.askers):
            _empty(session, matter, left)
        else:
            _go_on_without(session, matter, theirs, traces, left)
    _leave_threads(session, traces)
    session.flush()
    return left


def _leave_threads(session: Session, traces: Traces) -> None:
    """What they wrote in reply to a mail that copied them was added to somebody else's words."""
    answered = sa.select(Outgoing.person_id).join(Message, Message.answers_id == Outgoing.id)
    hosts = answered.where(Message.person_id.in_(traces.person_ids))
    for asker in session.scalars(sa.select(Asker).where(Asker.person_id.in_(hosts))):
        if traces.hinted_in(asker.added):
            asker.added = traces.without_hints(asker.added)


def _quoted_since(session: Session, traces: Traces) -> set[int]:
    """Matters that an earlier erasure emptied, to which a late reply has brought their words back."""
    late = sa.select(Matter.id, Message.raw).join(Message, Message.matter_id == Matter.id)
    found = session.execute(late.where(Matter.state == State.CLOSED, Matter.question == ERASED))
    return {matter_id for matter_id, raw in found if traces.named_in(raw)}


def _empty(session: Session, matter: Matter, left: Left) -> None:
    _remove(session, matter, list(matter.askers))
    left.emptied.add(matter.id)
    matter.question, matter.general, matter.key, matter.answer, matter.teach_back = ERASED, None, None, "", False
    matter.stated_unit = matter.unit_before = matter.held_because = matter.asked_of_person = ""
    matter.settled_part = matter.draft = matter.visit_hours = matter.work_order = ""
    matter.proposal, matter.may_enter, matter.suggestions = None, None, []
    if matter.kind is MatterKind.EMERGENCY and matter.unanswered:
        left.emergencies.append(matter.id)
        return
    if matter.state is State.SENDING:
        matter.state = State.RESOLVED
    if states.can(matter, Event.CLOSED):
        states.move(session, matter, Event.CLOSED, CAUSE)
    else:
        states.record(session, matter, Event.NOTED, CAUSE)


def _go_on_without(session: Session, matter: Matter, theirs: list[Asker], traces: Traces, left: Left) -> None:
    left.shared.add(matter.id)
    was_first = matter.askers[0] in theirs
    # Staff were shown the first asker, so a late reply may be meant for them alone. It must not reach the next.
    if was_first and matter.kind not in SHARED and matter.unanswered:
        stand_in = matters.split_off(session, matter, theirs)
        left.stand_ins[matter.id] = stand_in.id
        left.to_show_again.add(matter)
        _empty(session, stand_in, left)
    else:
        _remove(session, matter, theirs)
        if was_first and matter.state is State.RESOLVED:  # Clara reads back any correction to a closed matter
            states.move(session, matter, Event.CLOSED, CAUSE)
    if was_first:
        matter.question = matter.askers[0].words
        matter.proposal, matter.held_because, matter.settled_part, matter.draft = None, "", "", ""
    matter.answer = traces.without_names(matter.answer)


def _remove(session: Session, matter: Matter, askers: list[Asker]) -> None:
    session.flush()
    session.execute(sa.delete(Asker).where(Asker.id.in_([asker.id for asker in askers])))
    session.expire(matter, ["askers"])
