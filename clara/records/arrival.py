"""What a door hands to the loop: one message, read but not judged."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from clara.records.vocabulary import Channel, MessageKind

WEB_FORM = "web form"  # the source of a lead that no listing site sent


class Proof(StrEnum):
    """What our own server, or the door itself, says about the sender's address."""

    VOUCHED = "vouched"
    NO_VERDICT = "no_verdict"
    FAILED = "failed"


@dataclass(frozen=True)
class File:
    name: str
    content_type: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Writer:
    """The person behind a relay: a listing site's lead, a web form, or a forwarded mail."""

    address: str
    name: str = ""
    phone: str = ""
    text: str = ""  # their own words; empty when a lead carries no question
    subject: str = ""
    place: str = ""  # the building or street address that the relay names
    source: str = ""  # "Zillow", "web form"
    stated_email: str = ""  # their own, when `address` is a relay's


@dataclass(frozen=True)
class Bounce:
    addresses: tuple[str, ...]
    permanent: bool  # False for a warning of delay
    reason: str = ""
    status: str = ""  # the server's code, as in "5.1.1" (RFC 3463)


@dataclass(frozen=True)
class Arrival:
    channel: Channel
    key: str  # the same for every redelivery of this message, and for no other message
    sender: str  # a lower-case address, an E.164 number, or a chat visitor's random id
    text: str  # the sender's new words
    kind: MessageKind = MessageKind.MESSAGE
    reason: str = ""  # why it is automatic, unreadable or not whole, in plain words
    no_reply: bool = False  # a machine sent it, and nobody reads its address
    mass_mail: bool = False  # it went to a list of subscribers, as a newsletter does
    sender_name: str = ""
    proof: Proof = Proof.NO_VERDICT
    to: tuple[str, ...] = ()  # for a text or a call, the number that was called
    cc: tuple[str, ...] = ()
    delivered_to: tuple[str, ...] = ()  # those of `to` and `cc` that our own server delivered it to
    reply_to: str = ""  # a person's other address, if the mail asks for replies there
    subject: str = ""
    old_subject: bool = False  # prefixes aside, a mail that Clara has in its thread has this subject
    written_at: datetime | None = None
    message_id: str = ""  # with its angle brackets
    references: tuple[str, ...] = ()  # In-Reply-To first, then References from newest to oldest
    tokens: tuple[str, ...] = ()  # Clara's tokens found anywhere in it, the likeliest first
    event: str = ""  # the UID of the calendar invitation that it answers
    own_token: str = ""  # from the X-Clara-Token header: it may be a copy of her own mail
    inline: tuple[tuple[str, str], ...] = ()  # (the quoted text just above, the words typed under it)
    unseen_quote: str = ""  # quoted history that Clara has neither sent nor received
    trimmed: str = ""  # what was cut as a signature or a disclaimer; life safety still reads it
    doubtful: bool = False  # the new words could not be told from the rest for certain
    whole_text: str = field(default="", repr=False)  # with its quotes and signature
    shortened: bool = False  # it is so long that only its start and its end were looked at for new words
    html: str = field(default="", repr=False)  # as it came, unsanitised
    files: tuple[File, ...] = ()  # without signature images
    lead: Writer | None = None
    forwarded: Writer | None = None
    bounce: Bounce | None = None
    raw: bytes = field(default=b"", repr=False)
    from_sent_folder: bool = False
    history: bool = False  # it was there before Clara was first connected
    property_id: int | None = None  # when the door itself belongs to one property
    call: str = ""  # the id of the call that it was said on
    chosen_policy: int | None = None  # the chat's "did you mean" button that was pressed
