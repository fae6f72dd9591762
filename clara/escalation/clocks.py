"""When a matter is next due, and when Clara next owes an asker a word."""

from datetime import datetime, time, timedelta

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation.calendar import WAKING_HOURS, Calendar, calendar_of
from clara.guards import law
from clara.records import Asker, Matter, MatterKind, State, Urgency

PAGE_EVERY = timedelta(minutes=15)
PAGE_ADMINS_AFTER = timedelta(minutes=30)
HOUR = timedelta(hours=1)
FOLLOW_UP_AFTER = timedelta(days=2)
CLOSE_AFTER = timedelta(days=7)
OUTCOME_DAYS = 2
CHECK_IN_DAYS = 2


def wind(session: Session, matter: Matter) -> None:
    matter.due_at = _next_due(matter, calendar_of(session, matter.place), clock.now())
    if matter.hazard and matter.unanswered and has_news(matter):
        matter.due_at = clock.now()


def has_news(emergency: Matter) -> bool:
    """Whether an emergency has a report that no page has shown yet."""
    return not all(asker.reported for asker in emergency.askers) or not all(
        report.paged for report in emergency.reports
    )


def _next_due(matter: Matter, calendar: Calendar, now: datetime) -> datetime | None:
    match matter.state:
        case _ if matter.paging:  # counted from the last page, so that nothing but a page puts the next one off
            return matter.paged_at + PAGE_EVERY if matter.paged_at else now
        case _ if matter.in_hand:
            return _next_look_at_a_repair(matter, calendar, now)
        case State.WAITING_ON_STAFF if matter.urgency is Urgency.URGENT:
            return now + HOUR if matter.habitability else calendar.next_open(now + HOUR)
        case State.WAITING_ON_STAFF:
            return calendar.opening_after(now)
        case State.WAITING_ON_CUSTOMER | State.HUMAN_OWNED if matter.kind in (MatterKind.UNPLACED, MatterKind.DIRECT):
            return calendar.an_office_day_after(now)
        case State.WAITING_ON_CUSTOMER if not matter.reminders:
            return calendar.next_waking(now + FOLLOW_UP_AFTER)
        case State.WAITING_ON_CUSTOMER:
            return max(matter.state_since + CLOSE_AFTER, now + timedelta(days=1))
        case State.HUMAN_OWNED:
            return calendar.opening_after(now, OUTCOME_DAYS)
        case State.SENDING:
            return now + HOUR
        case State.RESOLVED if matter.teach_back and not matter.reminders:
            return calendar.opening_after(now)
        case State.RESOLVED:
            return matter.state_since + CLOSE_AFTER
    return None


def _next_look_at_a_repair(matter: Matter, calendar: Calendar, now: datetime) -> datetime:
    """The first opening after its visit's day, and each one from then on. No visit puts off the law's limit."""
    rests_until = matter.in_hand_until or now
    if matter.state is State.SCHEDULED and matter.visit_on:
        rests_until = calendar.opening_after(calendar.at(matter.visit_on, time(12)))
    limit, daily = legal_limit(matter), calendar.opening_after(now)
    if limit is None:
        return max(rests_until, daily)
    return min(limit, max(rests_until, daily)) if now < limit else daily


def legal_duty(matter: Matter) -> law.Duty | None:
    return law.habitability(matter.place.state, matter.habitability) if matter.habitability and matter.place else None


def legal_limit(matter: Matter) -> datetime | None:
    """When the law's time to begin a repair runs out. That clock never pauses."""
    duty = legal_duty(matter)
    return matter.opened_at + HOUR * duty.hours if duty else None


def promise_tomorrow(session: Session, asker: Asker) -> None:
    calendar = calendar_of(session, asker.matter.place)
    asker.promise_at = calendar.at(calendar.today + timedelta(1), WAKING_HOURS[0])


def next_check_in(calendar: Calendar) -> datetime:
    return calendar.at(calendar.office_day_after(calendar.today, CHECK_IN_DAYS), WAKING_HOURS[0])
