"""A colleague's message about tours: a request for their list, or a reply to Clara's mail about one."""

from clara import clock
from clara.decisions.actions import Action, File, Skip, tell
from clara.decisions.person.message import PAUSED
from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import instructions, proof
from clara.decisions.tours.actions import BookTour, CancelTour, ListTours, RecordTour
from clara.escalation.drafts import Actor
from clara.escalation.offers import Offer
from clara.judges import trimming
from clara.judges.commands import tours as fixed
from clara.judges.readings import Judge
from clara.judges.tours import TourPicture, TourReading, Wish
from clara.leasing.tours.diary import Diary
from clara.leasing.tours.wishes import completed
from clara.records import Awaited, Channel, Tour, TourState
from clara.templates.sentences import say


def listing(seen: StaffSnapshot) -> list[Action]:
    """ "What tours do I have this week?" means the same wherever it is written, under both judges."""
    message, staff = seen.message, seen.message.staff
    if staff is None or not staff.active or message.direct or message.hazards or seen.only_copied:
        return []
    if not (message.channel is Channel.CALL or proof.is_vouched(message) or (seen.proven and seen.tour)):
        return []
    words = trimming.body(message.words[: fixed.LONGEST], staff.name)
    named = [place for place in seen.theirs if place.name.lower() in words.lower()]
    for place in named:
        words = words.lower().replace(place.name.lower(), "")
    days = fixed.days_to_list(words, seen.today)
    if days is None or (seen.about and len(words.split()) < 4 and "?" not in words):  # "Tours today" may be an answer
        return []
    return [ListTours(Actor(staff, message), named or seen.theirs, *days, fixed.BOOK.has("their_own", words))]


def reply(seen: StaffSnapshot, judge: Judge, by: Actor, text: str) -> list[Action] | None:
    """None if it is no reply about a tour, or if it tells Clara something else."""
    tour, diary, message = seen.tour, seen.diary, seen.message
    if tour is None or diary is None or message.hazards or instructions.is_instruction(seen):
        return None
    if not by.staff.may_see(tour.property_id):
        return tell(by, None, say("reply.no_access"))
    picture = TourPicture(message.at.astimezone(tour.place.zone), "host", True, booked=tour.local_start)
    reading = judge.read_tour(picture, text)
    if reading.wish is Wish.NONE and instructions.is_thanks(seen):
        return []
    filed = File(message, tour.place)
    if tour.place.is_off and reading.wish in (Wish.BOOK, Wish.CANCEL):
        return [filed, Skip(message, PAUSED, show=False, until=Awaited.RESUME), *_say(by, tour, "paused")]
    return [filed, *_decide(tour, diary, picture, reading, by)]


def _decide(tour: Tour, diary: Diary, picture: TourPicture, reading: TourReading, by: Actor) -> list[Action]:
    begun = tour.starts_at <= clock.now()
    if tour.state is TourState.CANCELLED:
        return _say(by, tour, "was_cancelled")
    if begun and reading.wish in (Wish.HAPPENED, Wish.NO_SHOW):
        return [RecordTour(tour, TourState(reading.wish))]
    if begun:
        return _say(by, tour, "yes_or_no")
    if reading.wish is Wish.KEEP:
        return []
    if reading.wish is Wish.CANCEL and all(when.covers(tour.local_start) for when in reading.unwanted):
        return [CancelTour(tour, by=by)]
    when = reading.wanted[0] if reading.wish is Wish.BOOK and len(reading.wanted) == 1 else None
    moment = completed(when, picture).exact if when else None
    if moment is None:
        return _say(by, tour, "unclear")
    at = diary.calendar.at(moment.date(), moment.time())
    if at <= clock.now() or diary.has_a_tour(tour.host, at):
        return _say(by, tour, "cannot_move", to=at.astimezone(tour.place.zone), past=at <= clock.now())
    return [] if at == tour.starts_at else [BookTour(tour.place, tour.person.current, tour.host, at, tour, by=by)]


def _say(by: Actor, tour: Tour, template: str, **values: object) -> list[Action]:
    line = say(f"tours.{template}", tour=tour, at=tour.local_start, **values)
    return tell(by, None, line, offer=Offer(tour=tour.uid))
