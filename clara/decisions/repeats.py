"""Recognises repeated messages: an auto-responder's replies, and the many copies of one spam."""

from dataclasses import dataclass
from datetime import timedelta

from clara.decisions.snapshots import MessageSnapshot, PersonSnapshot, StaffSnapshot
from clara.judges import responders, trimming
from clara.records import Channel, Purpose, Stage
from clara.text import embedding, wording

SHORTEST_ECHO = 4  # words; people do write "on it" or "SEND" twice running
NO_COINCIDENCE = 25  # words; two strangers do not write this much alike by chance
COINCIDENCES = 3  # of a shorter text, at one property
BURST = timedelta(hours=1)  # within which those must come: over a week, a popular question is asked that often


@dataclass(frozen=True)
class Copy:
    long: bool
    exact: bool  # else it has other numbers, links or addresses


def is_from_a_responder(seen: MessageSnapshot) -> bool:
    """Whether a message with no automatic headers is a machine's all the same."""
    message = seen.message
    if message.channel not in (Channel.EMAIL, Channel.TEXT) or message.is_lead:
        return False
    if not isinstance(seen, StaffSnapshot):
        # A responder answers at once, so any other mail is given the benefit of the doubt.
        return seen.just_written_to and not message.hazards and responders.is_canned(message.text, embedding.shared())
    if _echoes(seen):
        return True
    embedder = embedding.shared()
    text, askers = message.text, (asker for each in seen.in_hand.values() for asker in each.matter.askers)
    if any(trimming.greets(text, asker.person.current.name) for asker in askers):
        return False  # no responder knows whom the matter is about
    return responders.is_canned(text, embedder) and not (
        responders.takes_it_on(text, embedder) or responders.decides(text, embedder)
    )


def copy_in(seen: PersonSnapshot) -> Copy | None:
    """Whether a stranger's first words are what other strangers have been sending. A listing site's are a form."""
    message, person = seen.message, seen.person
    stranger = person.stage is Stage.PROSPECT and not (person.as_of or person.introduced)
    if not stranger or message.channel not in (Channel.EMAIL, Channel.TEXT) or message.is_lead or message.hazards:
        return None
    long, here = len(message.text.split()) >= NO_COINCIDENCE, seen.place.id if seen.place else None
    others = (copy for copy in seen.copies if copy.staff_id is None and copy.sender != message.sender)
    texts = [copy.text for copy in others if long or (copy.property_id == here and message.at - copy.at < BURST)]
    if len(texts) < (1 if long else COINCIDENCES):
        return None
    return Copy(long, exact=wording.key(message.text) in map(wording.key, texts))


def _echoes(seen: StaffSnapshot) -> bool:
    """Whether it answers her read-back with the very words that she was reading back."""
    text, read_back = seen.message.text, seen.answered is not None and seen.answered.purpose is Purpose.READ_BACK
    return read_back and seen.prompt is not None and seen.prompt.text == text and len(text.split()) >= SHORTEST_ECHO
