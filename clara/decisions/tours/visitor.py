"""A person's words about a tour: book it, offer times, move it, cancel it, or leave it for staff."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from clara.decisions.actions import Action, Say
from clara.decisions.person import prospects
from clara.decisions.person.exchange import Exchange
from clara.decisions.tours import other_asks
from clara.decisions.tours.actions import BindReply, BookTour, CancelTour
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer
from clara.judges.commands import home_words
from clara.judges.commands.tours import names_a_tour, names_an_hour
from clara.judges.readings import Ask, AskKind
from clara.judges.tours import TourPicture, TourReading, When, Wish, at_exactly
from clara.leasing.tours.bookings import MAY_RENT
from clara.leasing.tours.diary import FURTHEST, Diary, Obstacle
from clara.leasing.tours.wishes import completed
from clara.records import Channel, Fate, Purpose, Staff, Stage, Tour
from clara.records.arrival import Proof
from clara.templates.sentences import Line, say

RECENT_LINES = 6  # of a chat or of texts, in which a tour stays the subject
_IN_DOUBT = ("in_doubt", "subject_in_doubt")


@dataclass(frozen=True)
class Outcome:
    lines: Sequence[Line] = ()
    actions: Sequence[Action] = ()
    for_staff: Line | None = None  # why Clara could not do it


def take(exchange: Exchange, asks: list[Ask]) -> list[Ask]:
    """Deal with what the message wants about a tour. Return the asks that are left."""
    picture = _picture(exchange)
    kinds = {ask.kind for ask in asks}
    if picture is None or (AskKind.SOLICITATION in kinds and not (picture.offered or picture.booked)):
        return asks
    message = exchange.seen.message
    reading = exchange.judge.read_tour(picture, message.words)
    if reading.wish in (Wish.NONE, Wish.HAPPENED, Wish.NO_SHOW):
        # "No problem" to a bare "never mind" would read as if the tour were off.
        never_mind = kinds == {AskKind.WITHDRAW} and picture.booked and not exchange.waiting
        return other_asks.for_staff(exchange, asks, picture) if never_mind else asks
    prospects.note(exchange, is_shopping=reading.wish is Wish.BOOK)
    left = None if reading.wish is Wish.UNSURE else other_asks.besides(exchange, asks, reading)
    outcome = None if left is None else _decide(exchange, picture, reading)
    if left is None or outcome is None:
        return other_asks.for_staff(exchange, asks, picture)
    if outcome.for_staff:
        exchange.unsettled.append(other_asks.unbooked(exchange, picture, reading, outcome.for_staff))
    elif outcome.lines:
        exchange.remarks += outcome.lines
        exchange.after_reply += outcome.actions
        exchange.count(Ask(AskKind.REQUEST, " ".join(reading.words)), Fate.ANSWERED)
    return left


def _picture(exchange: Exchange) -> TourPicture | None:
    """None if the message cannot be about a tour, or if that is for a colleague to deal with."""
    seen, answered = exchange.seen, exchange.answered
    message, person, place, tour = seen.message, seen.person, seen.place, _their_tour(exchange)
    if place is None or not (seen.diary or tour) or len(seen.tours) > 1 or not message.words:
        return None
    if message.channel is Channel.CALL or message.no_reply or message.forwarded_from is not None:
        return None
    if tour and (message.is_lead or message.proof is Proof.FAILED):  # anybody can put their address in a form
        return None
    if answered and not (answered.person and answered.person.current is person):  # they were only copied
        return None
    in_hand = [asker.matter for asker in exchange.waiting]
    if any(matter.place is None for matter in in_hand) or (person.is_held() and not tour):
        return None
    hers = answered is not None and answered.property_id == place.id
    offer = Offer.model_validate(answered.offer if answered and hers else {})
    bound = bool(offer.tour_times or offer.tour)
    with_staff = any(names_a_tour(a.matter.question) for a in exchange.in_thread if a.matter.unanswered)
    if not bound and (with_staff or not (tour or person.stage in MAY_RENT)):
        return None
    in_thread = bound or (not answered and names_a_tour(message.subject)) or (hers and _she_spoke_of_one(exchange))
    may_mean_one = person.stage is Stage.PROSPECT and (tour or names_an_hour(message.words))
    if not (in_thread or may_mean_one or names_a_tour(message.words)):
        return None
    offered = tuple(at.astimezone(place.zone) for at in offer.tour_times)
    return TourPicture(
        message.at.astimezone(place.zone), "visitor", in_thread, offered, tour.local_start if tour else None
    )


def _she_spoke_of_one(exchange: Exchange) -> bool:
    answered = exchange.answered
    if answered is None or exchange.in_thread or answered.purpose in (Purpose.RELEASE, Purpose.RELAY):
        return False
    lately = () if answered.channel is Channel.EMAIL else exchange.seen.picture.thread[-RECENT_LINES:]
    return names_a_tour(answered.text, *(said.text for said in lately if said.by == "clara"))


def _their_tour(exchange: Exchange) -> Tour | None:
    return next(iter(exchange.seen.tours), None)


def _decide(exchange: Exchange, picture: TourPicture, reading: TourReading) -> Outcome | None:
    """None leaves the whole message to staff."""
    message, diary, tour = exchange.seen.message, exchange.seen.diary, _their_tour(exchange)
    means_it = tour is not None and any(when.covers(tour.local_start) for when in reading.unwanted or [When()])
    if tour and reading.wish in (Wish.KEEP, Wish.ASK_WHEN):
        return _as_it_stands(exchange, tour) if reading.wish is Wish.ASK_WHEN or exchange.is_live else Outcome()
    if tour and reading.wish is Wish.CANCEL and means_it:
        return Outcome([say("tours.cancelled", at=tour.local_start)], [CancelTour(tour, asked_in=message)])
    if diary is None or reading.wish not in (Wish.BOOK, Wish.DECLINE):
        return None
    if exchange.seen.tours_are_capped:
        return Outcome(for_staff=say("tours.why.too_many"))
    stock = exchange.seen.shopping.stock
    if stock and (unit := home_words.unit_in(message.words)) and not stock.offers(unit):
        return Outcome(for_staff=say("tours.why.not_for_rent", unit=unit))
    if reading.wish is Wish.BOOK:
        return _book(exchange, diary, picture, reading)
    refused = reading.unwanted or [When(days=(at.date(),)) for at in picture.offered or filter(None, [picture.booked])]
    others = _offer(exchange, diary, (), refused, "others")
    if tour is None or picture.offered:
        return others
    # "I can't make it" does not say to cancel, so the tour stands. Its host had better know.
    line, subject = (say(f"tours.{name}", tour=tour, at=tour.local_start, words=message.words) for name in _IN_DOUBT)
    note = Draft(Purpose.NOTE, tour.host, [line], tour.place, (), message, subject, offer=Offer(tour=tour.uid))
    return replace(others, actions=[*others.actions, Say(note)]) if means_it else None


def _as_it_stands(exchange: Exchange, tour: Tour) -> Outcome:
    line = say("tours.stands", at=tour.local_start, host=tour.host)
    return Outcome([line], [BindReply(exchange.seen.message, tour=tour)])


def _book(exchange: Exchange, diary: Diary, picture: TourPicture, reading: TourReading) -> Outcome:
    seen, tour = exchange.seen, _their_tour(exchange)
    assert seen.place
    wanted = [completed(when, picture) for when in reading.wanted]
    if any(day > diary.calendar.today + FURTHEST for when in wanted for day in when.days):
        return Outcome(for_staff=say("tours.why.too_far"))
    obstacles: list[tuple[Obstacle, datetime]] = []
    for moment in filter(None, (when.exact for when in wanted)):
        at = diary.calendar.at(moment.date(), moment.time()).astimezone(seen.place.zone)
        if tour and at == tour.local_start:
            return _as_it_stands(exchange, tour)
        if isinstance(host := diary.host_at(at), Staff):
            known = bool(seen.person.email or seen.person.stated_email)
            was = tour.local_start if tour else None
            lines = [say("tours.booked", at=at, host=host, was=was, invited=known)]
            lines += [say("tours.ask_email")] * (not known and seen.message.channel is Channel.CHAT)
            return Outcome(lines, [BookTour(seen.place, seen.person, host, at, tour, asked_in=seen.message)])
        if diary.unread:  # it may be free after all
            return _unread(diary)
        obstacles.append((host, at))
    unwanted = [*reading.unwanted, *([at_exactly(tour.local_start)] if tour else [])]
    if obstacles:
        return _offer(exchange, diary, wanted, unwanted, obstacles[0][0], obstacles[0][1])
    unclear = any(when.doubtful or (when.at and when.days) for when in wanted)
    return _offer(exchange, diary, wanted, unwanted, "unclear" if unclear else "plain")


def _offer(
    exchange: Exchange,
    diary: Diary,
    wanted: Sequence[When],
    unwanted: Sequence[When],
    why: str,
    at: datetime | None = None,
) -> Outcome:
    times = diary.offer(wanted, unwanted)
    if not times:
        return _unread(diary) if diary.unread else Outcome(for_staff=say("tours.why.full"))
    if why == "plain" and wanted and not any(when.covers(each) for when in wanted for each in times):
        why = "nothing_then"
    kept = _their_tour(exchange)
    lines = [say(f"tours.before_offer.{why}", at=at), say("tours.offer", times=times, kept=kept and kept.local_start)]
    return Outcome(lines, [BindReply(exchange.seen.message, times)])


def _unread(diary: Diary) -> Outcome:
    host, reason = next(iter(diary.unread.items()))
    return Outcome(for_staff=say("tours.why.unread", host=host, reason=reason))
