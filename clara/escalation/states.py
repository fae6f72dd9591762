"""A matter's states, and the events that move it between them."""

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks
from clara.records import Event, Matter, MatterEvent, Staff, State

_FROM_ANY_UNANSWERED = {
    Event.ASKED_PERSON: State.WAITING_ON_CUSTOMER,
    Event.TAKEN_OVER: State.HUMAN_OWNED,
    Event.HANDED_BACK: State.WAITING_ON_STAFF,
    Event.SCHEDULED: State.SCHEDULED,
    Event.ANSWERED: State.SENDING,
    Event.SETTLED_ELSEWHERE: State.RESOLVED,
    Event.CLOSED: State.CLOSED,
}
TRANSITIONS: dict[State, dict[Event, State]] = {
    State.WAITING_ON_STAFF: _FROM_ANY_UNANSWERED,
    State.WAITING_ON_CUSTOMER: _FROM_ANY_UNANSWERED | {Event.PERSON_REPLIED: State.WAITING_ON_STAFF},
    State.HUMAN_OWNED: _FROM_ANY_UNANSWERED,
    State.SCHEDULED: _FROM_ANY_UNANSWERED | {Event.VISIT_OFF: State.WAITING_ON_STAFF},
    State.SENDING: {Event.ACCEPTED: State.RESOLVED, Event.REOPENED: State.WAITING_ON_STAFF},
    State.RESOLVED: {Event.REOPENED: State.WAITING_ON_STAFF, Event.CLOSED: State.CLOSED},
    State.CLOSED: {},
}


def can(matter: Matter, event: Event) -> bool:
    return event in TRANSITIONS[matter.state]


def move(session: Session, matter: Matter, event: Event, cause: str = "", by: Staff | None = None) -> None:
    now = clock.now()
    if matter.state in (State.WAITING_ON_CUSTOMER, State.HUMAN_OWNED, State.SCHEDULED):  # the staff clock stood still
        paused = now - matter.state_since
        matter.clock_from += paused
        matter.owned_since = min(now, matter.owned_since + paused)
    matter.state = TRANSITIONS[matter.state][event]
    matter.state_since, matter.reminders, matter.in_hand_until = now, 0, None
    if event is not Event.ACCEPTED:
        matter.version += 1
    for asker in matter.askers:
        if matter.state is not State.WAITING_ON_STAFF:
            asker.promise_at = None
        elif event is not Event.REOPENED and not matter.hazard:  # the matter is Clara's again, and so is her promise
            clocks.promise_tomorrow(session, asker)
    clocks.wind(session, matter)
    record(session, matter, event, cause, by)


def record(session: Session, matter: Matter, event: Event, cause: str = "", by: Staff | None = None) -> None:
    session.add(MatterEvent(matter=matter, event=event, state=matter.state, cause=cause, staff_id=by and by.id))
