"""All that a decision can do. Each action is plain data, and has one applier in `clara.loop.appliers`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date, datetime
from typing import Any, Literal, dataclass_transform

from clara.escalation.drafts import Actor, Draft
from clara.escalation.offers import Proposal
from clara.guards.screening import Screening
from clara.judges.readings import Ask
from clara.outbox.gates import Objection
from clara.outbox.receipts import Receipt
from clara.records import (
    Asker,
    Awaited,
    Event,
    Fate,
    Hazard,
    Language,
    Matter,
    MatterKind,
    Message,
    Outgoing,
    Person,
    PolicyVersion,
    Property,
    Purpose,
    Reread,
    Role,
    Staff,
    Stage,
    State,
    Urgency,
    Wake,
)
from clara.templates.sentences import Line


@dataclass_transform(frozen_default=True, eq_default=False)
class Action:
    """One thing that a decision wants done, as plain data. Each subclass becomes a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False)(cls)

    @property
    def reaches_every_property(self) -> bool:
        return False


class _Everywhere(Action):
    @property
    def reaches_every_property(self) -> bool:
        return True


# Speaking


class Say(Action):
    draft: Draft


def tell(by: Actor, matter: Matter | None, *lines: Line, **more: Any) -> list[Action]:
    """Actions that reply to the colleague who wrote. There are none at the desk, which shows the result by itself."""
    return [Say(draft) for draft in by.tell(matter, *lines, **more)]


class ReadBack(Action):
    """Show a colleague the exact words to be sent. Their SEND releases them, unless the matter has changed since."""

    draft: Draft


class ReplyToSender(Action):
    """Clara's one reply to a person's message. It goes ahead of what staff are sent."""

    draft: Draft
    about: Sequence["About"] = ()


class TellRole(Action):
    """Notify whoever has this role at the property or, with no role, the first who would be paged there."""

    role: Role | None
    place: Property | None
    purpose: Purpose
    line: Line
    subject: Line | None = None


class KeepHeld(Action):
    """Record an answer that a gate stopped, without sending it."""

    draft: Draft
    objection: Objection


class AskStaff(Action):
    """Show a matter as it stands to a colleague, by default its owner."""

    matter: Matter
    why: Line
    _: KW_ONLY
    to: Staff | None = None
    replies_to: Message | None = None
    not_before: datetime | None = None


class AskWhichOne(Action):
    """List again the matters that a reply to a digest may have meant."""

    waiting: Sequence[Matter]
    by: Actor


class SayNoDecision(Action):
    """Tell a colleague that their reply held no decision. Each is told only once for each matter."""

    draft: Draft


class AskIfItWasThem(Action):
    message: Message
    doubted: Message
    matter: Matter | None


class ListOpenMatters(Action):
    by: Actor
    places: Sequence[Property]
    template: str
    then: Sequence[Line] = ()


class ShowWhatWasTold(Action):
    by: Actor
    places: Sequence[Property]
    name: str


class ShowPolicies(Action):
    """Word a sentence with these policy versions, and offer FORGET for them if it asks."""

    by: Actor
    template: str
    version_ids: Sequence[int]
    _: KW_ONLY
    offers_forget: bool = False
    then: Sequence[Line] = ()


class Refuse(Action):
    """Tell the desk why nothing was done."""

    wake: Wake
    why: str


# Messages


class File(Action):
    """Record which property and matter a message belongs to."""

    message: Message
    place: Property | None
    matter: Matter | None = None


class Skip(Action):
    message: Message
    reason: str
    _: KW_ONLY
    show: bool = True  # on the desk
    until: Awaited | None = None


class ReadAgain(Action):
    message: Message
    why: Reread


class ListUnanswered(Action):
    property_ids: Sequence[int]  # those that have just gone live


class QueueDocuments(Action):
    """Have a mail's attachments read in a turn of their own, which nothing waits behind."""

    message_id: int
    place: Property
    by: Actor


class ReadDocuments(Action):
    message_id: int
    property_id: int
    asked_in_id: int  # the manager's mail that gets the reply


class DecideHeldRead(Action):
    """A manager's yes or no to a read of the property-management system that Clara doubted."""

    read_id: int
    yes: bool
    by: Actor


class ApproveProposals(_Everywhere):
    numbers: Sequence[int]  # in the list, from 1; with none, all that are ready
    listed: Sequence[tuple[int, str]]  # as `Offer.approve`
    by: Actor


