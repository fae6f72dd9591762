"""Matters, the people waiting on them, and the fate of every question. Change them through `clara.escalation`."""

from datetime import date, datetime
from enum import StrEnum
from typing import Any, Literal

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from clara import clock
from clara.db import Table
from clara.records.messages import Message
from clara.records.office import Property, Staff
from clara.records.people import Person
from clara.records.policies import PolicyVersion
from clara.records.vocabulary import Hazard, MatterKind, Role, Service, Stage, Urgency

ERASED = "[erased]"  # what stands in for an erased person's words


class State(StrEnum):
    WAITING_ON_STAFF = "waiting_on_staff"
    WAITING_ON_CUSTOMER = "waiting_on_customer"
    HUMAN_OWNED = "human_owned"
    SCHEDULED = "scheduled"  # a repair whose visit has been named, until it is done
    SENDING = "sending"  # answered, and the mail server has not yet accepted the answer
    RESOLVED = "resolved"
    CLOSED = "closed"


UNANSWERED = (State.WAITING_ON_STAFF, State.WAITING_ON_CUSTOMER, State.HUMAN_OWNED, State.SCHEDULED)
SHARED = (MatterKind.EMERGENCY, MatterKind.REPAIR)  # one piece of news may be for all who reported it
PASSED_ON = (MatterKind.DOCUMENT, MatterKind.INVOICE)  # no decision is asked, so they are resolved as they open
LETTERS = (MatterKind.OFFICIAL, MatterKind.LEGAL)


class Event(StrEnum):
    # These move a matter (see `escalation.states`).
    ASKED_PERSON = "asked_person"
    PERSON_REPLIED = "person_replied"
    TAKEN_OVER = "taken_over"
    HANDED_BACK = "handed_back"
    SCHEDULED = "scheduled"
    VISIT_OFF = "visit_off"  # it was missed or called off, or left the repair unfinished
    ANSWERED = "answered"
    ACCEPTED = "accepted"
    SETTLED_ELSEWHERE = "settled_elsewhere"
    REOPENED = "reopened"
    CLOSED = "closed"
    # These only record.
    OPENED = "opened"
    JOINED = "joined"
    SPLIT = "split"
    REASSIGNED = "reassigned"
    NAGGED = "nagged"
    BREACHED = "breached"
    NOTED = "noted"
    ANSWER_HELD = "answer_held"  # a colleague's, as unlawful
    CORRECTED = "corrected"
    TAUGHT = "taught"
    REPAIRED = "repaired"


class Asker(Table):
    __tablename__ = "askers"

    id: Mapped[int] = mapped_column(primary_key=True)
    matter_id: Mapped[int] = mapped_column(sa.ForeignKey("matters.id"), index=True)
    person_id: Mapped[int] = mapped_column(sa.ForeignKey("people.id"), index=True)
    message_id: Mapped[int] = mapped_column(sa.ForeignKey("messages.id"))  # their latest on this matter
    words: Mapped[str]
    added: Mapped[str] = mapped_column(default="")  # what they have said about it since
    reported: Mapped[bool] = mapped_column(default=False)  # staff have been shown all that they said
    promise_at: Mapped[datetime | None] = mapped_column(index=True)  # when Clara said she would write

    matter: Mapped["Matter"] = relationship(back_populates="askers")
    person: Mapped[Person] = relationship(lazy="joined")
    message: Mapped[Message] = relationship()


class Suggestion(Table):
    """A stored answer that comes close to a matter's question."""

    __tablename__ = "suggestions"

    matter_id: Mapped[int] = mapped_column(sa.ForeignKey("matters.id"), primary_key=True)
    rank: Mapped[int] = mapped_column(primary_key=True)
    version_id: Mapped[int] = mapped_column(sa.ForeignKey("policy_versions.id"))

    version: Mapped[PolicyVersion] = relationship(lazy="joined")


class StaffReport(Table):
    """An emergency as a colleague or a machine reported it. Unlike an asker, neither is written to."""

    __tablename__ = "staff_reports"

    id: Mapped[int] = mapped_column(primary_key=True)
    matter_id: Mapped[int] = mapped_column(sa.ForeignKey("matters.id"), index=True)
    by: Mapped[str]
    subject: Mapped[str]
    words: Mapped[str]
    paged: Mapped[bool] = mapped_column(default=False)


