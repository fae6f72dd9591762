"""A repair is open until it is done. These move it along, and tell those who reported it. Call them in an applier."""

from datetime import date

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, states
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft, to_asker
from clara.records import Event, Matter, Purpose, Staff, State, Urgency
from clara.templates.sentences import Line, say

REST_DAYS = 3  # office days, after news that names no visit; one, if the repair is urgent


def schedule(
    session: Session, matter: Matter, day: date, hours: str = "", cause: str = "", by: Staff | None = None
) -> list[Draft]:
    """Set or move its visit. A day that is past, or that is set already, changes nothing."""
    same = matter.state is State.SCHEDULED and matter.visit_on == day and hours in ("", matter.visit_hours)
    if same or not (matter.is_repair and matter.unanswered) or day < calendar_of(session, matter.place).today:
        return []
    matter.visit_on, matter.visit_hours, matter.proposal, matter.draft = day, hours, None, ""
    states.move(session, matter, Event.SCHEDULED, f"for {day.isoformat()} {cause}".strip(), by)
    return tell_askers(session, matter, say("repair.visit", matter=matter, day=day, hours=hours), at_once=bool(by))


def finish(session: Session, matter: Matter, cause: str, by: Staff | None = None) -> list[Draft]:
    """Mark it done. One that is no longer open stays as it is, so nobody is told twice."""
    if not (matter.is_repair and matter.unanswered):
        return []
    matter.answered_by, matter.proposal, matter.draft = by, None, ""
    states.move(session, matter, Event.SETTLED_ELSEWHERE, cause, by)
    states.record(session, matter, Event.REPAIRED, by=by)
    return tell_askers(session, matter, say("repair.done", matter=matter), at_once=bool(by))


def keep_in_hand(session: Session, matter: Matter, by: Staff, *, called_off: bool = False) -> None:
    """A colleague has news that names no day. A visit that is still ahead stands, unless this calls it off."""
    calendar = calendar_of(session, matter.place)
    if matter.state is State.SCHEDULED and (called_off or (matter.visit_on or date.min) < calendar.today):
        states.move(session, matter, Event.VISIT_OFF, "no new day was named", by)
    elif matter.state is State.WAITING_ON_CUSTOMER:
        states.move(session, matter, Event.HANDED_BACK, by=by)
    if matter.state is State.WAITING_ON_STAFF:
        days = REST_DAYS if matter.urgency is Urgency.NORMAL else 1
        matter.in_hand_until = calendar.opening_after(clock.now(), days)
        for asker in matter.askers:
            asker.promise_at = None
        clocks.wind(session, matter)


def tell_askers(session: Session, matter: Matter, line: Line, *, at_once: bool) -> list[Draft]:
    """What no colleague has just said waits for waking hours."""
    calendar, drafts = calendar_of(session, matter.place), []
    for asker in matter.askers:
        person = asker.person.current
        if not (person.on_hold or asker.message.no_reply):
            when = None if at_once else calendar.next_waking(person.free_from())
            drafts.append(to_asker(asker, Purpose.RELAY, line, not_before=when))
    return drafts
