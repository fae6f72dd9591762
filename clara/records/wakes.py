"""A wake is a reason to run a turn. The rows are the truth about what is left to do."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Mapped, Session, mapped_column

from clara import clock
from clara.db import Table

KEPT_FOR = timedelta(days=30)  # longer than any provider repeats an event, which a wake's key guards against
PRUNED_AT_ONCE = 5000


class WakeKind(StrEnum):
    ALARM = "alarm"  # life safety heard something in a message
    RESEMBLANCE = "resemblance"  # an alarm that only the classifier raised, which Claude may clear
    MESSAGE = "message"
    ACTION = "action"  # from the desk
    IMPORT = "import"  # the roster, the properties or the policies changed
    DELIVERY = "delivery"  # a provider's word on something sent
    CALL = "call"  # a key press, a ring or a hang-up, or the time to look back at a spoken reply
    PAGE_DUE = "page_due"  # an emergency's clock
    LIST_DUE = "list_due"
    MATTER_DUE = "matter_due"
    NAG_DUE = "nag_due"
    PROMISE_DUE = "promise_due"
    LEAD_DUE = "lead_due"  # a quiet prospect's follow-up
    WEEKLY_DUE = "weekly_due"
    TOUR_DUE = "tour_due"
    TOUR_WORDS = "tour_words"  # an outbox row has gone, with a colleague's words that may settle a tour
    ANNOUNCEMENT_DUE = "announcement_due"  # its next few residents, or its receipt
    GO_LIVE = "go_live"  # a property is on, and its mailbox's history has been read
    DOCUMENTS = "documents"  # a manager has mailed some, to be read
    STUCK = "stuck"  # an outbox row
    OUTAGE = "outage"  # a connection
    SET_ASIDE = "set_aside"  # another wake, which kept failing


class Reread(StrEnum):
    """Why a message has another turn."""

    AGAIN = "again"  # it was parked or skipped, and is now read as new
    CONFIRMED = "confirmed"  # its writer has proven an address, or said that it is theirs or which matter it is for
    RESUMED = "resumed"  # it came during a pause


ALARMS = (WakeKind.ALARM, WakeKind.RESEMBLANCE)


class WakeState(StrEnum):
    PENDING = "pending"
    DONE = "done"
    FAILED = "failed"


class Wake(Table):
    __tablename__ = "wakes"
    __table_args__ = (sa.Index(None, "state", "lane"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[WakeKind]
    lane: Mapped[str]  # one lane's wakes run in order
    key: Mapped[str | None] = mapped_column(unique=True)  # the same cause never wakes Clara twice
    subject_id: Mapped[int | None]  # the message, matter, colleague, person or outbox row
    cause: Mapped[str] = mapped_column(default="")  # a `Reread`, a call's event, or the connection that is failing
    payload: Mapped[dict[str, Any]] = mapped_column(default=dict)  # a desk action's `Form`, or a provider's `Receipt`
    state: Mapped[WakeState] = mapped_column(default=WakeState.PENDING)
    at: Mapped[datetime] = mapped_column(default=clock.now)
    due_at: Mapped[datetime] = mapped_column(default=clock.now)
    attempts: Mapped[int] = mapped_column(default=0)
    outcome: Mapped[str] = mapped_column(default="")  # why an action was refused, or a turn failed


def add_once(session: Session, kind: WakeKind, key: str, **columns: Any) -> None:
    """Add a wake unless one with this key exists, whoever else is adding it at this moment."""
    insert = postgresql.insert if session.get_bind().dialect.name == "postgresql" else sqlite.insert
    session.execute(insert(Wake).values(kind=kind, key=key, **columns).on_conflict_do_nothing())


def prune(session: Session) -> None:
    """Delete wakes that were done long ago. The newest stays, or SQLite would give its id to another."""
    newest = sa.select(sa.func.max(Wake.id)).scalar_subquery()
    old = sa.select(Wake.id).where(Wake.state == WakeState.DONE, Wake.at < clock.now() - KEPT_FOR, Wake.id < newest)
    session.execute(sa.delete(Wake).where(Wake.id.in_(old.limit(PRUNED_AT_ONCE))))
