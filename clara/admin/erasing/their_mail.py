"""Erases the mail from and to a person, and what passed between Clara and staff about them."""

from dataclasses import dataclass, field

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.admin.erasing.their_matters import Left
from clara.admin.erasing.traces import Traces
from clara.escalation import outcomes
from clara.records import (
    UNDER_WAY,
    Delivery,
    Matter,
    Message,
    Outgoing,
    Purpose,
    Question,
    ResidentRequest,
    StaffReport,
    Tour,
    Wake,
    WakeKind,
    WakeState,
)
from clara.records.matters import ERASED

_SHOWS_A_MATTER = (
    Purpose.REQUEST,
    Purpose.NAG,
    Purpose.PAGE,
    Purpose.READ_BACK,
    Purpose.NOTE,
    Purpose.ALERT,
    Purpose.LIST,
)


@dataclass
class Emptied:
    mail_ids: set[str] = field(default_factory=set)
    to_show_again: set[Matter] = field(default_factory=set)  # their request is gone, or a mail on them never left


def empty(session: Session, traces: Traces, left: Left) -> Emptied:
    to_them = Outgoing.person_id.in_(traces.person_ids) | Outgoing.to.in_(traces.addresses)
    in_their_name = sa.select(ResidentRequest.outgoing_id).where(ResidentRequest.person_id.in_(traces.person_ids))
    to_them |= Outgoing.id.in_(in_their_name)
    rows = [*session.scalars(sa.select(Outgoing).where(to_them)), *_to_staff_about_them(session, traces, left)]
    theirs, touching = _messages(session, traces, left, rows)
    emptied = Emptied({*(row.mail_id for row in rows), *(message.mail_id for message in theirs | touching)} - {""})
    for row in rows:
        _empty_row(session, row, left, emptied)
    for message in theirs:
        if message.forwarded_text and message.matter_id:  # their emergency, which a colleague passed on
            _empty_reports(session, message)
        _empty_message(message)
    for message in touching:
        message.raw, message.html = b"", ""
        message.subject, message.text = traces.without_hints([message.subject, message.text])
        message.inline, message.trimmed, message.unseen_quote = [], "", ""
    ids = [message.id for message in theirs]
    # The scorecard still counts their questions.
    session.execute(sa.update(Question).where(Question.message_id.in_(ids)).values(words="", topic=None))
    _settle_wakes(session, traces, left, ids, [row.id for row in rows])
    session.flush()
    return emptied


def _to_staff_about_them(session: Session, traces: Traces, left: Left) -> list[Outgoing]:
    matter_ids = left.emptied | left.shared
    a_list = Outgoing.matter_id.is_(None) | sa.cast(Outgoing.matter_ids, sa.Text).contains(",")
    rows = sa.select(Outgoing).where(Outgoing.staff_id.is_not(None), Outgoing.matter_id.in_(matter_ids) | a_list)
    tours = set(session.scalars(sa.select(Tour.uid).where(Tour.person_id.in_(traces.person_ids))))

    def is_about_them(row: Outgoing) -> bool:
        if row.offer.get("tour") in tours:
            return True
        text = f"{row.subject}\n{row.text}"
        if not row.matter_ids:  # a weekly note, or the answer to "what's open?"
            return traces.named_in(text) or traces.quoted_in(text)
        if left.emptied.union(left.stand_ins).intersection(row.matter_ids):
            return True
        return bool(left.shared.intersection(row.matter_ids)) and traces.hinted_in(text)

    return list(filter(is_about_them, session.scalars(rows.execution_options(yield_per=500))))


