"""The only way out: each draft is worded, passes its gates, and joins the outbox."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import outcomes
from clara.escalation.drafts import Draft
from clara.leasing.tours import released
from clara.outbox import composing, gates
from clara.records import Channel, Delivery, Outgoing
from clara.runtime import Clara

SHOWN_AT_ONCE = (Channel.CHAT, Channel.CALL)  # their doors read the outbox itself


def send(clara: Clara, session: Session, drafts: Sequence[Draft]) -> None:
    while drafts:
        session.flush()
        queued: dict[Draft, Outgoing] = {}
        rows = []
        for draft in drafts:
            released.mark(session, draft)
            for row in composing.rows_for(clara, session, draft):
                row.about = queued[draft.about] if isinstance(draft.about, Draft) else draft.about
                _queue(session, draft, row)
                queued[draft] = row
                rows.append(row)
        # Only once all are queued: a matter is resolved when the last of its answers is accepted.
        drafts = [draft for row in rows for draft in _consequences(session, row)]


def keep_held(clara: Clara, session: Session, draft: Draft, objection: gates.Objection) -> None:
    row = composing.rows_for(clara, session, draft)[0]
    _stop(row, objection)
    session.add(row)


def _queue(session: Session, draft: Draft, row: Outgoing) -> None:
    if not row.to:
        row.state, row.why, row.needs_look = Delivery.FAILED, "Clara has no address that she may use", True
    elif objection := gates.pass_through(session, draft, row):
        _stop(row, objection)
    elif row.channel in SHOWN_AT_ONCE:
        row.state, row.sent_at = Delivery.ACCEPTED, clock.now()
    if row.person and row.state in (Delivery.PENDING, Delivery.ACCEPTED):
        row.person.introduced = True
    session.add(row)
    session.flush()


def _stop(row: Outgoing, objection: gates.Objection) -> None:
    row.state, row.held_by, row.why = Delivery.HELD, objection.gate.__name__, objection.rule
    row.verdicts = objection.verdicts
    row.needs_look = objection.gate not in (gates.duplicate, gates.mode)  # those two need nothing from anyone


def _consequences(session: Session, row: Outgoing) -> list[Draft]:
    if row.state is Delivery.ACCEPTED or row.held_by == gates.duplicate.__name__:
        outcomes.accepted(session, row)
    elif row.state is not Delivery.PENDING and row.held_by not in (gates.runaway.__name__, gates.hold.__name__):
        return outcomes.lost(session, row)
    return []
