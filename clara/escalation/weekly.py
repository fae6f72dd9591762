"""The weekly note to each manager."""

from datetime import date, datetime, timedelta
from statistics import median

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import gaps, workload
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer
from clara.records import (
    UNANSWERED,
    Event,
    Fate,
    Matter,
    MatterEvent,
    MatterKind,
    PolicyVersion,
    Purpose,
    Question,
    Staff,
    Standing,
    State,
)
from clara.records.office import properties_of
from clara.templates.sentences import say

WEEK = timedelta(days=7)
SOON = timedelta(days=14)
GAPS_ASKED = 3


def note(session: Session, manager: Staff) -> list[Draft]:
    now = clock.now()
    if manager.weekly_note_at and manager.weekly_note_at > now:
        return []
    places = properties_of(session, manager)
    calendar = calendar_of(session, places[0] if places else None)
    first_time = manager.weekly_note_at is None
    if not first_time and (opening := calendar.next_open(now)) > now:
        manager.weekly_note_at = opening
        return []
    sunday = calendar.today + timedelta(6 - calendar.today.weekday())
    manager.weekly_note_at = calendar.opening_after(calendar.at(sunday, now.time()))
    if first_time:
        return []

    ids, since = [place.id for place in places], now - WEEK
    asked = session.execute(sa.select(Question.fate).where(Question.property_id.in_(ids), Question.at > since)).all()
    theirs = sa.select(Matter).where(Matter.property_id.in_(ids))
    replied = session.scalars(theirs.where(Matter.first_reply_at > since)).all()
    waits = [matter.first_reply_at - matter.opened_at for matter in replied if matter.first_reply_at]
    live = sa.select(PolicyVersion).where(PolicyVersion.property_id.in_(ids), PolicyVersion.standing == Standing.LIVE)
    missing = gaps.most_asked(session, places, GAPS_ASKED)
    scope, until = [*ids, *[None] * manager.may_see(None)], now + timedelta(seconds=1)
    work = sum(workload.by_property(session, since, until, scope).values(), workload.Workload())
    set_aside = workload.set_aside(session, since, until, scope)
    line = say(
        "weekly",
        manager=manager,
        places=places,
        work=work,
        set_aside=set_aside.most_common(),
        emergencies=sum(question.fate is Fate.EMERGENCY for question in asked),
        wait=timedelta(seconds=median(wait.total_seconds() for wait in waits)) if waits else None,
        breaches=session.scalars(theirs.where(Matter.breached_at > since)).all(),
        still_open=len(session.scalars(theirs.where(Matter.state.in_(UNANSWERED))).all()),
        learned=session.scalars(
            live.where(PolicyVersion.taught_at > since, PolicyVersion.taught_by_id.is_not(None))
        ).all(),
        repairs=_repairs(session, theirs, since, calendar.today),
        gaps=missing,
        expiring=session.scalars(
            live.where(PolicyVersion.expires.between(calendar.today, calendar.today + SOON))
        ).all(),
    )
    if not (asked or work.mails or set_aside or any(line.values[n] for n in ("still_open", "learned", "expiring"))):
        return []
    subject = say("subject.weekly", day=calendar.today)
    return [Draft(Purpose.WEEKLY, manager, [line], subject=subject, offer=Offer(gaps=missing))]


def _repairs(session: Session, theirs: sa.Select[Matter], since: datetime, today: date) -> dict[str, object]:
    repairs = theirs.filter_by(kind=MatterKind.REPAIR).order_by(Matter.id)
    still_open = session.scalars(repairs.where(Matter.state.in_(UNANSWERED))).all()
    finished = Matter.events.any((MatterEvent.event == Event.REPAIRED) & (MatterEvent.at > since))
    done = session.scalars(repairs.where(finished, Matter.state.not_in(UNANSWERED))).all()
    overdue = [m for m in still_open if m.state is State.SCHEDULED and m.visit_on and m.visit_on < today]
    return {"done": len(done), "open": len(still_open), "overdue": overdue} if done or still_open else {}
