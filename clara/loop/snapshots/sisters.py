"""The answer that a colleague may mean by "same as Juniper"."""

from collections.abc import Sequence

from sqlalchemy.orm import Session

from clara.escalation import sisters
from clara.loop import which_property
from clara.records import Matter, Property
from clara.text import wording

MOST_WORDS = 15  # a longer reply says something of its own


def pointed_at(session: Session, matter: Matter, words: str, theirs: Sequence[Property]) -> sisters.SisterAnswer | None:
    """Only if the words name exactly one other property of theirs, in full or by a word of its name."""
    others = [place for place in theirs if place.id != matter.property_id]
    if not others or len(words.split()) > MOST_WORDS or wording.denies(words):
        return None
    named = [place for place in which_property.named_in(session, words) if place.id != matter.property_id]
    said = wording.subjects(words)
    named = named or [place for place in others if said & wording.subjects(place.name)]
    return (
        sisters.answer_at(session, named[0], matter, or_closest=True)
        if len(named) == 1 and named[0] in others
        else None
    )
