"""Reads what a colleague asks or tells Clara outside any matter. Only the documented phrasings count."""

import re
from datetime import date, timedelta
from pathlib import Path

from clara.guards import privacy
from clara.judges import trimming
from clara.judges.commands import dates, writing
from clara.judges.picture import StaffPicture
from clara.judges.readings import Instruction, InstructionKind, Lesson
from clara.records.vocabulary import Audience
from clara.text import sentences, wording
from clara.text.phrasebook import Phrasebook, spans

BOOK = Phrasebook(Path(__file__).with_suffix(".toml")).having(**dates.BOOK.words)
LONGEST = 2000  # characters
LONGEST_HEADING = 120
_UNKNOWN = Instruction(InstructionKind.UNKNOWN)
_WITH_A_SUBJECT = (InstructionKind.WHAT_WAS_TOLD, InstructionKind.WHAT_IS_POLICY, InstructionKind.FORGET)
_ABOUT_A_PROPERTY = (InstructionKind.WHATS_OPEN, InstructionKind.PAUSE, InstructionKind.RESUME)


def read_instruction(picture: StaffPicture, text: str) -> Instruction:
    """Read a colleague's instruction. It changes what Clara does, so a near miss is UNKNOWN."""
    if len(text) > LONGEST:
        return _UNKNOWN
    body = trimming.body(_unwrapped(text), picture.writer)
    if BOOK.has("thanks", text) and BOOK.is_only("pleasantries", body):
        return Instruction(InstructionKind.THANKS)
    body = (BOOK.after("politely", body) or body).lstrip(" ,:")
    for start, end in spans(BOOK.named["remember"], body)[:1]:
        if not wording.key(body[:start]) or (BOOK.opens("at", body) and _only_places(body[:start], picture)):
            return _remember(body[:start] + body[end:], picture)
    for kind in _WITH_A_SUBJECT:
        if (rest := BOOK.after(kind, body)) is not None:
            about = _subject(rest, picture)
            return Instruction(kind, about, everywhere=trimming.BOOK.has("everywhere", body)) if about else _UNKNOWN
    for kind in _ABOUT_A_PROPERTY:
        if (rest := BOOK.after(kind, body)) is not None:
            return _about_a_property(kind, rest, picture)
    if BOOK.opens("away", body) and (until := day_back(body, picture.today)):
        return Instruction(InstructionKind.AWAY, until=until)
    if BOOK.opens("back", body) and BOOK.is_only("back_and_pleasantries", body):
        return Instruction(InstructionKind.BACK)
    if BOOK.opens("away", body) and BOOK.is_only("away_and_no_date", body):
        return Instruction(InstructionKind.AWAY)
    return writing.read(picture, body) or _UNKNOWN


def consists_of(name: str, text: str) -> bool:
    """Whether the text says something, and only in phrases of that list."""
    return len(text) <= LONGEST and bool(wording.key(text)) and BOOK.is_only(name, text)


def day_back(text: str, today: date) -> date | None:
    """Away "until Monday" is back on Monday; away "through Friday" is back the day after."""
    if BOOK.has("starting_later", text):
        return None
    for name, days_after in (("back_on", 0), ("away_through", 1)):
        for _, end in spans(BOOK.named[name], text):
            if day := dates.day_at_start(text[end:], today):
                return day + timedelta(days_after)
    return None


def _unwrapped(text: str) -> str:
    for span in reversed(sentences.split(text)):
        text = text[: span.start] + " ".join(span.text.split()) + text[span.end :]
    return text


def _remember(rest: str, picture: StaffPicture) -> Instruction:
    heading, statement = _heading(rest, picture)
    statement = trimming.unsteered(BOOK.after("that", statement) or statement).strip(" \n,;:–—")
    statement = trimming.capitalised(trimming.unquoted(statement))
    if len(wording.key(statement).split()) < 2 or statement.endswith("?") or BOOK.opens("errand", statement):
        return _UNKNOWN
    question = answer = statement
    if pair := re.fullmatch(r"(?is)(?:q: ?)?([^?]+\?)\s*(?:a:|answer:|[-–—] )?\s*(.+)", statement):
        question, answer = pair[1], pair[2]
    if BOOK.has("for_staff", heading) or BOOK.has("confidential", statement):
        audience = Audience.STAFF
    elif BOOK.has("for_residents", heading) or privacy.holds_secret(question, answer):
        audience = Audience.RESIDENTS
    else:
        audience = Audience.PUBLIC
    expires = dates.last_day(heading, picture.today) or dates.end_date(answer, picture.today)
    lesson = Lesson(question, answer, audience, expires)
    return Instruction(InstructionKind.REMEMBER, lesson=lesson, everywhere=trimming.BOOK.has("everywhere", rest))


def _heading(rest: str, picture: StaffPicture) -> tuple[str, str]:
    """Splits "for residents at Juniper: the gate locks at 10" into whom it is for and what it says."""
    heading = ""
    for joint in re.finditer(r":(?!\d)|,| [-–—] |\n| (?=that |que )", rest[:LONGEST_HEADING]):
        before = rest[: joint.start()]
        heads = joint[0] == ":" and not before.lstrip().startswith(":") and BOOK.opens("heading", before)
        if heads or _only_places(before, picture):
            heading = rest[: joint.end()]
    return heading, rest[len(heading) :].strip()


def _about_a_property(kind: InstructionKind, rest: str, picture: StaffPicture) -> Instruction:
    # "Pause the reminders to Dana" must not switch a property off.
    if not _only_places(rest, picture):
        return _UNKNOWN
    about = (BOOK.after("at", rest) or rest).strip(" :?.!")
    return Instruction(kind, about, everywhere=BOOK.has("all_properties", rest))


def _subject(rest: str, picture: StaffPicture) -> str:
    subject = _heading(rest, picture)[1].split("\n")[0][: 2 * LONGEST_HEADING]
    places = (start for start, _ in spans(BOOK.named["at"], subject) if start)
    subject = subject[: next((start for start in places if _only_places(subject[start:], picture)), None)]
    return BOOK.without("after_subject", trimming.unsteered(subject)).strip(' ,:?.!"“”')


def _only_places(text: str, picture: StaffPicture) -> bool:
    return picture.property_words.issuperset(wording.key(BOOK.without("around_a_place", text)).split())
