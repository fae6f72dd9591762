"""A manager's words for all of a property's residents."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from clara import clock
from clara.db import Table
from clara.records.vocabulary import Service


class Announcement(Table):
    __tablename__ = "announcements"

    id: Mapped[int] = mapped_column(primary_key=True)
    property_id: Mapped[int] = mapped_column(sa.ForeignKey("properties.id"), index=True)
    staff_id: Mapped[int] = mapped_column(sa.ForeignKey("staff.id"))
    message_id: Mapped[int] = mapped_column(sa.ForeignKey("messages.id"), unique=True)  # the SEND
    text: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=clock.now)
    starts_at: Mapped[datetime]  # what it tells of
    stale_at: Mapped[datetime]
    service: Mapped[Service | None]  # if it tells of an outage, or of its end

    # Residents are written to a few at a time, in the order of their ids.
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # None once its receipt is written
    last_person: Mapped[int] = mapped_column(default=0)
    all_queued: Mapped[bool] = mapped_column(default=False)
    passed_over: Mapped[int] = mapped_column(default=0)  # residents whom Clara could not write to
