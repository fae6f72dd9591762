"""What arrived, on any channel, and what staff were seen to send."""

from datetime import datetime, timedelta
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from clara import clock
from clara.db import Table
from clara.records.arrival import Proof
from clara.records.office import Property, Staff
from clara.records.people import Person
from clara.records.vocabulary import Channel, MessageKind

COPIES_COUNT_FOR = timedelta(days=7)
BY_A_LIST = "a mailing list's program wrote it"  # and so it brings nobody's request
BEFORE_CLARA = "from before Clara was connected"  # why history is skipped


class Awaited(StrEnum):
    CONFIRMATION = "confirmation"  # that its colleague wrote it
    MATTER_NUMBER = "matter_number"  # which a colleague's text is about
    RESUME = "resume"  # of its property


class Attachment(Table):
    __tablename__ = "attachments"

    id: Mapped[int] = mapped_column(primary_key=True)
    message_id: Mapped[int] = mapped_column(sa.ForeignKey("messages.id"), index=True)
    name: Mapped[str]
    content_type: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)


class Message(Table):
    __tablename__ = "messages"
    __table_args__ = (sa.Index(None, "needs_look", "property_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    channel: Mapped[Channel]
    kind: Mapped[MessageKind] = mapped_column(default=MessageKind.MESSAGE)
    at: Mapped[datetime] = mapped_column(default=clock.now)
    sender: Mapped[str] = mapped_column(index=True)
    proof: Mapped[Proof] = mapped_column(default=Proof.NO_VERDICT)
    to: Mapped[list[str]] = mapped_column(default=list)
    cc: Mapped[list[str]] = mapped_column(default=list)
    reply_to: Mapped[str] = mapped_column(default="")
    subject: Mapped[str] = mapped_column(default="")
    text: Mapped[str]
    fingerprint: Mapped[str | None] = mapped_column(index=True)  # shared by copies of the same words
    mail_id: Mapped[str] = mapped_column(default="", index=True)  # its Message-ID
    references: Mapped[list[str]] = mapped_column(default=list)
    html: Mapped[str] = mapped_column(default="", deferred=True)  # unsanitised
    raw: Mapped[bytes] = mapped_column(default=b"", deferred=True)

    # What its door found. `Arrival` says what each means.
    reason: Mapped[str] = mapped_column(default="")
    hazards: Mapped[list[str]] = mapped_column(default=list)  # gravest first
    tokens: Mapped[list[str]] = mapped_column(default=list)
    inline: Mapped[list[list[str]]] = mapped_column(default=list)
    unseen_quote: Mapped[str] = mapped_column(default="")
    trimmed: Mapped[str] = mapped_column(default="")
    doubtful: Mapped[bool] = mapped_column(default=False)
    no_reply: Mapped[bool] = mapped_column(default=False)  # a machine sent it, and nobody reads its address
    mass_mail: Mapped[bool] = mapped_column(default=False)
    from_sent_folder: Mapped[bool] = mapped_column(default=False)
    call: Mapped[str] = mapped_column(default="")
    chosen_policy: Mapped[int | None]
    is_lead: Mapped[bool] = mapped_column(default=False)
    relayed_property: Mapped[str] = mapped_column(default="")  # the building that a lead or a forward names
    forwarded_from: Mapped[str | None]  # None unless it forwards a mail
    forwarded_name: Mapped[str] = mapped_column(default="")
    forwarded_subject: Mapped[str] = mapped_column(default="")
    forwarded_text: Mapped[str] = mapped_column(default="")
    bounced: Mapped[list[str]] = mapped_column(default=list)  # the addresses that a bounce names
    bounce_is_a_delay: Mapped[bool] = mapped_column(default=False)
    bounce_reason: Mapped[str] = mapped_column(default="")
    bounce_status: Mapped[str] = mapped_column(default="")

    # From a person: person_id alone. From staff to Clara: staff_id alone. From staff to a person: `direct`,
    # with no staff_id if it came from the shared mailbox's Sent folder.
    person_id: Mapped[int | None] = mapped_column(sa.ForeignKey("people.id"), index=True)
    staff_id: Mapped[int | None] = mapped_column(sa.ForeignKey("staff.id"), index=True)
    direct: Mapped[bool] = mapped_column(default=False)
    third_party: Mapped[bool] = mapped_column(default=False)  # a colleague's mail to Clara that copies an outsider
    property_id: Mapped[int | None] = mapped_column(sa.ForeignKey("properties.id"))
    matter_id: Mapped[int | None] = mapped_column(index=True)  # what a colleague's message was about
    answers_id: Mapped[int | None]  # the outbox row that it replies to

    skipped: Mapped[str] = mapped_column(default="")  # why Clara did nothing with it
    waits_for: Mapped[Awaited | None] = mapped_column(index=True)  # before she reads it again
    parked_in_id: Mapped[int | None] = mapped_column(sa.ForeignKey("matters.id"), index=True)  # read when it closes
    needs_look: Mapped[bool] = mapped_column(default=False)  # listed on the desk until someone dismisses it

    person: Mapped[Person | None] = relationship(lazy="joined")
    staff: Mapped[Staff | None] = relationship(lazy="joined")
    place: Mapped[Property | None] = relationship()
    files: Mapped[list[Attachment]] = relationship(cascade="all, delete-orphan")

    @property
    def words(self) -> str:
        """Some people write the whole question in the subject."""
        return self.text or ("" if self.references else self.subject)

    @property
    def enclosed(self) -> str:
        """A mail that it forwards, and quoted history that Clara has never seen."""
        forwarded = self.forwarded_text and f"{self.forwarded_subject}\n\n{self.forwarded_text}".strip()
        return "\n\n".join(filter(None, (forwarded, self.unseen_quote)))

    @property
    def whole(self) -> str:
        return "\n\n-----\n".join(filter(None, (self.words, self.enclosed)))

    def skip(self, reason: str, *, show: bool = True, until: Awaited | None = None) -> None:
        self.skipped, self.needs_look, self.waits_for = reason, show, until


def earlier_copies(message: Message) -> sa.Select[Message]:
    alike = Message.fingerprint == message.fingerprint if message.fingerprint else sa.false()
    return sa.select(Message).where(alike, Message.id < message.id, Message.at > clock.now() - COPIES_COUNT_FOR)
