"""The outbox: everything that Clara has sent, will send, or was stopped from sending."""

from datetime import datetime
from enum import StrEnum
from typing import Any, Optional

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from clara import clock
from clara.db import Table
from clara.records.office import Staff
from clara.records.people import Person
from clara.records.vocabulary import Channel


class Purpose(StrEnum):
    # To a renter, an applicant or a vendor
    SAFETY = "safety"
    ANSWER = "answer"  # one that Clara chose herself
    ACKNOWLEDGEMENT = "acknowledgement"
    STATUS = "status"
    RELEASE = "release"  # a colleague's answer
    RELAY = "relay"  # a colleague's other words: a question, or a message from the desk
    CHECK_IN = "check_in"  # unprompted
    ANNOUNCEMENT = "announcement"  # a manager's words for every resident
    PROOF_LINK = "proof_link"  # lets a chat visitor prove an address
    # To staff
    REQUEST = "request"
    NAG = "nag"
    PAGE = "page"
    READ_BACK = "read_back"
    RECEIPT = "receipt"
    TEACH_BACK = "teach_back"
    NOTE = "note"
    ALERT = "alert"
    WEEKLY = "weekly"
    UNANSWERED = "unanswered"  # the mail from before Clara that nobody answered
    LIST = "list"  # all that was over a colleague's hourly cap
    LIST_ITEM = "list_item"  # a line that only ever goes in such a list
    DAILY = "daily"  # the day's lines, when there is no nag to carry them
    DAILY_LINE = "daily_line"  # what is not worth a mail of its own, and waits for the next daily one
    SIGN_IN = "sign_in"
    # To the property-management system
    RESIDENT_REQUEST = "resident_request"


class Delivery(StrEnum):
    PENDING = "pending"
    UNKNOWN = "unknown"  # handed over, and no answer heard
    ACCEPTED = "accepted"
    DELIVERED = "delivered"
    FAILED = "failed"
    HELD = "held"  # stopped by a gate
    DROPPED = "dropped"  # out of date before it left


SENT = (Delivery.ACCEPTED, Delivery.DELIVERED)
UNDER_WAY = (Delivery.PENDING, Delivery.UNKNOWN)
STOPPED = (Delivery.FAILED, Delivery.HELD, Delivery.DROPPED)


class Prompt(StrEnum):
    """What Clara has just asked a caller for."""

    ANSWER = "answer"
    CONSENT = "consent"  # to be texted
    NUMBER = "number"
    MESSAGE = "message"
    LAST_MESSAGE = "last_message"  # after which she hangs up
    PITCH = "pitch"


class TurnedBack(StrEnum):
    REFUSED = "refused"
    BOUNCED = "bounced"


class Transfer(Table):
    """Putting a caller through to a colleague, after the words of one outbox row."""

    __tablename__ = "transfers"

    outgoing_id: Mapped[int] = mapped_column(sa.ForeignKey("outbox.id"), primary_key=True)
    staff_id: Mapped[int] = mapped_column(sa.ForeignKey("staff.id"))
    pressed: Mapped[bool] = mapped_column(default=False)  # the key that takes the call
    outcome: Mapped[str | None]  # "accepted", "unanswered" or "hung_up"
    # The `Errand` that the caller wanted a person for. An emergency has none, since its matter is open already.
    errand: Mapped[dict[str, Any] | None] = mapped_column(sa.JSON(none_as_null=True))

    staff: Mapped[Staff] = relationship(lazy="joined")


