"""All that one turn knows. `clara.loop.snapshots` reads it once, and cuts its rows off from the database."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from clara.decisions.desk.form import Form
from clara.decisions.repairs import HomeRepairs
from clara.escalation.offers import Offer, Proposal
from clara.escalation.owners import Team
from clara.escalation.sisters import SisterAnswer
from clara.escalation.unfinished import Unfinished
from clara.judges.picture import KnownPolicy, Picture, RecordTopic
from clara.leasing.homes import Shopping
from clara.leasing.tours.diary import Diary
from clara.records import Matter, Message, Outgoing, Person, PolicyVersion, Property, Service, Staff, Tour, Wake
from clara.repairs.outages import KnownOutage
from clara.templates.sentences import Line

Facts = Mapping[RecordTopic, Sequence[Line]]  # what a person may be told of their own record
Policies = Mapping[int, tuple[KnownPolicy, ...]]  # those in force for any audience, by property


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """What a decision may know. This base class is enough for a wake whose one action needs no facts."""

    wake: Wake = field(default_factory=Wake)
    locks: Collection[int | None] | None = None  # the properties that the turn may change; None for all of them


class EarlierCopy(NamedTuple):
    """A recent message with the same fingerprint."""

    sender: str
    staff_id: int | None
    subject: str
    text: str
    skipped: str
    property_id: int | None
    at: datetime


@dataclass(frozen=True, kw_only=True)
class MessageSnapshot(Snapshot):
    message: Message
    today: date
    place: Property | None = None
    answered: Outgoing | None = None  # Clara's message that it follows
    about: Sequence[Matter] = ()  # the matters of that one
    copies: Sequence[EarlierCopy] = ()
    just_written_to: bool = False  # a responder would be answering her about now
    opted_out: bool = False  # of texts
    proven: bool = False  # to be the colleague's whose name it bears, as a reply to `answered`


@dataclass(frozen=True, kw_only=True)
class AlarmSnapshot(MessageSnapshot):
    from_her_address: bool = False
    texted_about: Sequence[Matter] = ()  # for a colleague's text, the open matters that it may be about
    named: Sequence[Property] = ()


@dataclass(frozen=True)
class CallSoFar:
    said: Sequence[Outgoing]
    responders: Sequence[Staff]
    office_is_open: bool
    textable: Collection[str]  # the caller's numbers that have not said STOP, if texting is set up


@dataclass(frozen=True, kw_only=True)
class PersonSnapshot(MessageSnapshot):
    """For a message from a renter, an applicant or a vendor."""

    person: Person
    picture: Picture  # the part that the judge may know
    team: Team
    own: Sequence[Matter] = ()  # not yet closed, at any property
    facts: Facts = field(default_factory=dict)
    edition: tuple[int, int] = (0, 0)  # of the property's policies
    has_replied_before: bool = False  # to this same mail to a colleague
    is_off: bool = False  # their property is, or they have none and every property is
    property_names: Sequence[str] = ()  # to choose from, while their property is unknown and there are few
    last_answer: Outgoing | None = None  # what "that's not what I asked" would mean
    last_question: Message | None = None  # which that answered
    colleagues_mail: Message | None = None  # if it replies to a colleague's own words
    outages: Mapping[Service, KnownOutage] = field(default_factory=dict)  # at their property
    announced: str = ""  # the announcement that it replies to
    call: CallSoFar | None = None
    shopping: Shopping = field(default_factory=Shopping)
    tours: Sequence[Tour] = ()  # theirs that are still to come, at this property
    diary: Diary | None = None  # if Clara books tours there by herself
    tours_are_capped: bool = False  # she has booked or changed as many as she may, for them or for strangers
    repairs: HomeRepairs = field(default_factory=HomeRepairs)


@dataclass(frozen=True)
class MatterInHand:
    """What it takes to act on a colleague's words about one matter."""

    matter: Matter
    team: Team
    today: date
    policies: tuple[KnownPolicy, ...] = ()
    taught: PolicyVersion | None = None  # the newest word of the policy that it taught, or was answered from
    facts: Facts = field(default_factory=dict)  # of its first asker
    named: Sequence[Property] = ()  # in the colleague's words about it, if it has no property yet
    at_a_sister: SisterAnswer | None = None  # the answer at another property of theirs, which those words name


