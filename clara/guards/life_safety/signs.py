"""Finds the plain signs of danger that signs.toml lists."""

from functools import cache
from pathlib import Path

from clara.guards.life_safety.context import Context
from clara.records.vocabulary import Hazard
from clara.text.phrasebook import Phrasebook


class Signs:
    def __init__(self) -> None:
        book = Phrasebook(Path(__file__).with_name("signs.toml"))
        self._context = Context()
        self._cries = book.pattern(book.data["cries"])
        self._hazards = {
            Hazard(name): (book.pattern(lists.get("certain", "")), book.pattern(lists["signs"]))
            for name, lists in book.data["hazards"].items()
        }

    def found_in(self, text: str) -> dict[Hazard, str]:
        """Each hazard that the text states, gravest first, with the words that state it."""
        words = self._context.prepared(text)
        found = {
            hazard: sign[0]
            for hazard, (certain, usual) in self._hazards.items()
            if (sign := certain.search(words) or next(self._context.reported(usual, words), None))
        }
        if not found and (cry := next(self._context.reported(self._cries, words), None)):
            return {Hazard.DANGER: cry[0]}
        return found


signs = cache(Signs)
