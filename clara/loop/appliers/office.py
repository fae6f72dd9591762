"""Actions on people, staff and properties."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.decisions import actions
from clara.escalation import lessons, matters, staff_mail
from clara.escalation.drafts import Draft
from clara.leasing.tours import bookings
from clara.loop import intake
from clara.loop.appliers.applying import Applying, apply
from clara.records import UNANSWERED, Awaited, Matter, Message, Mode, Property, Reread, Stage, State, Suppression
from clara.records.office import IS_OFF
from clara.records.people import OPTED_OUT, person_at
from clara.repairs import work_orders
from clara.templates.sentences import say


@apply.register
def note_person(action: actions.NotePerson, turn: Applying) -> None:
    person = action.person
    person.language = action.language
    if action.place and (person.property_id is None or person.stage is Stage.PROSPECT):
        person.place = action.place


@apply.register
def hold_addressees(action: actions.HoldAddressees, turn: Applying) -> None:
    for address in (*action.message.to, *action.message.cc)[:20]:
        if person := person_at(turn.session, address):
            staff_mail.hold(turn.session, person)


@apply.register
def set_texting(action: actions.SetTexting, turn: Applying) -> None:
    if action.allowed:
        turn.session.execute(sa.delete(Suppression).filter_by(address=action.number))
    else:
        turn.session.merge(Suppression(address=action.number, reason=OPTED_OUT))


@apply.register
def set_away(action: actions.SetAway, turn: Applying) -> list[Draft]:
    staff = action.staff
    staff.back_on = action.back_on
    bookings.look_again(turn.session)
    moving = (
        sa.select(Matter)
        .filter_by(owner=staff)
        .where(Matter.state.in_(UNANSWERED if action.told else [State.WAITING_ON_STAFF]))
    )
    theirs = turn.session.scalars(moving.order_by(Matter.id)).all() if action.back_on else []
    covered = [draft for matter in theirs for draft in matters.cover(turn.session, matter, action.why)]
    line = say("colleague.away", day=action.back_on, moved=sum(matter.owner is not staff for matter in theirs))
    return (action.told.tell(None, line) if action.told else []) + covered


@apply.register
def pause(action: actions.Pause, turn: Applying) -> None:
    for place in action.places:
        place.paused_at = place.paused_at or (None if place.is_off else clock.now())


@apply.register
def resume(action: actions.Resume, turn: Applying) -> None:
    for place in action.places:
        place.paused_at = None
        if action.even_if_off and place.mode is Mode.OFF:
            place.mode = Mode.SUPERVISED
    _take_up_what_waited(turn.session)


@apply.register
def review_records(action: actions.ReviewRecords, turn: Applying) -> list[Draft]:
    _take_up_what_waited(turn.session)  # an import may have switched a property on
    bookings.look_again(turn.session)
    return work_orders.follow(turn.session) + matters.cover_all(turn.session) + lessons.review_all(turn.session)


def _take_up_what_waited(session: Session) -> None:
    working = sa.select(Property.id).where(~IS_OFF)
    may_go_on = Message.property_id.in_(working) | (Message.property_id.is_(None) & working.exists())
    waiting = sa.select(Message).filter_by(waits_for=Awaited.RESUME).where(may_go_on)
    for message in session.scalars(waiting.order_by(Message.id)).all():
        intake.read_again(session, message, Reread.RESUMED)
