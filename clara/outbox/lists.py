"""No colleague gets more than 60 mails an hour, pages aside. The rest come as one numbered list."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import nags, outcomes
from clara.escalation.drafts import Draft
from clara.escalation.requests import request
from clara.records import Channel, Matter, Outgoing, Purpose, Staff, State
from clara.records.matters import PASSED_ON
from clara.records.outbox import MAY_HAVE_GONE
from clara.templates.sentences import say

HOUR = timedelta(hours=1)
GATHER_FOR = timedelta(minutes=15)
# Of the 60, five are kept for lists, and ten for her replies, so that a colleague can work through a list.
MOST_UNASKED, MOST_MAILS, MOST_WITH_LISTS = 45, 55, 60
MOST_TEXTS = 30  # of those that only repeat a mail
MOST_ITEMS = 500

_FITS_IN_A_LINE = (Purpose.REQUEST, Purpose.NAG, Purpose.NOTE, Purpose.RECEIPT, Purpose.ALERT, Purpose.LIST_ITEM)
_ADDRESS = sa.bindparam("address", type_=sa.Text)
_LATELY = (
    sa.select(Outgoing.sent_at)
    .where(Outgoing.sent_at.between(sa.bindparam("since"), sa.bindparam("now")), MAY_HAVE_GONE)
    .where(Outgoing.purpose != Purpose.PAGE)
    .where((Outgoing.to == _ADDRESS) | sa.cast(Outgoing.cc, sa.Text).contains('"' + _ADDRESS + '"'))
    .where(Outgoing.channel == sa.bindparam("channel"))
    .order_by(Outgoing.sent_at.desc())
)


def next_room(session: Session, row: Outgoing, address: str) -> datetime | None:
    """When the hourly cap next lets this row go to a colleague's address, or None if it may go now."""
    now = clock.now()
    if row.channel is Channel.TEXT:
        cap = MOST_TEXTS
    elif row.purpose is Purpose.LIST:
        cap = MOST_WITH_LISTS
    else:
        cap = MOST_UNASKED if row.purpose in _FITS_IN_A_LINE and not row.replies_to_id else MOST_MAILS
    times = session.scalars(
        _LATELY, {"address": address, "channel": row.channel, "since": now - HOUR, "now": now}
    ).all()
    oldest = times[cap - 1] if len(times) >= cap else None
    return oldest and oldest + HOUR + timedelta(seconds=1)


def take(row: Outgoing) -> bool:
    """Keep a row for the next numbered list, unless it must be seen whole to be acted on. Return whether it is kept."""
    if row.purpose in _FITS_IN_A_LINE and not row.invitation:
        row.list_at = clock.now() + GATHER_FOR
    return row.list_at is not None


def gather(session: Session, staff: Staff) -> list[Draft]:
    kept = sa.select(Outgoing).where(Outgoing.staff_id == staff.id, Outgoing.list_at.is_not(None))
    kept = kept.where(Outgoing.purpose != Purpose.DAILY_LINE)
    waiting: dict[Matter, None] = {}
    notes: dict[str, None] = {}
    for row in session.scalars(kept.order_by(Outgoing.id)).all():
        if len(waiting) + len(notes) >= MOST_ITEMS:
            row.list_at = clock.now() + GATHER_FOR
            continue
        row.list_at = None
        about = outcomes.matters_of(session, row)
        asks = row.purpose in (Purpose.REQUEST, Purpose.NAG) or (row.purpose is Purpose.NOTE and "version" in row.offer)
        if asks and not any(matter.kind in PASSED_ON and not matter.unanswered for matter in about):
            waiting |= dict.fromkeys(
                m for m in about if _still_waits(m) and (staff.may_see(m.property_id) or staff is m.owner)
            )
        elif row.property_id is None or staff.may_see(row.property_id):
            notes[row.text.removesuffix("Clara")] = None
    if not (waiting or notes):
        return []
    opening = say("list.opening", staff=staff)
    if len(waiting) == 1:
        draft = request(session, next(iter(waiting)), opening, to=staff, purpose=Purpose.LIST)
    else:
        numbered = nags.numbered(session, None, list(waiting)) if waiting else []
        draft = Draft(Purpose.LIST, staff, [opening, *numbered], matters=list(waiting))
    draft.lines += [say("list.notes", notes=list(notes), after_matters=bool(waiting))] * bool(notes) + [
        say("list.desk")
    ]
    draft.subject = say("list.subject", count=len(waiting) + len(notes))
    return [draft]


def _still_waits(matter: Matter) -> bool:
    return matter.state in (State.WAITING_ON_STAFF, State.HUMAN_OWNED, State.SCHEDULED)
