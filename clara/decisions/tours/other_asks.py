"""What else a message wants, once its words about a tour are dealt with. None of that may be lost."""

from collections.abc import Sequence

from clara.decisions.person.exchange import Exchange, Unsettled
from clara.judges.picture import Mail
from clara.judges.readings import Ask, AskKind
from clara.judges.tours import TourPicture, TourReading, Wish
from clara.leasing.tours.wishes import completed
from clara.records import Urgency
from clara.templates.sentences import Line, render, say
from clara.text import wording

_COURTESIES = (AskKind.THANKS, AskKind.GREETING, AskKind.NEWS)
# An ask of these kinds may be the tour and no more. Any other kind is for staff, even in the same sentence.
_MAY_BE_THE_TOUR = (
    *_COURTESIES,
    *(AskKind.QUESTION, AskKind.REQUEST, AskKind.WITHDRAW, AskKind.STATUS, AskKind.MISSED, AskKind.PRAISE),
    *(AskKind.RECORD, AskKind.SOLICITATION),
)


def besides(exchange: Exchange, asks: Sequence[Ask], reading: TourReading) -> list[Ask] | None:
    """None if the tour cannot be parted from something that a colleague must read."""
    mixed = [ask for ask in asks if any(_overlap(ask.words, words) for words in reading.words)]
    kept = [ask for ask in asks if ask not in mixed and not _is_the_subject_line(exchange, ask)]
    rest = [words for words in reading.rest if not any(_within(words, ask.words) for ask in kept)]
    again = exchange.judge.read_message(exchange.seen.picture, Mail("\n".join(rest))).asks if rest else ()
    grave = {ask.kind for ask in mixed if _is_grave(ask)}
    left = [ask for ask in (*kept, *again) if ask.kind not in _COURTESIES]
    takes_it_back = reading.wish is Wish.BOOK and any(ask.kind is AskKind.WITHDRAW for ask in left)
    if takes_it_back or grave - {ask.kind for ask in again}:
        return None
    left = [ask for ask in left if ask.kind is not AskKind.WITHDRAW or ask.same_as]  # "We've found another place"
    message = exchange.seen.message
    return left or [Ask(AskKind.DOCUMENT, message.words)] * bool(message.files)


def for_staff(exchange: Exchange, asks: list[Ask], picture: TourPicture) -> list[Ask]:
    """Words about a tour that Clara cannot act on must reach a colleague, though they read as mere thanks or news."""
    words = exchange.seen.message.words
    if not (picture.offered or picture.booked):
        return [Ask(AskKind.REQUEST, words)] if all(ask.kind in _COURTESIES for ask in asks) else asks
    why = say("tours.why.context", offered=picture.offered, booked=picture.booked)
    exchange.unsettled.append(_request(exchange, say("tours.about", words=words), why))
    return [ask for ask in asks if ask.policies or ask.record or ask.same_as or _is_grave(ask)]


def unbooked(exchange: Exchange, picture: TourPicture, reading: TourReading, why: Line) -> Unsettled:
    """A tour that a colleague is to confirm. The time is spelt out, since "2" would mean nothing to them."""
    moments = [completed(when, picture).exact for when in reading.wanted]
    if len(moments) == 1 and (at := moments[0]):
        return _request(exchange, say("tours.asked_for", at=at), why, say("tours.why.chose", at=at))
    return _request(exchange, say("tours.about", words=" ".join(reading.words)), why)


def _request(exchange: Exchange, question: Line, *why: Line) -> Unsettled:
    return Unsettled(Ask(AskKind.REQUEST, render(question, exchange.reading.language)), why=why)


def _is_grave(ask: Ask) -> bool:
    return ask.kind not in _MAY_BE_THE_TOUR or ask.urgency is not Urgency.NORMAL


def _is_the_subject_line(exchange: Exchange, ask: Ask) -> bool:
    subject = exchange.seen.message.subject
    return ask.kind in _MAY_BE_THE_TOUR and bool(subject) and wording.key(ask.words) == wording.key(subject)


def _within(part: str, whole: str) -> bool:
    return f" {wording.key(part)} " in f" {wording.key(whole)} "


def _overlap(one: str, other: str) -> bool:
    return _within(one, other) or _within(other, one)
