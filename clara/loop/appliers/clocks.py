"""Appliers for the actions that a due time sets off, such as nags and outage alerts."""

from clara.decisions import actions
from clara.escalation import due, nags, outcomes, owners, promises, weekly
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft
from clara.loop.appliers.applying import Applying, apply
from clara.outbox import lists
from clara.records import UNDER_WAY, Fault, Matter, Message, Outgoing, Person, Purpose, Staff, Wake, WakeKind
from clara.records.wakes import ALARMS
from clara.templates.sentences import say


@apply.register
def strike_matter(action: actions.StrikeMatter, turn: Applying) -> list[Draft]:
    matter = turn.session.get(Matter, action.matter_id)
    return due.strike(turn.session, matter) if matter else []


@apply.register
def nag(action: actions.Nag, turn: Applying) -> list[Draft]:
    return nags.nag(turn.session, turn.session.get_one(Staff, action.staff_id))


@apply.register
def send_list(action: actions.SendList, turn: Applying) -> list[Draft]:
    return lists.gather(turn.session, turn.session.get_one(Staff, action.staff_id))


@apply.register
def send_weekly_note(action: actions.SendWeeklyNote, turn: Applying) -> list[Draft]:
    return weekly.note(turn.session, turn.session.get_one(Staff, action.staff_id))


@apply.register
def keep_promises(action: actions.KeepPromises, turn: Applying) -> list[Draft]:
    person = turn.session.get(Person, action.person_id)
    return promises.keep(turn.session, person) if person else []


@apply.register
def alert_stuck(action: actions.AlertStuck, turn: Applying) -> list[Draft]:
    row = turn.session.get(Outgoing, action.outgoing_id)
    if row is None or row.state not in UNDER_WAY:
        return []
    row.alerted = True
    return outcomes.stuck(turn.session, row)


@apply.register
def alert_outage(action: actions.AlertOutage, turn: Applying) -> list[Draft]:
    """Tell the admins that a connection is failing, by email and by text in case only one of them works."""
    if (fault := turn.session.get(Fault, action.connection)) is None:
        return []
    line = say("alert.outage", fault=fault, since=fault.since.astimezone(calendar_of(turn.session, None).zone))
    subject = say("subject.outage", fault=fault)
    return [Draft(Purpose.ALERT, admin, [line], subject=subject, as_text=line) for admin in owners.admins(turn.session)]


@apply.register
def alert_set_aside(action: actions.AlertSetAside, turn: Applying) -> list[Draft]:
    failed = turn.session.get_one(Wake, action.wake_id)
    of_a_message = failed.kind in (*ALARMS, WakeKind.MESSAGE, WakeKind.DOCUMENTS)
    message = turn.session.get(Message, failed.subject_id) if of_a_message else None
    if message:
        message.skip(failed.outcome)
    line, subject = say("alert.set_aside", message=message, reason=failed.outcome), say("subject.set_aside")
    as_text = line if failed.kind in (*ALARMS, WakeKind.PAGE_DUE) else None
    return [
        Draft(Purpose.ALERT, admin, [line], subject=subject, as_text=as_text) for admin in owners.admins(turn.session)
    ]
