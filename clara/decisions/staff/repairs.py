"""A colleague's reply about a repair: it names a visit, says that it is done, or leaves it open."""

from clara.decisions.actions import Action, MoveMatter, NoteFirstReply, ReadBack
from clara.decisions.repairs import AdvanceRepair, LinkWorkOrder
from clara.decisions.staff import answers, fixed_forms
from clara.decisions.staff.reply import Reply
from clara.escalation import states
from clara.guards.screening import Lawfulness
from clara.judges.commands import visits
from clara.judges.readings import ReplyKind
from clara.judges.repairs import Progress, Work
from clara.records import Event, Purpose, State
from clara.templates.sentences import say

LONGEST = 4000


def link(reply: Reply) -> list[Action]:
    """A work order's number counts after "note:" too."""
    message, alone = reply.by.message, reply.answered and len(reply.answered.matter_ids) == 1
    if not (reply.matter.is_repair and message):
        return []
    number = visits.work_order_in((message.text if alone else reply.text)[:LONGEST])
    return [LinkWorkOrder(reply.matter, number)] if number else []


def decide(reply: Reply) -> list[Action] | None:
    """None leaves the reply to be taken as any other is."""
    matter, news = reply.matter, reply.progress
    if news is None or _is_for_someone_else(reply):
        return None
    if reply.verdict is not None and _answers_is_it_done(reply):
        return [AdvanceRepair(matter, Progress(Work.DONE), reply.by)] if reply.verdict else []
    if news.impossible:
        return reply.tell(say("repair.which_day", matter=matter, words=news.impossible, today=reply.in_hand.today))
    if matter.unanswered:
        actions = _while_open(reply, news)
        return None if actions is None else [NoteFirstReply(matter), *actions]
    if news.work is Work.DONE and not news.says_more:  # the resident or the PMS said so first
        return [AdvanceRepair(matter, news, reply.by)]
    if news.day and states.can(matter, Event.REOPENED) and (actions := _while_open(reply, news)):
        return [MoveMatter(matter, Event.REOPENED, "a visit was named", reply.by.staff), *actions]
    return None


def _answers_is_it_done(reply: Reply) -> bool:
    """A bare yes or no to her reminder means nothing to the resident."""
    asked = reply.answers(Purpose.NAG) and reply.matter.in_hand and not reply.matter.proposal
    return (
        asked
        and len(fixed_forms.bare_words(reply.text, reply.by.staff.name)) <= 2
        and not (reply.progress and reply.progress.day)
    )


def _is_for_someone_else(reply: Reply) -> bool:
    kind = reply.reading.kind
    passes_it_on = kind is ReplyKind.HANDOVER and reply.reading.colleague is not None
    return (
        passes_it_on
        or bool(reply.added and not reply.reading.sure)
        or (kind is ReplyKind.QUESTION and "?" in reply.text)
    )


def _while_open(reply: Reply, news: Progress) -> list[Action] | None:
    matter, kind = reply.matter, reply.reading.kind
    calls_it_off = news.work is Work.CALLED_OFF and matter.state is State.SCHEDULED
    is_plain = bool(news.day) or news.work is Work.DONE or calls_it_off
    only_for_clara = reply.answers(Purpose.TEACH_BACK) or not matter.askers
    if kind in (ReplyKind.ANSWER, ReplyKind.PROMISE) and reply.reading.relay and not only_for_clara:
        actions = answers.offer_or_send(reply)
        waits = any(isinstance(action, ReadBack) for action in actions)
        is_safe = not (news.says_more or reply.check_first) and reply.screening.verdict is Lawfulness.CLEAR
        # Doubtful words that only give the day, or say that it is off or done, need no SEND: Clara can say that much.
        return [AdvanceRepair(matter, news, reply.by)] if waits and is_plain and is_safe else actions
    if reply.check_first and news.says_more:
        return None
    if is_plain:
        return [AdvanceRepair(matter, news, reply.by)]
    if news.work is Work.NO_VISIT or kind in (ReplyKind.TAKEOVER, ReplyKind.DISMISS):
        return None
    if kind is ReplyKind.HANDLED or only_for_clara:  # they have spoken to the resident, and the work is still to do
        return [AdvanceRepair(matter, news, reply.by, tell=False)]
    return None if news.work is Work.NOTHING else [AdvanceRepair(matter, news, reply.by)]
