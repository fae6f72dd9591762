"""Whether a colleague's answer goes at once, is read back first, or is stopped."""

from clara.decisions.actions import Action, ReadBack, Reassign, RecordEvent, Release, SayNoDecision, tell
from clara.decisions.staff import fixed_forms
from clara.decisions.staff.reply import Reply
from clara.escalation import lessons, visitors
from clara.escalation.drafts import Actor
from clara.escalation.offers import Offer, Proposal
from clara.guards import privacy
from clara.guards.screening import Lawfulness
from clara.records import Event, Matter, Purpose, Role, Stage, State
from clara.records.matters import LETTERS, SHARED
from clara.templates.sentences import say
from clara.text import wording


def offer_or_send(reply: Reply) -> list[Action]:
    matter, proposal = reply.matter, reply.proposal()
    if reply.screening.verdict is Lawfulness.UNLAWFUL:
        return refuse(reply)
    if reply.verdict is not None and _was_shown_words(reply):
        return no_decision(reply)  # a bare "yes" is about the words shown, and only SEND sends those
    if proposal.doubt and not reply.by.staff.manages:
        return _ask_the_manager(reply, proposal)
    if stopped := cannot_go(matter, proposal, reply.by):
        return stopped
    if matter.kind in SHARED and len(matter.askers) > 1:
        return read_back(reply, proposal.model_copy(update={"to_all": True}), proposal)
    if may_go_unattended(reply, proposal):
        return [Release(matter, proposal, reply.by)]
    return read_back(reply, proposal)


def cannot_go(matter: Matter, proposal: Proposal, by: Actor) -> list[Action]:
    """Why these words cannot reach the person now, for their writer. Empty if they can."""
    first = matter.askers[0]
    if first.message.no_reply:
        return tell(by, matter, say("reply.no_address", matter=matter, proposal=proposal))
    if not first.person.current.on_hold:
        return []
    offer = Offer(version=matter.version, on_release=proposal.model_copy(update={"unseen_changes": False}))
    return tell(
        by, matter, say("hold.stopped", matter=matter, proposal=proposal), purpose=Purpose.READ_BACK, offer=offer
    )


def read_back(reply: Reply, *proposals: Proposal) -> list[Action]:
    warn = _is_secret_to_a_stranger(reply, proposals[0])
    line = say(
        "read_back",
        matter=reply.matter,
        proposal=proposals[0],
        has_second=len(proposals) > 1,
        secret_to_a_stranger=warn,
        not_in_the_chat=not visitors.may_read(reply.matter.askers[0].person.current, reply.matter, proposals[0]),
        readdressed=_would_go_to_an_unseen_address(reply, proposals[0]),
    )
    whose = [say("sister.copying", found=reply.borrowed)] if reply.borrowed else []
    lines = [*whose, line, *lessons.about_its_files(proposals[0])]
    drafts = reply.by.tell(reply.matter, *lines, purpose=Purpose.READ_BACK, offer=Offer(send=list(proposals)))
    return [ReadBack(draft) for draft in drafts]


def refuse(reply: Reply) -> list[Action]:
    matter, reason = reply.matter, reply.screening.reason
    held = RecordEvent(matter, Event.ANSWER_HELD, reason, reply.by.staff)
    return [held, *reply.tell(say("reply.unlawful", matter=matter, reason=reason))]


def no_decision(reply: Reply) -> list[Action]:
    matter = reply.matter
    noted: list[Action] = [RecordEvent(matter, Event.NOTED, "no decision", reply.by.staff)]
    if _was_shown_words(reply):
        line = say("reply.send_or_rewrite", matter=matter, proposal=reply.offer.send[0])
        return noted + reply.tell(line, purpose=Purpose.READ_BACK, offer=reply.offer)
    if matter.state is not State.WAITING_ON_STAFF or matter.in_hand:
        return noted
    return noted + [SayNoDecision(draft) for draft in reply.by.tell(matter, say("reply.no_decision", matter=matter))]


def _was_shown_words(reply: Reply) -> bool:
    return bool(reply.offer.send) and (reply.answers(Purpose.READ_BACK) or reply.matter.proposal is not None)


def may_go_unattended(reply: Reply, proposal: Proposal) -> bool:
    if reply.matter.kind in LETTERS or fixed_forms.may_be_a_command(proposal.text):
        return False
    if reply.check_first or reply.borrowed or proposal.doubt or _is_secret_to_a_stranger(reply, proposal):
        return False
    if _would_go_to_an_unseen_address(reply, proposal):
        return False
    return reply.reading.sure or _is_rewrite(reply, proposal)


def _would_go_to_an_unseen_address(reply: Reply, proposal: Proposal) -> bool:
    return visitors.has_another_address(reply.matter, reply.offer) and not visitors.is_for_anyone(
        reply.matter, proposal
    )


def _is_secret_to_a_stranger(reply: Reply, proposal: Proposal) -> bool:
    person = reply.matter.askers[0].person.current
    stranger = person.stage is not Stage.RESIDENT or visitors.is_unproven(person)
    return stranger and privacy.holds_secret(reply.matter.question, proposal.text)


def _is_rewrite(reply: Reply, proposal: Proposal) -> bool:
    """Clara reads back once. New words for the same answer settle it, if she cut nothing and they speak of nobody."""
    return (
        reply.answers(Purpose.READ_BACK)
        and any(wording.related(proposal.text, shown.text) for shown in reply.offer.send)
        and wording.key(proposal.text) == wording.key(reply.text)
        and not wording.speaks_of_sending(proposal.text)
        and not privacy.personal_in(proposal.text)
    )


def _ask_the_manager(reply: Reply, proposal: Proposal) -> list[Action]:
    manager = reply.in_hand.team.first(Role.MANAGER)
    if manager in (None, reply.by.staff):
        return reply.tell(say("reply.needs_manager", proposal=proposal))
    assert manager
    told = reply.tell(say("reply.manager_first", manager=manager, proposal=proposal))
    return [*told, Reassign(reply.matter, manager, say("why.doubt", staff=reply.by.staff), proposal=proposal)]