def _colleagues(name: str) -> sa.Table:
    matter = sa.Column[int]("matter_id", sa.ForeignKey("matters.id"), primary_key=True)
    return sa.Table(name, Table.metadata, matter, sa.Column("staff_id", sa.ForeignKey("staff.id"), primary_key=True))


class Matter(Table):
    __tablename__ = "matters"
    __table_args__ = (
        sa.Index(None, "property_id", "state"),
        sa.Index(None, "state", "owner_id"),
        sa.Index(None, "state", "urgency", "due_at"),
        sa.Index(None, "property_id", "key"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    property_id: Mapped[int | None] = mapped_column(sa.ForeignKey("properties.id"))
    kind: Mapped[MatterKind]
    role: Mapped[Role]  # who decides such things
    urgency: Mapped[Urgency] = mapped_column(default=Urgency.NORMAL)
    hazard: Mapped[Hazard | None]
    question: Mapped[str]  # in the first asker's words
    general: Mapped[str | None]  # with nothing of the asker in it
    key: Mapped[str | None]  # the general question without case or punctuation
    stated_unit: Mapped[str] = mapped_column(default="")  # on the person's word
    may_enter: Mapped[bool | None]
    habitability: Mapped[Literal["health", "other"] | None] = mapped_column(sa.Text)  # the law's class of defect
    settled_part: Mapped[str] = mapped_column(default="")  # what Clara answered of the same mail, in her words
    draft: Mapped[str] = mapped_column(default="")  # Claude's, for a colleague to SEND
    held_because: Mapped[str] = mapped_column(default="")  # why Clara's own answer was stopped
    proposal: Mapped[dict[str, Any] | None] = mapped_column(sa.JSON(none_as_null=True))  # a `Proposal`, until SEND
    asked_of_person: Mapped[str] = mapped_column(default="")  # a colleague's question to them
    part_answered: Mapped[bool] = mapped_column(default=False)
    readdressed_in: Mapped[int] = mapped_column(default=0)  # the version in which a chat visitor gave an address
    screened_version_id: Mapped[int | None] = mapped_column(sa.ForeignKey("policy_versions.id"))

    # A repair's progress.
    visit_on: Mapped[date | None]  # the day last named, which stands only while the matter is scheduled
    visit_hours: Mapped[str] = mapped_column(default="")  # as the colleague put them: "between 8 and 12"
    in_hand_until: Mapped[datetime | None]  # after news that names no day, staff are not asked again before this
    misses: Mapped[int] = mapped_column(default=0)  # how often nobody came, or it was still broken
    work_order: Mapped[str] = mapped_column(default="")  # its number in the PMS

    # For a repair that others may report too: what is out, and what staff last said of it to everyone.
    service: Mapped[Service | None]
    notice: Mapped[str] = mapped_column(default="")
    notice_at: Mapped[datetime | None]
    notice_stale_at: Mapped[datetime | None]

    # What the person was before their claim to be a resident was approved, so that a later no can take it back.
    stage_before: Mapped[Stage | None]
    property_id_before: Mapped[int | None]
    unit_before: Mapped[str] = mapped_column(default="")

    state: Mapped[State] = mapped_column(default=State.WAITING_ON_STAFF)
    version: Mapped[int] = mapped_column(default=1)  # rises when a reply or a form shown before is stale
    owner_id: Mapped[int] = mapped_column(sa.ForeignKey("staff.id"))

    opened_at: Mapped[datetime] = mapped_column(default=clock.now, index=True)
    clock_from: Mapped[datetime] = mapped_column(default=clock.now)  # the opening, moved on by each pause
    owned_since: Mapped[datetime] = mapped_column(default=clock.now)
    state_since: Mapped[datetime] = mapped_column(default=clock.now)
    due_at: Mapped[datetime | None] = mapped_column(index=True)  # None only when closed
    reminders: Mapped[int] = mapped_column(default=0)  # sent in this state
    paged_at: Mapped[datetime | None]  # an emergency's latest page
    breached_at: Mapped[datetime | None]
    first_reply_at: Mapped[datetime | None] = mapped_column(index=True)  # a colleague's first
    teach_back: Mapped[bool] = mapped_column(default=False)  # waiting to hear what the person was told

    answer: Mapped[str] = mapped_column(default="")
    answered_by_id: Mapped[int | None] = mapped_column(sa.ForeignKey("staff.id"))
    policy_id: Mapped[int | None] = mapped_column(sa.ForeignKey("policies.id"))  # taught here, or under review

    place: Mapped[Property | None] = relationship()
    owner: Mapped[Staff] = relationship(foreign_keys=owner_id)
    answered_by: Mapped[Staff | None] = relationship(foreign_keys=answered_by_id)
    askers: Mapped[list[Asker]] = relationship(back_populates="matter", order_by=Asker.id)
    suggestions: Mapped[list[Suggestion]] = relationship(order_by=Suggestion.rank, cascade="all, delete-orphan")
    reports: Mapped[list[StaffReport]] = relationship(order_by=StaffReport.id, cascade="all, delete-orphan")
    past_owners: Mapped[list[Staff]] = relationship(secondary=_colleagues("past_owners"))
    told_no_decision: Mapped[list[Staff]] = relationship(secondary=_colleagues("told_no_decision"))
    events: Mapped[list["MatterEvent"]] = relationship(back_populates="matter", order_by="MatterEvent.id")

    @property
    def unanswered(self) -> bool:
        return self.state in UNANSWERED

    @property
    def is_repair(self) -> bool:
        """Whether it stays open until the work is done, and not just until somebody answers."""
        return self.kind is MatterKind.REPAIR and not self.hazard

    @property
    def in_hand(self) -> bool:
        """Whether it is an open repair that staff have answered, with a visit or with other news."""
        return self.state is State.SCHEDULED or (self.state is State.WAITING_ON_STAFF and bool(self.in_hand_until))

    @property
    def takes_a_first_answer(self) -> bool:
        """What was only passed on needs no reply, and a colleague may still write one."""
        return self.unanswered or (self.kind in PASSED_ON and self.state is State.RESOLVED and not self.answer)

    @property
    def first_person(self) -> Person | None:
        return self.askers[0].person.current if self.askers else None

    def asker(self, person: Person) -> Asker | None:
        return next((asker for asker in self.askers if asker.person.current is person), None)

    @property
    def paging(self) -> bool:
        """Whether it is an emergency that nobody has taken on."""
        return self.urgency is Urgency.EMERGENCY and self.state is State.WAITING_ON_STAFF


PAGING = (Matter.state == State.WAITING_ON_STAFF) & (Matter.urgency == Urgency.EMERGENCY)
IN_HAND = (Matter.state == State.SCHEDULED) | (
    (Matter.state == State.WAITING_ON_STAFF) & Matter.in_hand_until.is_not(None)
)


class MatterEvent(Table):
    __tablename__ = "matter_events"
    __table_args__ = (sa.Index(None, "event", "at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    matter_id: Mapped[int] = mapped_column(sa.ForeignKey("matters.id"), index=True)
    at: Mapped[datetime] = mapped_column(default=clock.now)
    event: Mapped[Event]
    state: Mapped[State]  # after it
    cause: Mapped[str] = mapped_column(default="")
    staff_id: Mapped[int | None] = mapped_column(sa.ForeignKey("staff.id"))

    matter: Mapped[Matter] = relationship(back_populates="events")
    staff: Mapped[Staff | None] = relationship()


class Fate(StrEnum):
    ANSWERED = "answered"  # without staff
    ASKED = "asked"  # opened, reopened or joined a matter
    CHASED = "chased"  # a repeat of their own open question
    EMERGENCY = "emergency"


class Question(Table):
    """One thing that somebody asked, and what became of it. The scorecard counts these."""

    __tablename__ = "questions"
    __table_args__ = (sa.Index(None, "property_id", "at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(default=clock.now, index=True)
    message_id: Mapped[int] = mapped_column(sa.ForeignKey("messages.id"), index=True)
    property_id: Mapped[int | None] = mapped_column(sa.ForeignKey("properties.id"))
    stage: Mapped[Stage]
    topic: Mapped[str | None]
    words: Mapped[str]
    fate: Mapped[Fate]
    judge: Mapped[str] = mapped_column(default="")
    matter_id: Mapped[int | None] = mapped_column(sa.ForeignKey("matters.id"))
    version_ids: Mapped[list[int]] = mapped_column(default=list)  # the policy versions that answered it

    matter: Mapped[Matter | None] = relationship()
