"""What a tour's clock does when it runs out: one reminder to the visitor, and one question to the host."""

from datetime import timedelta

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import matters, owners
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer
from clara.escalation.requests import request
from clara.leasing.tours import bookings
from clara.leasing.tours.notices import Notices
from clara.records import MatterKind, Purpose, Role, Urgency
from clara.templates.sentences import render

LOOK_AGAIN_IN = timedelta(hours=1)
TOO_LATE = timedelta(days=7)  # to ask whether it happened
PRESSING = timedelta(days=1)


def strike(session: Session, notices: Notices) -> list[Draft]:
    tour, now = notices.tour, clock.now()
    invitation = [] if tour.invited or tour.starts_at <= now else notices.invitation_alone()
    tour.invited |= tour.person.merged_into is not None  # or one who still has no address would stay due
    tour.stranded = tour.stranded and not bookings.has_its_host(session, tour)
    if tour.due_at is None or tour.due_at > now:
        return invitation
    return invitation + (_remind(session, notices) if now < tour.starts_at else _ask_the_host(session, notices))


def strand(session: Session, notices: Notices) -> list[Draft]:
    """Nobody is free to take over from its host, so it becomes a manager's matter, whose answer goes to the visitor."""
    tour = notices.tour
    if tour.stranded:
        return []
    tour.stranded, why = True, notices.line("stranded")
    if tour.message is None:  # a colleague arranged it unasked, so there is no message for an answer to go to
        manager = owners.first(session, tour.place, Role.MANAGER)
        return [Draft(Purpose.NOTE, manager, [why], tour.place, subject=notices.line("subject", withdrawn=False))]
    urgency = Urgency.URGENT if tour.starts_at - clock.now() < PRESSING else Urgency.NORMAL
    question = render(notices.line("asked_for"), tour.person.current.language)
    matter = matters.open_matter(session, tour.place, MatterKind.REQUEST, Role.MANAGER, question, urgency=urgency)
    matters.add_asker(session, matter, tour.person.current, tour.message, tour.message.words)
    return [request(session, matter, why)]


def _remind(session: Session, notices: Notices) -> list[Draft]:
    tour, now, person = notices.tour, clock.now(), notices.tour.person.current
    if tour.reminded or now < bookings.reminder_at(session, tour):
        bookings.wind(session, tour)
        return []
    free = max(person.held_until or now, now + LOOK_AGAIN_IN if tour.place.is_off or tour.stranded else now)
    if now < (later := calendar_of(session, tour.place).next_waking(free)) < tour.starts_at:
        tour.due_at = later
        return []
    tour.reminded = True
    bookings.wind(session, tour)
    return [] if later > now or person.on_hold else [notices.to_visitor(notices.line("reminder"), Purpose.CHECK_IN)]


def _ask_the_host(session: Session, notices: Notices) -> list[Draft]:
    tour, now = notices.tour, clock.now()
    earliest = max(tour.ends_at + bookings.ASKED_AFTER, now + LOOK_AGAIN_IN if tour.place.is_off else now)
    tour.due_at = None
    if now > tour.ends_at + TOO_LATE:
        return []
    if (later := calendar_of(session, tour.place).next_waking(earliest)) > now:
        tour.due_at = later
        return []
    reader = tour.host if tour.host.may_see(tour.property_id) else owners.first(session, tour.place, Role.MANAGER)
    asked, subject = notices.line("did_it_happen"), notices.line("subject_afterwards")
    return [Draft(Purpose.NOTE, reader, [asked], tour.place, subject=subject, offer=Offer(tour=tour.uid))]
