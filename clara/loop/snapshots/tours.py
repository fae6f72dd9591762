"""What a turn knows of tours. A calendar feed is not read here: the decision fetches it, if it comes to need it."""

from datetime import timedelta
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.decisions.desk.form import Form
from clara.decisions.snapshots import Click, MessageSnapshot, Snapshot, TourSnapshot, TourWordsSnapshot
from clara.escalation.calendar import Calendar
from clara.escalation.offers import Offer
from clara.escalation.owners import team_at
from clara.judges.commands.tours import names_a_tour, names_an_hour
from clara.leasing.tours import bookings, calendars, released
from clara.leasing.tours.diary import FURTHEST, Diary, Taken
from clara.loop import which_property
from clara.loop.snapshots.on_record import OnRecord
from clara.records import Message, Mode, Outgoing, Person, Property, Staff, Stage, Tour, Wake
from clara.records.people import identities
from clara.runtime import Clara
from clara.text import office_hours

# Past these a colleague confirms, so that nobody can fill the diary or flood a host.
MOST_CHANGES = 8  # by one person, in a week
MOST_STRANGERS = 20  # bookings at one property in a day, by people who are not on file
MOST_UNPROVEN = 5  # tours ahead at one property, of chat visitors who have proven no address

_UNPROVEN = (Person.email == "") & (Person.phone == "") & Person.as_of.is_(None) & Person.merged_into_id.is_(None)


def for_a_person(
    clara: Clara, session: Session, message: Message, place: Property | None, has: OnRecord
) -> dict[str, Any]:
    if place is None or message.person is None:
        return {}
    person = message.person.current
    tours = bookings.upcoming(session, person, place) if has.tours else ()
    books = place.tour_hours and place.mode is Mode.LIVE and (tours or _may_be_about_one(message, person))
    if (books or tours) and set(which_property.named_in(session, message.words)) - {place}:
        return {}  # they may mean a tour of that other property
    if not books:
        return {"tours": tours}
    tour = next(iter(tours), None)
    restless = has.tours and _has_changed_too_often(session, person)
    capped = restless or (tour is None and _is_crowded(session, person, place))
    return {"tours": tours, "diary": diary_of(clara, session, place, tour), "tours_are_capped": capped}


def _may_be_about_one(message: Message, person: Person) -> bool:
    if message.answers_id or names_a_tour(message.subject, message.words):
        return True
    return person.stage is Stage.PROSPECT and names_an_hour(message.words)


def for_a_colleague(clara: Clara, session: Session, answered: Outgoing | None) -> dict[str, Any]:
    uid = answered.offer.get("tour") if answered and answered.staff_id else None
    tour = session.scalar(sa.select(Tour).filter_by(uid=uid)) if uid else None
    return {"tour": tour, "diary": diary_of(clara, session, tour.place, tour)} if tour else {}


def of_a_tour(clara: Clara, session: Session, wake: Wake) -> Snapshot:
    """For its clock, or for a form from the desk."""
    form = Form.model_validate(wake.payload) if wake.payload else None
    tour = session.get(Tour, form.tour_id if form else wake.subject_id)
    if tour is None:
        return Snapshot(wake=wake, locks=[])
    clicked = None
    if form:
        staff = session.get_one(Staff, form.staff_id)
        clicked = Click(staff, staff.may_see(tour.property_id), form.name, form.version)
    return TourSnapshot(
        wake=wake,
        locks=[tour.property_id],
        tour=tour,
        diary=diary_of(clara, session, tour.place, tour),
        has_its_host=bookings.has_its_host(session, tour),
        booked_again=tour in bookings.upcoming(session, tour.person.current, tour.place)[1:],
        clicked=clicked,
    )


def of_words_sent(clara: Clara, session: Session, wake: Wake) -> Snapshot:
    row = session.get_one(Outgoing, wake.subject_id)
    words = Offer.model_validate(row.offer).tour_words
    if not (words and row.person and row.property_id and row.replies_to_id):
        return Snapshot(wake=wake, locks=[])
    person, place = row.person.current, session.get_one(Property, row.property_id)
    tour = next(iter(bookings.upcoming(session, person, place)), None)
    return TourWordsSnapshot(
        wake=wake,
        locks=[place.id],
        place=place,
        person=person,
        author=session.get_one(Staff, words.author_id),
        text=words.text,
        question=words.question,
        written_at=row.at,
        asked=session.get_one(Message, row.replies_to_id),
        tour=tour,
        diary=diary_of(clara, session, place, tour),
    )


def of_their_own_mail(clara: Clara, session: Session, seen: MessageSnapshot) -> TourWordsSnapshot | None:
    message, place = seen.message, seen.place
    if not (place and (found := released.in_their_own_mail(session, message, place, seen.about))):
        return None
    return TourWordsSnapshot(
        wake=seen.wake,
        locks=[place.id],
        place=place,
        text=message.text,
        question="",
        written_at=message.at,
        diary=diary_of(clara, session, place, found.tour),
        **found._asdict(),
    )


def diary_of(clara: Clara, session: Session, place: Property, moving: Tour | None) -> Diary:
    now, team, loopback = clock.now(), team_at(session, place), clara.settings.loopback_calendars
    ahead = sa.select(Tour.id, Tour.host_id, Tour.starts_at, Tour.ends_at).where(bookings.BOOKED, Tour.ends_at > now)
    taken = session.execute(ahead.where(Tour.host_id.in_(staff.id for staff in team.everyone)))
    hours = place.tour_hours or place.office_hours
    until = max(now + FURTHEST + timedelta(days=2), moving.ends_at if moving else now)
    return Diary(
        Calendar(place.zone, office_hours.parse(hours), place.closed_on_holidays),
        office_hours.spans(hours),
        timedelta(minutes=place.tour_minutes),
        team,
        [Taken(*row) for row in taken],
        partial(calendars.busy, start=now, end=until, zone=place.zone, loopback=loopback),
        moving,
    )


def _has_changed_too_often(session: Session, person: Person) -> bool:
    changes = sa.select(sa.func.sum(Tour.sequence + 1)).where(Tour.person_id.in_(identities(person.id)))
    lately = (Tour.booked_at > clock.now() - timedelta(days=7)) | (bookings.BOOKED & (Tour.ends_at > clock.now()))
    return (session.scalar(changes.where(lately)) or 0) >= MOST_CHANGES


def _is_crowded(session: Session, person: Person, place: Property) -> bool:
    if person.as_of:
        return False
    today = sa.func.count().filter(Tour.booked_at > clock.now() - timedelta(days=1), Person.as_of.is_(None))
    counts = sa.select(today, sa.func.count().filter(bookings.BOOKED, _UNPROVEN)).select_from(Tour).join(Person)
    strangers, unproven = session.execute(counts.where(Tour.property_id == place.id, Tour.ends_at > clock.now())).one()
    return bool(strangers >= MOST_STRANGERS or (unproven >= MOST_UNPROVEN and not (person.email or person.phone)))
