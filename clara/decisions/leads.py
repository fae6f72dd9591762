"""What a decision may know of a lead and do about one, and whether their own words are against a follow-up."""

from collections.abc import Sequence
from dataclasses import dataclass

from clara.decisions.actions import Action
from clara.decisions.snapshots import Snapshot
from clara.judges.readings import Judge
from clara.judges.shopping import Interest
from clara.records import LeadEnd, Person, Property

ENDS = {
    Interest.OPTED_OUT: LeadEnd.OPTED_OUT,
    Interest.DECLINED: LeadEnd.DECLINED,
    Interest.APPLIED: LeadEnd.APPLIED,
    Interest.UNSURE: LeadEnd.NOT_SHOPPING,
}


class NoteLead(Action):
    """They are shopping for a home at this property."""

    person: Person
    place: Property


class EndLead(Action):
    """They are to get no follow-up."""

    person: Person
    why: LeadEnd


class FollowUp(Action):
    """Send a lead's follow-up, wait or stop, as the rows stand under the lock."""

    lead_id: int
    read_up_to: int | None = None  # their last message, if the judge has read what they wrote
    against: LeadEnd | None = None  # what it found there


@dataclass(frozen=True, kw_only=True)
class FollowUpSnapshot(Snapshot):
    lead_id: int
    last_id: int | None = None  # of their last message; None while the records alone say to wait or stop
    written: Sequence[str] = ()


def decide(seen: FollowUpSnapshot, judge: Judge) -> list[Action]:
    interest = judge.read_interest("\n\n".join(seen.written)).interest if seen.written else Interest.LOOKING
    return [FollowUp(seen.lead_id, seen.last_id, ENDS.get(interest))]
