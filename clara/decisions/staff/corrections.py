"""An answer to a matter that already has one: a correction, an addition, or a second opinion."""

from dataclasses import replace

from clara.decisions.actions import Action, Release, Say
from clara.decisions.staff import answers
from clara.decisions.staff.reply import Reply
from clara.escalation.drafts import to_staff
from clara.escalation.offers import Offer, Proposal
from clara.guards.screening import Lawfulness
from clara.judges.readings import Scope
from clara.records import Audience, PolicyVersion, Purpose, State
from clara.records.matters import SHARED
from clara.teaching import amending
from clara.teaching.audiences import guarded
from clara.templates.sentences import say
from clara.text import wording


def hear(reply: Reply) -> list[Action]:
    matter, first = reply.matter, reply.matter.answered_by
    if reply.screening.verdict is Lawfulness.UNLAWFUL:
        return answers.refuse(reply)
    proposal = _as_correction(reply)
    if wording.key(proposal.text) == wording.key(matter.answer):
        return reply.tell(say("reply.already_answered", matter=matter))
    if proposal.doubt and not reply.by.staff.manages:
        return reply.tell(say("reply.needs_manager", proposal=proposal))
    if stopped := answers.cannot_go(matter, proposal, reply.by):
        return stopped
    # What may be a concession is for the first asker, unless its writer says that all who got the old answer need it.
    choices = [proposal]
    if len(matter.askers) > 1 and not proposal.to_all:
        choices.append(proposal.model_copy(update={"to_all": True}))
    if first and first is not reply.by.staff and not proposal.adds:
        disagreement = say("reply.disagrees", matter=matter, staff=reply.by.staff, proposal=proposal)
        first_stands = say("reply.first_stands", matter=matter, proposal=proposal)
        offer = Offer(version=matter.version, send=[proposal])
        return [
            *reply.tell(first_stands, purpose=Purpose.READ_BACK, offer=offer),
            Say(to_staff(first, matter, Purpose.NOTE, disagreement)),
        ]
    plain = first is reply.by.staff and len(choices) == 1 and matter.state is not State.CLOSED
    if plain and _is_about_it(reply, proposal) and answers.may_go_unattended(reply, proposal):
        return [Release(matter, proposal, reply.by)]
    return answers.read_back(reply, *choices)


def _is_about_it(reply: Reply, proposal: Proposal) -> bool:
    """People answer any old mail to start a new subject."""
    matter = reply.matter
    return wording.related(proposal.text, f"{matter.question} {matter.answer}") or bool(
        amending.with_new_figure(matter.answer, proposal.text)
    )


def _amends(policy: PolicyVersion, proposal: Proposal) -> bool:
    """After SEND 2, a new answer may mean that the stored one is out of date, or only that it was the wrong one."""
    return proposal.replaces == policy.policy_id or bool(amending.with_new_figure(policy.answer, proposal.text))


def _as_correction(reply: Reply) -> Proposal:
    matter, proposal = reply.matter, reply.proposal()
    proposal.does, proposal.remaining = "correct", ""
    proposal.adds = bool(matter.answer) and amending.adds(reply.text)
    proposal.to_all = proposal.lesson is not None or matter.kind in SHARED
    taught = reply.in_hand.taught
    if proposal.lesson and taught and (taught.matter_id == matter.id or _amends(taught, proposal)):
        later = proposal.lesson.answer
        whole = f"{taught.answer}\n{later}" if proposal.adds else amending.with_new_figure(taught.answer, later)
        only_its_figure = whole and not proposal.adds and taught.matter_id == matter.id
        if only_its_figure and taught.audience is Audience.PUBLIC and not reply.unnamed:
            proposal.scope = Scope.GENERAL  # the rest of these words has been kept as a rule already
        lesson = replace(proposal.lesson, question=taught.question, answer=whole or later, audience=taught.audience)
        proposal.lesson, proposal.replaces, proposal.rivals = guarded(lesson), taught.policy_id, []
    elif proposal.lesson and (proposal.adds or amending.with_new_figure(matter.answer, proposal.text)):
        # It amends words that were not fit to keep.
        proposal.lesson, proposal.to_all, proposal.scope = None, False, Scope.PERSONAL
    return proposal
