"""What Clara means to say. Only the loop turns a draft into a message."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from clara.escalation.offers import Offer, Proposal
from clara.judges.picture import KnownPolicy
from clara.records import (
    Asker,
    Channel,
    Matter,
    Message,
    Outgoing,
    Person,
    Prompt,
    Property,
    Purpose,
    Staff,
    Transfer,
)
from clara.templates.sentences import Line


@dataclass(frozen=True)
class Statement:
    """The part of a draft that is not Clara's fixed wording. The gates read it."""

    question: str
    text: str
    policies: Sequence[KnownPolicy] = ()
    from_record: bool = False

    @property
    def basis(self) -> list[str]:
        """The texts that the statement may draw on. One that Clara's code made from a record is its own source."""
        return [self.text] if self.from_record else [text for p in self.policies for text in (p.answer, p.question)]


@dataclass(eq=False)
class Draft:
    purpose: Purpose
    to: Staff | Person
    lines: list[Line]
    place: Property | None = None
    matters: Sequence[Matter] = ()
    replies_to: Message | None = None
    subject: Line | None = None  # else it takes its thread's, or its matter's
    statements: Sequence[Statement] = ()
    proposal: Proposal | None = None  # the colleague's answer that it carries
    cc: Sequence[Staff] = ()
    offer: Offer | None = None
    file_ids: Sequence[int] = ()
    about: "Draft | Outgoing | None" = None  # a receipt waits until its release is accepted
    as_text: Line | None = None  # a short form, texted to a colleague as well
    address: str = ""  # an email address to use instead of the recipient's own
    not_before: datetime | None = None

    # As the outbox columns of the same names
    invitation: str = ""
    written_in_id: int | None = None
    announcement_id: int | None = None
    has_news: bool = False
    confirms_stop: bool = False
    asks_for_email: bool = False
    did_you_mean: list[dict[str, Any]] = field(default_factory=list)
    awaits: Prompt | None = None
    callback_arranged: bool = False
    hangs_up: bool = False
    transfer: Transfer | None = None


def to_asker(asker: Asker, purpose: Purpose, *lines: Line, **more: Any) -> Draft:
    matter = asker.matter
    return Draft(purpose, asker.person.current, list(lines), matter.place, [matter], asker.message, **more)


def to_staff(staff: Staff, matter: Matter, purpose: Purpose, *lines: Line, **more: Any) -> Draft:
    return Draft(purpose, staff, list(lines), matter.place, [matter], **more)


@dataclass(frozen=True)
class Actor:
    """The colleague whose words or click Clara is acting on."""

    staff: Staff
    message: Message | None = None  # None at the desk, which shows the result by itself

    def tell(self, matter: Matter | None, *lines: Line, purpose: Purpose = Purpose.NOTE, **more: Any) -> list[Draft]:
        if self.message is None:
            return []
        place, matters = (matter.place, [matter]) if matter else (None, [])
        return [Draft(purpose, self.staff, list(lines), place, matters, self.message, **more)]

    def mention(self, matter: Matter, line: Line, **more: Any) -> list[Draft]:
        """A line for their next daily mail. None for a chat, a text or a call, where silence would read as a fault."""
        if self.message is None or self.message.channel is not Channel.EMAIL:
            return []
        return [to_staff(self.staff, matter, Purpose.DAILY_LINE, line, **more)]
