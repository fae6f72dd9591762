"""A manager's numbered answers to the questions that the weekly note asked."""

from clara.decisions import replacing
from clara.decisions.actions import Action, Say, Teach, tell
from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import fixed_forms, instructions
from clara.escalation.drafts import Actor, Draft
from clara.escalation.offers import Gap, Offer, Proposal
from clara.guards.screening import Lawfulness
from clara.judges.picture import ReplyPicture
from clara.judges.readings import Judge, ReplyKind, Scope
from clara.records import Property, Purpose
from clara.teaching.audiences import guarded, personal_in
from clara.templates.sentences import say


def decide(seen: StaffSnapshot, judge: Judge, by: Actor) -> list[Action]:
    """Nothing if the reply is about something else."""
    gaps, message = seen.offer.gaps, seen.message
    if not gaps or instructions.is_new_subject(seen):
        return []
    theirs = {place.id: place for place in seen.theirs}
    actions: list[Action] = []
    for index, words in sorted(fixed_forms.by_number(message.text, message.inline, [g.question for g in gaps]).items()):
        if place := theirs.get(gaps[index].property_id):
            actions += _fill(seen, judge, by, place, gaps[index], fixed_forms.without_note(words))
        else:
            actions += tell(by, None, say("reply.no_access"))
    return actions


def _fill(seen: StaffSnapshot, judge: Judge, by: Actor, place: Property, gap: Gap, words: str) -> list[Action]:
    picture = ReplyPicture(
        seen.today, gap.question, gap.question, property_name=place.name, state=place.state, writer=by.staff.name
    )
    reading = judge.read_reply(picture, words) if words else None
    screening = judge.screen(gap.question, words, place.state)
    if screening.verdict is Lawfulness.UNLAWFUL:
        return tell(by, None, say("colleague.unlawful", reason=screening.reason))
    lesson = reading.lesson if reading and reading.kind is ReplyKind.ANSWER else None
    if reading is None or lesson is None or reading.scope is Scope.PERSONAL or personal_in(lesson):
        return tell(by, None, say("gaps.not_kept", question=gap.question))
    doubt = screening.reason if screening.verdict is Lawfulness.UNSURE else ""
    proposal = Proposal(text=lesson.answer, lesson=guarded(lesson), message_id=seen.message.id, unsettled=doubt)
    proposal = replacing.matched(proposal, judge, seen.policies, place.id)
    # They were asked for a rule, so the only doubt is whether the words are fit to go at once to whoever waits.
    if reading.sure:
        return [Teach(place, proposal, by)]
    line, offer = say("receipt.may_remember", lesson=proposal.lesson, place=place), Offer(remember=proposal)
    return [Say(Draft(Purpose.RECEIPT, by.staff, [line], place, replies_to=seen.message, offer=offer))]
