"""One property and one hazard make one matter, with one paging clock."""

from collections.abc import Sequence
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, matters, owners, states
from clara.escalation.drafts import Draft, to_asker, to_staff
from clara.escalation.requests import request
from clara.records import (
    UNANSWERED,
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
    State,
    Urgency,
)
from clara.templates.sentences import Line, say

# A boiler's failure brings reports for hours after a colleague has taken it. Any other new report may be a new event.
SAME_OUTAGE = timedelta(hours=12)


def report(session: Session, message: Message, place: Property | None, hazards: Sequence[Hazard]) -> list[Draft]:
    """Safety instructions to whoever is there, and a page to staff. The gravest hazard names the matter."""
    person = message.person.current if message.person and message.kind is MessageKind.MESSAGE else None
    words = message.detail.get("forwarded", {}).get("text") or message.words
    matter = _under_way(session, message, place, hazards[0])
    is_new = matter is None
    if matter is None:
        owner = owners.responders(session, place)[0]
        matter = matters.open_matter(
            session,
            place,
            MatterKind.EMERGENCY,
            Role.MAINTENANCE,
            words,
            urgency=Urgency.EMERGENCY,
            owner=owner,
            hazard=hazards[0],
        )
    drafts, newcomer = [], True
    if person is None:
        reporter = message.staff.name if message.staff else message.sender
        matters.note(matter, reports=[*matter.detail.get("reports", ())[-4:], {"by": reporter, "words": words}])
        message.matter_id = matter.id
    else:
        if asker := matters.asker_in(matter, person):
            matters.add_words(asker, message, words)
            newcomer = False
        else:
            asker = matters.add_asker(session, matter, person, message, words)
        lines = [say(f"safety.{hazard}") for hazard in hazards[:2]]
        drafts.append(to_asker(asker, Purpose.SAFETY, *lines, say("safety.alerting", matter=matter)))
        session.add(
            Question(
                message_id=message.id,
                property_id=matter.property_id,
                stage=person.stage,
                words=words,
                fate=Fate.EMERGENCY,
                matter=matter,
            )
        )

    if is_new:
        return drafts + page(session, matter)
    if matter.state is State.WAITING_ON_STAFF:
        return drafts  # the next page lists them
    lately = clock.now() - matter.state_since < SAME_OUTAGE
    if lately and (matter.hazard is Hazard.NO_HEAT or not newcomer):
        matter.due_at = min(matter.due_at or clock.now(), clock.now() + clocks.PAGE_EVERY * newcomer)
        return drafts
    states.move(session, matter, Event.HANDED_BACK, "a new report")
    matter.clock_from = clock.now()
    return drafts + page(session, matter, say("why.new_report"))


def page(session: Session, matter: Matter, *opening: Line) -> list[Draft]:
    paged = [matter.owner, *owners.responders(session, matter.place)]
    if clock.now() - matter.clock_from >= clocks.PAGE_ADMINS_AFTER:
        paged += owners.admins(session)
    return [
        request(session, matter, *opening, to=staff, purpose=Purpose.PAGE)
        for staff in owners.distinct(paged)
        if staff.active
    ]


def more_reports(matter: Matter) -> list[Draft]:
    """For the colleague who has it: what has come in since they were last told."""
    fresh = [asker for asker in matter.askers if not asker.reported]
    for asker in fresh:
        asker.reported = True
    line, short = say("emergency.more", matter=matter, askers=fresh), say("text.more", matter=matter, askers=fresh)
    return [to_staff(matter.owner, matter, Purpose.ALERT, line, as_text=short)] if fresh else []


def _under_way(session: Session, message: Message, place: Property | None, hazard: Hazard) -> Matter | None:
    same = sa.select(Matter).filter_by(property_id=place.id if place else None, hazard=hazard)
    for matter in session.scalars(same.where(Matter.state.in_(UNANSWERED))):
        # With no property known, two people's reports may be of two buildings.
        if place or (message.person and matters.asker_in(matter, message.person.current)):
            return matter
    return None
