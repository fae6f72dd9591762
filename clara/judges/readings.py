"""What a judge returns, and the interface that both judges share."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Literal, Protocol

from clara.documents import Passage
from clara.guards.screening import Screening
from clara.judges.outages import OutageNews, OutageReport
from clara.judges.picture import KnownPolicy, Mail, Picture, RecordTopic, ReplyPicture, StaffPicture
from clara.judges.proposed import Progress, Proposals
from clara.judges.repairs import KnownRepair, NewsReading, ProgressReading
from clara.judges.shopping import HomesReading, InterestReading
from clara.judges.tours import TourPicture, TourReading
from clara.records.usage import ModelCall
from clara.records.vocabulary import Audience, Hazard, Language, Role, Service, Stage, Urgency


class AskKind(StrEnum):
    QUESTION = "question"  # policy could answer it; also whatever is in doubt
    RECORD = "record"  # about their own account, lease, application or work order
    REQUEST = "request"  # the office is to do something for them: a tour, a transfer, a refund
    REPAIR = "repair"
    LOCKOUT = "lockout"
    EMERGENCY = "emergency"  # the words that report the reading's hazard
    HUMAN = "human"  # asks for a person
    SENSITIVE = "sensitive"  # negotiation, dispute, legal threat, accommodation request
    COMPLAINT = "complaint"
    STATUS = "status"  # "any news?"
    MISSED = "missed"  # "that's not what I asked"
    WITHDRAW = "withdraw"  # "never mind"
    CLAIM = "claim"  # says that they live in a unit
    DELIVERY = "delivery"  # a courier at the door now
    FOR_COLLEAGUE = "for_colleague"  # asks for someone on the roster by name
    LEASE_NOTICE = "lease_notice"  # a notice to vacate, or a renewal's acceptance
    DOCUMENT = "document"  # sends one in, and asks no decision
    INVOICE = "invoice"
    OFFICIAL = "official"  # a court's, a city's or a utility's notice
    LEGAL = "legal"  # a lawyer's letter
    NEWS = "news"  # tells, and needs no decision
    ABOUT_CLARA = "about_clara"  # "Are you a real person?"
    GREETING = "greeting"  # hello, and nothing else
    THANKS = "thanks"  # also "ok" and "bye"
    PRAISE = "praise"
    SOLICITATION = "solicitation"  # a sales pitch, or a machine's mail that needs nobody


@dataclass(frozen=True)
class Ask:
    """One question, request or remark in a message."""

    kind: AskKind
    words: str  # as the person wrote it
    general: str | None = None  # with nothing of the asker in it; None if it cannot become policy
    topic: str | None = None  # the catalogue's name for it
    role: Role = Role.LEASING  # who decides such things: leasing, maintenance, accounting or manager
    urgency: Urgency = Urgency.NORMAL  # never EMERGENCY: that is the reading's hazard
    habitability: Literal["health", "other"] | None = None  # the law's two classes of unfit condition
    policies: tuple[int, ...] = ()  # the live policies that settle it
    answer: str = ""  # a reply worded from those policies; empty means "quote them"
    suggestions: tuple[int, ...] = ()  # up to three that come close, best first, when none settles it
    same_as: int | None = None  # the picture's matter that it repeats
    record: RecordTopic | None = None  # set only when that part of a record is the whole answer
    may_enter: bool | None = None  # a repair's permission to enter, if stated
    unit: str = ""  # the unit that they say is theirs


@dataclass(frozen=True)
class MessageReading:
    language: Language
    asks: tuple[Ask, ...]
    hazard: Hazard | None = None  # the judge can add an emergency, and never remove one
    stage: Stage | None = None  # what an unknown sender seems to be; proves nothing
    draft: str = ""  # a reply to what goes to staff, for a colleague to approve
    judge: str = "built-in"
    calls: tuple[ModelCall, ...] = ()


@dataclass(frozen=True)
class SecondLook:
    """At a message that only resembles an emergency."""

    harmless: bool = False
    calls: tuple[ModelCall, ...] = ()


class ReplyKind(StrEnum):
    ANSWER = "answer"
    PROMISE = "promise"  # "let me check"
    QUESTION = "question"  # needs to know more
    HANDLED = "handled"  # settled elsewhere, the answer unstated
    TAKEOVER = "takeover"  # "I'll take this one"
    HAND_BACK = "hand_back"  # "back to you"
    HANDOVER = "handover"  # "ask Sam"
    DISMISS = "dismiss"  # "junk, no need to reply"
    HOLD = "hold"  # "Do not respond to this"
    POINTER = "pointer"  # "same as Juniper", "see above": it would mean nothing to the person
    NO_DECISION = "no_decision"  # "ok", empty, "see below" with nothing below


class Scope(StrEnum):
    GENERAL = "general"  # stored at once
    DOUBTFUL = "doubtful"  # stored only on REMEMBER
    PERSONAL = "personal"  # an exception, or about one person, one unit or today: never stored


@dataclass(frozen=True)
class Lesson:
    """A general question and its answer, holding nothing of the first asker."""

    question: str
    answer: str
    audience: Audience = Audience.PUBLIC
    expires: date | None = None  # only when staff gave a date


@dataclass(frozen=True)
class ReplyReading:
    kind: ReplyKind
    relay: str = ""  # for the person: the answer, the colleague's question, or a promise that is written to them
    left_out: tuple[str, ...] = ()  # the colleague's words that the relay lacks, as they were written
    sure: bool = False  # the relay may go unattended; otherwise it is read back first
    scope: Scope = Scope.PERSONAL
    lesson: Lesson | None = None  # absent when the scope is PERSONAL
    everywhere: bool = False  # "for all my properties"
    remaining: str = ""  # the part of the person's words that is still unanswered
    colleague: int | None = None  # a handover's target, from the picture's roster
    wants: Literal["unit", "contact", "stage"] | RecordTopic | None = None  # a question that Clara can answer
    judge: str = "built-in"
    calls: tuple[ModelCall, ...] = ()


@dataclass(frozen=True)
class Comparison:
    """How a lesson stands to the policies in force, by their ids."""

    replaces: tuple[int, ...] = ()  # they ask the same question
    rivals: tuple[int, ...] = ()  # they ask something else, and it may have made them untrue
    calls: tuple[ModelCall, ...] = ()


class InstructionKind(StrEnum):
    WHATS_OPEN = "whats_open"
    WHAT_WAS_TOLD = "what_was_told"  # "What did you tell Dana?"
    WHAT_IS_POLICY = "what_is_policy"  # "What do you know about parking?"
    REMEMBER = "remember"  # "Remember: the pool closes at 9"
    FORGET = "forget"  # "Forget: pool hours"
    WRITE = "write"  # "Email Alexis that she's approved"
    AWAY = "away"
    BACK = "back"
    PAUSE = "pause"
    RESUME = "resume"
    THANKS = "thanks"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Instruction:
    kind: InstructionKind
    about: str = ""  # the person or subject named, as written
    lesson: Lesson | None = None
    everywhere: bool = False
    until: date | None = None  # the day they are back
    words: str = ""  # to be sent to the person named
    calls: tuple[ModelCall, ...] = ()


class Judge(Protocol):
    """Safe to call from several threads. No method raises because a model is out of reach."""

    name: str

    def read_message(self, picture: Picture, mail: Mail) -> MessageReading: ...

    def read_homes(self, picture: Picture, mail: Mail, asks: Sequence[str]) -> HomesReading:
        """What the mail asks about homes for rent. `asks` are the words of each of its asks."""

    def read_interest(self, text: str) -> InterestReading:
        """Whether a prospect who wrote this still wants to hear from the office."""

    def look_again(self, text: str, seconds: float) -> SecondLook:
        """Whether a text that resembles an emergency is surely none. With no answer in that time, it is not."""

    def read_reply(self, picture: ReplyPicture, text: str) -> ReplyReading:
        """The text comes without its quote, its signature or anything after "note:"."""

    def read_progress(self, repair: str, text: str, today: date) -> ProgressReading:
        """Where a colleague's words leave a repair."""

    def read_repair_news(self, repairs: Sequence[KnownRepair], parts: Sequence[str]) -> NewsReading:
        """Whether the parts of a resident's message follow up on one of their home's repairs."""

    def read_instruction(self, picture: StaffPicture, text: str) -> Instruction: ...

    def read_tour(self, picture: TourPicture, text: str) -> TourReading: ...
    def read_outage_report(self, text: str, in_hand: Service | None) -> OutageReport:
        """`in_hand` is the outage that the writer may mean without naming it."""

    def read_outage_news(self, text: str) -> OutageNews: ...

    def screen(self, question: str, answer: str, state: str) -> Screening: ...

    def closest(self, text: str, policies: tuple[KnownPolicy, ...]) -> tuple[int, ...]:
        """The ids of up to three policies on the text's subject, best first."""

    def compare(self, lesson: Lesson, policies: tuple[KnownPolicy, ...]) -> Comparison:
        """The policies may be those of several properties."""

    def propose(self, passages: Sequence[Passage], progress: Progress | None = None) -> Proposals:
        """Questions and answers that hold all that the passages say."""

    def compare_all(self, lessons: Sequence[Lesson], policies: tuple[KnownPolicy, ...]) -> tuple[Comparison, ...]:
        """For each of many proposals, which of one property's policies it would replace or is at odds with."""

    def trouble(self) -> str | None:
        """One line for the desk when the judge is not at full strength."""
