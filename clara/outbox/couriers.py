"""The interface that a door implements to send outbox rows, and the errors that it may raise."""

from dataclasses import dataclass
from typing import Protocol

import idna

from clara.records.arrival import File


@dataclass(frozen=True)
class Tenancy:
    """Whose repair a resident request is, by the property-management system's own ids."""

    lease_id: int
    tenant_id: int
    may_enter: bool | None


@dataclass(frozen=True)
class Parcel:
    """One outbox row, ready to go. A courier adds no word to it."""

    token: str  # for the X-Clara-Token header, and for the provider's receipts
    sender: str  # an address or a number
    sender_name: str
    to: str
    text: str
    cc: tuple[str, ...] = ()
    reply_to: str = ""
    subject: str = ""
    mail_id: str = ""  # the same on every attempt
    references: tuple[str, ...] = ()  # oldest first; the last is In-Reply-To
    prompted: bool = False  # Auto-Submitted is "auto-replied", else "auto-generated"
    files: tuple[File, ...] = ()
    invitation: str = ""  # iCalendar
    urgent: bool = False  # a page, safety instructions, or an urgent repair's request
    failed_before: bool = False  # mail to its readers has, so a provider may have them on a bounce list of its own
    tenancy: Tenancy | None = None


def with_ascii_domain(address: str) -> str:
    """The address with its domain in ASCII. The standard library's older rules turn straße.de into another domain."""
    mailbox, _, domain = address.rpartition("@")
    try:
        return address if domain.isascii() else f"{mailbox}@{idna.encode(domain[:300], uts46=True).decode()}"
    except UnicodeError:
        return address


class TryLater(Exception):
    """The parcel was not sent, and may be tried again. The reason is one plain line that quotes no message text."""

    def __init__(self, reason: str, *, after: float = 0, everything: bool = True, refused: bool = False) -> None:
        super().__init__(reason)
        self.after = after  # seconds, if the provider said
        self.everything = everything  # the connection is at fault, not this parcel
        self.refused = refused  # a working server said no, for a fault of Clara's account or the route


class Refused(Exception):
    """The parcel was refused for good, so trying again is no use."""

    def __init__(self, reason: str, *, dead_address: bool = False) -> None:
        super().__init__(reason)
        self.dead_address = dead_address


class CutOff(Exception):
    """It was handed over, and no answer came: it may or may not have left."""


class Courier(Protocol):
    def send(self, parcel: Parcel) -> str:
        """Return the provider's id for it, or "". Raise TryLater, Refused or CutOff."""

    def has_sent(self, parcel: Parcel) -> str | bool | None:
        """After a send was cut off: the provider's id for it, or else whether it left, or None if time must tell."""

    def close(self) -> None:
        """A batch is over: let go of any connection. The courier may be used again."""
