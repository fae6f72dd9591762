"""Actions on a lead."""

from datetime import datetime

import sqlalchemy as sa

from clara.decisions.leads import EndLead, FollowUp, NoteLead
from clara.escalation.drafts import Draft
from clara.leasing import leads
from clara.leasing.leads import follow_ups
from clara.loop.appliers.applying import Applying, Changed, apply
from clara.records import Asker, Lead, LeadEnd


@apply.register
def note_lead(action: NoteLead, turn: Applying) -> None:
    follow_ups.begin(leads.enter(turn.session, action.person), action.place.id)


@apply.register
def end_lead(action: EndLead, turn: Applying) -> None:
    lead = leads.enter(turn.session, action.person)
    leads.end(lead, action.why)
    if action.why is LeadEnd.OPTED_OUT:  # an answer that they asked for still goes, but no word that it is on its way
        for asker in turn.session.scalars(
            sa.select(Asker).where(Asker.person_id.in_(leads.people_of(turn.session, lead)))
        ):
            asker.promise_at = None


@apply.register
def follow_up(action: FollowUp, turn: Applying) -> list[Draft]:
    session = turn.session
    lead = session.get(Lead, action.lead_id)
    if lead is None or lead.due_at is None:
        return []
    if (last := session.scalar(leads.messages_of(session, lead).limit(1))) is None:
        leads.end(lead, LeadEnd.UNREACHABLE)
        return []
    verdict = action.against or follow_ups.look(session, lead, last)
    if isinstance(verdict, datetime):
        lead.due_at = verdict
        return []
    if verdict is None and action.read_up_to != last.id:
        raise Changed
    draft = None if verdict else follow_ups.draft(session, lead, last)
    leads.end(lead, verdict or (LeadEnd.FOLLOWED_UP if draft else LeadEnd.UNREACHABLE))
    lead.followed_message_id = last.id if draft else None
    return [draft] if draft else []
