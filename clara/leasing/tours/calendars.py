"""When a colleague is busy, by their iCalendar feed. Nothing of an event is kept but its times."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, time, tzinfo

import icalendar
import recurring_ical_events

from clara.leasing.tours.fetching import Unread, fetch

__all__ = ["Span", "Unread", "busy"]

SECONDS = 10.0  # for the look-up, the fetch and the reading together

Span = tuple[datetime, datetime]


def busy(url: str, start: datetime, end: datetime, zone: tzinfo, *, loopback: bool) -> list[Span]:
    """Whole days, and times with no zone, are read in `zone`. Raises `Unread`, which never means free."""
    thread = ThreadPoolExecutor(1)
    reading = thread.submit(lambda: busy_in(fetch(url, SECONDS, loopback=loopback), start, end, zone))
    thread.shutdown(wait=False)
    try:
        return reading.result(SECONDS)
    except TimeoutError:
        raise Unread("its server is too slow") from None


def busy_in(feed: bytes, start: datetime, end: datetime, zone: tzinfo) -> list[Span]:
    if not feed.rstrip().upper().endswith(b"END:VCALENDAR"):
        raise Unread("it is not a whole iCalendar feed")
    try:
        calendar = icalendar.Calendar.from_ical(feed)
        found = [*_events(calendar, start.astimezone(zone), end.astimezone(zone)), *_periods(calendar)]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Unread("it is not a valid iCalendar feed") from None
    spans = ((_instant(begins, zone), _instant(ends, zone)) for begins, ends in found)
    return sorted((begins, ends) for begins, ends in spans if begins < end and ends > start)


def _events(calendar: icalendar.Calendar, start: datetime, end: datetime) -> list[tuple[date, date]]:
    if any(_is_endless(rule) for event in calendar.events for rule in event.rrules):
        raise Unread("an event in it repeats more often than hourly")
    events = recurring_ical_events.of(calendar).between(start, end)
    free = (("STATUS", "CANCELLED"), ("TRANSP", "TRANSPARENT"))
    return [(e.start, e.end) for e in events if not any(e.get(name, "").upper() == value for name, value in free)]


def _is_endless(rule: icalendar.vRecur) -> bool:
    """Whether expanding it from its first day could take hours."""
    within_an_hour = any(len(rule.get(part, ())) > 1 for part in ("BYMINUTE", "BYSECOND"))
    return within_an_hour or not {"SECONDLY", "MINUTELY"}.isdisjoint(rule.get("FREQ", ()))


def _periods(calendar: icalendar.Component) -> list[tuple[date, date]]:
    """A free/busy feed lists periods, and no events."""
    listed = (part.get("FREEBUSY", []) for part in calendar.walk("VFREEBUSY"))
    periods = (period for each in listed for period in (each if isinstance(each, list) else [each]))
    return [(period.start, period.end) for period in periods if period.params.get("FBTYPE", "").upper() != "FREE"]


def _instant(when: date, zone: tzinfo) -> datetime:
    moment = when if isinstance(when, datetime) else datetime.combine(when, time())
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
