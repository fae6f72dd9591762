"""What a decision can do to a tour. Their appliers are in `clara.loop.appliers.tours`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from datetime import date, datetime

from clara.decisions.actions import Action
from clara.escalation.drafts import Actor
from clara.records import Message, Person, Property, Staff, Tour, TourState


class BookTour(Action):
    """Book a tour, or move the one that they have. The turn runs again if the slot has gone meanwhile."""

    place: Property
    person: Person
    host: Staff
    starts_at: datetime
    moving: Tour | None
    _: KW_ONLY
    asked_in: Message | None = None  # the visitor's
    by: Actor | None = None  # if it is a colleague's doing
    told: bool = False  # the visitor has had that colleague's own words


class CancelTour(Action):
    tour: Tour
    _: KW_ONLY
    asked_in: Message | None = None
    by: Actor | None = None
    told: bool = False


class ReplaceHost(Action):
    tour: Tour
    host: Staff | None  # None: nobody is free


class BindReply(Action):
    """Keep with Clara's reply the times that it offers, or the tour that it speaks of."""

    message: Message
    times: Sequence[datetime] = ()
    tour: Tour | None = None


class RecordTour(Action):
    tour: Tour
    state: TourState  # it happened, or nobody came


class StrikeTour(Action):
    tour: Tour


class ListTours(Action):
    by: Actor
    places: Sequence[Property]
    first: date
    last: date
    only_theirs: bool