class TakeUnanswered(Action):
    """Put mail from before Clara through the loop."""

    numbers: Sequence[int]  # in the list, from 1
    listed: Sequence[int]  # its messages
    by: Actor

    @property
    def reaches_every_property(self) -> bool:
        return True


class AttachText(Action):
    """Make a colleague's text a reply to one of Clara's, without the number that it began with."""

    message: Message
    answered: Outgoing | None
    words: str


class TakeAsReal(Action):
    """Read an automatic mail as a person's: a colleague says that it is one, or the judge that it needs somebody."""

    message: Message
    by_a_machine: bool = False
    holds_a_persons_words: bool = True  # which life safety has so far read only for plain signs


class ClearAlarm(Action):
    message: Message


class TakeForwarded(Action):
    """The mail that a colleague forwarded enters the loop as its writer's own."""

    message: Message
    place: Property | None


class AlertUnreadable(Action):
    message: Message


class CountQuestion(Action):
    message: Message
    ask: Ask
    stage: Stage
    fate: Fate
    _: KW_ONLY
    judge: str = ""
    about: "About | None" = None
    version_ids: Sequence[int] = ()


class Dismiss(Action):
    row: Message | Outgoing


# What was sent


class UseOffer(Action):
    row: Outgoing
    word: str


class HearBounce(_Everywhere):
    message: Message
    answered: Outgoing | None


class HearReceipt(Action):
    receipt: Receipt


class SendAfterAll(Action):
    """Send a message that failed or was held, because a colleague says to."""

    row: Outgoing


class Withdraw(Action):
    row: Outgoing
    why: str


class MarkWrong(Action):
    row: Outgoing


# People and the office


class NotePerson(Action):
    """Record the language that a person wrote in, and the property that they are asking about."""

    person: Person
    language: Language
    place: Property | None = None


class HoldAddressees(Action):
    """Keep Clara from writing, for an office day, to the people whom a colleague has just mailed."""

    message: Message


class SetTexting(Action):
    number: str
    allowed: bool


class SetAway(_Everywhere):
    staff: Staff
    back_on: date | None  # None: they are back
    why: Line | None = None  # for whoever takes the matters that wait on them
    told: Actor | None = None  # if they said so themselves: then all their matters move, and they hear how many


class Pause(_Everywhere):
    places: Sequence[Property]


class Resume(_Everywhere):
    """Unpause these properties, and take up what came in meanwhile."""

    places: Sequence[Property]
    even_if_off: bool = False  # one whose mode is off becomes supervised


# Matters


class OpenMatter(Action):
    """Open a matter, with the message's sender as its first asker."""

    message: Message
    place: Property | None
    kind: MatterKind
    role: Role | None  # None: it goes to the first who would be paged
    question: str
    _: KW_ONLY
    words: str = ""  # the asker's, if they are more than the question
    general: str | None = None
    ask: Ask | None = None  # for what they stated: their unit, permission to enter, habitability
    urgency: Urgency = Urgency.NORMAL
    state: State = State.WAITING_ON_STAFF
    owner: Staff | None = None
    suggestions: Sequence[int] = ()  # policy version ids
    proposal: Proposal | None = None
    held_because: str = ""
    settled_part: str = ""  # what Clara answers of the same mail
    draft: str = ""
    why: Sequence[Line] | None = ()  # above the request; None: nobody is asked yet
    promise: bool = True  # that she will write tomorrow
    not_before: datetime | None = None


class JoinMatter(Action):
    message: Message
    matter_id: int
    words: str
    promise: bool = True


class AddWords(Action):
    """Add an asker's follow-up to their matter. Staff see it with the next nag, unless the owner needs it now."""

    asker: Asker
    message: Message
    words: str
    ask: Ask | None = None
    quietly: bool = False  # the decision tells staff by itself


class Reopen(Action):
    """Reopen a matter because its asker has written back about the answer."""

    asker: Asker
    message: Message
    ask: Ask


class TakeBack(Action):
    """An asker no longer needs their matter."""

    asker: Asker
    message: Message


class ReportEmergency(Action):
    message: Message
    place: Property | None
    hazards: Sequence[Hazard]
    words: str
    unsure: bool = False  # it only resembles one


About = Matter | Asker | OpenMatter | JoinMatter | ReportEmergency  # a matter, or the action that finds or opens one


class PlaceMatter(_Everywhere):
    matter: Matter
    place: Property
    by: Staff | None = None
    asker: Asker | None = None  # if it is only known where this one is


class MoveMatter(Action):
    matter: Matter
    event: Event
    cause: str = ""
    by: Staff | None = None


