"""A property's policies, made ready for matching."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

from clara.judges.builtin.matching import nearness, pairs, topics
from clara.judges.builtin.matching.repeating import BOOK, changes_one_thing, repeats, restates, terms
from clara.judges.picture import KnownPolicy
from clara.judges.readings import Lesson
from clara.records.vocabulary import Stage
from clara.text import sentences, spanish, wording
from clara.text.embedding import Embedder
from clara.text.phrasebook import plain
from clara.text.vectors import Vectors

ON_THE_SUBJECT = 0.2  # the least nearness at which a policy is suggested
# To answer free wording, a policy must be this near, this much nearer than the next, and have these odds.
NEAR, MARGIN, SURE = 0.5, 0.05, 0.92
SURE_IN_ITS_WORDS = 0.6  # the odds will do if the question uses no word that the policy lacks
RIVAL, BOTH_PRICED = 0.72, 0.1  # for nearness and agreement of topics, added up
BEARS, TOPIC_BEARS = 0.3, 0.45  # the least cosine to a question, of its story or of the story's topic
LIKELY = 0.2  # the least odds at which a story has a topic
TRIED = 5  # the nearest policies, which a question may nearly repeat
LONGEST = 300  # characters; a longer question holds more than a small model can weigh


@dataclass(frozen=True)
class Index:
    policies: tuple[KnownPolicy, ...]
    embedder: Embedder | None
    vectors: Vectors | None = None

    def repeated(self, words: str) -> list[KnownPolicy]:
        """The policies whose question, or one of whose learned wordings, is these very words. Newest first."""
        key = wording.key(words)
        found = self._by_question.get(key) or self._by_wording.get(key, [])
        return self._with_twins(found[0]) if found else []

    def settling(self, question: str, story: str = "", stage: Stage | None = None) -> list[KnownPolicy]:
        """The policy that surely answers it, expired or not, with any other audience's answer to the same question."""
        if story and (known := self.repeated(f"{story} {question}") or self.repeated(f"{question} {story}")):
            return known
        found = self.repeated(question) or self._reworded(question, stage)
        narrowed = found and self._bears(story, question, found[0])
        return found if not narrowed or self._sure(f"{story} {question}", found[0]) else []

    def closest(self, text: str, stage: Stage | None = None) -> list[KnownPolicy]:
        """Up to three on the text's subject, best first."""
        near = [p for score, p in self._ranking.nearest(text, stage) if score >= ON_THE_SUBJECT or not self.embedder]
        return list(dict.fromkeys([*self.repeated(text), *near]))[:3]

    def asking_the_same(self, lesson: Lesson) -> KnownPolicy | None:
        """The policy whose answer the lesson should replace."""
        if same := self._by_question.get(wording.key(lesson.question)):
            return same[0]
        near = [policy for _, policy in self._ranking.nearest(lesson.question)[:TRIED]]
        if _is_statement(lesson):
            return next(
                (p for p in near if _is_statement(p) and restates(lesson.answer, p.answer, self.embedder)), None
            )
        return next((p for p in near if repeats(lesson.question, p.question, self.embedder)), None)

    def rival_of(self, lesson: Lesson) -> KnownPolicy | None:
        """A policy on another question that the lesson may have made out of date."""
        whole = nearness.entry_of(lesson.question, lesson.answer).texts[1]
        for score, policy in self._ranking.nearest(whole)[:TRIED]:
            priced = all(pairs.GIVES["price"].search(plain(answer)) for answer in (lesson.answer, policy.answer))
            if (
                score + topics.agreement(lesson.question, policy.question, self.embedder) + BOTH_PRICED * priced
                >= RIVAL
            ):
                return policy
        return None

    def _reworded(self, question: str, stage: Stage | None) -> list[KnownPolicy]:
        if self.embedder is None or len(question) > LONGEST or not (near := self._ranking.nearest(question, stage)):
            return []
        for _, policy in near[:TRIED]:
            if any(repeats(question, known, self.embedder) for known in _wordings(policy)):
                return self._with_twins(policy)
        score, best = near[0]
        twins = self._with_twins(best)
        next_best = next((score for score, policy in near if policy not in twins), 0)
        if score < NEAR or score - next_best < MARGIN or not self._sure(question, best):
            return []
        return [policy for policy in twins if policy is best or self._sure(question, policy)]

    def _sure(self, asked: str, policy: KnownPolicy) -> bool:
        if self.embedder is None or BOOK.is_only("bare_answer", policy.answer):
            return False
        if changes_one_thing(asked, policy.question, policy.answer, self.embedder):
            return False
        pair = pairs.joined(asked, policy.question, policy.answer)
        odds = pairs.classifier(self.embedder.embed).odds(pair, self.embedder)
        return odds["yes"] >= (SURE_IN_ITS_WORDS if _asks_in_its_words(asked, policy) else SURE)

    def _bears(self, story: str, question: str, policy: KnownPolicy) -> bool:
        """Whether the story may narrow the question: "I ride a motorcycle. How much is parking?"."""
        if self.embedder is None or wording.subjects(story) <= wording.subjects(f"{question} {policy.question}"):
            return False
        return bears(story, question, self.embedder)

    def _with_twins(self, policy: KnownPolicy) -> list[KnownPolicy]:
        return list(self._by_question.get(wording.key(policy.question), [policy]))

    @cached_property
    def _by_question(self) -> dict[str, list[KnownPolicy]]:
        found = defaultdict(list)
        for policy in sorted(self.policies, key=lambda policy: -policy.version_id):
            found[wording.key(policy.question)].append(policy)
        return {key: policies for key, policies in found.items() if key}

    @cached_property
    def _by_wording(self) -> dict[str, list[KnownPolicy]]:
        found = defaultdict(list)
        for policy in sorted(self.policies, key=lambda policy: (policy.expired, -policy.version_id)):
            for text in _wordings(policy)[1:]:
                found[wording.key(text)].append(policy)
        return dict(found)

    @cached_property
    def _ranking(self) -> nearness.Ranking:
        return nearness.Ranking(self.policies, self.embedder, self.vectors)


