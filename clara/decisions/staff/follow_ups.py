"""A colleague's answer to Clara's question about an instruction: which property, which person, which day, or SEND."""

from dataclasses import replace
from datetime import date

from clara.decisions.actions import Action, UseOffer, tell
from clara.decisions.outages import announcing
from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import fixed_forms, instructions, writing
from clara.escalation.drafts import Actor
from clara.escalation.unfinished import Unfinished
from clara.judges import commands as fixed
from clara.judges import trimming
from clara.judges.commands import dates
from clara.judges.commands.instructions import BOOK
from clara.judges.readings import InstructionKind, Judge
from clara.records import Person, Property, Purpose
from clara.templates.sentences import say
from clara.text import wording

FEW_WORDS = 5


def is_one(seen: StaffSnapshot) -> bool:
    """Whether the message answers that question, and is not about something new."""
    order = seen.unfinished
    if order is None or seen.message.matter_id or seen.message.forwarded_from:
        return False
    words, kind = own_words(seen), order.instruction.kind
    if _says_send(seen):
        return kind is InstructionKind.WRITE
    if order.used or not words:
        return False
    if fixed.consists_of("never_mind", words) or _people_picked(seen, order) or _day_given(seen, order):
        return True
    if instructions.is_new_subject(seen):
        return False
    if kind is InstructionKind.WRITE and (len(order.person_ids) == 1 or order.property_id):
        return True
    return len(words.split()) <= FEW_WORDS and not instructions.is_thanks(seen)


def decide(seen: StaffSnapshot, judge: Judge, by: Actor) -> list[Action]:
    order, words = seen.unfinished, own_words(seen)
    assert order
    assert seen.asked
    if order.used:
        return tell(by, None, say("command.already", word="send") if "send" in order.used else say("writing.replaced"))
    if fixed.consists_of("never_mind", words):
        return [UseOffer(seen.asked, "dropped"), *tell(by, None, say("colleague.dropped"))]
    if order.to_residents:
        return _on_announcing(seen, judge, by, order)
    if order.instruction.kind is InstructionKind.WRITE:
        return _on_writing(seen, judge, by, order)
    instruction = replace(order.instruction, until=_day_given(seen, order))
    if instruction.kind is InstructionKind.REMEMBER and fixed.consists_of("all_of_them", words):
        instruction = replace(instruction, everywhere=True)
    places = _property_picked(seen) or seen.theirs
    if len(places) == 1:
        instruction = replace(instruction, everywhere=False)
    return instructions.carry_out(seen, judge, by, order.model_copy(update={"instruction": instruction}), places)


def own_words(seen: StaffSnapshot) -> str:
    assert seen.staff
    return trimming.body(fixed_forms.without_note(seen.message.text), seen.staff.name)


def _on_writing(seen: StaffSnapshot, judge: Judge, by: Actor, order: Unfinished) -> list[Action]:
    assert seen.asked
    people, text = _people_offered(seen, order), own_words(seen)
    if len(order.person_ids) > 1 or not people:
        return writing.read_back(seen, judge, by, order, _people_picked(seen, order) or people)
    if _says_send(seen) and order.send:
        return [UseOffer(seen.asked, "send"), *writing.send(seen, judge, by, order, people[0])]
    if _is_for_clara(text, by):
        line = say("writing.send_or_rewrite" if order.send else "writing.what", person=people[0], order=order)
        again = tell(by, None, line, purpose=Purpose.READ_BACK, offer=order.model_copy(update={"used": []}))
        return [UseOffer(seen.asked, "replaced"), *again]
    order = writing.reworded(order, trimming.for_the_person(text, by.staff.name, people[0].name))
    return [UseOffer(seen.asked, "replaced"), *writing.read_back(seen, judge, by, order, people)]


def _on_announcing(seen: StaffSnapshot, judge: Judge, by: Actor, order: Unfinished) -> list[Action]:
    assert seen.asked
    text, places = own_words(seen), announcing.offered(seen, order)
    if _says_send(seen) and order.send:
        return announcing.send(seen, judge, by, order)
    if not places and not _is_for_clara(text, by):
        order = order.model_copy(update={"instruction": replace(order.instruction, about=text)})
        places = announcing.meant(seen, text)
    elif not _is_for_clara(text, by):
        order = writing.reworded(order, text)
    return [UseOffer(seen.asked, "replaced"), *announcing.read_back(seen, judge, by, order, places)]


def _is_for_clara(text: str, by: Actor) -> bool:
    is_a_command = fixed_forms.command_in(text, by.staff.name) or fixed_forms.command_with_more(text)
    return bool(is_a_command) or fixed.consists_of("assent", text)


def _says_send(seen: StaffSnapshot) -> bool:
    assert seen.staff
    command = fixed_forms.command_in(fixed_forms.without_note(seen.message.text), seen.staff.name)
    return command == fixed_forms.Command("send")


def _people_offered(seen: StaffSnapshot, order: Unfinished) -> list[Person]:
    return [person for person in seen.people if person.id in order.person_ids]


def _people_picked(seen: StaffSnapshot, order: Unfinished) -> list[Person]:
    return writing.meant(seen, own_words(seen), _people_offered(seen, order)) if len(order.person_ids) > 1 else []


def _property_picked(seen: StaffSnapshot) -> list[Property]:
    """Only if the answer is a name and no more: "not Juniper" picks none."""
    words = set(wording.key(BOOK.without("around_a_name", own_words(seen))).split())
    names = {place: wording.key(" ".join([place.name, place.address, *place.aliases])) for place in seen.theirs}
    fitting = [place for place, name in names.items() if words and words <= set(name.split())]
    return [place for place in fitting if place in seen.named] or fitting


def _day_given(seen: StaffSnapshot, order: Unfinished) -> date | None:
    words = own_words(seen)
    if order.instruction.kind is not InstructionKind.AWAY or len(words.split()) > FEW_WORDS:
        return None
    return fixed.day_back(words, seen.today) or dates.day_at_start(words, seen.today)