class RecordEvent(Action):
    matter: Matter
    event: Event
    cause: str
    by: Staff


class NoteFirstReply(Action):
    matter: Matter


class TakeOver(Action):
    matter: Matter
    by: Staff


class StandDown(Action):
    """A colleague says that an emergency is none."""

    matter: Matter
    by: Actor


class Close(Action):
    """End a matter, and tell its sender nothing."""

    matter: Matter
    by: Staff


class PutOnHold(Action):
    """Send a matter's first asker nothing but safety instructions."""

    matter: Matter
    by: Staff


class LiftHold(Action):
    """Clara may write again to a matter's askers, and to whoever else was put on hold over it."""

    matter: Matter
    by: Actor
    quietly: bool = False  # what follows has its own receipt


class HandBack(Action):
    matter: Matter
    by: Actor


class Reassign(Action):
    matter: Matter
    owner: Staff
    why: Line
    by: Staff | None = None
    proposal: Proposal | None = None  # for the new owner to approve


class AskAgain(Action):
    """A settled matter goes back to staff."""

    matter: Matter
    cause: str
    why: Line


class Release(Action):
    """A colleague's words go to those who wait, and are remembered if they are general."""

    matter: Matter | OpenMatter
    proposal: Proposal
    by: Actor

    @property
    def reaches_every_property(self) -> bool:
        return self.proposal.everywhere


class WriteToPerson(Action):
    """Send a colleague's message from the desk without settling the matter. Clara then stays out of the thread."""

    askers: Sequence[Asker]
    text: str
    by: Staff


class SendWords(_Everywhere):
    """Send a person the words that a colleague asked Clara to, outside any matter. A reply goes to that colleague."""

    person: Person
    place: Property
    text: str
    question: str  # what the person has open, which the words may be answering
    waiting: Sequence[Matter]
    by: Actor


class Settle(Action):
    """Mark a matter as settled, because a colleague has dealt with it outside Clara's mail."""

    matter: Matter
    by: Staff
    ask: bool = True  # what they told the person, if that could become policy


class RecordOutcome(_Everywhere):
    """Record what a colleague told the person without Clara. It may become policy, and is never sent."""

    matter: Matter
    proposal: Proposal
    by: Actor


class SettleByMail(Action):
    """Settle a matter that a colleague answered by mailing the person directly."""

    matter: Matter
    proposal: Proposal
    screening: Screening
    by: Actor
    unnamed: bool


class PassToWriter(Action):
    """Pass a person's reply to the colleague whose own mail it answers."""

    message: Message
    theirs: Message
    place: Property | None
    under_way: Matter | None


class Approve(Action):
    """A manager's yes or no to a claim to be a resident, or to a policy that the screen doubted."""

    matter: Matter
    yes: bool
    by: Actor


# Policy


class Teach(_Everywhere):
    place: Property
    proposal: Proposal
    by: Actor
    matter: Matter | None = None


class Forget(_Everywhere):
    version_ids: Sequence[int]
    by: Actor
    matter: Matter | None = None
    undo: bool = False  # what each version replaced comes back


class DropWording(Action):
    """Stop matching these words to a policy, because they found the wrong one."""

    version: PolicyVersion
    words: str


# Calls


class LookBackLater(Action):
    """Check later what came of a spoken reply, since Twilio may never report it."""

    message: Message


class AllowTexts(Action):
    message: Message


class NoteNumber(Action):
    person: Person
    number: str


class TakeMessage(Action):
    asker: Asker
    message: Message
    pressing: Ask | None


class StopWaitingForMessage(Action):
    matter_ids: Sequence[int]


class DropPromisesIfUnreachable(Action):
    message: Message


class MarkUnheard(Action):
    row: Outgoing


class NoteKeyPress(Action):
    row: Outgoing


Outcome = Literal["accepted", "unanswered", "hung_up"]


class EndTransfer(Action):
    row: Outgoing
    outcome: Outcome


# Clocks. What each does depends on the rows as they stand under the lock, which a late reply may have changed.


class StrikeMatter(Action):
    matter_id: int


class Nag(Action):
    staff_id: int


class SendList(Action):
    staff_id: int


class SendWeeklyNote(Action):
    staff_id: int


class KeepPromises(Action):
    person_id: int


class AlertStuck(Action):
    outgoing_id: int


class AlertOutage(Action):
    connection: str


class AlertSetAside(Action):
    wake_id: int


class ReviewRecords(Action):
    """Check matters' owners and held policies again, after the roster, the properties or the policies have changed."""
