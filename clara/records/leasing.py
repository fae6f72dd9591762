"""Homes for rent, and tours of them."""

from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from clara import clock
from clara.db import Table
from clara.records.messages import Message
from clara.records.office import Property, Staff
from clara.records.people import Person


class UnitStatus(StrEnum):
    AVAILABLE = "available"  # empty, or on notice, and promised to nobody
    LEASED = "leased"  # lived in, or promised to somebody
    OFF_MARKET = "off_market"  # a model, an office, or not fit to let


class Unit(Table):
    __tablename__ = "units"
    __table_args__ = (sa.UniqueConstraint("property_id", "name"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    property_id: Mapped[int] = mapped_column(sa.ForeignKey("properties.id"))
    name: Mapped[str]  # as `Person.unit`
    status: Mapped[UnitStatus]
    beds: Mapped[int | None]  # 0 for a studio
    baths: Mapped[float | None]
    sqft: Mapped[int | None]
    rent: Mapped[Decimal | None] = mapped_column(sa.Numeric(12, 2))  # what is asked for it, a month
    fees: Mapped[Decimal | None] = mapped_column(sa.Numeric(12, 2))  # mandatory, a month, on top; None: not given
    available_on: Mapped[date | None]
    as_of: Mapped[date]

    place: Mapped[Property] = relationship()


class TourState(StrEnum):
    BOOKED = "booked"
    CANCELLED = "cancelled"
    HAPPENED = "happened"
    NO_SHOW = "no_show"


_BOOKED = sa.text("state = 'booked'")


class Tour(Table):
    __tablename__ = "tours"
    __table_args__ = (
        sa.Index("uq_tours_slot", "host_id", "starts_at", unique=True, sqlite_where=_BOOKED, postgresql_where=_BOOKED),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    property_id: Mapped[int] = mapped_column(sa.ForeignKey("properties.id"))
    person_id: Mapped[int] = mapped_column(sa.ForeignKey("people.id"), index=True)
    host_id: Mapped[int] = mapped_column(sa.ForeignKey("staff.id"))
    starts_at: Mapped[datetime] = mapped_column(index=True)
    ends_at: Mapped[datetime]
    state: Mapped[TourState] = mapped_column(default=TourState.BOOKED)
    booked_at: Mapped[datetime] = mapped_column(default=clock.now)
    uid: Mapped[str] = mapped_column(unique=True)  # its event's, in both sides' calendars
    sequence: Mapped[int] = mapped_column(default=0)  # rises with each change to that event
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # the reminder, then the question to the host
    message_id: Mapped[int | None] = mapped_column(sa.ForeignKey("messages.id"))  # in which its visitor last asked
    invited: Mapped[bool] = mapped_column(default=False)  # its visitor had an address to send the invitation to
    reminded: Mapped[bool] = mapped_column(default=False)  # or needs no reminder
    stranded: Mapped[bool] = mapped_column(default=False)  # it has lost its host, and a manager has been asked

    place: Mapped[Property] = relationship()
    person: Mapped[Person] = relationship()
    host: Mapped[Staff] = relationship()
    message: Mapped[Message | None] = relationship()

    @property
    def local_start(self) -> datetime:
        return self.starts_at.astimezone(self.place.zone)
