"""What each kind of reply from a colleague does to its matter."""

from dataclasses import replace
from pathlib import Path

from clara.decisions.actions import (
    Action,
    Approve,
    AskStaff,
    HandBack,
    MoveMatter,
    NoteFirstReply,
    PutOnHold,
    ReadBack,
    Reassign,
    RecordEvent,
    Release,
    Say,
    Settle,
    StandDown,
    TakeOver,
    tell,
)
from clara.decisions.staff import answers, corrections, repairs, teach_back
from clara.decisions.staff.reply import Reply
from clara.escalation.approvals import YES_OR_NO
from clara.escalation.drafts import Actor
from clara.escalation.offers import Proposal
from clara.guards import grounding
from clara.guards.screening import Lawfulness
from clara.judges import responders, trimming
from clara.judges.readings import ReplyKind
from clara.records import Event, Matter, MatterKind, Purpose, State
from clara.records.matters import LETTERS
from clara.templates.sentences import say
from clara.text import embedding, phrasebook, wording
from clara.text.phrasebook import Phrasebook

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
_ONLY_TOLD = (MatterKind.NOTICE, *LETTERS)
_TELL_NOBODY = (ReplyKind.NO_DECISION, ReplyKind.PROMISE, ReplyKind.TAKEOVER)


def decide(reply: Reply) -> list[Action]:
    return [*repairs.link(reply), *_decide(reply)]


def _decide(reply: Reply) -> list[Action]:
    matter = reply.matter
    if reply.reading.kind is ReplyKind.HAND_BACK or _backs_out(reply):
        return [HandBack(matter, reply.by)]
    if reply.reading.kind is ReplyKind.HOLD and matter.askers and not matter.hazard:
        return hold(matter, reply.by)
    if matter.unanswered and (again := _said_before(reply)):
        return again
    if (on_a_repair := repairs.decide(reply)) is not None:
        return on_a_repair
    if not matter.unanswered:
        return _passed_on(reply) if matter.takes_a_first_answer else _once_settled(reply)
    if matter.hazard and _BOOK.has("no_emergency", reply.text) and "?" not in reply.text:
        return [NoteFirstReply(matter), *_stand_down(reply)]
    if not matter.paging:
        return [NoteFirstReply(matter), *_while_open(reply)]
    return [NoteFirstReply(matter), *(_taking_it_on(reply) if _takes_it_on(reply) else _while_paging(reply))]


def yes_or_no(matter: Matter, yes: bool, by: Actor) -> list[Action]:
    return [Approve(matter, yes, by)] if by.staff.manages else tell(by, matter, say("decision.managers_only"))


def hold(matter: Matter, by: Actor) -> list[Action]:
    """Whoever says that Clara is not to write has taken the matter into their own hands."""
    theirs: list[Action] = [TakeOver(matter, by.staff)] if matter.unanswered and not matter.hazard else []
    return [*theirs, PutOnHold(matter, by.staff), *tell(by, matter, say("hold.put", matter=matter))]


def _stand_down(reply: Reply) -> list[Action]:
    rest = trimming.cut(reply.text, phrasebook.spans(_BOOK.named["no_emergency"], reply.text))
    rest = trimming.for_the_person(rest, reply.by.staff.name, "")
    if not wording.subjects(rest) or not reply.matter.askers or reply.screening.verdict is not Lawfulness.CLEAR:
        then = reply.tell(say("page.stood_down", matter=reply.matter))
    else:
        then = answers.read_back(reply, Proposal(text=rest, to_all=True, author_id=reply.by.staff.id))
        assert isinstance(then[0], ReadBack)
        then[0].draft.lines.insert(0, say("page.stood_down", matter=reply.matter))
    return [StandDown(reply.matter, reply.by), *then]


