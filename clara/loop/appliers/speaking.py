"""Appliers for the actions whose job is to send a message."""

from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from clara import clock
from clara.decisions import actions
from clara.escalation import clocks, matters, nags, owners
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer
from clara.escalation.requests import request
from clara.loop.appliers import lookups
from clara.loop.appliers.applying import Applying, apply
from clara.outbox import egress, recheck
from clara.records import Awaited, Message, Outgoing, PolicyVersion, Purpose, Staff
from clara.templates.sentences import say

UNPROVEN_NOTICES_AN_HOUR = 3


@apply.register
def speak(action: actions.Say, turn: Applying) -> list[Draft]:
    return [action.draft]


@apply.register
def read_back(action: actions.ReadBack, turn: Applying) -> list[Draft]:
    assert action.draft.offer
    matter = action.draft.matters[0]
    if _takes_back_earlier_words(turn, action.draft):
        matter.version += 1
    action.draft.offer.version = matter.version
    if matter.unanswered and not matter.hazard:  # so that a nag shows it, should this mail be missed
        matter.proposal = action.draft.offer.send[0].dump()
        if matter.in_hand:
            clocks.wind(turn.session, matter)
    return [action.draft]


def _takes_back_earlier_words(turn: Applying, draft: Draft) -> bool:
    """Whether this colleague holds a read-back of other words, which a SEND would still send."""
    assert draft.offer
    matter, words = draft.matters[0], draft.offer.send[0].text
    earlier = sa.select(Outgoing.offer).filter_by(matter_id=matter.id, staff_id=draft.to.id, purpose=Purpose.READ_BACK)
    offers = map(Offer.model_validate, turn.session.scalars(earlier))
    return any(offer.version == matter.version and offer.send and offer.send[0].text != words for offer in offers)


@apply.register
def reply_to_sender(action: actions.ReplyToSender, turn: Applying) -> None:
    draft = action.draft
    draft.matters = list(dict.fromkeys(map(turn.matter, action.about)))
    after_safety = sum(earlier.purpose in recheck.FIRST for earlier in turn.drafts)
    turn.drafts.insert(after_safety, draft)


@apply.register
def tell_role(action: actions.TellRole, turn: Applying) -> list[Draft]:
    reader = owners.for_role(turn.session, action.place, action.role)
    return [Draft(action.purpose, reader, [action.line], action.place, subject=action.subject)]


@apply.register
def keep_held(action: actions.KeepHeld, turn: Applying) -> None:
    egress.keep_held(turn.clara, turn.session, action.draft, action.objection)


@apply.register
def ask_staff(action: actions.AskStaff, turn: Applying) -> list[Draft]:
    how = {"replies_to": action.replies_to, "not_before": action.not_before}
    return [request(turn.session, action.matter, action.why, to=action.to, purpose=Purpose.NOTE, **how)]


@apply.register
def ask_which_one(action: actions.AskWhichOne, turn: Applying) -> list[Draft]:
    draft = nags.listing(turn.session, action.by.staff, list(action.waiting))
    lines = [say("reply.which_one", left=len(action.waiting)), *draft.lines]
    return [replace(draft, purpose=Purpose.NOTE, lines=lines, replies_to=action.by.message)]


@apply.register
def say_no_decision(action: actions.SayNoDecision, turn: Applying) -> list[Draft]:
    draft = action.draft
    assert isinstance(draft.to, Staff)
    return [draft] if matters.first_no_decision(draft.matters[0], draft.to) else []


@apply.register
def ask_if_it_was_them(action: actions.AskIfItWasThem, turn: Applying) -> list[Draft]:
    staff, doubted = action.message.staff, action.doubted
    assert staff
    asked = sa.select(sa.func.count(Message.id)).filter_by(staff_id=staff.id, waits_for=Awaited.CONFIRMATION)
    if (
        turn.session.scalar(asked.where(Message.at > clock.now() - timedelta(hours=1))) or 0
    ) >= UNPROVEN_NOTICES_AN_HOUR:
        return []
    line = say("reply.unproven", text=doubted.words or doubted.forwarded_text, matter=action.matter)
    subject, offer = say("subject.unproven", message=doubted), Offer(confirms=doubted.id)
    return [Draft(Purpose.READ_BACK, staff, [line], subject=subject, offer=offer, replies_to=action.message)]


@apply.register
def list_open_matters(action: actions.ListOpenMatters, turn: Applying) -> list[Draft]:
    waiting = lookups.open_matters(turn.session, action.by.staff, list(action.places))
    place = action.places[0] if len(action.places) == 1 else None
    return action.by.tell(None, say(action.template, waiting=waiting, place=place), *action.then)


@apply.register
def show_what_was_told(action: actions.ShowWhatWasTold, turn: Applying) -> list[Draft]:
    told = lookups.told(turn.session, action.by.staff, action.name, list(action.places))
    return action.by.tell(None, say("colleague.told", told=told, about=action.name))


@apply.register
def show_policies(action: actions.ShowPolicies, turn: Applying) -> list[Draft]:
    versions = [turn.session.get_one(PolicyVersion, id_) for id_ in action.version_ids]
    line = say(action.template, versions=versions, version=next(iter(versions), None))
    if action.offers_forget:
        return action.by.tell(None, line, purpose=Purpose.READ_BACK, offer=Offer(forget=list(action.version_ids)))
    return action.by.tell(None, line, *action.then)


@apply.register
def refuse(action: actions.Refuse, turn: Applying) -> None:
    action.wake.outcome = action.why
