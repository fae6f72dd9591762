"""What the company's other properties answer to a matter's question. Only a colleague's SEND ever copies it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.guards import privacy
from clara.judges.builtin import matching
from clara.judges.picture import KnownPolicy
from clara.records import Matter, MatterKind, PolicyVersion, Property, Staff, Standing
from clara.teaching import audiences
from clara.teaching.recall import recall
from clara.text import embedding, wording

MOST_SEARCHED = 5  # properties, for one request
_SUGGESTS = " has this answer. If it holds at "  # in the sentence `sister.has`, after the property's name


@dataclass(frozen=True)
class SisterAnswer:
    place_name: str
    policy: KnownPolicy


def suggestion(session: Session, matter: Matter, readers: Sequence[Staff]) -> SisterAnswer | None:
    """From a property where all the readers work. Those that have the very question are searched first."""
    if not _may_borrow(matter):
        return None
    others = (PolicyVersion.standing == Standing.LIVE) & (PolicyVersion.property_id != matter.property_id)
    query = sa.select(Property).where(Property.id != matter.property_id)
    for staff in readers:
        query = query if staff.everywhere else query.where(Property.id.in_([place.id for place in staff.properties]))
    taught = sa.exists().where(others, PolicyVersion.property_id == Property.id)
    very_question = taught.where(PolicyVersion.key == wording.key(matter.general or ""))
    places = session.scalars(query.where(taught).order_by(very_question.desc(), Property.id).limit(MOST_SEARCHED)).all()
    return next(filter(None, (answer_at(session, place, matter) for place in places)), None)


def answer_at(session: Session, sister: Property, matter: Matter, *, or_closest: bool = False) -> SisterAnswer | None:
    """Never a secret, a policy that the asker may not hear, or that property's own hours, phone or address."""
    if not _may_borrow(matter):
        return None
    assert matter.place
    question, asker = matter.general or "", matter.askers[0]
    index = matching.index_of(recall(session, sister), embedding.shared(), None)
    found = index.settling(question)
    if or_closest and not found:
        found = [p for p in index.closest(question)[:1] if wording.related(question, f"{p.question} {p.answer}")]
    may_hear = audiences.open_to(asker.person.current, matter.place, asker.message.channel)
    for policy in found:
        in_force = policy.audience in may_hear and not (policy.expired or policy.record_topic)
        if in_force and not privacy.holds_secret(policy.question, policy.answer):
            return SisterAnswer(sister.name, policy)
    return None


def without_suggestions(mail: str, but_from: Collection[str]) -> str:
    """A request as others may read it later: with suggestions only from the properties of these names."""
    kept, cutting = [], False
    for line in mail.splitlines(keepends=True):
        if not line[0].isspace():  # Clara's own words; whatever she quotes is indented
            name, suggests, _ = line.partition(_SUGGESTS)
            cutting = bool(suggests) and name not in but_from
        kept += [] if cutting else [line]
    return "".join(kept)


def _may_borrow(matter: Matter) -> bool:
    is_general = matter.kind is MatterKind.QUESTION and matter.general
    return bool(is_general and matter.unanswered and matter.place and matter.askers)
