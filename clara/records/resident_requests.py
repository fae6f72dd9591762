"""The request that Clara opens in the property-management system for a repair."""

from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, backref, mapped_column, relationship

from clara.db import Table
from clara.records.matters import Matter
from clara.records.outbox import Outgoing

LEASE = "buildium-lease-"  # before its id, in `Person.household`. No other household is taken for a lease there.


class Progress(StrEnum):
    OPEN = "open"
    IN_PROGRESS = "in progress"
    COMPLETED = "completed"
    DEFERRED = "deferred"
    NOT_COMPLETED = "no longer open"  # closed, and not marked as completed
    DELETED = "deleted"


class ResidentRequest(Table):
    """Its words, and how its sending stands, are in its outbox row."""

    __tablename__ = "resident_requests"

    outgoing_id: Mapped[int] = mapped_column(sa.ForeignKey("outbox.id"), primary_key=True)
    matter_id: Mapped[int] = mapped_column(sa.ForeignKey("matters.id"), unique=True)  # so a repair never gets two
    person_id: Mapped[int] = mapped_column(sa.ForeignKey("people.id"), index=True)
    lease_id: Mapped[int]  # these two are the system's own
    tenant_id: Mapped[int]
    progress: Mapped[Progress | None]  # None until a receipt shows that it is there
    check_at: Mapped[datetime | None] = mapped_column(index=True)  # None when it is not being followed

    outgoing: Mapped[Outgoing] = relationship(lazy="joined")
    matter: Mapped[Matter] = relationship(backref=backref("resident_request", uselist=False))

    @property
    def number(self) -> str:
        return self.outgoing.provider_id
