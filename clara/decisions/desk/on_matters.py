"""Forms about a matter."""

from clara.decisions.actions import (
    Action,
    Approve,
    HandBack,
    LiftHold,
    MoveMatter,
    NoteFirstReply,
    PlaceMatter,
    Reassign,
    Release,
    TakeOver,
    WriteToPerson,
)
from clara.decisions.desk.submission import Refusal, Submission
from clara.decisions.repairs import AdvanceRepair
from clara.escalation import nags, requests, states
from clara.escalation.approvals import YES_OR_NO
from clara.escalation.offers import Proposal
from clara.judges.readings import Scope
from clara.judges.repairs import Progress, Work
from clara.records import Asker, Audience, Event, Matter
from clara.records.matters import SHARED
from clara.templates.sentences import say


def decide(submission: Submission, matter: Matter) -> list[Action]:
    seen, form, by = submission.seen, submission.form, submission.by
    assert seen.in_hand
    if form.version != matter.version:
        raise Refusal("stale")
    if form.name in ("answer", "approve", "write", "done") and nags.is_paused(matter):
        raise Refusal("paused")
    owner = next((staff for staff in seen.in_hand.team.everyone if staff.id == form.owner_id), None)

    match form.name:
        case "answer":
            return [Release(matter, _answer(submission, matter), by)]
        case "write":
            readers, text = _readers(submission, matter), submission.screened(_question(submission, matter)).text
            taken = [TakeOver(matter, by.staff)] * matter.paging
            return [*taken, NoteFirstReply(matter), WriteToPerson(readers, text, by.staff)]
        case "hand_back":
            return [HandBack(matter, by)]
        case "lift_hold":
            return [LiftHold(matter, by)]
        case "close" if states.can(matter, Event.CLOSED):
            return [MoveMatter(matter, Event.CLOSED, "at the desk", by.staff)]
        case _ if not matter.unanswered:
            raise Refusal("settled")
        case "approve" | "decline" if matter.kind in YES_OR_NO:
            submission.require_manager()
            return [Approve(matter, form.name == "approve", by)]
        case "approve" if form.version_id:
            shown = next((version for version in seen.suggestions if version.id == form.version_id), None)
            if shown is None:
                raise Refusal("stale")
            return [Release(matter, requests.quoting(shown), by)]
        case "approve" if seen.proposal:
            if seen.proposal.doubt:
                submission.require_manager()
            return [Release(matter, seen.proposal, by)]
        case "done" if matter.is_repair:
            return [NoteFirstReply(matter), AdvanceRepair(matter, Progress(Work.DONE), by)]
        case "take_over":
            return [TakeOver(matter, by.staff)]
        case "reassign" if owner:
            why = say("why.handed_over", staff=by.staff, words=form.text)
            return [Reassign(matter, owner, why, by.staff)] if owner is not matter.owner else []
        case "place" if matter.place is None:
            chosen = next((place for place in seen.theirs if place.id == form.property_id), None)
            return [PlaceMatter(matter, submission.allowed(chosen), by.staff)]
    raise Refusal("nothing")


def _question(submission: Submission, matter: Matter) -> str:
    return f"{requests.in_its_circumstances(matter)}\n\n{submission.form.question or matter.general or ''}".strip()


def _readers(submission: Submission, matter: Matter) -> list[Asker]:
    """News of a repair or an emergency is for all who reported it, unless the form names one."""
    chosen = submission.form.asker_id
    readers = [asker for asker in matter.askers if chosen in (None, asker.id)]
    if not readers:
        raise Refusal("stale" if matter.askers else "nobody")
    return readers if matter.kind in SHARED else readers[:1]


def _answer(submission: Submission, matter: Matter) -> Proposal:
    form, readers = submission.form, _readers(submission, matter)
    if matter.kind in YES_OR_NO:
        raise Refusal("nothing")
    question = form.question or matter.general
    if form.remember and not question:
        raise Refusal("no_question")
    proposal = submission.screened(_question(submission, matter))
    proposal.to_all, proposal.asker_id = len(readers) > 1, form.asker_id
    if form.remember and question:
        corrects = None if matter.unanswered else matter.policy_id
        proposal = submission.teaching(proposal, question, replaces=corrects, asker=readers[0].person.current)
        assert proposal.lesson
        proposal.scope, proposal.to_all = Scope.GENERAL, proposal.lesson.audience is Audience.PUBLIC
    if not matter.unanswered:
        proposal.does = "correct"
    elif matter.service and len(matter.askers) > 1 and not form.remember:
        proposal.outage, proposal.scope = ("news", Scope.GENERAL) if proposal.to_all else ("aside", Scope.PERSONAL)
    elif matter.is_repair:
        proposal.progress = submission.judge.read_progress(matter.question, form.text, submission.seen.today).progress
        if proposal.progress.impossible:
            raise Refusal("which_day", words=proposal.progress.impossible)
    return proposal
