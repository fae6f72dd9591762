"""What a judge makes of words about a repair that is under way: a colleague's, or the resident's."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from clara.records.usage import ModelCall


class Work(StrEnum):
    """Where a colleague's words leave a repair."""

    VISIT = "visit"  # somebody will come
    CALLED_OFF = "called_off"
    UNDER_WAY = "under_way"  # "the part is on order"
    DONE = "done"
    NO_VISIT = "no_visit"  # advice or a refusal: the office has no more to do
    NOTHING = "nothing"  # "let me check"; also whatever is in doubt


@dataclass(frozen=True)
class Progress:
    work: Work = Work.NOTHING
    day: date | None = None  # only when one day is plainly named
    hours: str = ""  # as written: "between 8 and 12"
    impossible: str = ""  # the words that name a day which is past, or which does not exist
    says_more: bool = True  # than where the work stands


@dataclass(frozen=True)
class ProgressReading:
    progress: Progress
    calls: tuple[ModelCall, ...] = ()


class News(StrEnum):
    """What a resident says of a repair. Where they say several of these, the first in this order counts."""

    NO_SHOW = "no_show"
    STILL_BROKEN = "still_broken"
    OTHER_DAY = "other_day"  # the visit does not suit them
    FIXED = "fixed"
    STATUS = "status"  # "Is the plumber still coming?"


MISSES = (News.NO_SHOW, News.STILL_BROKEN)


@dataclass(frozen=True)
class KnownRepair:
    id: int
    words: str  # as it was reported


@dataclass(frozen=True)
class NewsReading:
    news: News | None = None
    about: tuple[int, ...] = ()  # the repairs that it may be about; none, if it is about some other fault
    besides: tuple[int, ...] = ()  # the places, from 0, of the parts that hold something else
    calls: tuple[ModelCall, ...] = ()