@lru_cache(maxsize=64)
def index_of(policies: tuple[KnownPolicy, ...], embedder: Embedder | None, vectors: Vectors | None) -> Index:
    return Index(policies, embedder, vectors)


def bears(story: str, question: str, embedder: Embedder) -> bool:
    """Whether a sentence of the story, or its topic, is near the question in meaning."""
    asked = embedder.embed([spanish.in_english(question)])[0]
    for sentence in sentences.split(story):
        topic, odds = topics.topic_of(sentence.text, embedder)
        told, usual = embedder.embed([spanish.in_english(sentence.text), topic.question if topic else ""])
        if asked @ told >= BEARS or (odds >= LIKELY and asked @ usual >= TOPIC_BEARS):
            return True
    return False


def _wordings(policy: KnownPolicy) -> list[str]:
    """Its question, then each of the questions within that and each learned wording, if it names its subject."""
    parts = [span.text for span in sentences.split(policy.question)] if policy.question.count("?") > 1 else []
    asking = [part for part in parts if part.endswith("?")]
    return [policy.question, *filter(wording.subjects, (*asking, *policy.wordings))]


def _asks_in_its_words(asked: str, policy: KnownPolicy) -> bool:
    """It must be a question: "refund the deposit" also has only the policy's words."""
    said = wording.key(spanish.in_english(f"{policy.question} {policy.answer}")).split()
    known = set(map(wording.stem, said))
    return ("?" in asked or BOOK.opens("asking", asked)) and known.issuperset(map(wording.stem, terms(asked)[1]))


def _is_statement(taught: Lesson | KnownPolicy) -> bool:
    return wording.key(taught.question) == wording.key(taught.answer)
