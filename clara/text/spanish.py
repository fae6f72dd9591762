"""Tells Spanish from English, and puts it into rough English word for word for the sentence model."""

import re
import tomllib
from functools import cache
from pathlib import Path

from clara.records.vocabulary import Language
from clara.text.phrasebook import plain

LONGEST_PHRASE = 3  # words
SHORTEST_STEM, LONGEST_STEM = 3, 12  # letters


class Glossary:
    def __init__(self) -> None:
        data = tomllib.loads(Path(__file__).with_name("spanish.toml").read_text(encoding="utf-8"))
        self._english = frozenset(data["english"].split())
        self.markers = {language: frozenset(words.split()) for language, words in data["markers"].items()}
        self._meanings: dict[str, str] = dict.fromkeys(data["dropped"].split(), "") | {
            form: meaning for meaning, forms in data["glossary"].items() for form in forms.split()
        }
        self._stem_starts = frozenset(form[:SHORTEST_STEM] for form in self._meanings if form.endswith("*"))

    def in_english(self, text: str) -> str:
        """The gloss of a Spanish text. Any other comes back as it is."""
        words = re.findall(r"\w+", plain(text))
        spanish = sum(word not in self._english and self._meaning(word) is not None for word in words)
        # Some stems also begin English words, so a stray match or two must not be enough.
        if spanish <= sum(word in self._english for word in words) or 3 * spanish < len(words):
            return text
        gloss = []
        while words:
            meaning, length = self._opening(words)
            gloss += meaning.split()
            del words[:length]
        return " ".join(gloss) + "?" * ("?" in text)

    def _opening(self, words: list[str]) -> tuple[str, int]:
        """The meaning of the longest phrase that the words begin with, and its length."""
        for length in range(LONGEST_PHRASE, 1, -1):
            if meaning := self._meanings.get("_".join(words[:length])):
                return meaning, length
        meaning = self._meaning(words[0])
        return words[0] if meaning is None else meaning, 1

    def _meaning(self, word: str) -> str | None:
        if word[:SHORTEST_STEM] not in self._stem_starts:
            return self._meanings.get(word)
        stems = (f"{word[:end]}*" for end in range(min(len(word), LONGEST_STEM), SHORTEST_STEM - 1, -1))
        return next((self._meanings[form] for form in (word, *stems) if form in self._meanings), None)


glossary = cache(Glossary)


def in_english(text: str) -> str:
    return glossary().in_english(text)


def language_of(text: str, usual: Language = "en") -> Language:
    words = re.findall(r"\w+", plain(text))
    english, spanish = (sum(word in glossary().markers[name] for word in words) for name in ("en", "es"))
    spanish += "¿" in text or "¡" in text
    if english == spanish:
        return usual
    return "en" if english > spanish else "es"
