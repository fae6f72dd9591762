"""What the door asks of the loop during a call. Each answer is a script: what to say, and what to do next."""

from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from clara.decisions.calls.events import CallEvent
from clara.decisions.calls.messages import Errand
from clara.escalation.calendar import calendar_of
from clara.loop import turn
from clara.loop.snapshots.calls import said_on
from clara.loop.snapshots.rows import own_matters
from clara.records import (
    Delivery,
    Language,
    MatterKind,
    Message,
    Outgoing,
    Prompt,
    Property,
    Purpose,
    Wake,
    WakeKind,
    WakeState,
    wakes,
)
from clara.records.office import staff_at
from clara.records.people import person_at
from clara.records.wakes import ALARMS
from clara.runtime import Clara
from clara.templates.sentences import Book, render, say

SPANISH_KEY = "2"  # after the greeting
ACCEPT_KEY = "1"


@dataclass(frozen=True)
class Call:
    id: str
    caller: str  # an E.164 number or, if it is withheld, a name that lasts for this call
    called: str


@dataclass(frozen=True)
class Script:
    words: tuple[str, ...]
    language: Language = "en"
    said: int = 0  # the last outbox row that has been spoken
    vital: bool = False  # no noise on the line may cut it short
    thinking: bool = False  # more is to come
    keys: int = 1  # how many key presses make an answer
    ring: str = ""  # a colleague's number
    hang_up: bool = False


def greet(clara: Clara, call: Call, language: Language | None = None) -> Script:
    """The script that opens a call. It stores nothing, so a call on which nobody speaks leaves no trace."""
    with clara.db.read() as session:
        places = session.scalars(sa.select(Property).filter_by(phone=call.called).limit(2)).all()
        place = places[0] if len(places) == 1 else None
        office = place.name if place else clara.company.name
        if (staff := staff_at(session, call.caller)) and staff.active:
            return _fixed("greeting", "staff", staff=staff)
        person = person_at(session, call.caller)
        language = language or (person.language if person else "en")
        theirs = [m for m in own_matters(session, person) if m.unanswered] if person else []
        waiting = [m for m in theirs if place in (m.place, None) and m.kind is not MatterKind.UNPLACED]
        day = waiting and calendar_of(session, place).day_of(waiting[-1].opened_at)
        return _fixed("greeting", language, office=office, waiting=waiting, day=day)


def aside(name: str, language: Language, *, hang_up: bool = False) -> Script:
    """One of the lines that keep a call going: "holding", "still_there", "goodbye" or "gave_up"."""
    return replace(_fixed(name, language), hang_up=hang_up)


def think(clara: Clara, call: Call) -> None:
    """Run the call's turns. One of them may set off another, as naming the property does."""
    done: set[int] = set()
    while True:
        with clara.db.read() as session:
            wake = session.scalar(_thinking(call).where(Wake.id.not_in(done)).limit(1))
        if wake is None or wake.subject_id is None:
            return
        done.add(wake.id)
        turn.run_for(clara, wake.subject_id)


def reply(clara: Clara, call: Call, key: str, said: int | None, language: Language) -> Script:
    """All that Clara has to say since the row `said`, or else since the utterance with this key."""
    with clara.db.read() as session:
        thinking = session.scalar(_thinking(call).limit(1)) is not None  # before the rows, so that none is missed
        if said is None:
            said = session.scalar(sa.select(Message.answers_id).filter_by(key=key)) or 0
        rows = [row for row in said_on(session, call.id) if row.id > said]
        if thinking:
            rows = [row for row in rows if row.purpose is Purpose.SAFETY]
        if not rows:
            nothing = Script((), language) if thinking else _fixed("nothing_to_say", language)
            return replace(nothing, said=said, thinking=thinking)
        script = replace(_script(rows), thinking=thinking)
    with clara.db.write() as session:
        unspoken = sa.update(Outgoing).where(Outgoing.id.in_(row.id for row in rows))
        session.execute(unspoken.filter_by(state=Delivery.ACCEPTED).values(state=Delivery.DELIVERED))
    return script


def announce(clara: Clara, row_id: int) -> Script:
    """What the colleague hears on picking up. It may be their voicemail, so it names nobody."""
    with clara.db.read() as session:
        row = session.get(Outgoing, row_id)
        transfer = row.transfer if row else None
        if row is None or transfer is None or transfer.outcome:
            return replace(_fixed("too_late", "staff"), hang_up=True)
        place = session.get(Property, row.property_id) if row.property_id else None
        return _fixed(
            "announce",
            "staff",
            office=place.name if place else clara.company.name,
            errand=transfer.errand and Errand.model_validate(transfer.errand),
        )


def after_ringing(clara: Clara, call: Call, row_id: int, event: CallEvent, language: Language) -> Script:
    report(clara, call, event, row_id)
    with clara.db.read() as session:
        row = session.get(Outgoing, row_id)
        transfer = row.transfer if row else None
    if transfer is None or transfer.outcome in ("accepted", "hung_up"):
        return Script((), language, hang_up=True)
    return reply(clara, call, "", row_id, language)


def report(clara: Clara, call: Call, event: CallEvent, row_id: int | None = None) -> None:
    """Store the event, once, and run it. It is about the transfer in that row, or else about the whole call."""
    key = f"call:{call.id}:{row_id}:{event}"
    with clara.db.read() as session:
        about = sa.select(Outgoing.replies_to_id).filter_by(id=row_id, thread=call.id)
        message_id = session.scalar(about if row_id else _utterances(call).order_by(Message.id.desc()).limit(1))
    if message_id is None:
        return
    with clara.db.write() as session:
        lane = f"call:{call.id}"
        wakes.add_once(session, WakeKind.CALL, key, lane=lane, subject_id=message_id, cause=event)
        pending = sa.select(Wake.id).filter_by(lane=lane, state=WakeState.PENDING).order_by(Wake.id)
        wake_ids = session.scalars(pending).all()
    for wake_id in wake_ids:
        turn.run(clara, wake_id)


def _script(rows: list[Outgoing]) -> Script:
    last = rows[-1]
    transfer = last.transfer
    return Script(
        tuple(row.text for row in rows),
        last.person.current.language if last.person else "en",
        said=last.id,
        vital=any(row.purpose is Purpose.SAFETY for row in rows),
        keys=10 if last.awaits is Prompt.NUMBER else 1,
        ring=transfer.staff.phone if transfer and not transfer.outcome else "",
        hang_up=last.hangs_up,
    )


def _fixed(name: str, book: Book, **values: Any) -> Script:
    return Script((render(say(f"call.{name}", **values), book),), "es" if book == "es" else "en")


def _utterances(call: Call) -> sa.Select[int]:
    return sa.select(Message.id).filter_by(sender=call.caller).filter_by(call=call.id)


def _thinking(call: Call) -> sa.Select[Wake]:
    turns = sa.select(Wake).filter_by(state=WakeState.PENDING).where(Wake.kind.in_((*ALARMS, WakeKind.MESSAGE)))
    return turns.where(Wake.subject_id.in_(_utterances(call))).order_by(Wake.id)
