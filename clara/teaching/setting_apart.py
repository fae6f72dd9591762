"""The guards that a proposal passes, under either judge. They read words only, and need no database."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from clara.documents import Passage
from clara.guards import fair_housing, privacy
from clara.guards.screening import Lawfulness, Screening, strictest
from clara.judges.commands import dates
from clara.judges.proposed import full_name, heading_name
from clara.judges.readings import Lesson
from clara.records import Apart, Audience, PolicyVersion
from clara.teaching.audiences import audience_of, personal_in
from clara.templates.sentences import render, say
from clara.text import sentences, wording
from clara.text.phrasebook import Phrasebook

BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
FAR_OFF = timedelta(days=183)  # an offer whose day has no year, and is this far ahead, meant the last such day
_YEAR = re.compile(r"(?<![\w$,.-])20[12]\d(?![\w-]|[.,]\d)")
_SIGNED = re.compile(r"[\"”]\s{0,3}[-–—~]{1,2} ?[A-Z]|[★⭐]{3}")


@dataclass(frozen=True)
class Reason:
    apart: Apart
    why: str  # one plain sentence for a colleague


def because(apart: Apart, *, found: str = "", rival: PolicyVersion | None = None) -> Reason:
    return Reason(apart, render(say(f"apart.{apart}", found=found, rival=rival), "staff"))


def unlawful(screening: Screening) -> Reason | None:
    if screening.verdict is Lawfulness.CLEAR:
        return None
    return Reason(Apart.UNLAWFUL if screening.verdict is Lawfulness.UNLAWFUL else Apart.DOUBTED, screening.reason)


def reason(lesson: Lesson, passage: Passage, state: str, today: date, renters: Collection[str]) -> Reason | None:
    """The gravest thing against a lesson or the passage that it came from. `renters` are names, by `wording.key`."""
    whole = full_name(passage.heading, passage.text)
    readings = {(lesson.question, lesson.answer)}
    if lesson.answer != passage.text or not lesson.question.startswith(heading_name(passage.heading)):
        readings.add((heading_name(passage.heading) or passage.text, passage.text))
    by_law = unlawful(strictest(*(fair_housing.screen(*each, state) for each in sorted(readings))))
    if by_law and by_law.apart is Apart.UNLAWFUL:
        return by_law
    if BOOK.has("orders", f"{passage.heading}.\n\n{passage.text}"):
        return because(Apart.ORDERS)
    if by_law:
        return by_law
    if _is_testimonial(passage):
        return because(Apart.TESTIMONIAL)
    if found := personal_in(lesson) or (lesson.audience is not Audience.STAFF and _renter_in(whole, renters)):
        return because(Apart.PERSONAL, found=found)
    if lesson.expires and lesson.expires < today:
        return because(Apart.ENDED)
    return because(Apart.NO_FACT) if _states_nothing(passage.text) else None


def audience_for(lesson: Lesson, passage: Passage) -> Audience:
    """A secret is for residents, also when only the passage's heading shows that it is one."""
    secret = lesson.audience is Audience.PUBLIC and privacy.holds_secret(heading_name(passage.heading), passage.text)
    return Audience.RESIDENTS if secret else audience_of(lesson)


def last_day(passage: Passage, today: date) -> date | None:
    """The day on which a passage says that it ends, which may be past. An old offer has ended by yesterday."""
    whole = full_name(passage.heading, passage.text)
    day = dates.end_date(passage.text, today)
    if not BOOK.has("offer", whole) or (day and day < today):
        return day
    years = [int(year) for year in _YEAR.findall(BOOK.without("since", whole))]
    past = max(years) < today.year if years else day is not None and day - today > FAR_OFF
    return today - timedelta(days=1) if past or BOOK.has("ended", whole) else day


def _states_nothing(text: str) -> bool:
    if wording.has_figure(text) or BOOK.has("substance", text):
        return False
    return BOOK.has("puffery", text) or all(BOOK.has("small_print", span.text) for span in sentences.split(text))


def _is_testimonial(passage: Passage) -> bool:
    """Handbooks also set notes as quotations, so that alone is not enough."""
    text = passage.text
    if BOOK.has("reviews", passage.heading) or _SIGNED.search(text):
        return True
    quoted = passage.kind == "quotation" or text.startswith(('"', "“"))
    signs = (quoted, BOOK.has("opinion", text) or BOOK.has("puffery", text), BOOK.has("first_person", text))
    return sum(signs) > 1


def _renter_in(text: str, renters: Collection[str]) -> str:
    words = wording.key(text).split()
    runs = (" ".join(words[start : start + length]) for length in (2, 3, 4) for start in range(len(words)))
    return next((run.title() for run in runs if run in renters), "")
