"""Reads what a colleague asks or tells Clara outside any matter. Only the documented phrasings count."""

import re
from datetime import date, timedelta

from clara.guards import privacy
from clara.judges.commands import dates, phrases, trimming
from clara.judges.picture import StaffPicture
from clara.judges.readings import Instruction, InstructionKind, Lesson
from clara.records.vocabulary import Audience

LONGEST = 2000  # characters
_UNKNOWN = Instruction(InstructionKind.UNKNOWN)
_WITH_A_SUBJECT = (InstructionKind.WHAT_WAS_TOLD, InstructionKind.WHAT_IS_POLICY, InstructionKind.FORGET)
_ABOUT_A_PROPERTY = (InstructionKind.WHATS_OPEN, InstructionKind.PAUSE, InstructionKind.RESUME)


def read_instruction(picture: StaffPicture, text: str) -> Instruction:
    """Read a colleague's instruction. It changes what Clara does, so a near miss is UNKNOWN."""
    if len(text) > LONGEST:
        return _UNKNOWN
    body = trimming.body(text, picture.writer)
    if phrases.find("thanks", text) and phrases.is_only("no_decision", body):
        return Instruction(InstructionKind.THANKS)
    if polite := phrases.opens("politely", body):
        body = body[polite.end() :].lstrip()
    order = phrases.find("say_remember", body)
    if order and (order.start() == 0 or _names_a_place(body[: order.start()], picture)):
        return _remember(f"{body[: order.start()]}{body[order.end() :]}", picture)
    for kind in _WITH_A_SUBJECT:
        if order := phrases.opens(f"say_{kind}", body):
            about = _subject(body[order.end() :], picture)
            everywhere = bool(phrases.find("everywhere", body))
            return Instruction(kind, about, everywhere=everywhere) if about else _UNKNOWN
    for kind in _ABOUT_A_PROPERTY:
        if order := phrases.opens(f"say_{kind}", body):
            return _about_a_property(kind, body[order.end() :], picture)
    if phrases.opens("say_away", body) and (until := _day_back(body, picture.today)):
        return Instruction(InstructionKind.AWAY, until=until)
    if phrases.opens("say_back", body) and phrases.is_only("back_and_pleasantries", body):
        return Instruction(InstructionKind.BACK)
    if phrases.opens("say_away", body) and phrases.is_only("away_and_no_date", body):
        return Instruction(InstructionKind.AWAY)
    return _UNKNOWN


def _remember(rest: str, picture: StaffPicture) -> Instruction:
    heading, statement = _heading(rest, picture)
    everywhere = bool(phrases.find("everywhere", rest))
    if lead := phrases.opens("that", statement):
        statement = statement[lead.end() :]
    statement = trimming.capitalised(trimming.tidy(trimming.unsteered(statement)))
    if len(phrases.words(statement)) < 2 or statement.endswith("?") or phrases.opens("errand", statement):
        return _UNKNOWN
    question = answer = statement
    if pair := re.fullmatch(r"(?is)(?:q: ?)?(.+?\?)\s*(?:a:|answer:|[-–—] )?\s*(.+)", statement):
        question, answer = pair[1], pair[2]
    if phrases.find("for_staff", heading) or phrases.find("confidential", statement):
        audience = Audience.STAFF
    elif phrases.find("for_residents", heading) or privacy.holds_secret(question, answer):
        audience = Audience.RESIDENTS
    else:
        audience = Audience.PUBLIC
    expires = dates.last_day(heading, picture.today)
    if expires is None and phrases.find("dated", answer):
        expires = dates.last_day(answer, picture.today)
    lesson = Lesson(question, answer, audience, expires)
    return Instruction(InstructionKind.REMEMBER, lesson=lesson, everywhere=everywhere)


def _heading(rest: str, picture: StaffPicture) -> tuple[str, str]:
    """Splits "for residents at Juniper: the gate locks at 10" into whom it is for and what it says."""
    heading = ""
    for joint in re.finditer(r":(?!\d)|,| [-–—] |\n| (?=that |que )", rest[:120]):
        before = rest[: joint.start()]
        if _only_places(before, picture) or (joint[0] == ":" and phrases.opens("heading", before.strip())):
            heading = rest[: joint.end()]
    return heading, rest[len(heading) :].strip()


def _about_a_property(kind: InstructionKind, rest: str, picture: StaffPicture) -> Instruction:
    # "Pause the reminders to Dana" must not switch a property off.
    if not _only_places(rest, picture):
        return _UNKNOWN
    if place := phrases.opens("at", rest := rest.strip()):
        rest = rest[place.end() :]
    return Instruction(kind, rest.strip(" :?.!"), everywhere=bool(phrases.find("all_properties", rest)))


def _subject(rest: str, picture: StaffPicture) -> str:
    subject = _heading(rest, picture)[1].split("\n")[0]
    for place in phrases.pattern("at").finditer(phrases.fold(subject)):
        if place.start() and _only_places(subject[place.start() :], picture):
            subject = subject[: place.start()]
            break
    return phrases.without("after_subject", trimming.unsteered(subject).strip(' :?.!"“”')).strip(" ,")


def _names_a_place(text: str, picture: StaffPicture) -> bool:
    return bool(phrases.opens("at", text)) and _only_places(text, picture)


def _only_places(text: str, picture: StaffPicture) -> bool:
    places = phrases.words(" ".join(picture.properties))
    return all(word in places for word in phrases.words(phrases.without("around_a_place", text)))


def _day_back(body: str, today: date) -> date | None:
    """Away "until Monday" is back on Monday; away "through Friday" is back the day after."""
    if phrases.find("starting_later", body):
        return None
    for name, days_after in (("back_on", 0), ("away_through", 1)):
        for lead in phrases.pattern(name).finditer(phrases.fold(body)):
            if day := dates.day_at_start(body[lead.end() :], today):
                return day + timedelta(days_after)
    return None
