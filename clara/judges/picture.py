"""What a judge may know. The loop leaves out whatever this reader may not hear."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import Literal

from clara.records.vocabulary import Audience, Channel, Language, MatterKind, Role, Stage
from clara.text import wording


class RecordTopic(StrEnum):
    """What Clara can tell people from their own record."""

    APPLICATION = "application"  # its status, what comes next, what still blocks it
    MOVE_IN = "move_in"
    LEASE_END = "lease_end"
    BALANCE = "balance"
    WORK_ORDER = "work_order"
    PURCHASE_ORDER = "purchase_order"


@dataclass(frozen=True)
class KnownPolicy:
    id: int
    version_id: int
    question: str
    answer: str
    # Earlier askers' own words. For matching on this machine only: never shown, never sent to a model API.
    wordings: tuple[str, ...] = ()
    expired: bool = False  # may be suggested to staff, and answers nobody
    audience: Audience = Audience.PUBLIC
    property_id: int = 0
    form_id: int | None = None  # the file that goes with its answer
    record_topic: str = ""  # if it is kept in step with the property's record


@dataclass(frozen=True)
class KnownMatter:
    """A matter that a new question may repeat."""

    id: int
    kind: MatterKind
    question: str  # the general wording, unless the matter is this person's own
    own: bool  # this person's, or a repair that their household shares
    resolved: bool = False  # only ever an own matter: the same topic reopens it


@dataclass(frozen=True)
class Said:
    """One line of the thread with this person, on any channel."""

    by: Literal["person", "clara", "staff"]
    text: str
    at: datetime


@dataclass(frozen=True)
class Colleague:
    id: int
    name: str
    role: Role


@dataclass(frozen=True)
class Mail:
    """One whole message, on any channel."""

    text: str  # the sender's new words
    subject: str = ""  # empty if it only continues a thread
    enclosed: str = ""  # a mail that it forwards, or quoted history that Clara has never seen
    files: tuple[str, ...] = ()  # their names
    by_a_machine: bool = False  # its headers say so

    @property
    def words(self) -> str:
        return "\n\n".join(part for part in (self.subject, self.text, self.enclosed) if part)


@dataclass(frozen=True)
class Picture:
    """For reading a message from a renter, an applicant or a vendor."""

    now: datetime  # in the property's time zone
    channel: Channel = Channel.EMAIL
    property_name: str = ""  # empty while the property is unknown
    state: str = ""
    name: str = ""
    stage: Stage = Stage.PROSPECT
    unit: str = ""
    language: Language = "en"  # the one they last wrote in
    record: dict[RecordTopic, str] = field(default_factory=dict)  # each as Clara would tell it
    policies: tuple[KnownPolicy, ...] = ()
    matters: tuple[KnownMatter, ...] = ()
    thread: tuple[Said, ...] = ()  # oldest first, without the message being read
    roster: tuple[Colleague, ...] = ()


@dataclass(frozen=True)
class ReplyPicture:
    """For reading a colleague's reply about one matter."""

    today: date
    words: str  # what the person asked, as they wrote it
    general: str | None  # the same with nothing personal in it, if there is such a wording
    kind: MatterKind = MatterKind.QUESTION
    property_name: str = ""
    state: str = ""
    asker_name: str = ""
    asker_unit: str = ""
    language: Language = "en"  # the asker's
    writer: str = ""  # the colleague's name
    roster: tuple[Colleague, ...] = ()  # the writer's colleagues at this property
    teach_back: bool = False  # Clara asked "What did you end up telling them?"
    tells_of_work: bool = False  # the reply is known to be news of a repair, and nothing else


@dataclass(frozen=True)
class StaffPicture:
    """For reading what a colleague asks or tells Clara outside any matter."""

    today: date
    writer: str
    properties: tuple[str, ...]  # the names of those the writer may see

    @property
    def property_words(self) -> set[str]:
        """Every word of those names, as `wording.key` spells it."""
        return set(wording.key(" ".join(self.properties)).split())
