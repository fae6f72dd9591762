"""The one writer of policy. A reply, "Remember:", the desk and an import all store through `teach`.

What a document says is first a `proposal`, and comes into force through `approve`.
"""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import Session, object_session

from clara import clock
from clara.guards.screening import Lawfulness, Screening
from clara.judges.readings import Lesson
from clara.records import NEVER_APPROVED, Audience, Policy, PolicyVersion, Property, Staff, Standing, Wording
from clara.teaching import expiry
from clara.teaching.audiences import audience_of
from clara.text import wording


@dataclass(frozen=True)
class Provenance:
    staff: Staff | None = None  # None for an import
    matter_id: int | None = None
    message_id: int | None = None
    origin: str = ""  # if the words are not that colleague's own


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
    version = PolicyVersion(
        **_columns(policy.place, lesson),
        standing=Standing.HELD,
        why=screening.reason,
        taught_by_id=source.staff.id if source.staff else None,
        matter_id=source.matter_id,
        message_id=source.message_id,
        source=source.origin,
    )
    policy.versions.append(version)
    session.add(policy)
    if screening.verdict is Lawfulness.CLEAR or (cleared and screening.verdict is Lawfulness.UNSURE):
        put_in_force(session, version)
    return version


def _columns(place: Property, lesson: Lesson) -> dict[str, object]:
    today = clock.now().astimezone(place.zone).date()
    return {
        "property_id": place.id,
        "question": lesson.question,
        "key": wording.key(lesson.question),
        "answer": lesson.answer,
        "audience": audience_of(lesson),
        "expires": lesson.expires or expiry.last_day(lesson.question, lesson.answer, today),
    }


def proposal(place: Property, lesson: Lesson, source: str, source_words: str) -> PolicyVersion:
    """A version that answers nobody, to be stored under a new policy of its own."""
    return PolicyVersion(
        **_columns(place, lesson), standing=Standing.PROPOSED, source=source, source_words=source_words
    )


def reword(version: PolicyVersion, lesson: Lesson, by: Staff) -> None:
    """Make a proposal the colleague's own, which no later edition of its document overrides."""
    for name, value in _columns(version.policy.place, lesson).items():
        setattr(version, name, value)
    version.taught_by_id = by.id


def approve(session: Session, version: PolicyVersion, by: Staff | None) -> None:
    """A proposal that replaces an answer joins that answer's policy, and so keeps its wordings and its history."""
    if old := version.would_replace:
        own, version.policy = version.policy, old.policy
        session.flush()
        session.delete(own)
    version.apart, version.approved_at, version.approved_by_id = None, clock.now(), by.id if by else None
    put_in_force(session, version)


def reject(version: PolicyVersion, by: Staff | None) -> None:
    who = f" by {by.name}" if by else ""
    version.standing, version.why = Standing.REJECTED, f"Rejected{who} on {clock.now():%Y-%m-%d}"


def withdraw(version: PolicyVersion) -> None:
    if version.standing is Standing.PROPOSED:
        version.standing = Standing.WITHDRAWN


def _drop_parts(whole: PolicyVersion, newer: PolicyVersion | None = None) -> None:
    """The parts that were cut from a long answer hold only while it still says the same to the same people."""
    session = object_session(whole)
    still = wording.key(newer.answer) if newer and newer.audience is whole.audience else ""
    for part in session.scalars(sa.select(PolicyVersion).filter_by(part_of_id=whole.policy_id)) if session else ():
        if f" {wording.key(part.source_words)} " not in f" {still} ":
            withdraw(part)
            if part.standing is Standing.LIVE and part.taught_by_id is None:
                part.standing, part.why = Standing.RETIRED, "The policy that it was cut from has changed"


def _carry_form(older: PolicyVersion, newer: PolicyVersion) -> None:
    """A form stays with its policy, unless more people would then get it than it was meant for."""
    reach = (Audience.STAFF, Audience.RESIDENTS, Audience.PUBLIC).index
    if older.form and newer.form is None and reach(newer.audience) <= reach(older.audience):
        newer.form = older.form


def put_in_force(session: Session, version: PolicyVersion) -> None:
    for older in [each for each in version.policy.versions if each is not version]:
        if older.standing is Standing.LIVE:
            version.replaced, older.standing = older, Standing.REPLACED
            session.flush()  # a policy may never have two live versions, even between two statements
            _drop_parts(older, version)
            _carry_form(older, version)
        elif older.standing in (Standing.HELD, Standing.PROPOSED):
            older.standing = Standing.REPLACED
    version.standing, version.why = Standing.LIVE, ""


def note_rival(version: PolicyVersion, candidates: Collection[PolicyVersion]) -> None:
    """Record which live policy at the same property this version may have made out of date. Both stay in force."""
    here = (each for each in candidates if each.property_id == version.property_id and each.status == "live")
    if rival := next(here, None):
        version.rival = rival


def retire(version: PolicyVersion, by: Staff) -> None:
    if version.standing is Standing.LIVE:
        _drop_parts(version)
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
        .where(PolicyVersion.standing.not_in((Standing.REPLACED, *NEVER_APPROVED)))
        .order_by(PolicyVersion.id.desc())
    ).all()
    return next((version.policy for version in versions if version.audience is audience_of(lesson)), None)
