"""Actions on a tour. A booking and the words that announce it are written in one transaction."""

from datetime import UTC, datetime, time, timedelta

from clara.decisions.tours import actions
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer
from clara.leasing import leads
from clara.leasing.leads import follow_ups
from clara.leasing.tours import bookings, due
from clara.leasing.tours.notices import Notices
from clara.loop.appliers.applying import Applying, Changed, apply
from clara.records import Channel, Message, Purpose, Staff, Stage, Tour, TourState
from clara.templates.sentences import Line, say


@apply.register
def book_tour(action: actions.BookTour, turn: Applying) -> list[Draft]:
    session, tour, host, by = turn.session, action.moving, action.host, action.by
    _hold(turn, host, action.starts_at, timedelta(minutes=action.place.tour_minutes), tour)
    if tour is None and bookings.upcoming(session, action.person, action.place):
        raise Changed
    was, former = (tour.local_start, tour.host) if tour else (None, host)
    if tour:
        bookings.change(session, tour, host, action.starts_at)
    else:
        tour = bookings.new(session, action.place, action.person, host, action.starts_at)
        if action.person.stage is Stage.PROSPECT:  # who may have asked for nothing else
            follow_ups.begin(leads.enter(session, action.person), action.place.id)
    tour.message = action.asked_in or tour.message
    notices, cause = _notices(turn, tour), action.asked_in or (by.message if by else None)
    if action.told:
        drafts = notices.invitation_alone()
    elif by:
        drafts = notices.announce(notices.line("we_moved", was=was))
    else:
        drafts = notices.with_invitation(_reply_to(turn, action.asked_in))
    words = action.asked_in.words if action.asked_in and not by else ""
    line = notices.line(
        "hosting", was=was if former is host else None, words=words, by=by.staff if by else None, told=action.told
    )
    drafts += notices.to_host(line, cause)
    drafts += notices.to_host(notices.line("replaced"), cause, replaced=former) if former is not host else []
    return drafts + _receipt(action, tour, line)


@apply.register
def cancel_tour(action: actions.CancelTour, turn: Applying) -> list[Draft]:
    tour, by = action.tour, action.by
    bookings.end(tour, TourState.CANCELLED)
    notices = _notices(turn, tour)
    if action.told:
        drafts = notices.invitation_alone()
    elif action.asked_in:
        drafts = notices.with_invitation(_reply_to(turn, action.asked_in))
    else:
        drafts = notices.announce(notices.line("we_cancelled" if by else "booked_twice"))
    words = action.asked_in.words if action.asked_in else ""
    line = notices.line("called_off", words=words, by=by.staff if by else None, told=action.told)
    return (
        drafts + notices.to_host(line, action.asked_in or (by.message if by else None)) + _receipt(action, tour, line)
    )


@apply.register
def replace_host(action: actions.ReplaceHost, turn: Applying) -> list[Draft]:
    tour, former, notices = action.tour, action.tour.host, _notices(turn, action.tour)
    if action.host is None:
        return due.strand(turn.session, notices)
    _hold(turn, action.host, tour.starts_at, tour.ends_at - tour.starts_at, tour)
    bookings.change(turn.session, tour, action.host, tour.starts_at)
    taking_over = notices.to_host(notices.line("taking_over", former=former))
    return taking_over + notices.to_host(notices.line("replaced"), replaced=former)


@apply.register
def bind_reply(action: actions.BindReply, turn: Applying) -> None:
    times = [at.astimezone(UTC) for at in action.times]
    _reply_to(turn, action.message).offer = Offer(tour_times=times, tour=action.tour.uid if action.tour else "")


@apply.register
def record_tour(action: actions.RecordTour, turn: Applying) -> None:
    bookings.end(action.tour, action.state)


@apply.register
def strike_tour(action: actions.StrikeTour, turn: Applying) -> list[Draft]:
    return due.strike(turn.session, _notices(turn, action.tour))


@apply.register
def list_tours(action: actions.ListTours, turn: Applying) -> list[Draft]:
    by, first, last = action.by, action.first, action.last
    start, end = (datetime.combine(day, time(), UTC) for day in (first - timedelta(1), last + timedelta(2)))
    near = bookings.between(start, end).where(Tour.property_id.in_(place.id for place in action.places))
    standing = turn.session.scalars(near.where(Tour.state != TourState.CANCELLED))
    found = [tour for tour in standing if first <= tour.local_start.date() <= last]
    shown = [tour for tour in found if tour.host is by.staff or not action.only_theirs]
    on_a_call = by.message is not None and by.message.channel is Channel.CALL
    line = say("tours.list", tours=shown, others=len(found) - len(shown), asked=action, me=by.staff)
    return by.tell(None, line, *[say("call.anything_else")] * on_a_call)


def _hold(turn: Applying, host: Staff, start: datetime, length: timedelta, moving: Tour | None) -> None:
    start = start.astimezone(UTC)
    if not bookings.hold_slot(turn.session, host, start, start + length, moving):
        raise Changed


def _notices(turn: Applying, tour: Tour) -> Notices:
    return Notices(tour, turn.clara.company.address)


def _reply_to(turn: Applying, message: Message | None) -> Draft:
    replies = (Purpose.ANSWER, Purpose.ACKNOWLEDGEMENT, Purpose.STATUS)
    return next(draft for draft in turn.drafts if draft.replies_to is message and draft.purpose in replies)


def _receipt(action: actions.BookTour | actions.CancelTour, tour: Tour, line: Line) -> list[Draft]:
    """The host's new invitation is their receipt. Anybody else who changed it gets one of their own."""
    if action.by is None or action.by.staff is tour.host:
        return []
    return action.by.tell(None, Line(line.template, line.values | {"reader": action.by.staff}))
