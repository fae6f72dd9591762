"""The company, its properties and its staff."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from clara.db import Table
from clara.records import names
from clara.records.vocabulary import Mode, Role


class Company(Table):
    """One row: an installation serves one company."""

    __tablename__ = "company"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    address: Mapped[str]  # Clara's mailbox
    secret: Mapped[str]  # signs the desk's cookies


class Property(Table):
    __tablename__ = "properties"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    slug: Mapped[str] = mapped_column(unique=True)
    state: Mapped[str]  # two capitals
    timezone: Mapped[str]
    address: Mapped[str] = mapped_column(default="")
    aliases: Mapped[list[str]] = mapped_column(default=list)
    email: Mapped[str] = mapped_column(default="", index=True)  # lower case
    phone: Mapped[str] = mapped_column(default="", index=True)  # E.164
    office_hours: Mapped[str] = mapped_column(default="Mon-Fri 9-17")
    office_hours_given: Mapped[bool] = mapped_column(default=False)  # else they are a guess, and never told
    closed_on_holidays: Mapped[bool] = mapped_column(default=True)
    tour_hours: Mapped[str] = mapped_column(default="")  # with none, a colleague confirms each tour
    tour_minutes: Mapped[int] = mapped_column(default=30)
    mode: Mapped[Mode] = mapped_column(default=Mode.SUPERVISED)
    paused_at: Mapped[datetime | None]  # a pause leaves the mode as it is
    breach_days: Mapped[int] = mapped_column(default=2)
    pass_days: Mapped[int] = mapped_column(default=4)
    urgent_breach_hours: Mapped[int] = mapped_column(default=2)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def is_off(self) -> bool:
        """Paused, or set to off: Clara records what comes, and acts only on emergencies."""
        return self.paused_at is not None or self.mode is Mode.OFF


IS_OFF = Property.paused_at.is_not(None) | (Property.mode == Mode.OFF)

staff_properties = sa.Table(
    "staff_properties",
    Table.metadata,
    sa.Column("staff_id", sa.ForeignKey("staff.id"), primary_key=True),
    sa.Column("property_id", sa.ForeignKey("properties.id"), primary_key=True, index=True),
)


class StaffAlias(Table):
    __tablename__ = "staff_aliases"

    address: Mapped[str] = mapped_column(primary_key=True)  # lower case
    staff_id: Mapped[int] = mapped_column(sa.ForeignKey("staff.id"), index=True)


class Staff(Table):
    __tablename__ = "staff"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    email: Mapped[str] = mapped_column(unique=True)  # lower case
    role: Mapped[Role]
    phone: Mapped[str] = mapped_column(default="", index=True)  # E.164
    on_call: Mapped[bool] = mapped_column(default=False)
    active: Mapped[bool] = mapped_column(default=True)
    back_on: Mapped[date | None]  # away until this day
    everywhere: Mapped[bool] = mapped_column(default=True, index=True)  # else only at `properties`
    calendar_url: Mapped[str] = mapped_column(default="")  # an iCalendar feed of when they are busy
    nagged_on: Mapped[date | None]
    weekly_note_at: Mapped[datetime | None] = mapped_column(index=True)

    properties: Mapped[list[Property]] = relationship(secondary=staff_properties)
    aliases: Mapped[list[StaffAlias]] = relationship(cascade="all, delete-orphan")

    @property
    def first_name(self) -> str:
        return names.first_name(self.name) or self.name

    @property
    def manages(self) -> bool:
        return self.role in (Role.MANAGER, Role.ADMIN)

    @property
    def sees_balances(self) -> bool:
        return self.role is not Role.MAINTENANCE

    def may_see(self, property_id: int | None) -> bool:
        """What belongs to no property yet is for admins and for staff who work at all of them."""
        if not self.active:
            return False
        if property_id is None and self.role is Role.ADMIN:
            return True
        return self.everywhere or any(place.id == property_id for place in self.properties)


# What every turn asks is built once, here and elsewhere: building a statement costs as much as running it.
_ADDRESS, _PROPERTY_ID = sa.bindparam("address", type_=sa.Text), sa.bindparam("property_id", type_=sa.Integer)
_ALIAS_OF = sa.select(StaffAlias.staff_id).where(StaffAlias.address == _ADDRESS).scalar_subquery()
_STAFF_AT = (
    sa.select(Staff)
    .where((Staff.email == _ADDRESS) | (Staff.phone == _ADDRESS) | (Staff.id == _ALIAS_OF))
    .order_by(Staff.active.desc(), Staff.id)
)
_ACTIVE = sa.select(Staff).where(Staff.active).order_by(Staff.id)
_ASSIGNED = sa.select(staff_properties.c.staff_id).where(staff_properties.c.property_id == _PROPERTY_ID)
ROSTER = _ACTIVE.where(Staff.everywhere | Staff.id.in_(_ASSIGNED))
ROSTER_WITH_NO_PROPERTY = _ACTIVE.where(Staff.everywhere | (Staff.role == Role.ADMIN))


def staff_at(session: Session, address: str) -> Staff | None:
    """Whoever has this email address, alias or phone number, even if they have left."""
    return session.scalar(_STAFF_AT, {"address": address}) if address else None


def roster(session: Session, property_id: int | None) -> list[Staff]:
    """The active staff who may see a property, in the order they were added."""
    return list(session.scalars(ROSTER if property_id else ROSTER_WITH_NO_PROPERTY, {"property_id": property_id}))


def properties_of(session: Session, staff: Staff) -> list[Property]:
    places = session.scalars(sa.select(Property)) if staff.everywhere else staff.properties
    return sorted(places, key=lambda place: place.name)
