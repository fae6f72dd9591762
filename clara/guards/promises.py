"""Clara promises only for herself, names no colleague, and claims no action that she did not take."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from clara.text.phrasebook import Phrasebook, bare, plain

_SENTENCES = re.compile(r"(?<=[.!?])\s+|\n\s*\n")
REACH = 300  # characters after a promise that can say what and when
STEM = 4  # letters compared, so that "paint" meets "painted"


class Promises:
    def __init__(self) -> None:
        book = Phrasebook(Path(__file__).with_name("promises.toml"))
        self._own = book.pattern(book.data["own"])
        # Each kind of offence, and the manner in which a source must speak to excuse it.
        self._kinds = [
            (book.pattern(book.data["commitments"]), book.pattern(book.data["undertaken"])),
            (book.pattern(book.data["claims"]), book.pattern(book.data["done"])),
        ]
        self._when = book.phrases("when")
        self._negation = book.pattern(book.data["negations"])
        self._acts = {act: book.pattern(wordings) for act, wordings in book.data["acts"].items()}
        self._filler = frozenset(book.data["filler"].split())
        self._everyday_names = frozenset(book.data["everyday_names"].split())

    def offences(self, sentence: str, sources: Sequence[str]) -> Iterator[str]:
        words = self._own.sub("", plain(sentence))
        for offence, manner in self._kinds:
            for found in offence.finditer(words):
                said = found[0] + re.split("[,\n]", words[found.end() : found.end() + REACH], maxsplit=1)[0]
                if not any(self._excuses(source, manner, found[0], said) for source in sources):
                    yield said

    def _excuses(self, source: str, manner: re.Pattern[str], core: str, said: str) -> bool:
        """Whether the source has the same act at the same time, and does not deny it."""
        times = self._meanings(" ".join(self._when.findall(said)))
        act = self._meanings(core) or self._meanings(said)
        if not act or not times <= self._meanings(source):
            return False
        denied = bool(self._negation.search(said))
        return any(
            act <= self._meanings(line) and manner.search(line) and (denied or not self._denies(line, act))
            for line in source.split("\n")
        )

    def _denies(self, line: str, act: set[str]) -> bool:
        return any(self._negation.search(clause) and act & self._meanings(clause) for clause in line.split(","))

    def _meanings(self, words: str) -> set[str]:
        """The acts and times that the words name, in either language, and the stems of the other words."""
        named = {act for act, wordings in self._acts.items() if wordings.search(words)}
        for act in named:
            words = self._acts[act].sub("", words)
        return named | {word[:STEM] for word in re.findall(r"[a-z]+", words) if word not in self._filler}

    def named(self, text: str, names: Sequence[str], told: set[str]) -> str | None:
        written = bare(text)
        lowered = written.lower()
        for name in names:
            parts = re.findall(r"\w\w+", bare(name).lower())
            for part in (part for part in parts if part not in told and part in lowered):
                # "Will" and "May" are names only with their capital, inside a sentence or beside the surname.
                alone = rf"(?<=[a-z,] ){part.title()}(?! \d)" if part in self._everyday_names else f"(?i:{part})"
                whole = " ".join(parts).title() if len(parts) > 1 else alone
                if found := re.search(rf"\b(?:{whole}|{alone})(?=s?\b)", written):
                    return found[0]
        return None


_promises = cache(Promises)


def for_someone_else(text: str, sources: Sequence[str], names: Sequence[str]) -> str | None:
    """The first words that name or commit someone else, or claim an action, and that no source says."""
    known = [plain(source) for source in sources]
    unquoted = [part for part in _SENTENCES.split(text) if not any(plain(part) in source for source in known)]
    told = {word for source in known for word in re.findall(r"\w+", source)}
    promises = _promises()
    offences = (offence for sentence in unquoted for offence in promises.offences(sentence, known))
    return promises.named("\n".join(unquoted), names, told) or next(offences, None)
