"""A tour as a calendar invitation (RFC 5546)."""

from datetime import UTC

import icalendar

from clara import clock
from clara.records import Tour, TourState


def of(tour: Tour, organizer: str, attendee: str, summary: str, *, withdrawn: bool = False) -> str:
    """For one side alone, so that neither learns the other's address. `withdrawn` is for a host who was replaced."""
    cancelled = withdrawn or tour.state is TourState.CANCELLED
    event = icalendar.Event()
    event.add("uid", tour.uid)
    event.add("sequence", tour.sequence)
    event.add("dtstamp", clock.now())
    event.add("dtstart", tour.starts_at.astimezone(UTC))
    event.add("dtend", tour.ends_at.astimezone(UTC))
    event.add("summary", summary)
    event.add("location", ", ".join(filter(None, (tour.place.name, tour.place.address))))
    event.add("status", "CANCELLED" if cancelled else "CONFIRMED")
    event.add("organizer", f"mailto:{organizer}", {"CN": "Clara"})
    event.add("attendee", f"mailto:{attendee}", {"ROLE": "REQ-PARTICIPANT", "PARTSTAT": "NEEDS-ACTION"})
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Clara//Tours//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "CANCEL" if cancelled else "REQUEST")
    calendar.add_component(event)
    text: bytes = calendar.to_ical()
    return text.decode()
