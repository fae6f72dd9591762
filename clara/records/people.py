"""Renters, applicants and vendors; the keys that they are known by; and their work orders."""

from datetime import date, datetime
from decimal import Decimal
from typing import Optional

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from clara import clock
from clara.db import Table
from clara.records import names
from clara.records.office import Property
from clara.records.vocabulary import Channel, Language, Stage

APPROVED = "a manager"  # who said that they are a resident, though no roll has


class Contact(Table):
    """A hard key: a lower-case email address, an E.164 number, or a chat visitor's random id."""

    __tablename__ = "contacts"

    address: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(sa.ForeignKey("people.id"), index=True)


class Person(Table):
    __tablename__ = "people"
    __table_args__ = (sa.Index(None, "property_id", "unit"), sa.Index(None, "property_id", "household"))

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(default="")
    property_id: Mapped[int | None] = mapped_column(sa.ForeignKey("properties.id"))
    unit: Mapped[str] = mapped_column(default="")
    stage: Mapped[Stage] = mapped_column(default=Stage.PROSPECT)
    source: Mapped[str] = mapped_column(default="")  # where a lead came from
    created_at: Mapped[datetime] = mapped_column(default=clock.now)
    merged_into_id: Mapped[int | None] = mapped_column(sa.ForeignKey("people.id"), index=True)

    # Where Clara writes: of their contacts, the one of each kind that they used last.
    email: Mapped[str] = mapped_column(default="")
    phone: Mapped[str] = mapped_column(default="")
    chat_id: Mapped[str] = mapped_column(default="")
    channel: Mapped[Channel] = mapped_column(default=Channel.EMAIL)
    language: Mapped[Language] = mapped_column(sa.Text, default="en")
    # Typed into a chat or a listing site. They prove nothing and match nobody.
    stated_email: Mapped[str] = mapped_column(default="")
    stated_phone: Mapped[str] = mapped_column(default="")
    may_text: Mapped[bool] = mapped_column(default=False)  # they texted first, or agreed on a call
    introduced: Mapped[bool] = mapped_column(default=False)  # told that Clara is an AI assistant
    hold_matter_id: Mapped[int | None] = mapped_column(index=True)  # the matter over which they are on hold
    held_until: Mapped[datetime | None]  # a colleague is talking to them

    # Their record, from the property-management system.
    pms_id: Mapped[str] = mapped_column(default="", index=True)
    listed_addresses: Mapped[list[str]] = mapped_column(default=list)  # one listed for two is neither's contact
    household: Mapped[str] = mapped_column(default="")
    application_status: Mapped[str] = mapped_column(default="")
    blockers: Mapped[list[str]] = mapped_column(default=list)
    move_in: Mapped[date | None]
    lease_end: Mapped[date | None]
    balance: Mapped[Decimal | None] = mapped_column(sa.Numeric(12, 2))
    as_of: Mapped[date | None]  # the date of that data; None for someone never imported
    balance_as_of: Mapped[date | None]
    stage_as_of: Mapped[date | None]  # when a record or a manager last said whether they live here
    listed_by: Mapped[str] = mapped_column(default="")  # the roll that last named them, or `APPROVED`

    place: Mapped[Property | None] = relationship()
    contacts: Mapped[list[Contact]] = relationship(cascade="all, delete-orphan")
    merged_into: Mapped[Optional["Person"]] = relationship(remote_side=id)

    @property
    def current(self) -> "Person":
        return self.merged_into or self

    @property
    def label(self) -> str:
        unknown = "A caller" if self.channel is Channel.CALL else "A chat visitor"
        return self.name or self.email or self.phone or self.stated_email or unknown

    @property
    def first_name(self) -> str:
        return names.first_name(self.name)

    @property
    def on_hold(self) -> bool:
        """Whether Clara is to send them nothing but safety instructions, until a colleague says RELEASE."""
        return self.hold_matter_id is not None

    def is_held(self) -> bool:
        return self.held_until is not None and self.held_until > clock.now()

    def free_from(self) -> datetime:
        """When Clara may next write to them unprompted, as far as a colleague's hold goes."""
        return self.held_until if self.held_until and self.is_held() else clock.now()


class WorkOrder(Table):
    __tablename__ = "work_orders"
    __table_args__ = (sa.UniqueConstraint("property_id", "number"), sa.Index(None, "property_id", "unit"))

    id: Mapped[int] = mapped_column(primary_key=True)
    property_id: Mapped[int] = mapped_column(sa.ForeignKey("properties.id"))
    number: Mapped[str]
    status: Mapped[str]
    unit: Mapped[str] = mapped_column(default="")
    description: Mapped[str] = mapped_column(default="")
    vendor: Mapped[str] = mapped_column(default="", index=True)  # a vendor's name, address or PMS id
    scheduled: Mapped[date | None]
    po_number: Mapped[str] = mapped_column(default="")
    as_of: Mapped[date]


OPTED_OUT = "they have opted out of texts"


class Suppression(Table):
    """An address that bounced for good, or a number that said STOP. Clara sends nothing there."""

    __tablename__ = "suppressions"

    address: Mapped[str] = mapped_column(primary_key=True)
    reason: Mapped[str]
    since: Mapped[datetime] = mapped_column(default=clock.now)


_PERSON_AT = sa.select(Person).join(Contact).where(Contact.address == sa.bindparam("address"))
_SUPPRESSED = sa.select(Suppression.reason).where(Suppression.address == sa.bindparam("address"))


def person_at(session: Session, address: str) -> Person | None:
    found = session.scalar(_PERSON_AT, {"address": address})
    return found and found.current


def why_suppressed(session: Session, address: str) -> str | None:
    return session.scalar(_SUPPRESSED, {"address": address})


def identities(person_id: int | sa.BindParameter[int]) -> sa.Select[int]:
    """The ids under which this person's thread and matters are kept: their own, and those merged into it."""
    return sa.select(Person.id).where((Person.id == person_id) | (Person.merged_into_id == person_id))
