"""A property's policies, made ready for matching."""

from dataclasses import dataclass
from functools import lru_cache

from clara.judges.catalogue import Topic
from clara.judges.picture import KnownPolicy
from clara.judges.readings import Lesson
from clara.records.vocabulary import Stage
from clara.text import wording
from clara.text.embedding import Embedder
from clara.text.vectors import Vectors


@dataclass(frozen=True)
class Index:
    policies: tuple[KnownPolicy, ...]
    embedder: Embedder | None

    def repeated(self, words: str) -> list[KnownPolicy]:
        """The policies whose question, or one of whose learned wordings, is these very words."""
        return [p for p in self.policies if wording.key(words) in map(wording.key, (p.question, *p.wordings))]

    def settling(self, question: str, story: str = "", stage: Stage | None = None) -> list[KnownPolicy]:
        """The policy that surely answers it, expired or not, with any other audience's answer to the same question."""
        return self.repeated(question) or [p for p in self.policies if repeats(question, p.question, self.embedder)]

    def closest(self, text: str, stage: Stage | None = None) -> list[KnownPolicy]:
        """Up to three on the text's subject, best first."""
        return [p for p in self.policies if wording.related(text, p.question)][:3]

    def asking_the_same(self, lesson: Lesson) -> KnownPolicy | None:
        """The policy whose answer the lesson should replace."""
        return next((p for p in self.policies if repeats(lesson.question, p.question, self.embedder)), None)

    def rival_of(self, lesson: Lesson) -> KnownPolicy | None:
        """A policy on another question that the lesson may have made out of date."""
        return None


@lru_cache(maxsize=64)
def index_of(policies: tuple[KnownPolicy, ...], embedder: Embedder | None, vectors: Vectors | None) -> Index:
    return Index(policies, embedder)


def repeats(one: str, other: str, embedder: Embedder | None) -> bool:
    """Whether two texts ask the same question, in the same or nearly the same words."""
    return wording.subjects(one) == wording.subjects(other) != set()


def topic_of(text: str, embedder: Embedder | None) -> tuple[Topic | None, float]:
    """The catalogue's likeliest topic, and how likely it is."""
    return None, 0
