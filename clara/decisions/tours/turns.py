"""A tour's own turns: its clock, a button on the desk, and a colleague's words that have gone to its visitor."""

from clara import clock
from clara.decisions.actions import Action, Refuse, Say
from clara.decisions.desk.submission import Refusal
from clara.decisions.snapshots import Click, TourSnapshot, TourWordsSnapshot
from clara.decisions.tours.actions import BookTour, CancelTour, RecordTour, ReplaceHost, StrikeTour
from clara.escalation.drafts import Actor, Draft
from clara.judges.readings import Judge
from clara.judges.tours import TourPicture, Wish
from clara.records import Purpose, Role, TourState
from clara.templates.sentences import say


def decide(seen: TourSnapshot) -> list[Action]:
    if seen.clicked:
        return _on_the_desk(seen, seen.clicked)
    tour, diary = seen.tour, seen.diary
    if tour.state is not TourState.BOOKED:
        return []
    ahead = tour.starts_at > clock.now()
    if ahead and seen.booked_again:
        return [CancelTour(tour)]
    if ahead and not seen.has_its_host:
        others = diary.in_on(tour.local_start.date(), Role.LEASING, Role.MANAGER)
        host = next((staff for staff in others if diary.is_free(staff, tour.starts_at)), None)
        return [ReplaceHost(tour, host), StrikeTour(tour)]
    return [StrikeTour(tour)]


def _on_the_desk(seen: TourSnapshot, click: Click) -> list[Action]:
    state = TourState(click.form.removeprefix("tour_"))
    tour, cancels = seen.tour, state is TourState.CANCELLED
    if not click.allowed:
        return [Refuse(seen.wake, str(Refusal("no_access")))]
    if (
        tour.state is TourState.CANCELLED
        or click.sequence != tour.sequence
        or cancels != (tour.starts_at > clock.now())
    ):
        return [Refuse(seen.wake, str(Refusal("tour_changed")))]
    return [CancelTour(tour, by=Actor(click.staff)) if cancels else RecordTour(tour, state)]


def on_words_sent(seen: TourWordsSnapshot, judge: Judge) -> list[Action]:
    """Record the time that a colleague has confirmed, or that they have called the tour off."""
    place, tour, asked, author = seen.place, seen.tour, seen.asked, seen.author
    picture = TourPicture(
        seen.written_at.astimezone(place.zone),
        "colleague",
        in_thread=True,
        booked=tour.local_start if tour else None,
        asked=seen.question or (asked.words if asked else ""),
        asked_at=asked.at.astimezone(place.zone) if asked else None,
    )
    reading, by = judge.read_tour(picture, seen.text), Actor(author)
    if tour and reading.wish is Wish.CANCEL and all(when.covers(tour.local_start) for when in reading.unwanted):
        return [CancelTour(tour, by=by, told=True)]
    moment = reading.wanted[0].exact if reading.wish is Wish.BOOK and len(reading.wanted) == 1 else None
    if moment is None or (at := seen.diary.calendar.at(moment.date(), moment.time())) <= clock.now():
        return []
    if tour and tour.starts_at == at and not tour.stranded:
        return []
    # Whoever confirms it gives it, unless they are away that day or do not show homes.
    able = seen.diary.in_on(moment.date(), Role.LEASING, Role.MANAGER, Role.ADMIN)
    hosts = [author] if author in able else seen.diary.hosts_on(moment.date())
    if host := next((staff for staff in hosts if not seen.diary.has_a_tour(staff, at)), None):
        return [BookTour(place, seen.person, host, at, tour, asked_in=asked, by=by, told=True)]
    line = say("tours.clash", person=seen.person, at=at.astimezone(place.zone))
    return [Say(Draft(Purpose.NOTE, author, [line], place, subject=say("tours.subject_clash")))]
