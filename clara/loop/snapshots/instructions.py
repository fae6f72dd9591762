"""What a colleague's instruction needs: the question of Clara's that it may answer, and the people it may name."""

import re
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import follow_ups, instructions, writing
from clara.escalation.unfinished import Unfinished
from clara.loop import which_property
from clara.loop.snapshots import rows
from clara.records import Channel, Outgoing, Person
from clara.records.outbox import GONE_OR_GOING
from clara.text import wording

WITHOUT_A_THREAD_LASTS = timedelta(hours=4)  # a later text or chat line is about something else
MOST_WORDS = 40
_NUMBERED = re.compile(r"\s*(?:# ?(\d{1,9})\b|(\d{1,9})(?: ?[:.)]|\s*$))")


def added_to(session: Session, seen: StaffSnapshot) -> StaffSnapshot:
    if seen.message.staff is None or seen.message.direct or seen.message.channel is Channel.CALL:
        return seen
    if asked := _asked(session, seen):
        order = Unfinished.model_validate(asked.offer)
        answering = _with_people(session, replace(seen, asked=asked, unfinished=order), Person.id.in_(order.person_ids))
        if follow_ups.is_one(answering) and not _names_a_matter(answering):
            # It is about no matter, whichever others they have been texted about.
            named = which_property.named_in(session, follow_ups.own_words(answering))
            return replace(answering, named=named, texted={}, unnumbered=None)
    if not (words := instructions.may_name_a_person(seen).split()[:MOST_WORDS]):
        return seen
    addresses = [word.strip(".,:;<>()").lower() for word in words if "@" in word]
    names = set(wording.key(" ".join(words)).split()[:MOST_WORDS])
    # The database knows no accents, so any letter that may bear one is left open.
    alike = ((" " + Person.name + " ").ilike(f"%{re.sub('[aeiounc]', '_', name)}%") for name in sorted(names))
    found = session.execute(sa.select(Person.id, Person.name).where(_theirs(seen), sa.or_(sa.false(), *alike)))
    ids = [id_ for id_, name in found if not names.isdisjoint(wording.key(name).split())]
    return _with_people(session, seen, Person.id.in_(ids) | Person.email.in_(addresses))


def _asked(session: Session, seen: StaffSnapshot) -> Outgoing | None:
    message, row = seen.message, seen.answered
    if row is None and message.channel is Channel.TEXT:  # a text about no matter is detached from the one before it
        texts = sa.select(Outgoing).filter_by(to=message.sender, channel=Channel.TEXT).where(GONE_OR_GOING)
        row = session.scalar(texts.where(Outgoing.at <= message.at).order_by(Outgoing.id.desc()).limit(1))
    if row is None or "instruction" not in row.offer or row.staff_id != message.staff_id:
        return None
    return row if message.channel is Channel.EMAIL or message.at - row.at < WITHOUT_A_THREAD_LASTS else None


def _names_a_matter(seen: StaffSnapshot) -> bool:
    """Whether a text opens with a matter's number. A bare number may be the unit that Clara asked for."""
    found = _NUMBERED.match(seen.message.text) if seen.message.channel is Channel.TEXT else None
    if found is None or found[1]:
        return found is not None
    return any(matter.id == int(found[2]) for matter in seen.texted) and not writing.meant(seen, seen.message.text)


def _theirs(seen: StaffSnapshot) -> sa.ColumnElement[bool]:
    return Person.property_id.in_([place.id for place in seen.theirs]) & Person.merged_into_id.is_(None)


def _with_people(session: Session, seen: StaffSnapshot, which: sa.ColumnElement[bool]) -> StaffSnapshot:
    people = session.scalars(sa.select(Person).where(_theirs(seen), which).order_by(Person.id)).all()
    waiting = {
        person: [m for m in rows.own_matters(session, person) if m.unanswered and m.property_id == person.property_id]
        for person in people
    }
    return replace(seen, people=waiting)
