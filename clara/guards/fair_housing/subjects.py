"""Tells the rent's grace period from a lost package's, and the security deposit from the clubhouse's."""

from pathlib import Path

from clara.text import wording
from clara.text.phrasebook import Phrasebook

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
_NO_SUBJECT = wording.subjects(_BOOK.data["no_subject"])
OTHER = "xotherx"  # `limits` and `periods` know it as something that no law limits


def only_the_laws(asked: str, said: str) -> tuple[str, str]:
    """A plain question and answer, with OTHER for each mention that is of something else. In doubt it is the law's."""
    lists = _BOOK.named
    asked, said = (lists["attached"].sub(OTHER, text) for text in (asked, said))
    if lists["tenancy"].search(f"{asked}\n{said}"):
        return asked, said
    asks_of_a_thing = OTHER in asked or lists["thing"].search(asked)
    if asks_of_a_thing and not lists["deposit"].search(asked):
        said = lists["deposit"].sub(OTHER, said)
    # "Is there a grace period? And where is my package?" asks two things.
    raised = [sentence for sentence in asked.split("\n") if lists["lateness"].search(sentence)]
    asks_of_more = wording.subjects(asked) - _NO_SUBJECT and not lists["paying"].search(f"{asked}\n{said}")
    if all(map(lists["thing"].search, raised)) if raised else asks_of_a_thing or asks_of_more:
        asked, said = (lists["lateness"].sub(OTHER, text) for text in (asked, said))
    return asked, said
