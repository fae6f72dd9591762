"""What a matter's clock does when it runs out, in each state."""

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, matters, nags, paging, states, teach_back
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft, to_asker, to_staff
from clara.escalation.requests import request
from clara.records import Event, Matter, MatterKind, Purpose, State, Urgency
from clara.templates.sentences import say


def strike(session: Session, matter: Matter) -> list[Draft]:
    now = clock.now()
    if matter.due_at is None or matter.due_at > now:
        return []
    if matter.unanswered and nags.is_paused(matter):
        matter.due_at = calendar_of(session, matter.place).opening_after(now)
        return []
    match matter.state:
        case _ if matter.in_hand:
            return nags.watch_the_limit(session, matter)
        case State.WAITING_ON_STAFF if matter.urgency is not Urgency.NORMAL:
            return nags.chase(session, matter)
        case State.WAITING_ON_CUSTOMER:
            return _person_is_silent(session, matter)
        case State.HUMAN_OWNED:
            return _ask_for_the_outcome(session, matter)
        case State.RESOLVED if now >= matter.state_since + clocks.CLOSE_AFTER:
            matter.teach_back = False
            states.move(session, matter, Event.CLOSED)
        case State.RESOLVED if matter.teach_back and not matter.reminders:
            return [teach_back.question(matter, again=True)] if _remind_now(session, matter) else []
        case State.RESOLVED | State.SENDING:
            clocks.wind(session, matter)
    return []


def _person_is_silent(session: Session, matter: Matter) -> list[Draft]:
    if matter.kind is MatterKind.UNPLACED:
        if not _remind_now(session, matter):
            return []
        states.move(session, matter, Event.HANDED_BACK, "no property was named")
        return matters.cover(session, matter) or [request(session, matter)]
    if matter.reminders:
        states.move(session, matter, Event.CLOSED, "no reply from the person")
        return []
    person = matter.askers[0].person.current
    free = calendar_of(session, matter.place).next_waking(person.free_from())
    if free > clock.now():
        matter.due_at = free
        return []
    matter.reminders += 1
    clocks.wind(session, matter)
    return [to_asker(matter.askers[0], Purpose.CHECK_IN, say("follow_up", question=matter.asked_of_person))]


def _ask_for_the_outcome(session: Session, matter: Matter) -> list[Draft]:
    if matter.hazard and clocks.has_news(matter):
        return matters.cover(session, matter) or paging.page(session, matter, say("why.news"))
    if not _remind_now(session, matter):
        return []
    if covered := matters.cover(session, matter):
        return covered
    if matter.kind is MatterKind.DIRECT:
        days = calendar_of(session, matter.place).office_days_since(matter.state_since)
        if matter.reminders > 2 and (
            passed := matters.pass_on(session, matter, say("why.passed", staff=matter.owner, days=days))
        ):
            matter.reminders = 0
            return passed
        return [request(session, matter, say("why.direct", staff=matter.owner), purpose=Purpose.NAG)]
    return [to_staff(matter.owner, matter, Purpose.TEACH_BACK, say("teach_back.outcome", matter=matter))]


def _remind_now(session: Session, matter: Matter) -> bool:
    """Count a reminder if the office is open; else put it off until it is."""
    now = clock.now()
    if (opening := calendar_of(session, matter.place).next_open(now)) > now:
        matter.due_at = opening
        return False
    matter.reminders += 1
    clocks.wind(session, matter)
    return True
