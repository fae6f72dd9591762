"""Recording how a read went, and writing to a manager when it needs one: once, not every night."""

import re
from collections.abc import Sequence
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.admin.importing import residency
from clara.admin.sync.applying import Doubted, Synced
from clara.escalation import owners
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer
from clara.outbox import egress
from clara.records import PmsRead, Property, Purpose, ReadState, Role, Staff, locks
from clara.runtime import Clara
from clara.templates.sentences import Line, say

ASK_AGAIN_AFTER = timedelta(days=3)
TELL_AGAIN_AFTER = timedelta(days=30)
HELD_FOR = timedelta(days=7)
# An error may quote a cell that slipped out of its column, and that may be a birthdate or a tax id.
_QUOTED = re.compile(r'"[^"]{0,100}"')


def done(clara: Clara, read: PmsRead, synced: Synced) -> None:
    with clara.db.write() as session:
        session.add(read)
        read.close(ReadState.DONE)
        read.reason = ""
        for held in session.scalars(sa.select(PmsRead).filter_by(shape=read.shape, state=ReadState.HELD)):
            if held.made_at <= read.made_at and set(held.property_ids) & set(read.property_ids):
                held.close(ReadState.OUTDATED)
        _answer(clara, session, read, say("sync.done", reports=synced.reports))


def outdated(clara: Clara, read: PmsRead) -> None:
    with clara.db.write() as session:
        session.add(read)
        read.close(ReadState.OUTDATED)
        _answer(clara, session, read, say("sync.outdated"))


def failed(clara: Clara, read: PmsRead, reason: str) -> None:
    reason = _QUOTED.sub(lambda cell: '"…"' if sum(map(str.isdigit, cell[0])) > 4 else cell[0], reason)
    with clara.db.write() as session:
        session.add(read)
        read.close(ReadState.FAILED)
        read.reason, line = reason, say("sync.failed", read=read)
        if read.allowed_by_id:
            _answer(clara, session, read, line)
        elif not _was_told(session, read, TELL_AGAIN_AFTER):
            read.told = True
            _send(clara, session, read, _manager(session, read.property_ids or _usual_places(session, read)), line)


def doubted(clara: Clara, read: PmsRead, doubt: Doubted, content: bytes) -> None:
    with clara.db.write() as session:
        session.add(read)
        read.reason = doubt.reason
        if not read.forwarded and _was_told(session, read, ASK_AGAIN_AFTER):  # each forward needs its own yes
            read.close(ReadState.REFUSED)
            return
        read.state, read.content, read.told = ReadState.HELD, content, True
        read.leaving_ids = [card.id for card in doubt.leaving if card.id]
        question = say("sync.doubt", read=read, leaving=[residency.label(card) for card in doubt.leaving])
        _send(clara, session, read, _manager(session, doubt.property_ids), question, Offer(held_read=read.id))


def let_go_of_unanswered(clara: Clara) -> None:
    old = sa.select(PmsRead).where(PmsRead.state == ReadState.HELD, PmsRead.at < clock.now() - HELD_FOR)
    with clara.db.write() as session:
        for read in session.scalars(old):
            read.close(ReadState.REFUSED)


def _was_told(session: Session, read: PmsRead, within: timedelta) -> bool:
    """The same news but for its figures, and with no good run of that report since."""
    lately = sa.select(PmsRead).where(PmsRead.source == read.source, PmsRead.at > clock.now() - within)
    for other in session.scalars(lately.where(PmsRead.id != read.id).order_by(PmsRead.id.desc())):
        same_places = not read.property_ids or set(read.property_ids) & set(other.property_ids)
        if other.shape != read.shape:
            continue
        if other.state is ReadState.DONE and same_places:
            return False
        if other.told and _gist(other.reason) == _gist(read.reason) and (same_places or not other.property_ids):
            return True
    return False


def _gist(reason: str) -> list[str]:
    return re.findall(r"[^\W\d]+", reason)


def _usual_places(session: Session, read: PmsRead) -> Sequence[int]:
    done = sa.select(PmsRead.property_ids).filter_by(source=read.source, state=ReadState.DONE)
    return session.scalar(done.order_by(PmsRead.id.desc()).limit(1)) or []


def _manager(session: Session, property_ids: Sequence[int]) -> Staff:
    """One who may see all these properties, or else an admin. With none named, the manager if there is only one."""
    if not property_ids:
        managers = session.scalars(sa.select(Staff).where(Staff.active, Staff.role == Role.MANAGER).limit(2)).all()
        return managers[0] if len(managers) == 1 else owners.first(session, None, Role.MANAGER)
    present = owners.present(session, session.get(Property, property_ids[0]))
    able = (
        staff for staff in owners.in_line(present, Role.MANAGER, Role.ADMIN) if all(map(staff.may_see, property_ids))
    )
    return next(able, None) or owners.first(session, None, Role.ADMIN)


def _answer(clara: Clara, session: Session, read: PmsRead, line: Line) -> None:
    if read.allowed_by_id:
        _send(clara, session, read, session.get_one(Staff, read.allowed_by_id), line)


def _send(clara: Clara, session: Session, read: PmsRead, to: Staff, line: Line, offer: Offer | None = None) -> None:
    locks.lock(session, [None])
    egress.send(clara, session, [Draft(Purpose.NOTE, to, [line], subject=say("sync.subject", read=read), offer=offer)])
