"""What a colleague's words do to a repair, whether they are passed on or Clara tells the resident in her own."""

from sqlalchemy.orm import Session

from clara.escalation import release
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Actor, Draft
from clara.escalation.offers import Proposal
from clara.escalation.states import record
from clara.judges.repairs import Progress, Work
from clara.records import Event, Matter, Purpose, State
from clara.repairs import limits, progress
from clara.templates.sentences import say


def pass_on(session: Session, matter: Matter, proposal: Proposal, by: Actor) -> list[Draft]:
    """Send their words. Only words which say that it is over, or a stored answer, settle the repair."""
    if proposal.does in ("ask", "correct"):
        return release.carry_out(session, matter, proposal, by)
    news = proposal.progress or Progress(Work.NO_VISIT if proposal.version_ids else Work.NOTHING)
    # While a visit stands, advice is for the meantime.
    over = news.work is Work.DONE or (news.work is Work.NO_VISIT and not _has_a_visit_ahead(session, matter))
    drafts = release.carry_out(
        session, matter, proposal.model_copy(update={"does": "answer" if over else "update"}), by
    )
    if over and (matter.unanswered or news.work is not Work.DONE):
        return drafts
    if over:
        record(session, matter, Event.REPAIRED, by=by.staff)
    told = [] if over else _move(session, matter, news, by)
    matter.answer = proposal.text  # shown again if the resident comes back
    lines = (
        [say("repair.done", matter=matter)] if over else [say("repair.visit", matter=matter, alone=False)] * bool(told)
    )
    for draft in drafts:
        if draft.purpose in (Purpose.RELEASE, Purpose.RELAY) and matter in draft.matters:
            draft.lines += lines
    return drafts + limits.warn(session, matter, by) * bool(told)


def act_on(session: Session, matter: Matter, news: Progress, by: Actor, *, tell: bool) -> list[Draft]:
    """Move the repair, without sending their words."""
    was_in_hand, was_scheduled = matter.in_hand, matter.state is State.SCHEDULED
    if news.work is Work.DONE:
        drafts = progress.finish(session, matter, "done", by.staff)
    else:
        drafts = _move(session, matter, news, by)
    warned = limits.warn(session, matter, by) if drafts else []
    if matter.in_hand and matter.state is not State.SCHEDULED and (was_scheduled or not was_in_hand):
        line = say("repair.called_off" if was_scheduled else "repair.in_hand", matter=matter)
        drafts = progress.tell_askers(session, matter, line, at_once=True)
    return drafts * tell + warned


def _move(session: Session, matter: Matter, news: Progress, by: Actor) -> list[Draft]:
    """Words that waited for SEND may name a day that has gone by since."""
    if news.day and news.day >= calendar_of(session, matter.place).today:
        return progress.schedule(session, matter, news.day, news.hours, by=by.staff)
    if news.hours and matter.visit_on and not news.day and _has_a_visit_ahead(session, matter):  # "make it 2pm"
        return progress.schedule(session, matter, matter.visit_on, news.hours, by=by.staff)
    # A visit with no plain day ("make it next week") takes the place of the one that was set.
    progress.keep_in_hand(session, matter, by.staff, called_off=news.work in (Work.CALLED_OFF, Work.VISIT))
    return []


def _has_a_visit_ahead(session: Session, matter: Matter) -> bool:
    today = calendar_of(session, matter.place).today
    return matter.state is State.SCHEDULED and matter.visit_on is not None and matter.visit_on >= today
