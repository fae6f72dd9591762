"""Of one property's old answers, keeps the newest on each question, and sets apart those that disagree."""

from collections.abc import Sequence

from clara.admin.history.lessons import Found
from clara.documents import Passage
from clara.guards.grounding import ungrounded
from clara.judges.builtin import matching
from clara.judges.picture import KnownPolicy
from clara.judges.readings import Judge, Lesson
from clara.records import Apart
from clara.teaching.proposing import Excerpt
from clara.teaching.setting_apart import Reason
from clara.templates.sentences import render, say
from clara.text import embedding, wording

NEAR, MOST_NEAR = 0.5, 8  # the least cosine at which two answers are compared, and how many with each
ALIKE = 0.8  # at which two with the same figures are one, however their questions were put


def merged(judge: Judge, found: Sequence[Found]) -> list[Excerpt]:
    newest_first = sorted(found, key=lambda each: (each.unplaced, -each.at.timestamp()))
    embedder, texts = embedding.shared(), [f"{each.lesson.question} {each.lesson.answer}" for each in newest_first]
    vectors = embedder.embed(texts) if embedder and texts else None
    kept: dict[int, Found] = {}
    for number, older in enumerate(newest_first):
        if vectors is None:
            cosines = {n: NEAR for n in kept if wording.related(kept[n].lesson.question, older.lesson.question)}
        else:
            row = vectors @ vectors[number]
            cosines = {n: float(row[n]) for n in kept if row[n] >= NEAR}
        nearest = sorted(cosines, key=lambda n: -cosines[n])[:MOST_NEAR]
        if twin := next((kept[n] for n in nearest if _repeats(older.lesson, kept[n].lesson, cosines[n])), None):
            twin.doubtful &= twin.asker == older.asker  # what two people were told was not meant for one
        elif not _gives_way(judge, older, {n: kept[n] for n in nearest if not kept[n].lesson.expires}):
            kept[number] = older
    return [_excerpt(each) for each in kept.values()]


def _repeats(older: Lesson, newer: Lesson, cosine: float) -> bool:
    if ungrounded(older.answer, [newer.answer]) or wording.denies(older.answer) != wording.denies(newer.answer):
        return False
    if wording.has_figure(older.answer):
        return cosine >= ALIKE or matching.repeats(older.question, newer.question, embedding.shared())
    said, said_since = wording.subjects(older.answer), wording.subjects(newer.answer)
    return 2 * len(said & said_since) >= len(said) and matching.repeats(
        older.question, newer.question, embedding.shared()
    )


def _gives_way(judge: Judge, older: Found, newer: dict[int, Found]) -> bool:
    """Mark any disagreement. On the very same question, the older answer is only quoted beside the newer."""
    known = tuple(KnownPolicy(n + 1, n + 1, each.lesson.question, each.lesson.answer) for n, each in newer.items())
    if not known or older.unplaced != any(each.unplaced for each in newer.values()):
        return False
    (compared,) = judge.compare_all([older.lesson], known)
    for id_ in (*compared.replaces, *compared.rivals):
        rival = newer[id_ - 1]
        rival.reason = rival.reason or _because(Apart.AT_ODDS, "earlier", other=older)
        older.reason = older.reason or _because(Apart.AT_ODDS, "later", other=rival)
    return bool(compared.replaces)


def _excerpt(found: Found) -> Excerpt:
    lesson = found.lesson
    doubt = "unplaced" if found.unplaced else "doubtful" if found.doubtful else ""
    reason = found.reason or (_because(Apart.PERSONAL, doubt) if doubt else None)
    passage = Passage(lesson.answer, "" if lesson.question == lesson.answer else lesson.question)
    return Excerpt(passage, found.source, lesson.audience, lesson.expires, reason)


def _because(apart: Apart, sentence: str, **values: Found) -> Reason:
    return Reason(apart, render(say(f"history.{sentence}", **values), "staff"))