def _said_before(reply: Reply) -> list[Action]:
    """ "I already said Friday" answers a nag about words that still wait for SEND. It means: send them."""
    matter, rest = reply.matter, _BOOK.after("already_said", reply.text)
    waiting = Proposal.model_validate(matter.proposal) if matter.proposal else None
    if rest is None or waiting is None or waiting.author_id != reply.by.staff.id:
        return []
    same = (
        not grounding.ungrounded(rest, [waiting.text])
        and len(wording.subjects(rest) - wording.subjects(waiting.text)) < 2
    )
    if (
        same
        and reply.offer.send == [waiting]
        and not waiting.doubt
        and wording.denies(rest) <= wording.denies(waiting.text)
    ):
        shown = waiting.model_copy(update={"unseen_changes": True})  # so that they hear at once that it has gone
        return answers.cannot_go(matter, shown, reply.by) or [Release(matter, shown, reply.by)]
    return answers.read_back(reply, waiting)


def _passed_on(reply: Reply) -> list[Action]:
    """A document or an invoice needs no reply. One that is written for the sender still goes."""
    if reply.reading.kind is ReplyKind.HANDOVER:
        return [MoveMatter(reply.matter, Event.REOPENED, "passed to another colleague"), *_hand_over(reply)]
    return answers.offer_or_send(reply) if reply.reading.relay else []


def _while_open(reply: Reply) -> list[Action]:
    matter, kind = reply.matter, reply.reading.kind
    undecided = kind in (ReplyKind.NO_DECISION, ReplyKind.PROMISE, ReplyKind.QUESTION, ReplyKind.HANDOVER)
    if kind is ReplyKind.HANDOVER or (reply.added and (undecided or _only_names_them(reply))):
        return _hand_over(reply)
    if kind is ReplyKind.PROMISE and reply.reading.relay and matter.askers and matter.kind not in YES_OR_NO:
        return answers.offer_or_send(reply)
    if kind is ReplyKind.PROMISE:
        return [RecordEvent(matter, Event.NOTED, "will check", reply.by.staff)]
    if matter.kind in YES_OR_NO:
        if reply.verdict is None:
            return reply.tell(say("decision.yes_or_no", matter=matter))
        return yes_or_no(matter, reply.verdict, reply.by)

    match kind:
        case ReplyKind.TAKEOVER:
            return [*reply.tell(say("reply.taken_over", matter=matter)), TakeOver(matter, reply.by.staff)]
        case ReplyKind.POINTER:
            return [
                AskStaff(matter, say("why.pointer", words=reply.text), to=reply.by.staff, replies_to=reply.by.message)
            ]
        case ReplyKind.DISMISS if not matter.hazard:
            return [Settle(matter, reply.by.staff, ask=False), *reply.tell(say("teach_back.closed", matter=matter))]
        case ReplyKind.NO_DECISION if (
            matter.kind in _ONLY_TOLD and reply.text and not reply.file_ids and not reply.offer.send
        ):
            line = say("teach_back.closed", matter=matter)  # "Got it" is all that a notice needs
            return [
                Settle(matter, reply.by.staff),
                *map(Say, reply.by.mention(matter, line) or reply.by.tell(matter, line)),
            ]
        case ReplyKind.HANDLED:
            return teach_back.settle(reply)
        case ReplyKind.ANSWER if reply.answers(Purpose.TEACH_BACK) or not matter.askers:
            return teach_back.settle(reply)
        case ReplyKind.NO_DECISION if reply.file_ids and matter.askers:  # "see attached"
            return answers.offer_or_send(replace(reply, check_first=True))
        case ReplyKind.ANSWER | ReplyKind.QUESTION if matter.askers:
            return answers.offer_or_send(reply)
    return answers.no_decision(reply)


def _backs_out(reply: Reply) -> bool:
    matter = reply.matter
    theirs = matter.hazard is not None and matter.state is State.HUMAN_OWNED and matter.owner is reply.by.staff
    return theirs and reply.reading.kind is not ReplyKind.HANDOVER and responders.backs_out(reply.text)


def _takes_it_on(reply: Reply) -> bool:
    """Under both judges. What follows "note:" counts too, since it is written for the office."""
    words = reply.text or (reply.by.message.text.partition(":")[2] if reply.by.message else "")
    return responders.takes_it_on(words, embedding.shared())


