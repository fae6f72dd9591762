"""What the tests of tours read off the office."""

import icalendar

from clara.records import Tour, TourState

THURSDAY = "Can I tour Thursday at 3?"


def tours(office):
    return office.all(Tour, load=(Tour.place, Tour.host, Tour.person))


def booked(office):
    """Each as "4 15:00 Maya": its day of the month and its time at its property, and its host."""
    standing = (tour for tour in tours(office) if tour.state is TourState.BOOKED)
    return [f"{tour.local_start.day} {tour.local_start:%H:%M} {tour.host.first_name}" for tour in standing]


def invitation(mail):
    """Its method, UID and sequence, and its start in UTC."""
    part = next(part for part in mail.message.walk() if part.get_content_type() == "text/calendar")
    calendar = icalendar.Calendar.from_ical(part.get_content())
    (event,) = calendar.events
    return str(calendar["method"]), str(event["uid"]), event.sequence, f"{event.start:%d %H:%M}"


def offered(mail):
    return [line[3:] for line in mail.text.splitlines() if line[:3] in ("1. ", "2. ", "3. ")]
