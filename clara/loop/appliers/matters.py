"""Actions on a matter."""

from clara import clock
from clara.decisions import actions
from clara.escalation import (
    approvals,
    clocks,
    emergencies,
    follow_ups,
    holds,
    matters,
    owners,
    release,
    staff_mail,
    states,
    teach_back,
)
from clara.escalation.drafts import Draft
from clara.escalation.requests import attach_if_long, request
from clara.loop.appliers.applying import Applying, Changed, apply
from clara.outbox import resident_requests
from clara.records import Event, Matter, MatterKind, Message, Role, State, Suggestion, Urgency
from clara.repairs import outages
from clara.repairs import replies as repair_replies
from clara.templates.sentences import say


@apply.register
def open_matter(action: actions.OpenMatter, turn: Applying) -> list[Draft]:
    session, ask, words = turn.session, action.ask, action.words or action.question
    plain = action.kind is MatterKind.QUESTION and action.urgency is Urgency.NORMAL and not action.held_because
    # Someone may have asked the same while this message was being read.
    if plain and action.place and action.general:
        for same in matters.asking_the_same(session, action.place, action.general)[:1]:
            turn.found[action] = _join(turn, same, action.message, words, promise=action.promise)
            return []
    matter = matters.open_matter(
        session,
        action.place,
        action.kind,
        action.role or Role.MANAGER,
        action.question,
        general=action.general,
        urgency=action.urgency,
        state=action.state,
        owner=action.owner or (None if action.role else owners.for_role(session, action.place, None)),
        suggestions=[Suggestion(rank=rank, version_id=id_) for rank, id_ in enumerate(action.suggestions)],
        proposal=action.proposal.dump() if action.proposal else None,
        state_since=clock.now(),
        held_because=action.held_because,
        settled_part=action.settled_part,
        draft=action.draft,
        **({"stated_unit": ask.unit, "may_enter": ask.may_enter, "habitability": ask.habitability} if ask else {}),
    )
    turn.found[action] = _join(turn, matter, action.message, words, promise=action.promise)
    resident_requests.queue(turn.clara, session, matter)
    if matter.kind is MatterKind.LEGAL:
        holds.put(session, matter, also_those_named=True)
    if action.why is not None:
        attach_if_long(session, matter)
    return [] if action.why is None else [request(session, matter, *action.why, not_before=action.not_before)]


@apply.register
def join_matter(action: actions.JoinMatter, turn: Applying) -> None:
    matter = turn.session.get_one(Matter, action.matter_id)
    if matter.state is not State.WAITING_ON_STAFF:
        raise Changed
    turn.found[action] = _join(turn, matter, action.message, action.words, promise=action.promise)


def _join(turn: Applying, matter: Matter, message: Message, words: str, *, promise: bool) -> Matter:
    assert message.person
    if asker := matter.asker(message.person.current):
        matters.add_words(asker, message, words)
        return matter
    asker = matters.add_asker(turn.session, matter, message.person.current, message, words)
    if promise:
        clocks.promise_tomorrow(turn.session, asker)
    return matter


@apply.register
def add_words(action: actions.AddWords, turn: Applying) -> list[Draft]:
    if action.quietly:
        matters.add_words(action.asker, action.message, action.words)
        return []
    return follow_ups.add(turn.session, action.asker, action.message, action.words, action.ask)


@apply.register
def reopen(action: actions.Reopen, turn: Applying) -> list[Draft]:
    return follow_ups.reopen(turn.session, action.asker, action.message, action.ask)


@apply.register
def report_emergency(action: actions.ReportEmergency, turn: Applying) -> list[Draft]:
    action.message.hazards = action.message.hazards or list(action.hazards)
    drafts = emergencies.report(
        turn.session, action.message, action.place, action.hazards, action.words, unsure=action.unsure
    )
    if drafts:
        turn.found[action] = drafts[0].matters[0]
    return drafts


@apply.register
def place_matter(action: actions.PlaceMatter, turn: Applying) -> list[Draft]:
    if action.asker and action.matter.hazard:
        return emergencies.locate(turn.session, action.asker, action.place)
    return matters.place_at(turn.session, action.matter, action.place, action.by)


@apply.register
def move_matter(action: actions.MoveMatter, turn: Applying) -> None:
    states.move(turn.session, action.matter, action.event, action.cause, action.by)


