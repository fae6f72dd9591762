"""Actions on a message that came."""

from datetime import timedelta

import sqlalchemy as sa

from clara import clock
from clara.decisions import actions
from clara.escalation import owners
from clara.escalation.drafts import Draft
from clara.loop import intake
from clara.loop.appliers.applying import Applying, apply
from clara.records import (
    Awaited,
    Channel,
    Hazard,
    Message,
    MessageKind,
    Policy,
    PolicyVersion,
    Purpose,
    Question,
    Reread,
    Role,
)
from clara.records.arrival import Arrival, File
from clara.templates.sentences import say

ALERTS_AN_HOUR = 5


@apply.register
def file(action: actions.File, turn: Applying) -> None:
    action.message.place = action.place
    if action.matter:
        action.message.matter_id = action.matter.id


@apply.register
def skip(action: actions.Skip, turn: Applying) -> None:
    action.message.skip(action.reason, show=action.show, until=action.until)


@apply.register
def dismiss(action: actions.Dismiss, turn: Applying) -> None:
    action.row.needs_look = False
    if isinstance(action.row, Message) and action.row.waits_for is Awaited.RESUME:
        action.row.waits_for = None


@apply.register
def read_again(action: actions.ReadAgain, turn: Applying) -> None:
    intake.read_again(turn.session, action.message, action.why)


@apply.register
def attach_text(action: actions.AttachText, turn: Applying) -> None:
    action.message.answers_id, action.message.text = action.answered.id if action.answered else None, action.words
    intake.read_again(turn.session, action.message, Reread.CONFIRMED)


@apply.register
def take_as_real(action: actions.TakeAsReal, turn: Applying) -> None:
    action.message.no_reply &= action.by_a_machine
    if action.holds_a_persons_words and not action.message.hazards:
        intake.look_for_a_resemblance(turn.session, action.message)
    intake.read_as_real(turn.session, action.message)


@apply.register
def clear_alarm(action: actions.ClearAlarm, turn: Applying) -> None:
    action.message.hazards = []


@apply.register
def take_forwarded(action: actions.TakeForwarded, turn: Applying) -> None:
    message = action.message
    arrival = Arrival(
        Channel.EMAIL,
        key=f"forwarded:{message.key}",
        sender=message.forwarded_from or "",
        sender_name=message.forwarded_name,
        subject=message.forwarded_subject,
        text=message.forwarded_text,
        unseen_quote=message.unseen_quote,
        files=tuple(File(file.name, file.content_type, file.content) for file in message.files),
        property_id=action.place.id if action.place else None,
    )
    intake.store(turn.clara, turn.session, arrival, [Hazard(hazard) for hazard in message.hazards])


@apply.register
def alert_unreadable(action: actions.AlertUnreadable, turn: Applying) -> list[Draft]:
    session, message = turn.session, action.message
    message.needs_look = True
    told = sa.select(sa.func.count(Message.id)).filter_by(needs_look=True, kind=MessageKind.UNREADABLE)
    if (session.scalar(told.where(Message.at > clock.now() - timedelta(hours=1))) or 0) > ALERTS_AN_HOUR:
        return []
    staff = (
        message.staff if message.staff and message.staff.active else owners.first(session, message.place, Role.MANAGER)
    )
    line = say("alert.set_aside", message=message, reason=message.skipped)
    return [Draft(Purpose.ALERT, staff, [line], message.place, subject=say("subject.set_aside"), replies_to=message)]


@apply.register
def count_question(action: actions.CountQuestion, turn: Applying) -> None:
    message = action.message
    turn.session.add(
        Question(
            message_id=message.id,
            property_id=message.place.id if message.place else None,
            stage=action.stage,
            topic=action.ask.topic,
            words=action.ask.words,
            fate=action.fate,
            judge=action.judge,
            matter=turn.matter(action.about) if action.about else None,
            version_ids=list(action.version_ids),
        )
    )
    if action.version_ids:
        used = Policy.id.in_(sa.select(PolicyVersion.policy_id).where(PolicyVersion.id.in_(action.version_ids)))
        turn.session.execute(
            sa.update(Policy).where(used).values(uses=Policy.uses + 1), execution_options={"synchronize_session": False}
        )
