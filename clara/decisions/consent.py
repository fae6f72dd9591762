"""STOP and START, in any reasonable wording. They come before the rest of a text's turn, and never in its place."""

from collections.abc import Callable

from clara.decisions.actions import Action, NotePerson, Say, SetTexting
from clara.decisions.snapshots import MessageSnapshot, PersonSnapshot
from clara.escalation.drafts import Draft
from clara.records import Message, Purpose, State
from clara.templates.sentences import say
from clara.text import phone_words, wording
from clara.text.spanish import language_of


def decide(seen: MessageSnapshot, the_rest: Callable[[], list[Action]]) -> list[Action]:
    """Act on STOP, START or HELP in a text. `the_rest` decides what the text would have done anyway."""
    message, text = seen.message, seen.message.text
    if phone_words.only_opts_out(text):
        return _stop(seen)
    # A colleague's longer text may be meant for a renter, so only the opt-out alone counts.
    if message.person and phone_words.opts_out(text):
        # In an emergency, the safety instructions are the last word.
        return ([SetTexting(message.sender, False)] if message.hazards else _stop(seen)) + the_rest()
    start: list[Action] = [SetTexting(message.sender, True)]
    if phone_words.says("opt_in_alone", text):
        return start + ([] if phone_words.carrier_answers(text) else _tell(message, "phone.started"))
    if wording.key(text) == "yes" and seen.opted_out:  # to the carrier, that also means START
        was_asked = isinstance(seen, PersonSnapshot) and any(m.state is State.WAITING_ON_CUSTOMER for m in seen.own)
        return start + (the_rest() if message.staff or was_asked else [])
    return _tell(message, "phone.help") if phone_words.says("help_alone", text) else the_rest()


def _stop(seen: MessageSnapshot) -> list[Action]:
    message = seen.message
    if seen.opted_out:
        return []  # the law allows one confirmation
    stop: list[Action] = [SetTexting(message.sender, False)]
    if message.staff:
        told = Draft(Purpose.NOTE, message.staff, [say("phone.stopped")], subject=say("phone.stopped_subject"))
        return [*stop, Say(told)]
    return stop + ([] if phone_words.carrier_answers(message.text) else _tell(message, "phone.stopped", stop=True))


def _tell(message: Message, template: str, *, stop: bool = False) -> list[Action]:
    if message.staff:
        return [Say(Draft(Purpose.NOTE, message.staff, [say(template)], replies_to=message))]
    assert message.person
    person = message.person.current
    draft = Draft(Purpose.ACKNOWLEDGEMENT, person, [say(template)], replies_to=message, confirms_stop=stop)
    return [NotePerson(person, language_of(message.text, person.language)), Say(draft)]