def _messages(session: Session, traces: Traces, left: Left, rows: list[Outgoing]) -> tuple[set[Message], set[Message]]:
    """Those that are theirs or about them alone, and those that may quote them but concern others too."""

    def where(*conditions: sa.ColumnElement[bool]) -> set[Message]:
        return set(session.scalars(sa.select(Message).where(*conditions)))

    theirs = where(Message.person_id.in_(traces.person_ids) | Message.sender.in_(traces.addresses))
    forwards = [message.key.removeprefix("forwarded:") for message in theirs if message.key.startswith("forwarded:")]
    theirs |= where(Message.key.in_(forwards))
    by_id = {row.id: row for row in rows}
    prompts = [row.replies_to_id for row in rows if row.staff_id and row.replies_to_id]
    touching = where(
        Message.answers_id.in_(by_id) | Message.matter_id.in_(left.emptied | left.shared) | Message.id.in_(prompts)
    )

    def concerns_nobody_else(message: Message) -> bool:
        if answered := by_id.get(message.answers_id or 0):
            return left.emptied.issuperset(answered.matter_ids) and bool(answered.matter_ids or not answered.staff_id)
        return message.matter_id in left.emptied and message.matter_id not in left.emergencies

    theirs |= {message for message in touching if message.person_id is None and concerns_nobody_else(message)}
    return theirs, touching - theirs


def _empty_row(session: Session, row: Outgoing, left: Left, emptied: Emptied) -> None:
    """Its token and Message-ID stay, so that its copy in the Sent folder is still known for Clara's own."""
    if row.purpose is Purpose.REQUEST or (row.purpose in _SHOWS_A_MATTER and row.state in UNDER_WAY):
        emptied.to_show_again.update(outcomes.matters_of(session, row))
    if row.state in UNDER_WAY:
        row.state = Delivery.DROPPED
        if row.staff and row.purpose is Purpose.WEEKLY:
            row.staff.weekly_note_at = clock.now()
        outcomes.accepted(session, row)  # the others' answers no longer wait for this one
    if row.staff_id is None:
        row.to, row.cc, row.person, row.matter_id, row.matter_ids = "", [], None, None, []
    elif still_open := [id_ for id_ in row.matter_ids if id_ in left.stand_ins]:
        # A reply to it now fits two matters, so Clara sends nothing and shows the one that is open.
        row.matter_ids = [left.stand_ins.get(id_, id_) for id_ in row.matter_ids] + still_open
        row.matter_id = row.matter_ids[0]
    row.subject = row.text = ERASED
    row.invitation = ""
    row.file_ids, row.references, row.thread, row.verdicts, row.why, row.needs_look = [], [], row.mail_id, [], "", False
    row.offer = {name: value for name, value in row.offer.items() if name in ("forget", "used", "take")}
    row.whole_text, row.did_you_mean, row.written_in_id, row.transfer = "", [], None, None


def _empty_reports(session: Session, forward: Message) -> None:
    for report in session.scalars(sa.select(StaffReport).filter_by(matter_id=forward.matter_id)):
        if forward.forwarded_text.strip() in report.words:
            report.subject, report.words = "", ERASED


def _empty_message(message: Message) -> None:
    message.sender = message.sender if message.staff_id else ""
    message.person, message.direct, message.files = None, False, []
    message.to, message.cc, message.references = [], [], []
    message.hazards, message.tokens, message.inline, message.bounced = [], [], [], []
    message.forwarded_from = message.fingerprint = None
    message.forwarded_name = message.forwarded_subject = message.forwarded_text = message.relayed_property = ""
    message.reason = message.trimmed = message.call = message.bounce_reason = ""
    message.reply_to = message.unseen_quote = ""
    message.subject, message.text, message.mail_id, message.html, message.raw = "", ERASED, "", "", b""
    message.skip("erased", show=False)


def _settle_wakes(session: Session, traces: Traces, left: Left, message_ids: list[int], row_ids: list[int]) -> None:
    """A turn that is under way finds its wake done, and so changes nothing."""
    reading = Wake.kind.in_((WakeKind.ALARM, WakeKind.MESSAGE, WakeKind.CALL)) & Wake.subject_id.in_(message_ids)
    session.execute(sa.update(Wake).where(reading, Wake.state == WakeState.PENDING).values(state=WakeState.DONE))
    subjects = {"matter_id": left.emptied | left.shared, "message_id": set(message_ids), "outgoing_id": set(row_ids)}
    for wake in session.scalars(sa.select(Wake).filter_by(kind=WakeKind.ACTION).execution_options(yield_per=500)):
        if any(wake.payload.get(name) in ids for name, ids in subjects.items()):
            if wake.state is not WakeState.PENDING:
                wake.payload, wake.outcome = {}, ""
            else:
                wake.payload = traces.without_names(wake.payload)