@dataclass(frozen=True, kw_only=True)
class StaffSnapshot(MessageSnapshot):
    """For a message from a colleague, or one found in the Sent folder."""

    staff: Staff | None  # the shared mailbox speaks for the owner of the matter that it answers
    in_hand: Mapping[int, MatterInHand] = field(default_factory=dict)  # by matter
    theirs: Sequence[Property] = ()
    named: Sequence[Property] = ()
    policies: Policies = field(default_factory=dict)
    offered_at: Property | None = None  # the property of `answered`
    prompt: Message | None = None  # what `answered` was a reply to
    doubted: Message | None = None  # what `answered` asked "Was this you?" about, while that is unconfirmed
    copied: Sequence[Staff] = ()
    only_copied: bool = False  # Clara is in Cc of a mail to someone else
    forwards_a_person: bool = False
    texted: Mapping[Matter, Outgoing] = field(default_factory=dict)  # Clara's last text to them on each matter
    unnumbered: Message | None = None  # their earlier text, which waits for its matter's number
    said_done: Mapping[int, Matter | None] = field(default_factory=dict)  # by each number in "DONE #12"
    asked: Outgoing | None = None  # Clara's question about an instruction, if this message answers it
    unfinished: Unfinished | None = None  # that instruction
    people: Mapping[Person, Sequence[Matter]] = field(default_factory=dict)  # whom it may name, and what they await
    tour: Tour | None = None  # which `answered` was about
    diary: Diary | None = None  # of its property
    tour_words: "TourWordsSnapshot | None" = None  # if it is their own mail to a person, and may settle a tour

    @property
    def offer(self) -> Offer:
        return Offer.model_validate(self.answered.offer if self.answered else {})


class Click(NamedTuple):
    staff: Staff
    allowed: bool  # the tour is at one of their properties
    form: str  # its name
    sequence: int | None  # the tour's, as the page showed it


@dataclass(frozen=True, kw_only=True)
class TourSnapshot(Snapshot):
    """For a tour's clock, or a button beside it on the desk."""

    tour: Tour
    diary: Diary
    has_its_host: bool
    booked_again: bool  # by somebody who has turned out to be the same person
    clicked: Click | None = None


@dataclass(frozen=True, kw_only=True)
class TourWordsSnapshot(Snapshot):
    """For a colleague's words that have gone to a person, and may settle a tour."""

    place: Property
    person: Person
    author: Staff
    text: str
    written_at: datetime
    asked: Message | None  # the person's latest on that matter, or in that thread
    question: str  # which stands in for its words, if it says more
    tour: Tour | None
    diary: Diary


@dataclass(frozen=True, kw_only=True)
class CallEventSnapshot(Snapshot):
    message: Message  # the caller's last words
    said: Sequence[Outgoing]
    utterances: Mapping[int, Message] = field(default_factory=dict)  # those that led to a transfer
    own: Sequence[Matter] = ()


@dataclass(frozen=True, kw_only=True)
class DeskSnapshot(Snapshot):
    """A form, and whichever rows it names."""

    form: Form
    staff: Staff
    theirs: Sequence[Property] = ()
    place: Property | None = None
    today: date
    policies: Policies = field(default_factory=dict)
    in_hand: MatterInHand | None = None
    suggestions: Sequence[PolicyVersion] = ()
    proposal: Proposal | None = None  # the matter's, which waits for a colleague's word
    version: PolicyVersion | None = None
    sent: Outgoing | None = None
    behind_it: Sequence[PolicyVersion] = ()  # the policies that `sent` came from, as they stand now
    message: Message | None = None  # the one named, or the one that `sent` answered
