"""Check-ins: while a person waits for an answer, Clara writes to them when she said she would."""

from itertools import groupby

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, nags
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft
from clara.records import Asker, Person, Purpose
from clara.templates.sentences import say


def keep(session: Session, person: Person) -> list[Draft]:
    """One check-in for all that this person is owed at each property."""
    now = clock.now()
    owed = session.scalars(sa.select(Asker).where(Asker.person == person, Asker.promise_at <= now).order_by(Asker.id))
    person = person.current
    drafts = []
    for _, group in groupby(sorted(owed, key=_property), key=_property):
        askers = list(group)
        matter = askers[0].matter
        calendar = calendar_of(session, matter.place)
        when = calendar.next_waking(person.free_from())
        if nags.is_paused(matter) or person.on_hold:
            when = clocks.next_check_in(calendar)
        elif when <= clock.now():
            when = clocks.next_check_in(calendar)
            line = say("check_in", askers=askers, day=calendar.day_of(when))
            drafts.append(
                Draft(Purpose.CHECK_IN, person, [line], matter.place, [a.matter for a in askers], askers[-1].message)
            )
        for asker in askers:
            asker.promise_at = when
    return drafts


def _property(asker: Asker) -> int:
    return asker.matter.property_id or 0
