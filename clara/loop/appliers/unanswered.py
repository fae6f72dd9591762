"""Listing the mail that nobody answered before Clara, and taking what a manager hands over."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from clara.decisions import actions
from clara.escalation import owners
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer
from clara.guards import life_safety
from clara.loop import hazards, intake, unanswered, which_property
from clara.loop.appliers.applying import Applying, apply
from clara.records import Message, Property, Purpose, Reread, Role, Staff
from clara.records.arrival import Arrival, Writer
from clara.templates.sentences import say

MOST_LISTED = 100


@dataclass(frozen=True)
class Item:
    message: Message
    place: Property | None
    day: date
    alarming: bool


@apply.register
def list_unanswered(action: actions.ListUnanswered, turn: Applying) -> list[Draft]:
    session = turn.session
    lists: dict[Staff, list[Item]] = defaultdict(list)
    for message in unanswered.not_yet_listed(session):
        place = which_property.find(session, message)
        if place is None or place.id in action.property_ids:
            day = message.at.astimezone(calendar_of(session, place).zone).date()
            alarming = bool(life_safety.hazard_in(f"{message.subject}\n\n{message.whole}"))
            lists[owners.first(session, place, Role.MANAGER)].append(Item(message, place, day, alarming))
    return [_list(manager, items) for manager, items in lists.items()]


def _list(manager: Staff, items: list[Item]) -> Draft:
    shown = sorted(items, key=lambda item: not item.alarming)[:MOST_LISTED]
    line = say("unanswered.list", items=shown, more=len(items) - len(shown), days=unanswered.RECENT.days)
    subject, offer = say("unanswered.subject", count=len(items)), Offer(take=[item.message.id for item in shown])
    return Draft(Purpose.UNANSWERED, manager, [line], subject=subject, offer=offer)


@apply.register
def take_unanswered(action: actions.TakeUnanswered, turn: Applying) -> list[Draft]:
    session, staff = turn.session, action.by.staff
    numbers = {action.listed[number - 1]: number for number in action.numbers}
    fates = dict.fromkeys(action.numbers, "left")
    for message in unanswered.still_waiting(session, list(numbers)):
        place = which_property.find(session, message)
        in_charge = staff.manages and staff.may_see(place.id if place else None)
        if not (in_charge or staff is owners.first(session, place, Role.MANAGER)):
            fates[numbers[message.id]] = "no_access"
            continue
        fates[numbers[message.id]] = "taken"
        arrival = _as_it_came(message)  # life safety has never read it
        message.hazards = list(hazards.reported_in(arrival))
        if message.hazards:
            intake.raise_alarm(session, message, plain=hazards.are_plain(arrival))
        intake.read_again(session, message, Reread.AGAIN)
    by_fate = {fate: [number for number in fates if fates[number] == fate] for fate in fates.values()}
    lines = [say(f"unanswered.{fate}", numbers=its_numbers) for fate, its_numbers in by_fate.items()]
    return action.by.tell(None, *lines, offer=Offer(take=list(action.listed)))


def _as_it_came(message: Message) -> Arrival:
    """Its text already holds any report of danger from what it quotes: `mailbox.letters` saw to that."""
    forwarded = Writer(message.forwarded_from or "", text=message.forwarded_text) if message.forwarded_text else None
    return Arrival(
        message.channel,
        message.key,
        message.sender,
        message.text,
        subject=message.subject,
        trimmed=message.trimmed,
        forwarded=forwarded,
    )
