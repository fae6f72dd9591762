"""Checks an arriving message for emergencies, before it is stored and before any judge reads it."""

from clara.guards import life_safety
from clara.records import (
    Channel,
    Hazard,
    MessageKind,
)
from clara.records.arrival import Arrival
from clara.text import embedding


def reported_in(arrival: Arrival) -> tuple[Hazard, ...]:
    """The hazards that a message reports, also in its subject and in what was cut as a signature."""
    if arrival.history or arrival.from_sent_folder or arrival.kind in (MessageKind.BOUNCE, MessageKind.RECEIPT):
        return ()
    if arrival.channel is Channel.TEXT and arrival.text.strip().upper() == "HELP":
        return ()  # the carriers' keyword, whose answer says to call 911
    relayed = [writer.text for writer in (arrival.lead, arrival.forwarded) if writer]
    subject = "" if arrival.old_subject else arrival.subject
    # The classifier knows how people write, so automatic mail is read for plain signs alone.
    by_a_person = arrival.kind is MessageKind.MESSAGE
    texts = dict.fromkeys(filter(None, (arrival.text, *relayed, subject, arrival.trimmed if by_a_person else "")))
    embedder = embedding.shared() if by_a_person else None
    found = [hazard for text in texts for hazard in life_safety.hazards_in(text, embedder, by_words=by_a_person)]
    return tuple(dict.fromkeys(found))


def are_plain(arrival: Arrival) -> bool:
    """Whether a plain sign stands anywhere in it. If none does, its hazards are only a resemblance."""
    relayed = [writer.text for writer in (arrival.lead, arrival.forwarded) if writer]
    subject = "" if arrival.old_subject else arrival.subject
    return any(life_safety.is_plain(text) for text in (arrival.text, subject, arrival.trimmed, *relayed) if text)
