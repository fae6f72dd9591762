"""The one writer of policy. A reply, "Remember:", the desk and an import all store through `teach`."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.guards.screening import Lawfulness, Screening
from clara.judges.readings import Lesson
from clara.records import Policy, PolicyVersion, Property, Staff, Standing, Wording
from clara.teaching import expiry
from clara.teaching.audiences import audience_of
from clara.text import wording


@dataclass(frozen=True)
class Provenance:
    staff: Staff | None = None  # None for an import
    matter_id: int | None = None
    message_id: int | None = None


class Personal(Exception):
    """The lesson is about one person, and nothing was stored. The text is what gave that away."""


def teach(
    session: Session,
    policy: Policy,
    lesson: Lesson,
    source: Provenance,
    *,
    screening: Screening,
    personal: str | None,
    cleared: bool = False,
) -> PolicyVersion:
    """Store a lesson as the policy's next version. Its `replaced` is the one that it put out of force.

    What the screening does not clear is held, and answers nobody. `cleared` says that a manager has settled its
    doubt; nobody can clear what is unlawful.
    """
    if personal:
        raise Personal(personal)
    today = clock.now().astimezone(policy.place.zone).date()
    version = PolicyVersion(
        property_id=policy.place.id,
        question=lesson.question,
        key=wording.key(lesson.question),
        answer=lesson.answer,
        audience=audience_of(lesson),
        standing=Standing.HELD,
        why=screening.reason,
        expires=lesson.expires or expiry.last_day(lesson.question, lesson.answer, today),
        taught_by_id=source.staff.id if source.staff else None,
        matter_id=source.matter_id,
        message_id=source.message_id,
    )
    policy.versions.append(version)
    session.add(policy)
    if screening.verdict is Lawfulness.CLEAR or (cleared and screening.verdict is Lawfulness.UNSURE):
        put_in_force(session, version)
    return version


def put_in_force(session: Session, version: PolicyVersion) -> None:
    for older in [each for each in version.policy.versions if each is not version]:
        if older.standing is Standing.LIVE:
            version.replaced, older.standing = older, Standing.REPLACED
            session.flush()  # a policy may never have two live versions, even between two statements
        elif older.standing is Standing.HELD:
            older.standing = Standing.REPLACED
    version.standing, version.why = Standing.LIVE, ""


def note_rival(version: PolicyVersion, candidates: Collection[PolicyVersion]) -> None:
    """Record which live policy at the same property this version may have made out of date. Both stay in force."""
    here = (each for each in candidates if each.property_id == version.property_id and each.status == "live")
    if rival := next(here, None):
        version.rival = rival


def retire(version: PolicyVersion, by: Staff) -> None:
    version.standing, version.why = Standing.RETIRED, f"Retired by {by.name} on {clock.now():%Y-%m-%d}"


def undo(session: Session, version: PolicyVersion, by: Staff) -> PolicyVersion | None:
    """Retire a live version, and return the one that it replaced, which is in force again."""
    retire(version, by)
    if version.replaced is None or version.replaced.standing is not Standing.REPLACED:
        return None
    session.flush()
    version.replaced.standing = Standing.LIVE
    return version.replaced


def add_wording(session: Session, version: PolicyVersion, text: str, person_id: int | None) -> None:
    """Let a policy, and no other, be found by these words too."""
    drop_wording(session, version.property_id, text)
    if wording.key(text) != version.key:
        session.add(
            Wording(policy_id=version.policy_id, property_id=version.property_id, person_id=person_id, text=text)
        )


def drop_wording(session: Session, property_id: int, text: str) -> None:
    session.execute(sa.delete(Wording).filter_by(property_id=property_id, text=text))


def policy_for(session: Session, place: Property, lesson: Lesson, replaces: Collection[int | None] = ()) -> Policy:
    """Whichever of `replaces` is at this property; else the policy on this very question; else a new one."""
    named = (session.get(Policy, id_) for id_ in replaces if id_)
    here = next((policy for policy in named if policy and policy.property_id == place.id), None)
    return here or _asking(session, place, lesson) or Policy(place=place, versions=[])


def _asking(session: Session, place: Property, lesson: Lesson) -> Policy | None:
    """The policy on this very question. Staff, residents and the public may each have their own answer."""
    versions = session.scalars(
        sa.select(PolicyVersion)
        .filter_by(property_id=place.id, key=wording.key(lesson.question))
        .where(PolicyVersion.standing != Standing.REPLACED)
        .order_by(PolicyVersion.id.desc())
    ).all()
    return next((version.policy for version in versions if version.audience is audience_of(lesson)), None)
