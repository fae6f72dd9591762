"""Finds what an answer holds of the person who asked, or of any other renter."""

import calendar
import re
from collections.abc import Iterable
from pathlib import Path

from clara.admin.history.threads import Thread
from clara.guards import privacy
from clara.judges import trimming
from clara.judges.readings import Lesson
from clara.text import sentences, wording
from clara.text.phrasebook import Phrasebook, plain

BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
_PROPER = re.compile(r"(?<=[a-z,;&] )[A-Z][a-z]{2,30}\b")  # capitalised in mid-sentence
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{2,30}\b")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
_PHONE = re.compile(r"(?<!\d)\d{3}[ .-]?\d{4}(?!\d)")


class Renters:
    def __init__(self, names: Iterable[str], addresses: Iterable[str], of_the_office: Iterable[str]) -> None:
        """`of_the_office` are the names, addresses and numbers of its staff and properties, which anyone may say."""
        public = " ".join([*of_the_office, *calendar.day_name, *calendar.month_name])
        self._public = _marks(public) | set(_CAPITALISED.findall(public))
        self._names = {part for name in names for part in name.title().split()} - self._public
        self._addresses = _marks(" ".join(addresses))

    def are_in(self, lesson: Lesson, thread: Thread, units: Iterable[str]) -> bool:
        text, mail = f"{lesson.question}\n{lesson.answer}", f"{thread.question.text}\n{thread.question.trimmed}"
        name = f"{thread.name} {thread.person.name if thread.person else ''}"
        if any(privacy.personal_in(text, name=name, unit=unit) for unit in {"", *units}):
            return True
        if privacy.unfit_to_repeat(lesson.question, lesson.answer):
            return True
        others = " ".join(self._names.intersection(_CAPITALISED.findall(text)))
        # A pet, an employer or a home town: what they named outside the question itself.
        named = set(_PROPER.findall(mail)) - set(
            _CAPITALISED.findall(lesson.question) if "?" in lesson.question else ()
        )
        theirs = (named | _marks(mail) | self._addresses) - self._public
        said = _marks(text) | set(_CAPITALISED.findall(text))
        return bool(theirs & said) or any(privacy.names_in(text, others))

    def may_be_named_in(self, lesson: Lesson) -> bool:
        """Whether the question, or words addressed to the asker, name someone who may be in no record: a roommate."""
        to_them = (span.text for span in sentences.split(lesson.answer) if BOOK.has("between_them", span.text))
        question = lesson.question if lesson.question != lesson.answer else ""
        return bool(set(_PROPER.findall("\n".join([question, *to_them]))) - self._public)


def without_their_story(lesson: Lesson, thread: Thread) -> Lesson | None:
    """A sentence that responds to their news, or asks them something, is cut. None if the answer itself holds it."""
    asked = wording.subjects(lesson.question) if lesson.question != lesson.answer else set()
    told = (span.text for span in sentences.split(thread.question.text) if BOOK.has("of_themselves", span.text))
    story = wording.subjects(" ".join(told)) - asked
    cuts = []
    for span in sentences.split(lesson.answer):
        subjects = wording.subjects(span.text)
        if subjects & story and BOOK.has("between_them", span.text):
            if not asked or subjects & asked or wording.has_figure(span.text):
                return None
            cuts.append((span.start, span.end))
        elif span.whole[span.start : span.end + 1].rstrip().endswith("?"):
            cuts.append((span.start, span.end))
    answer = trimming.cut(lesson.answer, cuts) if cuts else lesson.answer
    return Lesson(lesson.question, answer, lesson.audience, lesson.expires) if wording.key(answer) else None


def _marks(text: str) -> set[str]:
    """Its email addresses, the ends of its phone numbers, and its street addresses."""
    streets = (found[0] for found in BOOK.named["street"].finditer(plain(text)))
    phones = (re.sub(r"\D", "", found)[-7:] for found in re.findall(r"\d{10,15}", text) + _PHONE.findall(text))
    return {*_ADDRESS.findall(text.casefold()), *phones, *streets}
