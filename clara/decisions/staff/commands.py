"""The one-word commands. Each acts once, on exactly what the answered mail showed."""

from clara.decisions import replacing
from clara.decisions.actions import Action, AskStaff, Close, Forget, LiftHold, Release, Say, Teach, UseOffer, tell
from clara.decisions.snapshots import MatterInHand, StaffSnapshot
from clara.decisions.staff import answers, replies
from clara.decisions.staff.fixed_forms import Command
from clara.escalation import requests, states
from clara.escalation.approvals import YES_OR_NO
from clara.escalation.drafts import Actor
from clara.escalation.offers import Offer, Proposal
from clara.judges.readings import Scope
from clara.records import Event, Matter, MatterKind, Outgoing, Purpose, Standing
from clara.templates.sentences import say


def obey(seen: StaffSnapshot, command: Command, in_hand: MatterInHand | None, by: Actor) -> list[Action]:
    assert seen.answered
    answered, offer, word, matter = seen.answered, seen.offer, command.word, in_hand.matter if in_hand else None
    if word.split()[0] in offer.used:
        return tell(by, matter, say("command.already", word=word))
    if matter and word in ("close", "hold", "release"):
        return _steer(word, offer, matter, by)
    if matter and matter.kind is MatterKind.SCREENING and matter.unanswered and len(answered.matter_ids) == 1:
        return replies.yes_or_no(matter, word != "forget", by)
    if word == "send all" and matter and offer.left_out and offer.version == matter.version:
        return [UseOffer(answered, "send"), Release(matter, offer.left_out, by)]
    if word in ("send", "send all") and in_hand:
        return _send(command, answered, offer, in_hand, by)

    if word == "remember" and in_hand and answered.purpose is Purpose.READ_BACK and _shows_a_lesson(offer):
        if "send" not in offer.used:  # it both sends and keeps
            offer.send = [offer.send[0].remembered().model_copy(update={"scope": Scope.GENERAL})]
            return _send(command, answered, offer, in_hand, by)
        offer.remember = offer.send[0] if offer.send[0].scope is Scope.DOUBTFUL else None
    if word == "remember" and offer.remember:
        return [UseOffer(answered, word), *_remember(seen, offer.remember.remembered(), matter, by)]
    if word == "remember" and offer.forget and not offer.used:
        return tell(by, matter, say("command.already", word=word), offer=offer)
    if word == "replace" and offer.replace and "forget" not in offer.used:
        return [UseOffer(answered, word), Forget(offer.replace, by, matter)]
    if word == "forget" and offer.forget:
        return [UseOffer(answered, word), Forget(offer.forget, by, matter, undo=offer.undo)]
    if word == "forget" and in_hand and (taught := in_hand.taught) and taught.standing is Standing.LIVE:
        line = say("command.forget_this", version=taught)
        return tell(by, matter, line, purpose=Purpose.READ_BACK, offer=Offer(forget=[taught.id]))
    declined: list[Action] = [UseOffer(answered, "remember")] if word == "forget" and offer.remember else []
    return declined + tell(by, matter, say("command.nothing", word=word))


def _shows_a_lesson(offer: Offer) -> bool:
    return len(offer.send) == 1 and offer.send[0].lesson is not None and offer.send[0].does == "answer"


def _remember(seen: StaffSnapshot, proposal: Proposal, matter: Matter | None, by: Actor) -> list[Action]:
    place = seen.offered_at
    assert place
    if matter and matter.answer and not proposal.remaining and proposal.text not in matter.answer:
        return tell(by, matter, say("command.corrected", matter=matter))
    standing = replacing.would_replace(proposal, seen.policies.get(place.id, ()))
    if standing and standing.version_id != seen.offer.in_place_of:
        line = say("command.taught_since", version=standing, proposal=proposal)
        afresh = Offer(remember=proposal, in_place_of=standing.version_id)
        return tell(by, matter, line, purpose=Purpose.READ_BACK, offer=afresh)
    return [Teach(place, proposal, by, matter)]


def _steer(word: str, offer: Offer, matter: Matter, by: Actor) -> list[Action]:
    if word == "close" and matter.paging:  # it would silence everyone's pages, and tell nobody
        return tell(by, matter, say("page.goes_on"))
    if word == "close" and states.can(matter, Event.CLOSED) and matter.kind not in YES_OR_NO:
        line = say("command.closed", matter=matter)
        told = by.mention(matter, line) or by.tell(matter, line)
        return [Close(matter, by.staff), *map(Say, told)]
    if word == "hold" and matter.askers:
        return replies.hold(matter, by)
    if word == "release" and offer.on_release and offer.version == matter.version:
        return [LiftHold(matter, by, quietly=True), Release(matter, offer.on_release, by)]
    return [LiftHold(matter, by)] if word == "release" else tell(by, matter, say("command.nothing", word=word))


def _send(command: Command, answered: Outgoing, offer: Offer, in_hand: MatterInHand, by: Actor) -> list[Action]:
    matter, proposal = in_hand.matter, _chosen(command, offer, read_back=answered.purpose is Purpose.READ_BACK)
    in_force = {policy.version_id for policy in in_hand.policies}
    if proposal and offer.version == matter.version and in_force.issuperset(proposal.version_ids):
        if proposal.doubt and not by.staff.manages:
            return tell(by, matter, say("reply.needs_manager", proposal=proposal))
        shown = proposal.model_copy(update={"unseen_changes": False})
        return answers.cannot_go(matter, shown, by) or [UseOffer(answered, "send"), Release(matter, shown, by)]
    if not matter.unanswered:
        return tell(by, matter, say("reply.already_answered", matter=matter))
    why = "why.changed" if proposal else "why.from_digest" if len(answered.matter_ids) > 1 else "why.nothing_to_send"
    return [AskStaff(matter, say(why), to=by.staff, replies_to=by.message)]


def _chosen(command: Command, offer: Offer, *, read_back: bool) -> Proposal | None:
    choices, suggested = offer.send, all(choice.version_ids for choice in offer.send)
    if command.word == "send all":
        return None if not choices else requests.together(choices) if suggested else choices[0].whole()
    if not command.numbers:
        return offer.draft or (choices[0] if choices and (len(choices) == 1 or read_back) else None)
    if not all(0 < number <= len(choices) for number in command.numbers) or (
        len(command.numbers) > 1 and not suggested
    ):
        return None
    return requests.together([choices[number - 1] for number in command.numbers])