@apply.register
def record_event(action: actions.RecordEvent, turn: Applying) -> None:
    states.record(turn.session, action.matter, action.event, action.cause, action.by)


@apply.register
def note_first_reply(action: actions.NoteFirstReply, turn: Applying) -> None:
    action.matter.first_reply_at = action.matter.first_reply_at or clock.now()


@apply.register
def take_over(action: actions.TakeOver, turn: Applying) -> list[Draft]:
    return matters.take_over(turn.session, action.matter, action.by) if action.matter.unanswered else []


@apply.register
def take_back(action: actions.TakeBack, turn: Applying) -> list[Draft]:
    return follow_ups.take_back(turn.session, action.asker, action.message)


@apply.register
def stand_down(action: actions.StandDown, turn: Applying) -> list[Draft]:
    return emergencies.stand_down(turn.session, action.matter, action.by)


@apply.register
def close(action: actions.Close, turn: Applying) -> list[Draft]:
    matter = action.matter
    others = (
        matters.leave_with(turn.session, matter) if matter.unanswered and matter.kind is MatterKind.QUESTION else []
    )
    states.move(turn.session, matter, Event.CLOSED, "with nothing sent", action.by)
    return others


@apply.register
def put_on_hold(action: actions.PutOnHold, turn: Applying) -> None:
    holds.put(turn.session, action.matter, by=action.by)


@apply.register
def lift_hold(action: actions.LiftHold, turn: Applying) -> list[Draft]:
    freed = holds.lift(turn.session, action.matter, action.by.staff)
    return [] if action.quietly else action.by.tell(action.matter, say("hold.lifted", people=freed))


@apply.register
def hand_back(action: actions.HandBack, turn: Applying) -> list[Draft]:
    return matters.hand_back(turn.session, action.matter, action.by)


@apply.register
def reassign(action: actions.Reassign, turn: Applying) -> list[Draft]:
    if action.proposal:
        action.matter.proposal = action.proposal.dump()
    return matters.reassign(turn.session, action.matter, action.owner, action.why, action.by)


@apply.register
def ask_again(action: actions.AskAgain, turn: Applying) -> list[Draft]:
    return matters.reopen(turn.session, action.matter, action.cause, action.why)


@apply.register
def release_answer(action: actions.Release, turn: Applying) -> list[Draft]:
    matter = turn.matter(action.matter)
    if action.proposal.does != "correct" and not matter.takes_a_first_answer:  # by an earlier line of the same reply
        return action.by.tell(matter, say("reply.already_answered", matter=matter))
    if action.proposal.outage == "their_own":
        own, others = outages.part(turn.session, matter, action.proposal)
        return repair_replies.pass_on(turn.session, own, action.proposal, action.by) + others
    if action.proposal.outage:
        return outages.release(turn.session, matter, action.proposal, action.by)
    send = repair_replies.pass_on if matter.is_repair else release.carry_out
    return send(turn.session, matter, action.proposal, action.by)


@apply.register
def write_to_person(action: actions.WriteToPerson, turn: Applying) -> list[Draft]:
    return staff_mail.write(turn.session, action.askers, action.text, action.by)


@apply.register
def settle(action: actions.Settle, turn: Applying) -> list[Draft]:
    if not action.matter.unanswered:
        return []
    return teach_back.resolve(turn.session, action.matter, action.by, "handled by a colleague", ask=action.ask)


@apply.register
def record_outcome(action: actions.RecordOutcome, turn: Applying) -> list[Draft]:
    return teach_back.record(turn.session, action.matter, action.proposal, action.by)


@apply.register
def settle_by_mail(action: actions.SettleByMail, turn: Applying) -> list[Draft]:
    return staff_mail.settle(
        turn.session, action.matter, action.proposal, action.screening, action.by, unnamed=action.unnamed
    )


@apply.register
def pass_to_writer(action: actions.PassToWriter, turn: Applying) -> list[Draft]:
    return staff_mail.person_replied(turn.session, action.message, action.theirs, action.place, action.under_way)


@apply.register
def approve(action: actions.Approve, turn: Applying) -> list[Draft]:
    return approvals.decide(turn.session, action.matter, action.yes, action.by)
