"""The matters that take a manager's yes or no: a claim to be a resident, and a policy that the screen doubted."""

from sqlalchemy.orm import Session

from clara.escalation import states
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Actor, Draft, to_asker
from clara.records import Event, Matter, MatterKind, PolicyVersion, Purpose, Stage, Standing
from clara.records.people import APPROVED
from clara.teaching import writer
from clara.templates.sentences import say

YES_OR_NO = (MatterKind.CLAIM, MatterKind.SCREENING)


def decide(session: Session, matter: Matter, yes: bool, by: Actor) -> list[Draft]:
    matter.answered_by = by.staff
    return (_claim if matter.kind is MatterKind.CLAIM else _screening)(session, matter, yes, by)


def _claim(session: Session, matter: Matter, yes: bool, by: Actor) -> list[Draft]:
    asker = matter.askers[0]
    person = asker.person.current
    if yes and matter.stage_before is None:
        matter.stage_before, matter.property_id_before, matter.unit_before = (
            person.stage,
            person.property_id,
            person.unit,
        )
    if yes:
        person.stage, person.place, person.unit = Stage.RESIDENT, matter.place, matter.stated_unit
        person.listed_by, person.stage_as_of = APPROVED, calendar_of(session, matter.place).today
    elif matter.stage_before:
        person.stage, person.property_id, person.unit = (
            matter.stage_before,
            matter.property_id_before,
            matter.unit_before,
        )
        matter.stage_before = None
    matter.answer = "approved" if yes else "refused"
    if matter.unanswered:
        states.move(session, matter, Event.ANSWERED, matter.answer, by.staff)
    else:
        states.record(session, matter, Event.CORRECTED, matter.answer, by.staff)
    news = to_asker(asker, Purpose.RELEASE, say("claim_approved" if yes else "claim_refused"))
    return [news, *by.tell(matter, say("decision.claim", matter=matter, yes=yes), purpose=Purpose.RECEIPT, about=news)]


def _screening(session: Session, matter: Matter, yes: bool, by: Actor) -> list[Draft]:
    version = session.get_one(PolicyVersion, matter.screened_version_id)
    if version.standing is Standing.HELD and yes:
        writer.put_in_force(session, version)
    elif version.standing is Standing.HELD:
        writer.retire(version, by.staff)
    states.move(session, matter, Event.SETTLED_ELSEWHERE, "cleared" if yes else "refused", by.staff)
    return by.tell(matter, say("decision.screening", version=version), purpose=Purpose.RECEIPT)
