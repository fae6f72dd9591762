"""Reports of danger. One property and one hazard make one matter, however many people report it."""

from collections.abc import Sequence
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, matters, owners, paging, states
from clara.escalation.drafts import Actor, Draft, to_asker
from clara.records import (
    UNANSWERED,
    Asker,
    Event,
    Fate,
    Hazard,
    Matter,
    MatterKind,
    Message,
    MessageKind,
    Property,
    Purpose,
    Question,
    Role,
    StaffReport,
    Urgency,
)
from clara.templates.sentences import say

# A boiler's failure brings reports for hours after a colleague has taken it. Any other new report may be a new event.
SAME_OUTAGE = timedelta(hours=12)
_OF_A_PERSON = (Hazard.MEDICAL, Hazard.SELF_HARM, Hazard.BREAK_IN)


def report(
    session: Session, message: Message, place: Property | None, hazards: Sequence[Hazard], words: str, *, unsure: bool
) -> list[Draft]:
    """Safety instructions to whoever is there, and a page to staff. The gravest hazard names the matter."""
    person = message.person.current if message.person and message.kind is MessageKind.MESSAGE else None
    pages = []
    placeless = _under_way(session, None, hazards[0]) if place and person else None
    if place and person and placeless and (theirs := placeless.asker(person)):
        pages = locate(session, theirs, place)
    known = _under_way(session, place, hazards[0])
    matter = known or _open(session, place, hazards[0], words)

    asker = matter.asker(person) if person else None
    newcomer = asker is None
    if asker:
        matters.add_words(asker, message, words)
    elif person:
        asker = matters.add_asker(session, matter, person, message, words)
    else:
        newcomer = _add_report(matter, message, words)
    pages += _tell_staff(session, matter, newcomer=newcomer) if known else paging.page(session, matter)
    if asker is None:
        return pages

    counted = {"message_id": message.id, "property_id": matter.property_id, "words": words}
    session.add(Question(stage=asker.person.stage, fate=Fate.EMERGENCY, matter=matter, **counted))
    staff = say("safety.alerting" if pages or (known and matter.owner.active) else "safety.not_alerting", matter=matter)
    instructions = [say(f"safety.{hazard}", unsure=unsure) for hazard in hazards[:2]]
    return [to_asker(asker, Purpose.SAFETY, *instructions, staff), *pages]


def locate(session: Session, asker: Asker, place: Property) -> list[Draft]:
    """Move one reporter's emergency to the property that they named. Other reporters may be elsewhere, so they stay."""
    matter, person = asker.matter, asker.person.current
    assert matter.hazard
    alone = len(matter.askers) == 1 and not matter.reports
    there = _under_way(session, place, matter.hazard)
    if there is None or there.asker(person):
        return matters.place_at(session, matter if alone else matters.split_off(session, matter, [asker]), place)
    asker.matter, asker.reported = there, False
    asker.message.place, person.place = place, person.place or place
    states.record(session, there, Event.JOINED)
    if alone:
        states.move(session, matter, Event.CLOSED, f"it is the same emergency as matter {there.id}")
    return _tell_staff(session, there, newcomer=True)


def stand_down(session: Session, matter: Matter, by: Actor) -> list[Draft]:
    """A colleague says that it is no emergency. It becomes an ordinary matter of theirs, and its reporters are told."""
    if matter.paging:
        matters.take_over(session, matter, by.staff)
    matter.kind = MatterKind.PERSONAL if matter.hazard in _OF_A_PERSON else MatterKind.REPAIR
    matter.hazard, matter.urgency = None, Urgency.NORMAL
    event = Event.HANDED_BACK if matter.askers else Event.SETTLED_ELSEWHERE
    states.move(session, matter, event, "not an emergency", by.staff)
    return [to_asker(asker, Purpose.STATUS, say("safety.stood_down")) for asker in matter.askers]


def _open(session: Session, place: Property | None, hazard: Hazard, words: str) -> Matter:
    owner = owners.for_role(session, place, None)
    kind, role = MatterKind.EMERGENCY, Role.MAINTENANCE
    return matters.open_matter(session, place, kind, role, words, urgency=Urgency.EMERGENCY, owner=owner, hazard=hazard)


def _add_report(matter: Matter, message: Message, words: str) -> bool:
    """Keep a colleague's or a machine's report, and say whether it is news."""
    message.matter_id, by = matter.id, message.staff.name if message.staff else message.sender
    if matter.paging and any((r.by, r.subject, r.words) == (by, message.subject, words) for r in matter.reports):
        return False
    matter.reports.append(StaffReport(by=by, subject=message.subject, words=words, paged=False))
    return True


def _tell_staff(session: Session, matter: Matter, *, newcomer: bool) -> list[Draft]:
    lately = clock.now() - matter.state_since < SAME_OUTAGE
    if matter.paging or (lately and (matter.hazard is Hazard.NO_HEAT or not newcomer)):
        if clocks.has_news(matter):
            paging.soon(session, matter)
        return []
    states.move(session, matter, Event.HANDED_BACK, "a new report")
    matter.clock_from = clock.now()
    return paging.page(session, matter, say("why.new_report"))


def _under_way(session: Session, place: Property | None, hazard: Hazard) -> Matter | None:
    same = sa.select(Matter).filter_by(property_id=place.id if place else None, hazard=hazard)
    return session.scalar(same.where(Matter.state.in_(UNANSWERED)).order_by(Matter.id).limit(1))