def _taking_it_on(reply: Reply) -> list[Action]:
    matter, kind = reply.matter, reply.reading.kind
    only_answers_the_page = reply.verdict is not None  # a page asks nothing that "yes" could tell a person
    nobody_to_tell = not matter.askers and kind not in (ReplyKind.HANDLED, ReplyKind.HANDOVER)
    no_news = len(reply.text.split()) <= 3 and not wording.has_figure(reply.text) and kind is ReplyKind.ANSWER
    not_yet = kind is ReplyKind.HANDLED and _BOOK.has("under_way", reply.text)
    that_is_all = only_answers_the_page or kind in _TELL_NOBODY or nobody_to_tell or no_news or not_yet
    rest = reply.tell(say("reply.paging_stopped", matter=matter)) if that_is_all else _while_open(reply)
    return [TakeOver(matter, reply.by.staff), *rest]


def _while_paging(reply: Reply) -> list[Action]:
    """A reply to a page that does not plainly take it on. It may pass it on or ask, and the pages go on."""
    matter, kind, still_paging = reply.matter, reply.reading.kind, say("page.goes_on")
    if kind is ReplyKind.HANDOVER or reply.added:
        return _hand_over(reply)
    if kind not in (ReplyKind.ANSWER, ReplyKind.QUESTION) or not matter.askers or reply.verdict is not None:
        noted = RecordEvent(matter, Event.NOTED, "replied, and did not take it on", reply.by.staff)
        return [noted, *reply.tell(still_paging)]
    # An answer that went would settle the emergency, so only SEND sends it.
    actions = answers.offer_or_send(replace(reply, check_first=reply.check_first or kind is ReplyKind.ANSWER))
    told = next((action.draft for action in actions if isinstance(action, Say | ReadBack)), None)
    if told is None:
        return actions + reply.tell(still_paging)
    told.lines.append(still_paging)
    return actions


def _once_settled(reply: Reply) -> list[Action]:
    matter, kind = reply.matter, reply.reading.kind
    # A teach-back says that its reply will not be sent on, and that holds however late the reply comes.
    if matter.teach_back or reply.answers(Purpose.TEACH_BACK):
        return teach_back.hear(reply)
    # A mistaken yes to a claim gives away door codes until it is taken back.
    if matter.kind is MatterKind.CLAIM and reply.verdict is not None:
        if reply.verdict == (matter.stage_before is not None):
            return reply.tell(say("reply.already_answered", matter=matter))
        return yes_or_no(matter, reply.verdict, reply.by)
    if kind is ReplyKind.ANSWER and matter.askers:
        return corrections.hear(reply)
    # Whoever is about to work on it, or to wait for something, needs to know that it is over.
    expects_more = kind in (ReplyKind.QUESTION, ReplyKind.HANDOVER, ReplyKind.TAKEOVER)
    if expects_more or (kind is ReplyKind.PROMISE and reply.by.staff is not matter.answered_by):
        return reply.tell(say("reply.already_answered", matter=matter))
    return []


def _only_names_them(reply: Reply) -> bool:
    """An unclear reply that speaks to a newly copied colleague is meant for them, not for the person."""
    return not reply.reading.sure and any(s.first_name.lower() in reply.text.lower()[:40] for s in reply.added)


def _hand_over(reply: Reply) -> list[Action]:
    team = reply.in_hand.team.everyone
    named = next((staff for staff in team if staff.id == reply.reading.colleague), None)
    owner = named or next(iter(reply.added), None)
    if owner is None or owner not in team:
        return reply.tell(say("reply.who", matter=reply.matter))
    if owner.back_on and owner.back_on > reply.in_hand.today:
        return reply.tell(say("reply.they_are_away", staff=owner))
    return [
        Reassign(reply.matter, owner, say("why.handed_over", staff=reply.by.staff, words=reply.text), reply.by.staff)
    ]
