"""How far each mailbox folder has been read, and whether each connection works."""

from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, Session, mapped_column

from clara import clock
from clara.db import Database, Table

OUTAGE = timedelta(minutes=15)
READING_MAIL = "reading mail"


class Cursor(Table):
    __tablename__ = "cursors"

    folder: Mapped[str] = mapped_column(primary_key=True)  # with its server and account
    position: Mapped[dict[str, Any]]


class Fault(Table):
    """A connection that is failing now."""

    __tablename__ = "faults"

    connection: Mapped[str] = mapped_column(primary_key=True)
    since: Mapped[datetime] = mapped_column(default=clock.now)
    error: Mapped[str]


def report(db: Database, connection: str, error: str | None) -> None:
    """Record how the latest use of a connection went."""
    with db.read() as session:
        known = session.scalar(sa.select(Fault.error).where(Fault.connection == connection))
    if known == error:
        return
    with db.exclusive("faults"), db.write() as session:  # several workers see one outage at once
        if error is None:
            session.execute(sa.delete(Fault).where(Fault.connection == connection))
        else:
            session.merge(Fault(connection=connection, error=error))


def outages(session: Session) -> list[Fault]:
    return list(session.scalars(sa.select(Fault).where(Fault.since <= clock.now() - OUTAGE)))
