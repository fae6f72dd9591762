"""Putting a caller through: who is rung, and what follows. Only a key press counts as an answer."""

from typing import Literal

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import owners, states
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft, to_staff
from clara.escalation.offers import Stored
from clara.loop import picture
from clara.loop.calls import messages
from clara.loop.calls.conversation import said_on, spoken
from clara.loop.calls.messages import Errand
from clara.records import Event, Matter, MatterKind, Message, Outgoing, Purpose, Role, Staff
from clara.templates.sentences import render, say

Outcome = Literal["accepted", "unanswered", "hung_up"]
_NO_TEACH_BACK = (MatterKind.EMERGENCY, MatterKind.CLAIM, MatterKind.UNPLACED)


class Transfer(Stored):
    staff_id: int
    errand: Errand | None = None  # None in an emergency, whose matter is open already
    pressed: bool = False
    outcome: Outcome | None = None


def of(row: Outgoing) -> Transfer | None:
    return Transfer.model_validate(row.extras["transfer"]) if "transfer" in row.extras else None


def for_errand(session: Session, message: Message, errand: Errand) -> list[Draft]:
    """Once a call. Out of office hours only whoever is on call is rung."""
    now, here = clock.now(), owners.present(session, message.place)
    if calendar_of(session, message.place).next_open(now) > now:
        line, prompt = [staff for staff in here if staff.on_call], "call.closed"
    else:
        knows_them = [m.owner for m in _open_matters(session, message) if errand.kind is MatterKind.HUMAN]
        in_line = owners.in_line(here, errand.role, Role.MANAGER, Role.LEASING, Role.ADMIN)
        line, prompt = [staff for staff in (*knows_them, *in_line) if staff in here], "call.nobody_free"
    staff = _first_with_a_phone(line, message)
    if staff is None or _earlier(session, message):
        return messages.take(session, message, errand, prompt)
    return [spoken(message, say("call.connecting"), transfer=Transfer(staff_id=staff.id, errand=errand).dump())]


def for_emergency(session: Session, message: Message) -> Draft:
    """After the safety instructions. The pages go on whatever comes of it."""
    matter = next((m for m in reversed(_open_matters(session, message)) if m.hazard), None)
    staff = _first_with_a_phone(owners.responders(session, message.place), message)
    if staff is None or any(transfer.errand is None for transfer in _earlier(session, message)):
        return spoken(message, say("call.paged"), about=matter)
    return spoken(message, say("call.connecting_on_call"), about=matter, transfer=Transfer(staff_id=staff.id).dump())


def pressed(row: Outgoing, transfer: Transfer) -> None:
    if transfer.outcome is None:
        transfer.pressed = True
        row.extras = row.extras | {"transfer": transfer.dump()}


def settle(session: Session, row: Outgoing, transfer: Transfer, outcome: Outcome) -> list[Draft]:
    if transfer.outcome:
        return []
    message, staff = session.get_one(Message, row.replies_to_id), session.get_one(Staff, transfer.staff_id)
    transfer.outcome = outcome
    row.extras = row.extras | {"transfer": transfer.dump()}
    row.why = render(say(f"transfer.{outcome}", staff=staff), "staff")
    in_hand = _open_matters(session, message)
    if outcome == "accepted":
        drafts = [_teach_back(staff, matter) for matter in in_hand if _may_have_settled(staff, matter, message)]
    elif transfer.errand:
        drafts = messages.take(session, message, transfer.errand, "call.no_answer" if outcome == "unanswered" else None)
    else:
        emergency = session.get(Matter, row.matter_id) if row.matter_id else None
        drafts = [spoken(message, say("call.paged"), about=emergency)] if outcome == "unanswered" else []
    session.flush()
    for matter in _open_matters(session, message):
        states.record(session, matter, Event.NOTED, row.why)
    return drafts


def _may_have_settled(staff: Staff, matter: Matter, message: Message) -> bool:
    assert message.person
    first = matter.askers[0].person.current is message.person.current  # an outcome is taken to be about them
    return first and matter.kind not in _NO_TEACH_BACK and staff.may_see(matter.property_id)


def _teach_back(staff: Staff, matter: Matter) -> Draft:
    """The matter stays open until they say: the call may have been about something else, or from someone else."""
    return to_staff(staff, matter, Purpose.TEACH_BACK, say("teach_back.after_call", matter=matter))


def _open_matters(session: Session, message: Message) -> list[Matter]:
    assert message.person
    theirs = picture.own_matters(session, message.person.current)
    return [m for m in theirs if m.unanswered and m.place is message.place]


def _first_with_a_phone(line: list[Staff], message: Message) -> Staff | None:
    # The number that was called would only ring Clara again.
    return next((staff for staff in line if staff.phone and staff.phone not in message.to), None)


def _earlier(session: Session, message: Message) -> list[Transfer]:
    return list(filter(None, map(of, said_on(session, message.call))))
