"""Who may hear a policy, and what is too personal to be one."""

from dataclasses import replace

from clara.guards import privacy
from clara.judges.readings import Lesson
from clara.records import Audience, Channel, Person, Property, Stage


def audience_of(lesson: Lesson) -> Audience:
    """Its own audience, except that a door code or a password is never for the public."""
    secret = lesson.audience is Audience.PUBLIC and privacy.holds_secret(lesson.question, lesson.answer)
    return Audience.RESIDENTS if secret else lesson.audience


def guarded(lesson: Lesson) -> Lesson:
    return replace(lesson, audience=audience_of(lesson))


def personal_in(lesson: Lesson, asker: Person | None = None) -> str | None:
    """What ties a lesson to one person, or None. A lesson for staff only is not checked."""
    if lesson.audience is Audience.STAFF:
        return None
    name, unit = (asker.name, asker.unit) if asker else ("", "")
    return privacy.personal_in(lesson.answer, name=name, unit=unit, question=lesson.question) or next(
        privacy.names_in(lesson.question, name), None
    )


def is_proven(person: Person, channel: Channel) -> bool:
    """Whether a reply reaches only the person on file. Caller ID can be faked, and a visitor can type anything."""
    return channel is not Channel.CALL and bool(person.email or person.phone or person.as_of)


def open_to(person: Person, place: Property, channel: Channel) -> list[Audience]:
    lives_here = person.stage is Stage.RESIDENT and person.property_id == place.id
    return [Audience.PUBLIC, Audience.RESIDENTS] if lives_here and is_proven(person, channel) else [Audience.PUBLIC]
