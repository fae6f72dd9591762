"""Importing a document, and deciding its proposals, for the command line and the desk. Call outside any transaction."""

from collections.abc import Collection
from dataclasses import replace

from clara import clock
from clara.admin.importing.scope import Scope
from clara.documents import Passage
from clara.errors import ClaraError
from clara.escalation import release
from clara.guards.grounding import ungrounded
from clara.judges.builtin import matching
from clara.judges.proposed import full_name
from clara.judges.readings import Lesson
from clara.outbox import egress
from clara.records import Apart, PolicyVersion, Property, Staff, Standing
from clara.records.locks import lock
from clara.runtime import Clara
from clara.teaching import approving, proposing, setting_apart, writer
from clara.teaching.approving import Approval
from clara.teaching.audiences import guarded
from clara.teaching.from_documents import excerpts_of, import_document
from clara.teaching.overtaken import overtaken_by_staff
from clara.teaching.proposing import AT_ONCE
from clara.teaching.recall import recall
from clara.text import embedding, vectors, wording

__all__ = ["approve", "approve_all", "edit_and_approve", "excerpts_of", "import_document", "property_named", "reject"]


def property_named(clara: Clara, name: str | None, by: Staff | None = None) -> Property:
    """With no name, the only property that there is."""
    with clara.db.read() as session:
        scope = Scope(session, by)
    if name:
        scope.choose(name)
    elif not scope.places:
        raise ClaraError("There is no property yet: import the properties first.")
    elif len(scope.places) > 1:
        raise ClaraError(f'Say which property it is for, like --property "{scope.places[0].name}".')
    return scope.chosen or scope.places[0]


def approve(clara: Clara, ids: Collection[int], by: Staff | None = None, *, only_ready: bool = False) -> Approval:
    """Put these versions in force, and answer whoever is waiting on their very questions."""
    ids, done = sorted(set(ids)), Approval()
    overtaken = overtaken_by_staff(clara, set(ids))
    for start in range(0, len(ids), AT_ONCE):
        some = ids[start : start + AT_ONCE]
        with clara.db.write() as session:
            approving.lock_for(session, some)
            who = by and session.get_one(Staff, by.id)
            for named, ready in ((set(some) - overtaken, only_ready), (set(some) & overtaken, True)):
                found = approving.approve(session, named, who, only_ready=ready)
                egress.send(clara, session, release.spread(session, found.live, who))
                done.live += found.live
                done.refused += found.refused
    clara.nudge()
    store_vectors(clara, {version.property_id for version in done.live})
    return done


def approve_all(clara: Clara, property_ids: Collection[int] | None = None, by: Staff | None = None) -> Approval:
    """Approve all that no guard holds and that replace nothing."""
    with clara.db.read() as session:
        ready = [each.id for each in approving.waiting(session, property_ids) if approving.is_ready(each)]
    return approve(clara, ready, by, only_ready=True)


def edit_and_approve(clara: Clara, id_: int, lesson: Lesson, by: Staff) -> Approval:
    """The new words pass the same guards. If those find something new, the edit is kept and stays a proposal."""
    if not wording.key(lesson.question) or not wording.key(lesson.answer):
        raise ClaraError("A policy needs a question and an answer.")
    with clara.db.read() as session:
        version, by = session.get(PolicyVersion, id_), session.get_one(Staff, by.id)
        if not (version and version.standing is Standing.PROPOSED and by.manages and by.may_see(version.property_id)):
            return Approval()
        place, renters = version.policy.place, proposing.renters_at(session, version.property_id)
    if lesson.question == version.question and _quotes_an_old_figure(version, lesson):
        lesson = replace(lesson, question=full_name(version.heading, lesson.answer))
    passage, today = Passage(lesson.answer, lesson.question), clock.now().astimezone(place.zone).date()
    lesson = replace(guarded(lesson), expires=lesson.expires or setting_apart.last_day(passage, today))
    screening = clara.judge.screen(lesson.question, lesson.answer, place.state)
    proposing.record_usage(clara, screening.calls)
    reason = setting_apart.unlawful(screening) or setting_apart.reason(lesson, passage, place.state, today, renters)
    with clara.db.write() as session:
        lock(session, [place.id])
        version = session.get_one(PolicyVersion, id_)
        if version.standing is not Standing.PROPOSED:
            return Approval()
        unseen = reason is not None and reason.why not in version.why
        writer.reword(version, lesson, by)
        if reason or version.apart not in (Apart.AT_ODDS, Apart.TAUGHT_SINCE):
            approving.set_apart(version, reason)
    return Approval(refused=[version]) if unseen else approve(clara, [id_], by)


def reject(clara: Clara, ids: Collection[int], by: Staff | None = None) -> list[PolicyVersion]:
    with clara.db.write() as session:
        approving.lock_for(session, ids)
        return approving.reject(session, ids, by and session.get_one(Staff, by.id))


def store_vectors(clara: Clara, property_ids: Collection[int]) -> None:
    """Outside any transaction, since it takes some seconds for each thousand new policies."""
    with clara.db.read() as session:
        known = [policy for id_ in property_ids for policy in recall(session, session.get_one(Property, id_))]
    if known and (embedder := embedding.shared()):
        matching.store_vectors(known, embedder, vectors.in_home(clara.settings.home))


def _quotes_an_old_figure(version: PolicyVersion, lesson: Lesson) -> bool:
    """A passage may be named by its opening words, and a corrected fee must not live on there."""
    return bool(set(ungrounded(lesson.question, [lesson.answer])) - set(ungrounded(lesson.question, [version.answer])))
