"""What a judge is shown, and what it returns, when words may be about a tour."""

from dataclasses import dataclass
from datetime import date, datetime, time
from enum import StrEnum
from typing import Literal

from clara.records.usage import ModelCall


@dataclass(frozen=True)
class When:
    """A time as somebody named it, in the property's zone. Any part may be missing."""

    words: str = ""
    days: tuple[date, ...] = ()  # each that it may mean
    at: time | None = None
    earliest: time | None = None
    latest: time | None = None
    doubtful: bool = False  # it contradicts itself, or more was said of it than could be read

    @property
    def exact(self) -> datetime | None:
        """The one moment that it names, with no zone."""
        one_moment = len(self.days) == 1 and not self.doubtful
        return datetime.combine(self.days[0], self.at) if self.at and one_moment else None

    def covers(self, moment: datetime) -> bool:
        """Whether nothing that it says rules out this local time."""
        clock = moment.time()
        in_hours = self.at in (None, clock) and (self.earliest or time.min) <= clock < (self.latest or time.max)
        return in_hours and (not self.days or moment.date() in self.days)


def at_exactly(moment: datetime, words: str = "") -> When:
    return When(words, (moment.date(),), moment.time())


@dataclass(frozen=True)
class TourPicture:
    """Times are in the property's zone."""

    written_at: datetime
    # A visitor writes to the office, a colleague to a visitor, and a tour's host to Clara.
    writer: Literal["visitor", "colleague", "host"] = "visitor"
    in_thread: bool = False  # a tour is already the subject, so these words need not name one
    offered: tuple[datetime, ...] = ()  # in the message that they answer, as it numbered them
    booked: datetime | None = None
    asked: str = ""  # the visitor's words, which a colleague is answering
    asked_at: datetime | None = None


class Wish(StrEnum):
    NONE = "none"  # nothing is to be done about a tour
    UNSURE = "unsure"  # something is, and a person should read what
    BOOK = "book"  # wants a tour, or another time for one; from a colleague, settles its time
    DECLINE = "decline"  # cannot come at a time, and names no other
    CANCEL = "cancel"
    KEEP = "keep"  # "See you then"
    ASK_WHEN = "ask_when"
    HAPPENED = "happened"
    NO_SHOW = "no_show"


@dataclass(frozen=True)
class TourReading:
    wish: Wish = Wish.NONE
    wanted: tuple[When, ...] = ()  # best first
    unwanted: tuple[When, ...] = ()  # ruled out, given up or cancelled
    words: tuple[str, ...] = ()  # the passages about the tour, as they were written
    rest: tuple[str, ...] = ()  # those that want something else
    calls: tuple[ModelCall, ...] = ()
