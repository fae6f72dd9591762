"""Clara promises only for herself, names no colleague, and claims no action that she did not take."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from clara.judgment.phrasebook import Phrasebook, bare, plain

_SENTENCES = re.compile(r"(?<=[.!?])\s+|\n\s*\n")
STEM = 4  # letters compared, so that "replace" meets "replaced"


class Promises:
    def __init__(self) -> None:
        book = Phrasebook(Path(__file__).with_name("promises.toml"))
        self.own = book.pattern(book.data["own"])
        self.commitment = book.pattern(book.data["commitments"])
        self.claim = book.pattern(book.data["claims"])
        self.when = book.pattern(book.words["when"])
        self.negation = book.pattern(book.data["negations"])
        self.filler = frozenset(book.data["filler"].split())
        self.everyday_names = frozenset(book.data["everyday_names"].split())
        self.acts = {act: book.pattern(wordings) for act, wordings in book.data["acts"].items()}

    def offences(self, sentence: str, sources: Sequence[str]) -> Iterator[str]:
        words = self.own.sub("", plain(sentence))
        for found in (*self.commitment.finditer(words), *self.claim.finditer(words)):
            said = re.split("[,\n]", words[found.start() :])[0]
            said = found[0] if len(said) < len(found[0]) else said
            if not any(self._says(source, said, words) for source in sources):
                yield said

    def _says(self, source: str, said: str, sentence: str) -> bool:
        """Whether the source has the same act at the same time, and does not deny it."""
        if any(when[0] not in source and not self._meanings(when[0]) & self._meanings(source)
               for when in self.when.finditer(sentence)):  # fmt: skip
            return False
        wanted = self._meanings(said)
        return any(
            wanted <= self._meanings(line) and bool(self.negation.search(line)) <= bool(self.negation.search(sentence))
            for line in (*source.split("\n"), source)
        ) and (bool(wanted) or said in source)

    def _meanings(self, words: str) -> set[str]:
        """The acts and times that the words name, in either language, or failing that their stems."""
        named = {act for act, wordings in self.acts.items() if wordings.search(words)}
        for wordings in self.acts.values():
            words = wordings.sub("", words)
        return named | {word[:STEM] for word in re.findall(r"[a-z]+", words) if word not in self.filler}

    def named(self, text: str, names: Sequence[str], told: set[str]) -> str | None:
        written = bare(text)
        for name in names:
            parts = [part for part in re.findall(r"\w+", bare(name).lower()) if len(part) > 1]
            for part in parts:
                if part in told or part not in written.lower():
                    continue
                # "Will" and "May" are names only with their capital, inside a sentence or beside the surname.
                form = rf"(?<=[a-z,] ){part.title()}(?! \d)" if part in self.everyday_names else f"(?i:{part})"
                if found := re.search(rf"\b(?:(?i:{' '.join(parts)})|{form})(?=s?\b)", written):
                    return found[0]
        return None


_promises = cache(Promises)


def for_someone_else(text: str, sources: Sequence[str], names: Sequence[str]) -> str | None:
    """The first words that commit or name someone else, or claim an action, and that no source says."""
    known = [plain(source) for source in sources]
    unquoted = [part for part in _SENTENCES.split(text) if not any(plain(part) in source for source in known)]
    told = {word for source in known for word in re.findall(r"\w+", source)}
    promises = _promises()
    offences = (offence for sentence in unquoted for offence in promises.offences(sentence, known))
    return promises.named("\n".join(unquoted), names, told) or next(offences, None)
