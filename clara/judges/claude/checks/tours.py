"""Checking what Claude made of words about a tour."""

from datetime import timedelta

from clara.judges.claude.checks import quotes
from clara.judges.claude.schemas import HeardTime, HeardTour
from clara.judges.commands import times
from clara.judges.commands.tours import BOOK
from clara.judges.tours import TourPicture, TourReading, When, Wish, at_exactly

MOST_DAYS = 31  # in one span


def reading(heard: HeardTour, picture: TourPicture, text: str) -> TourReading:
    words, rest = ([quotes.own(quote, text) for quote in quoted] for quoted in (heard.words, heard.other))
    if heard.wish in (Wish.NONE, Wish.UNSURE):
        return TourReading(heard.wish)
    whens = [(_when(each, picture, text), each.wanted) for each in heard.times]
    if not (words and all(words) and all(rest) and all(when for when, _ in whens)):
        return TourReading(Wish.UNSURE)
    wanted, unwanted = (tuple(w for w, is_wanted in whens if w and is_wanted is which) for which in (True, False))
    return TourReading(heard.wish, wanted, unwanted, tuple(words), tuple(rest))


def _when(heard: HeardTime, picture: TourPicture, text: str) -> When | None:
    """None if nobody wrote those words. It is doubtful if, as far as code can read them, they say something else."""
    written_at, words = picture.written_at, quotes.own(heard.words, text)
    if not words and picture.asked_at:
        written_at, words = picture.asked_at, quotes.own(heard.words, picture.asked)
    if not words or (heard.option is not None and not 0 < heard.option <= len(picture.offered)):
        return None
    span = min(((heard.last_day or heard.day) - heard.day).days, MOST_DAYS) if heard.day else -1
    days = tuple(heard.day + timedelta(n) for n in range(span + 1) if heard.day)
    at, earliest, latest = (clock and clock.replace(tzinfo=None) for clock in (heard.at, heard.earliest, heard.latest))
    when = When(words, days, at, earliest, latest, doubtful=not heard.sure)
    if heard.option and heard.sure:
        when = at_exactly(picture.offered[heard.option - 1], words)
    if (moment := when.exact) is None:
        return when
    simple = times.simplified(words)
    plain = [named.when for named in times.named_in(simple, written_at, picture.offered)]
    agrees = not plain or any(each.covers(moment) and not each.doubtful and len(each.days) < 2 for each in plain)
    if BOOK.has("shifts", simple):  # "half past", "a week from": code can check only the weekday
        named = {day.weekday() for each in plain for day in each.days}
        agrees = not named or moment.weekday() in named
    # Words that are only an hour, or only a day, cannot be where the other half came from.
    known = [*picture.offered, *filter(None, [picture.booked])]
    if len(plain) == 1 and plain[0].words == simple and not picture.asked:
        agrees &= bool(plain[0].days) or moment.date() in {each.date() for each in known}
        agrees &= bool(plain[0].at) or moment.time() in {each.time() for each in known}
    return when if agrees else When(words, when.days, when.at, doubtful=True)
