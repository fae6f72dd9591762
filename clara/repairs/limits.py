"""A visit that is set for after the law's limit on beginning a repair."""

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, owners
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Actor, Draft, to_staff
from clara.records import Matter, Purpose, State
from clara.templates.sentences import say


def warn(session: Session, matter: Matter, by: Actor) -> list[Draft]:
    """Tell whoever set it, and the manager, while it can still be moved."""
    limit, calendar = clocks.legal_limit(matter), calendar_of(session, matter.place)
    if not (limit and matter.visit_on and matter.state is State.SCHEDULED):
        return []
    if limit <= clock.now() or matter.visit_on <= calendar.day_of(limit):
        return []
    line = say("repair.too_late", matter=matter, duty=clocks.legal_duty(matter), limit=limit.astimezone(calendar.zone))
    manager = owners.manager_over(session, matter)
    return [
        to_staff(by.staff, matter, Purpose.ALERT, line, cc=[manager] if manager and manager is not by.staff else [])
    ]
