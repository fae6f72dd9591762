"""Opening a matter, and changing who waits on it and who owns it."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, owners, paging, states
from clara.escalation.drafts import Actor, Draft
from clara.escalation.requests import request
from clara.records import (
    UNANSWERED,
    Asker,
    Event,
    Matter,
    MatterKind,
    Message,
    Person,
    Property,
    Reread,
    Role,
    Staff,
    State,
    Suggestion,
    Urgency,
    Wake,
    WakeKind,
)
from clara.templates.sentences import Line, say
from clara.text import wording

PARKING = (MatterKind.UNPLACED, MatterKind.DIRECT)  # their messages are read again later, as new


def open_matter(
    session: Session,
    place: Property | None,
    kind: MatterKind,
    role: Role,
    question: str,
    *,
    general: str | None = None,
    urgency: Urgency = Urgency.NORMAL,
    state: State = State.WAITING_ON_STAFF,
    owner: Staff | None = None,
    **columns: Any,
) -> Matter:
    matter = Matter(
        place=place,
        kind=kind,
        role=role,
        question=question,
        general=general,
        key=general and wording.key(general),
        urgency=urgency,
        state=state,
        owner=owner or owners.first(session, place, role if place else Role.ADMIN),
        askers=[],
        **({"suggestions": [], "reports": []} | columns),
    )
    clocks.wind(session, matter)
    session.add(matter)
    states.record(session, matter, Event.OPENED)
    session.flush()
    return matter


def add_asker(session: Session, matter: Matter, person: Person, message: Message, words: str) -> Asker:
    if matter.askers:
        states.record(session, matter, Event.JOINED)
    asker = Asker(matter=matter, person=person, message=message, words=words, added="", reported=False)
    session.add(asker)
    return asker


def add_words(asker: Asker, message: Message, words: str) -> None:
    if asker.matter.kind in PARKING:
        asker.message.parked_in_id = asker.matter.id
    asker.message = message
    if wording.key(words) not in wording.key(f"{asker.words} {asker.added}"):
        if message.person and message.person.current is not asker.person.current:  # somebody whom they copied
            words = f"{message.person.current.label}:\n{words}"
        asker.added, asker.reported = f"{asker.added}\n\n{words}".strip(), False
        asker.matter.draft = ""  # it was written without these words


def asking_the_same(session: Session, place: Property, general: str) -> list[Matter]:
    same = (Matter.property_id == place.id, Matter.key == wording.key(general), Matter.kind == MatterKind.QUESTION)
    return list(session.scalars(sa.select(Matter).where(*same, Matter.state == State.WAITING_ON_STAFF)))


def split_off(session: Session, matter: Matter, askers: Sequence[Asker]) -> Matter:
    """Move some askers to a matter of their own, which keeps the clock."""
    rest = open_matter(
        session,
        matter.place,
        matter.kind,
        matter.role,
        askers[0].words,
        general=matter.general,
        urgency=matter.urgency,
        state=State.HUMAN_OWNED if matter.hazard and not matter.paging else State.WAITING_ON_STAFF,
        owner=matter.owner,
        hazard=matter.hazard,
        paged_at=matter.paged_at,
        habitability=matter.habitability,
        suggestions=[Suggestion(rank=each.rank, version_id=each.version_id) for each in matter.suggestions],
        opened_at=matter.opened_at,
        clock_from=matter.clock_from,
        owned_since=matter.owned_since,
        breached_at=matter.breached_at,
    )
    for asker in list(askers):
        asker.matter = rest
    states.record(session, matter, Event.SPLIT, f"{len(askers)} moved to matter {rest.id}")
    return rest


def leave_with(session: Session, matter: Matter, asker: Asker | None = None) -> list[Draft]:
    """Keep one asker, by default the first, and move the others to a new matter with its own request.

    Call it before anything personal happens to that asker.
    """
    if len(matter.askers) < 2:
        return []
    stays = asker or matter.askers[0]
    rest = split_off(session, matter, [other for other in matter.askers if other is not stays])
    return [request(session, rest, say("why.split", first=matter.askers[0].person))]


def reassign(session: Session, matter: Matter, owner: Staff, why: Line, by: Staff | None = None) -> list[Draft]:
    if matter.owner not in matter.past_owners:
        matter.past_owners.append(matter.owner)
    _give(session, matter, owner, by)
    if matter.state is State.WAITING_ON_CUSTOMER:
        return []  # the new owner hears of it when the person replies
    if matter.state is State.HUMAN_OWNED and matter.kind is not MatterKind.DIRECT:
        states.move(session, matter, Event.HANDED_BACK, by=by)
    clocks.wind(session, matter)
    return put_to_staff(session, matter, why)


def put_to_staff(session: Session, matter: Matter, why: Line, **more: Any) -> list[Draft]:
    """A request to its owner or, for an emergency that nobody has taken on, a page to all who respond."""
    return paging.page(session, matter, why) if matter.paging else [request(session, matter, why, **more)]


def pass_on(session: Session, matter: Matter, why: Line) -> list[Draft]:
    """Give a matter to the next colleague in line. With nobody left, its owner and its clock stay as they are."""
    owner = owners.following(session, matter)
    return reassign(session, matter, owner, why) if owner else []


def cover(session: Session, matter: Matter, why: Line | None = None) -> list[Draft]:
    """Move a matter whose owner has left, is away or cannot be reached."""
    if not matter.unanswered or matter.owner in owners.present(session, matter.place):
        return []
    owner = _first_for(session, matter)
    if owner is matter.owner or (matter.owner.active and owner not in owners.present(session, matter.place)):
        return []
    return reassign(session, matter, owner, why or say("why.cover", staff=matter.owner))


def cover_all(session: Session) -> list[Draft]:
    waiting = session.scalars(sa.select(Matter).where(Matter.state.in_(UNANSWERED)).order_by(Matter.id)).all()
    return [draft for matter in waiting for draft in cover(session, matter)]


def take_over(session: Session, matter: Matter, by: Staff) -> list[Draft]:
    others = leave_with(session, matter) if matter.kind is MatterKind.QUESTION else []
    _give(session, matter, by, by)
    states.move(session, matter, Event.TAKEN_OVER, by=by)
    return others


def hand_back(session: Session, matter: Matter, by: Actor) -> list[Draft]:
    for asker in matter.askers:
        asker.person.current.held_until = None
    if matter.kind is MatterKind.DIRECT and matter.unanswered:
        read_again(session, matter, "handed back", by.staff)
    elif matter.state is State.HUMAN_OWNED:
        states.move(session, matter, Event.HANDED_BACK, by=by.staff)
        return put_to_staff(session, matter, say("why.handed_back"), replies_to=by.message, to=by.staff)
    return by.tell(matter, say("reply.handed_back", matter=matter))


def read_again(session: Session, matter: Matter, cause: str, by: Staff | None = None) -> None:
    """Close a matter that only parked messages, and have each read again as new."""
    states.move(session, matter, Event.CLOSED, cause, by)
    for asker in matter.askers:
        lane = f"person:{asker.person.current.id}"
        parked = (Message.parked_in_id == matter.id) | (Message.id == asker.message.id)
        for message in session.scalars(sa.select(Message).where(parked).order_by(Message.id)):
            message.place = matter.place or message.place
            session.add(Wake(kind=WakeKind.MESSAGE, lane=lane, subject_id=message.id, cause=Reread.AGAIN))


def place_at(session: Session, matter: Matter, place: Property, by: Staff | None = None) -> list[Draft]:
    """Set the property of a matter that had none, then reassign it or have its parked messages read again."""
    matter.place, matter.property_id = place, place.id
    for asker in matter.askers:
        asker.message.place = place
        asker.person.current.place = asker.person.current.place or place
    if matter.kind is MatterKind.UNPLACED:
        read_again(session, matter, f"placed at {place.name}", by)
        return []
    return reassign(session, matter, _first_for(session, matter), say("why.placed", matter=matter), by)


def reopen(session: Session, matter: Matter, cause: str, why: Line) -> list[Draft]:
    matter.clock_from = matter.owned_since = clock.now()
    matter.teach_back, matter.breached_at = False, None
    states.move(session, matter, Event.REOPENED, cause)
    return cover(session, matter) or put_to_staff(session, matter, why)


def first_no_decision(matter: Matter, staff: Staff) -> bool:
    """Note that a colleague's reply held no decision. True only the first time, since Clara says so only once."""
    if staff in matter.told_no_decision:
        return False
    matter.told_no_decision.append(staff)
    return True


def _first_for(session: Session, matter: Matter) -> Staff:
    return owners.for_role(session, matter.place, None if matter.hazard else matter.role)


def _give(session: Session, matter: Matter, owner: Staff, by: Staff | None) -> None:
    if owner is not matter.owner:
        matter.owner, matter.owner_id, matter.owned_since = owner, owner.id, clock.now()
        states.record(session, matter, Event.REASSIGNED, f"to {owner.name}", by)
