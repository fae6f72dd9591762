"""Who may hear a policy, and what is too personal to be one."""

from dataclasses import replace
from datetime import timedelta

from clara import clock
from clara.guards import privacy
from clara.judges.readings import Lesson
from clara.records import Audience, Channel, Person, Property, Stage

# How long after its lease a residency is taken on trust, and how long after a record showed them staying on.
AFTER_A_LEASE = timedelta(days=60)
MONTH_TO_MONTH = timedelta(days=365)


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
    trusted = lives_here and is_proven(person, channel) and not may_have_left(person)
    return [Audience.PUBLIC, Audience.RESIDENTS] if trusted else [Audience.PUBLIC]


def may_have_left(person: Person) -> bool:
    """Whether their lease is long over, with no word since. Age alone is no sign: an office may import only once."""
    if person.lease_end is None:
        return False
    seen_on = person.stage_as_of or person.as_of
    until = seen_on + MONTH_TO_MONTH if seen_on and seen_on > person.lease_end else person.lease_end + AFTER_A_LEASE
    return clock.now().date() > until
