"""When a person may be texted: in their waking hours, narrowed by their state's texting hours."""

from datetime import date, datetime, time, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import outcomes
from clara.escalation.calendar import WAKING_HOURS, Calendar, calendar_of
from clara.guards import law
from clara.records import Message, Outgoing, Property, Purpose, Urgency

STILL_THERE = timedelta(minutes=30)  # after their own last text or call
_SUNDAY = 6


def earliest(session: Session, row: Outgoing, place: Property | None) -> datetime:
    now = clock.now()
    if _is_awaited(session, row):
        return now
    calendar, state = calendar_of(session, place), place.state if place else ""
    opens, closes = _window(calendar, state, calendar.today)
    return max(now, opens) if now < closes else _window(calendar, state, calendar.today + timedelta(1))[0]


def _is_awaited(session: Session, row: Outgoing) -> bool:
    if row.purpose in (Purpose.CHECK_IN, Purpose.ANNOUNCEMENT):
        return False
    if any(matter.urgency is not Urgency.NORMAL for matter in outcomes.matters_of(session, row)):
        return True
    lately = sa.select(Message.id).filter_by(sender=row.to).where(Message.at > clock.now() - STILL_THERE)
    return session.scalar(lately.limit(1)) is not None


def _window(calendar: Calendar, state: str, day: date) -> tuple[datetime, datetime]:
    opens, closes = WAKING_HOURS
    for rule in law.in_force(state):
        if rule.concerns("solicitation_hours"):
            on_sunday = rule.figures.get("sunday_from_hour") if day.weekday() == _SUNDAY else None
            opens = max(opens, time(int(on_sunday or rule.figures.get("from_hour", opens.hour))))
            closes = min(closes, time(int(rule.figures.get("until_hour", closes.hour))))
    return calendar.at(day, opens), calendar.at(day, closes)
