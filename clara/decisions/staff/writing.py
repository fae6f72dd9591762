"""A colleague has Clara write to a person. She shows who would get which words, and sends them on SEND."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from clara.decisions.actions import Action, SendWords, tell
from clara.decisions.snapshots import StaffSnapshot
from clara.escalation.drafts import Actor
from clara.escalation.offers import Proposal
from clara.escalation.requests import in_its_circumstances
from clara.escalation.unfinished import Unfinished
from clara.guards import privacy
from clara.guards.screening import Lawfulness, Screening
from clara.judges.commands.instructions import BOOK
from clara.judges.readings import Judge
from clara.records import Person, Property, Purpose, Stage
from clara.templates.sentences import Line, say
from clara.text import wording

MOST_LISTED = 8


def meant(seen: StaffSnapshot, description: str, among: Iterable[Person] | None = None) -> list[Person]:
    """The people whom every word fits: a name, an address, a unit, a property or a stage."""
    people = list(seen.people if among is None else among)
    if "@" in description:
        written = {word.strip(".,:;<>()") for word in description.lower().split()}
        return [person for person in people if written & {person.email, person.stated_email}]
    words = set(wording.key(BOOK.without("around_a_name", description)).split())
    return [person for person in people if words and words <= _known_by(person, _home(seen, person))]


def read_back(
    seen: StaffSnapshot, judge: Judge, by: Actor, order: Unfinished, people: Sequence[Person]
) -> list[Action]:
    words = order.instruction.words
    order = order.model_copy(update={"person_ids": tuple(person.id for person in people), "send": [], "used": []})
    if not people:
        return tell(by, None, say("writing.nobody", about=order.instruction.about))
    if len(people) > 1:
        listed = [(person, _home(seen, person)) for person in people[:MOST_LISTED]]
        return tell(by, None, say("writing.which", listed=listed, count=len(people)), offer=order)
    (person,) = people
    if why := _unreachable(seen, person):
        return tell(by, None, why)
    if not words:
        return tell(by, None, say("writing.what", person=person), offer=order)
    screening = _screen(seen, judge, person, words)
    if why := _objection(screening, by):
        return tell(by, None, why, offer=order)
    order.send = [Proposal(text=words, doubt=screening.reason)]
    line = say(
        "writing.read_back",
        person=person,
        home=_home(seen, person),
        proposal=order.send[0],
        secret=person.stage is not Stage.RESIDENT and privacy.holds_secret(_question(seen, person), words),
        has_files=bool(seen.message.files),
    )
    return tell(by, None, line, purpose=Purpose.READ_BACK, offer=order)


def reworded(order: Unfinished, words: str) -> Unfinished:
    return order.model_copy(update={"instruction": replace(order.instruction, words=words)})


def send(seen: StaffSnapshot, judge: Judge, by: Actor, order: Unfinished, person: Person) -> list[Action]:
    """Everything is checked again, since days may have passed since the read-back."""
    (shown,) = order.send
    screening = _screen(seen, judge, person, shown.text)
    if _unreachable(seen, person) or _objection(screening, by) or (screening.reason and not shown.doubt):
        return read_back(seen, judge, by, order, [person])
    return [SendWords(person, _home(seen, person), shown.text, _question(seen, person), seen.people[person], by)]


def _home(seen: StaffSnapshot, person: Person) -> Property:
    return next(place for place in seen.theirs if place.id == person.property_id)


def _known_by(person: Person, home: Property) -> set[str]:
    return set(wording.key(" ".join([person.name, person.unit, person.stage, home.name, *home.aliases])).split())


def _unreachable(seen: StaffSnapshot, person: Person) -> Line | None:
    if person.on_hold:
        return say("writing.on_hold", person=person)
    return say("writing.paused", home=_home(seen, person)) if _home(seen, person).is_off else None


def _question(seen: StaffSnapshot, person: Person) -> str:
    """What they are waiting to hear about, since "Tell Dana no" may answer it."""
    return "\n\n".join(map(in_its_circumstances, seen.people[person]))


def _screen(seen: StaffSnapshot, judge: Judge, person: Person, words: str) -> Screening:
    return judge.screen(_question(seen, person), words, _home(seen, person).state)


def _objection(screening: Screening, by: Actor) -> Line | None:
    if screening.verdict is Lawfulness.UNLAWFUL:
        return say("writing.unlawful", reason=screening.reason)
    if screening.verdict is Lawfulness.UNSURE and not by.staff.manages:
        return say("writing.needs_manager", reason=screening.reason)
    return None
