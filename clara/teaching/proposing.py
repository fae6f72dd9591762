"""Turns passages of a document or of old mail into proposals, which answer nobody until they are approved."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import date

import sqlalchemy as sa
from sqlalchemy.orm import Session, joinedload

from clara import clock
from clara.documents import Passage
from clara.judges.proposed import Progress, Proposed, full_name
from clara.judges.readings import Judge, Lesson
from clara.records import Apart, Audience, Person, Policy, PolicyVersion, Property, Stage, Standing, Usage
from clara.records.locks import lock
from clara.records.policies import THE_RECORD
from clara.records.usage import ModelCall
from clara.runtime import Clara
from clara.teaching import editions, isolating, setting_apart, writer
from clara.teaching.recall import as_known
from clara.teaching.setting_apart import Reason, because
from clara.text import wording

AT_ONCE = 50  # proposals in one transaction, which every turn must wait for
NO_WAKE = 0
_NO_RULE = (Apart.UNLAWFUL, Apart.ENDED, Apart.ORDERS, Apart.TESTIMONIAL, Apart.NO_FACT)  # so they contradict none


@dataclass(frozen=True)
class Excerpt:
    """A passage and where it was found. For an answer in old mail, the heading is its general question."""

    passage: Passage
    source: str  # as staff will read it: "Handbook.pdf, page 3, Pets"
    audience: Audience = Audience.PUBLIC  # the widest that it may have
    expires: date | None = None
    reason: Reason | None = None  # the caller's own, for setting it apart
    part_of_id: int | None = None  # the long policy that it is cut from


@dataclass
class Outcome:
    proposals: list[PolicyVersion] = field(default_factory=list)  # after a dry run they have no ids
    known: int = 0  # passages that were left alone: unchanged, rejected before, or policy already
    edition_of: str = ""  # the name that the last edition had
    gone: list[PolicyVersion] = field(default_factory=list)  # still in force, and no longer in the document


@dataclass
class _Draft:
    excerpt: Excerpt
    lesson: Lesson
    topic: str
    reason: Reason | None
    replaces: PolicyVersion | None = None
    rival: PolicyVersion | None = None


def propose(
    clara: Clara,
    place: Property,
    excerpts: Sequence[Excerpt],
    *,
    document: str = "",
    dry_run: bool = False,
    progress: Progress | None = None,
) -> Outcome:
    """Store a proposal for each new fact. Call it outside any transaction, since it may take minutes.

    With `document`, the excerpts are the whole of the document of that name, and so may be a new edition of it.
    """
    if document:
        excerpts = [
            replace(each, passage=part) for each in excerpts for part in isolating.parts_of(each.passage, place.state)
        ]
    with clara.db.exclusive(f"proposing-{place.id}"):
        with clara.db.read() as session:
            stored, renters = stored_at(session, place.id), renters_at(session, place.id)
        old = editions.last_edition(document, (each.passage for each in excerpts), stored)
        new, left = _without_the_known(excerpts, old, stored)
        drafts, calls = _drafts(clara.judge, place, new, renters, progress)

        outdated = {each.id for each in left if each.standing is Standing.PROPOSED}
        spoken_for = {each.would_replace_id for each in old if each.id not in outdated}
        left = [each for each in left if each.approved_at and each.id not in spoken_for]
        followed = _follow(drafts, left, stored)
        gone = [each for each in left if _untouched(each) and each.id not in followed]
        its_own = outdated | {each.id for each in old if _untouched(each) or each.standing is Standing.PROPOSED}
        calls += _compare(clara.judge, drafts, [each for each in stored if _counts(each) and each.id not in its_own])
        _name_apart(drafts, [each for each in stored if _counts(each) and each.id not in outdated])

        record_usage(clara, calls)
        versions = [_version(place, draft, document) for draft in drafts]
        if not dry_run:
            _store(clara, place, versions, [each.id for each in old], outdated, document)
    return Outcome(versions, len(excerpts) - len(new), old[0].document if old else "", gone)


def stored_at(session: Session, property_id: int) -> Sequence[PolicyVersion]:
    here = sa.select(PolicyVersion).filter_by(property_id=property_id).order_by(PolicyVersion.id)
    here = here.where(PolicyVersion.source != THE_RECORD)  # those give way to whatever is approved
    return session.scalars(here.options(joinedload(PolicyVersion.policy))).all()


def renters_at(session: Session, property_id: int) -> set[str]:
    """The full names on file. A prospect's is whatever they typed, and a vendor's may well be in a handbook."""
    here = sa.select(Person.name).filter_by(property_id=property_id)
    names = session.scalars(here.where(Person.stage.not_in((Stage.VENDOR, Stage.PROSPECT))))
    return {key for key in map(wording.key, names) if " " in key}


def record_usage(clara: Clara, calls: Sequence[ModelCall]) -> None:
    if calls:
        with clara.db.write() as session:
            session.add_all(Usage(wake_id=NO_WAKE, **asdict(call)) for call in calls)


def _untouched(version: PolicyVersion) -> bool:
    return version.standing is Standing.LIVE and version.taught_by_id is None


def _counts(version: PolicyVersion) -> bool:
    """Whether it answers people, or will after "approve all"."""
    return version.standing is Standing.LIVE or (version.standing is Standing.PROPOSED and not version.apart)


def _without_the_known(
    excerpts: Sequence[Excerpt], old: Sequence[PolicyVersion], stored: Sequence[PolicyVersion]
) -> tuple[list[Excerpt], list[PolicyVersion]]:
    """The excerpts that say something new, and the versions of the last edition whose passage is not among them."""
    exact = {(each.passage.heading, wording.key(each.passage.text)): each for each in reversed(excerpts)}
    kept = {(each.heading, wording.key(each.source_words)) for each in old} & exact.keys()
    changed = [each for key, each in reversed(exact.items()) if key not in kept]
    unmatched = [each for each in old if (each.heading, wording.key(each.source_words)) not in kept]

    own = {each.id for each in old}
    standing = (Standing.LIVE, Standing.HELD, Standing.PROPOSED, Standing.REJECTED)
    others = [each for each in stored if each.standing in standing and each.id not in own]
    known = _marks((each.heading, each.source_words) for each in (*others, *unmatched))
    known |= _marks((each.question, each.answer) for each in others)
    present = _marks((each.passage.heading, each.passage.text) for each in changed)
    new = [each for each in changed if known.isdisjoint(editions.marks(each.passage.heading, each.passage.text))]
    return new, [each for each in unmatched if present.isdisjoint(editions.marks(each.heading, each.source_words))]


def _marks(texts: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    return {mark for heading, text in texts for mark in editions.marks(heading, text)}


def _drafts(
    judge: Judge, place: Property, excerpts: Sequence[Excerpt], renters: set[str], progress: Progress | None
) -> tuple[list[_Draft], list[ModelCall]]:
    def tell(share: float) -> None:
        """Naming is the first half of the work, and the guards are the second."""
        if progress:
            progress(int(share * len(excerpts)), len(excerpts))

    today = clock.now().astimezone(place.zone).date()
    read = judge.propose([each.passage for each in excerpts], lambda done, of: tell(done / of / 2))
    drafts, calls = [], list(read.calls)
    for done, proposed in enumerate(read.proposed, 1):
        excerpt = excerpts[proposed.passage]
        lesson = _lesson(proposed, excerpt, today)
        reason = setting_apart.reason(lesson, excerpt.passage, place.state, today, renters)
        if proposed.apart is Apart.DOUBTED:  # the judge's closer look can cite the law, or find it broken
            screening = judge.screen(lesson.question, lesson.answer, place.state)
            calls += screening.calls
            reason = (
                reason if reason and reason.apart is Apart.UNLAWFUL else setting_apart.unlawful(screening) or reason
            )
        by_the_judge = because(proposed.apart) if proposed.apart else None
        drafts.append(_Draft(excerpt, lesson, proposed.topic, reason or by_the_judge or excerpt.reason))
        tell((1 + done / len(read.proposed)) / 2)
    return drafts, calls


def _lesson(proposed: Proposed, excerpt: Excerpt, today: date) -> Lesson:
    ends = filter(None, (excerpt.expires, setting_apart.last_day(excerpt.passage, today)))
    lesson = Lesson(proposed.question, proposed.answer, _narrower(proposed.audience, excerpt.audience))
    return replace(
        lesson, audience=setting_apart.audience_for(lesson, excerpt.passage), expires=min(ends, default=None)
    )


def _narrower(one: Audience, other: Audience) -> Audience:
    return max(one, other, key=(Audience.PUBLIC, Audience.RESIDENTS, Audience.STAFF).index)


def _follow(drafts: Sequence[_Draft], left: Sequence[PolicyVersion], stored: Sequence[PolicyVersion]) -> set[int]:
    """Make each changed passage the replacement of what came from the old one, and return the ids of those."""
    live = {each.policy_id: each for each in stored if each.standing is Standing.LIVE}
    found = editions.forerunners([(each.excerpt.passage, each.lesson.answer) for each in drafts], left)
    for number, before in found.items():
        draft, now = drafts[number], live.get(before.policy_id)
        draft.replaces = now
        draft.lesson = replace(draft.lesson, audience=_narrower(draft.lesson.audience, (now or before).audience))
        if not _untouched(before):
            draft.reason = draft.reason or because(Apart.TAUGHT_SINCE, rival=now or before)
    return {each.id for each in found.values()}


def _compare(judge: Judge, drafts: Sequence[_Draft], others: Sequence[PolicyVersion]) -> list[ModelCall]:
    drafts = [each for each in drafts if not (each.reason and each.reason.apart in _NO_RULE)]
    wholes = {each.excerpt.part_of_id for each in drafts}
    by_id = {each.policy_id: each for each in others if each.policy_id not in wholes}
    if not drafts or not by_id:
        return []
    compared = judge.compare_all([each.lesson for each in drafts], tuple(map(as_known, by_id.values())))
    for draft, found in zip(drafts, compared, strict=True):
        rivals = (by_id[id_] for id_ in (*found.replaces, *found.rivals))
        if rival := next((each for each in rivals if each is not draft.replaces), None):
            odds = because(Apart.AT_ODDS, rival=rival)
            draft.reason = replace(draft.reason, why=f"{draft.reason.why} {odds.why}") if draft.reason else odds
            same = found.replaces and rival.audience is draft.lesson.audience and not draft.replaces
            draft.replaces, draft.rival = (rival, None) if same else (draft.replaces, rival)
    return [call for found in compared for call in found.calls]


def _name_apart(drafts: Sequence[_Draft], others: Sequence[PolicyVersion]) -> None:
    """Two policies on one question would be taken for the same answer, so the later one is named in full."""
    taken = {each.key for each in others}
    for draft in drafts:
        key = wording.key(draft.lesson.question)
        if key in taken and not (draft.replaces and draft.replaces.key == key):
            question = full_name(draft.excerpt.passage.heading, draft.lesson.answer)
            draft.lesson = replace(draft.lesson, question=question)
        taken.add(wording.key(draft.lesson.question))


def _version(place: Property, draft: _Draft, document: str) -> PolicyVersion:
    version = writer.proposal(place, draft.lesson, draft.excerpt.source, draft.excerpt.passage.text)
    version.document, version.heading, version.topic = document, draft.excerpt.passage.heading, draft.topic
    version.would_replace_id = draft.replaces.id if draft.replaces else None
    version.rival_id = draft.rival.id if draft.rival else None
    version.part_of_id = draft.excerpt.part_of_id
    if draft.reason:
        version.apart, version.why = draft.reason.apart, draft.reason.why
    return version


def _store(
    clara: Clara, place: Property, versions: list[PolicyVersion], old: list[int], outdated: set[int], document: str
) -> None:
    with clara.db.write() as session:
        lock(session, [place.id])
        session.execute(sa.update(PolicyVersion).where(PolicyVersion.id.in_(old)).values(document=document))
        for version in session.scalars(sa.select(PolicyVersion).where(PolicyVersion.id.in_(outdated))):
            writer.withdraw(version)
    for start in range(0, len(versions), AT_ONCE):
        with clara.db.write() as session:
            session.add_all(Policy(property_id=place.id, versions=[each]) for each in versions[start : start + AT_ONCE])
