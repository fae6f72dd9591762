"""Names a document's passages, whose words stay as they are, and finds the policies that they are at odds with."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from textwrap import shorten

from clara.documents import Passage
from clara.guards.grounding.figures import figures
from clara.judges.builtin import matching
from clara.judges.builtin.matching import pairs, topics
from clara.judges.builtin.matching.index import SURE
from clara.judges.catalogue import Topic
from clara.judges.proposed import Progress, Proposals, Proposed, full_name, heading_name
from clara.judges.readings import Comparison, Lesson
from clara.text import sentences, wording
from clara.text.embedding import Embedder

GROUPED, NAMED = 0.2, 0.7  # the least odds of a topic at which a passage is listed under it, or takes its question
ONE_TOPIC = 0.6  # the least agreement of topics at which two answers can be at odds
ALIKE = 0.6  # and their least cosine, since any two fees agree in topic
OPENING = 90  # characters of a passage that tell it from the others under its heading


def propose(passages: Sequence[Passage], embedder: Embedder | None, progress: Progress | None) -> Proposals:
    found: list[tuple[Topic | None, str]] = []
    for done, passage in enumerate(passages, 1):
        topic, odds = matching.topic_of(full_name(passage.heading, passage.text), embedder)
        answered = topic.question if topic and odds >= NAMED and _answers(passage, topic, embedder) else ""
        found.append((topic if odds >= GROUPED else None, answered))
        if progress:
            progress(done, len(passages))
    answering, under = Counter(question for _, question in found), Counter(passage.heading for passage in passages)
    proposed = []
    for number, (passage, (topic, answered)) in enumerate(zip(passages, found, strict=True)):
        alone = under[passage.heading] == 1
        if alone and passage.heading.endswith("?"):
            question = heading_name(passage.heading)
        elif answered and answering[answered] == 1:  # of two answers to one question, each is only a part
            question = answered
        else:
            question = _by_heading(passage, alone=alone)
        proposed.append(Proposed(number, question, passage.text, topic.name if topic else ""))
    return Proposals(tuple(proposed))


def _answers(passage: Passage, topic: Topic, embedder: Embedder | None) -> bool:
    if embedder is None or wording.key(passage.text).partition(" ")[0] in ("yes", "no"):
        return False  # a "no" under another question could mean the opposite
    pair = pairs.joined(topic.question, heading_name(passage.heading) or passage.text, passage.text)
    return pairs.classifier(embedder.embed).odds(pair, embedder)["yes"] >= SURE


def _by_heading(passage: Passage, *, alone: bool) -> str:
    if not wording.key(passage.heading):
        return passage.text
    if alone:
        return heading_name(passage.heading)
    opening = next((span.text for span in sentences.split(passage.text) if not span.text.endswith(":")), passage.text)
    return full_name(passage.heading, shorten(opening, OPENING, placeholder="…"))


def at_odds(lesson: Lesson, index: matching.Index) -> Comparison:
    """Stricter than for a colleague's lesson: a handbook has much to say on each subject that contradicts nothing."""
    same = index.asking_the_same(lesson)
    if same and (lesson.question.endswith("?") or _differ(lesson.answer, same.answer)):
        return Comparison(replaces=(same.id,))
    whole = f"{lesson.question} {lesson.answer}"
    rivals = (
        policy.id
        for policy in index.closest(whole)
        if _differ(lesson.answer, policy.answer)
        and _on_one_thing(whole, f"{policy.question} {policy.answer}", index.embedder)
    )
    return Comparison(rivals=tuple(rivals))


def _on_one_thing(one: str, other: str, embedder: Embedder | None) -> bool:
    if topics.agreement(one, other, embedder) < ONE_TOPIC:
        return False
    if embedder is None:
        return True
    first, second = embedder.embed([one, other])
    return float(first @ second) >= ALIKE


def _differ(one: str, other: str) -> bool:
    """Whether each gives a figure that the other lacks; or, with none to compare, whether only one says no."""
    first, second = _figures(one), _figures(other)
    if shared := first.keys() & second.keys():
        return any(first[kind] - second[kind] and second[kind] - first[kind] for kind in shared)
    return wording.denies(one) != wording.denies(other)


def _figures(text: str) -> dict[object, set[object]]:
    found: dict[object, set[object]] = defaultdict(set)
    for figure in figures(text):
        found[figure.kind].add(figure.value)
    return found
