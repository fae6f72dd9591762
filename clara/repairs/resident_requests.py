"""What follows for a repair when its request in the property-management system opens, moves on or cannot be made."""

from datetime import timedelta

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import states
from clara.escalation.drafts import Draft, to_staff
from clara.records import Event, Outgoing, Purpose
from clara.records.resident_requests import Progress, ResidentRequest
from clara.repairs.progress import finish
from clara.templates.sentences import say

FIRST_CHECK = timedelta(minutes=15)
_LAST = (Progress.COMPLETED, Progress.DELETED)
_NOT_DONE = (Progress.DEFERRED, Progress.NOT_COMPLETED, Progress.DELETED)


def heard(session: Session, row: Outgoing, progress: Progress) -> list[Draft]:
    """Act on the system's word. The same word twice changes nothing."""
    request = session.get(ResidentRequest, row.id)
    if request is None or request.progress in (progress, *_LAST):  # None: its resident has been erased
        return []
    matter = request.matter
    if request.progress is None:
        matter.work_order = matter.work_order or request.number
    request.progress, request.check_at = progress, None if progress in _LAST else clock.now() + FIRST_CHECK
    news = f"{row.to} request {request.number} is {progress}"
    if progress is Progress.COMPLETED and matter.unanswered:
        return finish(session, matter, news)
    states.record(session, matter, Event.NOTED, news)
    if progress in _NOT_DONE and matter.unanswered:
        return [to_staff(matter.owner, matter, Purpose.NOTE, say("resident_request.not_done", request=request))]
    return []


def lost(session: Session, row: Outgoing) -> list[Draft]:
    """The repair itself is safe with its owner, who was told that Clara would enter it."""
    request = session.get(ResidentRequest, row.id)
    if request is None or not request.matter.unanswered:
        return []
    matter = request.matter
    return [to_staff(matter.owner, matter, Purpose.ALERT, say("resident_request.failed", request=request))]
