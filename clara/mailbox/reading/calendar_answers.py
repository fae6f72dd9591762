"""What a calendar program mails back when somebody presses Accept or Decline on an invitation (RFC 5546)."""

from dataclasses import dataclass

import icalendar

from clara.mailbox.reading.mime import Part

LARGEST = 100_000  # bytes
DECLINED = "Declined in the calendar: I can't make it."


@dataclass(frozen=True)
class CalendarAnswer:
    event: str  # its UID
    words: str  # empty for a bare acceptance. The mail's own text is the program's, and repeats the invitation


def answer_in(mail: Part) -> CalendarAnswer | None:
    for part in mail.leaves():
        method = part.parameters.get("method", "").upper()
        if method in ("REPLY", "COUNTER") and len(part.encoded) <= LARGEST:
            try:
                return _answer(icalendar.Calendar.from_ical(part.content).walk("VEVENT")[0], method)
            except (ValueError, LookupError):
                continue
    return None


def _answer(event: icalendar.Component, method: str) -> CalendarAnswer:
    attendees, comments = (_each(event, name) for name in ("ATTENDEE", "COMMENT"))
    declined = method == "COUNTER" or any(each.params.get("PARTSTAT", "").upper() == "DECLINED" for each in attendees)
    notes = [*comments, *(each.params.get("X-RESPONSE-COMMENT", "") for each in attendees)]  # the second is Google's
    words = [DECLINED] * declined + [str(note).strip() for note in notes]
    return CalendarAnswer(str(event.get("UID", "")), "\n\n".join(filter(None, words)))


def _each(event: icalendar.Component, name: str) -> list[icalendar.vText]:
    found = event.get(name, [])
    return found if isinstance(found, list) else [found]
