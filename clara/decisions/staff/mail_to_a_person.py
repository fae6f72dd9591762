"""A colleague's own mail to a person, seen in the Sent folder or by Cc. Clara keeps off it, and learns what she can."""

from clara.decisions.actions import Action, File, HoldAddressees, NoteFirstReply, RecordEvent, SettleByMail, TakeOver
from clara.decisions.repairs import AdvanceRepair
from clara.decisions.snapshots import MatterInHand, StaffSnapshot
from clara.decisions.staff.reply import Reply, hear
from clara.decisions.tours.turns import on_words_sent
from clara.escalation.drafts import Actor
from clara.judges.readings import Judge, ReplyKind, Scope
from clara.judges.repairs import Work
from clara.records import Event, MatterKind, Person
from clara.text import wording


def decide(seen: StaffSnapshot, judge: Judge) -> list[Action]:
    message = seen.message
    assert message.person
    about = _matters_it_is_about(seen, message.person.current)
    text = wording.without_greeting(message.text, message.person.current.name)
    filed = File(message, about[0].matter.place, about[-1].matter) if about else File(message, seen.place)
    heard = (
        hear(judge, each, Actor(message.staff or each.matter.owner, message), text, seen.policies) for each in about
    )
    tour = on_words_sent(seen.tour_words, judge) if seen.tour_words else []
    return [filed, HoldAddressees(message), *(action for reply in heard for action in _on_one_matter(reply)), *tour]


def _matters_it_is_about(seen: StaffSnapshot, person: Person) -> list[MatterInHand]:
    """The person's one open matter in that mail thread; else those whose subject it speaks of."""
    message, theirs = seen.message, list(seen.in_hand.values())

    def in_thread(each: MatterInHand) -> bool:
        asker = each.matter.asker(person)
        answers_it = seen.answered is not None and each.matter.id in seen.answered.matter_ids
        return answers_it or bool(asker and asker.message.mail_id in message.references)

    threaded = list(filter(in_thread, theirs))
    if len(threaded) == 1:
        return threaded
    said = message.text if threaded else f"{message.subject} {message.text}"
    return [
        m for m in threaded or theirs if m.matter.kind is MatterKind.DIRECT or wording.related(said, m.matter.question)
    ]


def _on_one_matter(reply: Reply) -> list[Action]:
    matter, staff, kind = reply.matter, reply.by.staff, reply.reading.kind
    if kind is ReplyKind.NO_DECISION:
        return []  # a bare greeting is not handling
    replied: list[Action] = [NoteFirstReply(matter)]
    if matter.kind is MatterKind.EMERGENCY:
        return [*replied, TakeOver(matter, staff)] if matter.paging else replied
    if reply.progress and reply.progress.work is not Work.NO_VISIT:
        return [*replied, AdvanceRepair(matter, reply.progress, reply.by, tell=False, receipt=False)]
    # In doubt the matter stays open: a needless nag costs less than a lost question.
    to_the_point = reply.reading.sure or wording.related(reply.text, matter.question) or wording.has_figure(reply.text)
    settles = kind in (ReplyKind.ANSWER, ReplyKind.HANDLED) and to_the_point and not reply.reading.remaining
    replied_at_all = matter.kind is MatterKind.DIRECT and kind is not ReplyKind.PROMISE
    if matter.kind is MatterKind.CLAIM or not (settles or replied_at_all):
        return [*replied, RecordEvent(matter, Event.NOTED, "a colleague wrote to them", staff)]
    # It was written for one person, so it is kept only on REMEMBER.
    proposal = reply.proposal().unseen_by_a_manager().model_copy(update={"scope": Scope.DOUBTFUL})
    return [*replied, SettleByMail(matter, proposal, reply.screening, reply.by, reply.unnamed)]
