"""Ranks a property's policies by how near each is to a text: in words, in meaning and in topic."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from clara.judges.builtin.matching import topics
from clara.judges.picture import KnownPolicy
from clara.records.vocabulary import Stage
from clara.text import spanish, wording
from clara.text.classifier import Matrix
from clara.text.embedding import MAX_CHARACTERS, Embedder
from clara.text.vectors import Vectors

FEW = 80  # so many policies are all embedded at once
SHORTLIST = 20  # of more, a question embeds only so many; and only so many are compared by topic
IN_THE_ANSWER = 0.6  # what a shared word counts for there, against 1 in the question
BY_MEANING, BY_TOPIC, BY_WORDS, FOR_A_VENDOR = 0.5, 0.3, 0.2, 0.1


@dataclass
class Entry:
    """What is worked out once for a policy's words."""

    texts: tuple[str, str]  # for the sentence model: the question, and the question with its answer
    stems: dict[str, float]
    vectors: Matrix | None = None  # a row for each text, once they are embedded

    @cached_property
    def profiles(self) -> Matrix:
        assert self.vectors is not None
        return np.array([topics.profile(*each) for each in zip(self.texts, self.vectors, strict=True)])


@lru_cache(maxsize=8192)
def entry_of(question: str, answer: str) -> Entry:
    whole = (question if answer == question else f"{question} {answer}")[:MAX_CHARACTERS]
    if spanish.language_of(question) == "es":  # asked first, since glossing thousands of policies is slow
        question, whole = spanish.in_english(question), spanish.in_english(whole)
    stems = dict.fromkeys(wording.subjects(whole), IN_THE_ANSWER) | dict.fromkeys(wording.subjects(question), 1.0)
    return Entry((question, whole), stems)


def store_vectors(policies: Sequence[KnownPolicy], embedder: Embedder, store: Vectors) -> None:
    """Embeds them all now, so that no question has to wait for it."""
    store.of([text for policy in policies for text in entry_of(policy.question, policy.answer).texts], embedder)


class Ranking:
    def __init__(self, policies: Sequence[KnownPolicy], embedder: Embedder | None, store: Vectors | None) -> None:
        self._policies, self._embedder, self._store = policies, embedder, store
        self._entries = [entry_of(policy.question, policy.answer) for policy in policies]
        self._uses: dict[str, dict[int, float]] = defaultdict(dict)
        for row, (policy, entry) in enumerate(zip(policies, self._entries, strict=True)):
            learned = dict.fromkeys(wording.subjects(" ".join(policy.wordings)), IN_THE_ANSWER)
            for stem, weight in (learned | entry.stems).items():
                self._uses[stem][row] = weight
        if store and embedder:
            waiting = [entry for entry in self._entries if entry.vectors is None]
            kept = store.kept([text for entry in waiting for text in entry.texts])
            for entry in waiting:
                if all(text in kept for text in entry.texts):
                    entry.vectors = np.array([kept[text] for text in entry.texts])

    def nearest(self, text: str, stage: Stage | None = None) -> list[tuple[float, KnownPolicy]]:
        """The nearest few, best first, each with its nearness: about 1 for its own question and 0 for a stranger."""
        text = spanish.in_english(text[:MAX_CHARACTERS])
        scores = self._by_words(text)
        rows = np.argsort(-scores, kind="stable")[: FEW if len(scores) <= FEW else SHORTLIST].tolist()
        if self._embedder and rows:
            self._embed([self._entries[row] for row in rows], self._embedder)
            return self._by_meaning(text, self._embedder.embed([text])[0], BY_WORDS * scores, stage)
        return [(float(scores[row]), self._policies[row]) for row in rows[:SHORTLIST] if scores[row]]

    def _by_words(self, text: str) -> Matrix:
        """The share of the text's words that each policy has. A rare word counts for more."""
        scores, total = np.zeros(len(self._entries), dtype=np.float32), 0.0
        for stem in wording.subjects(text):
            uses = self._uses.get(stem, {})
            rarity = np.log1p(len(scores) / max(len(uses), 1))
            scores[list(uses)] += rarity * np.array(list(uses.values()))
            total += rarity
        return scores / np.float32(total or 1)

    def _by_meaning(
        self, text: str, vector: Matrix, scores: Matrix, stage: Stage | None
    ) -> list[tuple[float, KnownPolicy]]:
        embedded = {row: entry.vectors[1] for row, entry in enumerate(self._entries) if entry.vectors is not None}
        rows = np.array(list(embedded))
        scores[rows] += BY_MEANING * (np.array(list(embedded.values())) @ vector)
        topic, found = topics.profile(text, vector), []
        for row in rows[np.argsort(-scores[rows], kind="stable")[:SHORTLIST]]:
            profiles = self._entries[row].profiles
            score = scores[row] + BY_TOPIC * (profiles @ topic).max()
            if stage is Stage.VENDOR:
                score += FOR_A_VENDOR * topics.for_vendors(profiles[0])
            found.append((float(score), self._policies[row]))
        return sorted(found, key=lambda each: -each[0])

    def _embed(self, entries: list[Entry], embedder: Embedder) -> None:
        if waiting := [entry for entry in entries if entry.vectors is None]:
            texts = [text for entry in waiting for text in entry.texts]
            rows = self._store.of(texts, embedder) if self._store else embedder.embed(texts)
            for entry, vectors in zip(waiting, np.split(rows, len(waiting)), strict=True):
                entry.vectors = vectors