class Outgoing(Table):
    __tablename__ = "outbox"
    __table_args__ = (
        sa.Index(None, "state", "channel", "due_at"),
        sa.Index(None, "to", "at"),
        sa.Index(None, "needs_look", "property_id"),
        sa.Index(None, "held_by", "at"),
        sa.CheckConstraint("person_id IS NULL OR staff_id IS NULL", name="ck_outbox_one_recipient"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str] = mapped_column(unique=True)
    purpose: Mapped[Purpose]
    channel: Mapped[Channel]
    at: Mapped[datetime] = mapped_column(default=clock.now)
    to: Mapped[str]
    cc: Mapped[list[str]] = mapped_column(default=list)
    subject: Mapped[str] = mapped_column(default="")
    text: Mapped[str]
    file_ids: Mapped[list[int]] = mapped_column(default=list)
    invitation: Mapped[str] = mapped_column(default="")  # iCalendar, which goes with a mail
    mail_id: Mapped[str] = mapped_column(default="", index=True)  # the Message-ID that the reader sees
    references: Mapped[list[str]] = mapped_column(default=list)  # oldest first; the last is In-Reply-To
    thread: Mapped[str] = mapped_column(default="", index=True)  # the first Message-ID of its mail thread

    person_id: Mapped[int | None] = mapped_column(sa.ForeignKey("people.id"), index=True)
    staff_id: Mapped[int | None] = mapped_column(sa.ForeignKey("staff.id"))
    property_id: Mapped[int | None] = mapped_column(sa.ForeignKey("properties.id"))
    matter_id: Mapped[int | None] = mapped_column(index=True)  # the first of matter_ids
    matter_ids: Mapped[list[int]] = mapped_column(default=list)  # in the order shown
    replies_to_id: Mapped[int | None] = mapped_column(index=True)  # the message that it answers
    about_id: Mapped[int | None] = mapped_column(sa.ForeignKey("outbox.id"))  # a receipt's or alert's subject
    offer: Mapped[dict[str, Any]] = mapped_column(default=dict)  # what SEND, REMEMBER and FORGET would do
    written_in_id: Mapped[int | None]  # for a colleague's words from the desk, the message that a reply answers
    announcement_id: Mapped[int | None] = mapped_column(index=True)
    has_news: Mapped[bool] = mapped_column(default=False)  # a page with a report that no earlier page showed

    # For a chat
    did_you_mean: Mapped[list[dict[str, Any]]] = mapped_column(default=list)  # buttons: {"id", "question"}
    asks_for_email: Mapped[bool] = mapped_column(default=False)

    # For a text
    sender_number: Mapped[str] = mapped_column(default="")
    whole_text: Mapped[str] = mapped_column(default="")  # of all its parts, to go by email should one fail
    also_mailed: Mapped[bool] = mapped_column(default=False)
    confirms_stop: Mapped[bool] = mapped_column(default=False)

    # For a call
    awaits: Mapped[Prompt | None]
    callback_arranged: Mapped[bool] = mapped_column(default=False)
    hangs_up: Mapped[bool] = mapped_column(default=False)

    # Why she said that
    version_ids: Mapped[list[int]] = mapped_column(default=list)  # the policy versions used
    verdicts: Mapped[list[dict[str, str]]] = mapped_column(default=list)  # {"gate", "verdict", "rule"}
    held_by: Mapped[str | None]  # the gate that stopped it

    state: Mapped[Delivery] = mapped_column(default=Delivery.PENDING)
    why: Mapped[str] = mapped_column(default="")  # it is waiting, held, dropped or failed
    due_at: Mapped[datetime] = mapped_column(default=clock.now)
    attempts: Mapped[int] = mapped_column(default=0)
    sent_at: Mapped[datetime | None] = mapped_column(index=True)  # when it was last handed over
    list_at: Mapped[datetime | None] = mapped_column(index=True)  # dropped, to go in a list by this time
    resent: Mapped[bool] = mapped_column(default=False)  # after a send was cut off
    turned_back: Mapped[TurnedBack | None]  # by an outage of her account or the route
    exposed_by_id: Mapped[int | None]  # the last message that its token may prove: an outsider has seen it since
    marked_wrong: Mapped[bool] = mapped_column(default=False)
    alerted: Mapped[bool] = mapped_column(default=False)
    provider_id: Mapped[str] = mapped_column(default="", index=True)
    needs_look: Mapped[bool] = mapped_column(default=False)  # listed on the desk until someone dismisses it

    person: Mapped[Person | None] = relationship()
    staff: Mapped[Staff | None] = relationship()
    transfer: Mapped[Transfer | None] = relationship(cascade="all, delete-orphan")
    about: Mapped[Optional["Outgoing"]] = relationship(remote_side=id)


# Nearly every row is so. Put as NOT IN, it cannot draw SQLite to the index on state, and through the whole table.
GONE_OR_GOING = Outgoing.state.not_in(STOPPED)
MAY_HAVE_GONE = Outgoing.state.not_in((*STOPPED, Delivery.PENDING))
GONE = Outgoing.state.not_in(STOPPED + UNDER_WAY)
