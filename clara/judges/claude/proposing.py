"""Has Claude turn passages into questions and answers, a batch at a time, and checks each against its passage."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from clara.documents import Passage
from clara.guards.grounding import ungrounded
from clara.judges import catalogue
from clara.judges.claude import briefs, jobs, shortlist
from clara.judges.claude.calls import Caller
from clara.judges.claude.schemas import HeardPassage
from clara.judges.picture import KnownPolicy
from clara.judges.proposed import Progress, Proposals, Proposed
from clara.judges.readings import Comparison, Judge, Lesson
from clara.records.policies import Apart
from clara.records.usage import ModelCall
from clara.text import wording

BATCH = 12  # passages, whose answers must be written within the client's timeout
COMPARED = 25
AT_ONCE = 3  # requests; a renter's mail must still find room under the rate limit


def propose(claude: Caller, fallback: Judge, passages: Sequence[Passage], progress: Progress | None) -> Proposals:
    numbered = [pair for pair in enumerate(passages) if len(pair[1].text) <= shortlist.LONGEST_POLICY]
    batches = [dict(numbered[start : start + BATCH]) for start in range(0, len(numbered), BATCH)]
    heard: dict[int, HeardPassage] = {}
    calls: list[ModelCall] = []
    with ThreadPoolExecutor(AT_ONCE) as pool:
        for batch, (read, made) in zip(batches, pool.map(partial(_read, claude), batches), strict=True):
            heard |= read
            calls += made
            if progress:
                progress(max(batch) + 1, len(passages))
    known = {topic.name for topic in catalogue.topics()}
    proposed = [
        Proposed(number, each.question.strip(), each.answer.strip(), each.topic if each.topic in known else "")
        for number, passage in heard.items()
        for each in passage.policies
    ]
    if len(worded := {each.passage for each in proposed}) < len(passages):
        # It is given them all, since a passage's name depends on its neighbours.
        proposed += [each for each in fallback.propose(passages).proposed if each.passage not in worded]
    marked = (_marked(each, heard.get(each.passage)) for each in proposed)
    return Proposals(tuple(sorted(marked, key=lambda each: each.passage)), tuple(calls))


def _marked(proposed: Proposed, heard: HeardPassage | None) -> Proposed:
    if heard is None:
        return proposed
    return replace(proposed, audience=heard.audience, apart=None if heard.kind == "fact" else Apart(heard.kind))


def _read(claude: Caller, batch: dict[int, Passage]) -> tuple[dict[int, HeardPassage], list[ModelCall]]:
    """What Claude made of each passage, without any wording that failed a check."""
    answer, call = claude.call(jobs.PROPOSE, briefs.passages(batch))
    heard = {each.number: each for each in answer.passages if each.number in batch} if answer else {}
    worded = {n: each for n, each in heard.items() if each.kind == "fact" and _same_figures(each, batch[n])}
    calls, passed = [call], set()
    if worded:
        checked, second = claude.call(jobs.CHECK_PROPOSALS, briefs.proposals(batch, worded))
        calls.append(second)
        verdicts = checked.verdicts if checked else []
        failed = {each.number for each in verdicts if not (each.faithful and each.complete)}
        passed = ({each.number for each in verdicts} & worded.keys()) - failed
    return {n: each if n in passed else each.model_copy(update={"policies": []}) for n, each in heard.items()}, calls


def _same_figures(heard: HeardPassage, passage: Passage) -> bool:
    """Whether no figure was invented, and none left out."""
    written = [text for each in heard.policies for text in (each.question, each.answer)]
    if not written or not all(map(wording.key, written)):
        return False
    invented = any(ungrounded(text, [passage.heading, passage.text]) for text in written)
    return not invented and not ungrounded(passage.text, [each.answer for each in heard.policies])


def compare_all(
    claude: Caller, fallback: Judge, lessons: Sequence[Lesson], policies: tuple[KnownPolicy, ...]
) -> tuple[Comparison, ...]:
    """Claude sees each lesson beside its closest policies only. One that it passes over goes to the fallback."""
    by_id = {policy.id: policy for policy in policies if len(policy.answer) <= shortlist.LONGEST_POLICY}
    closest = (fallback.closest(f"{lesson.question} {lesson.answer}", policies) for lesson in lessons)
    near = [(n, shown) for n, ids in enumerate(closest) if (shown := [by_id[id_] for id_ in ids if id_ in by_id])]
    found = [Comparison()] * len(lessons)
    for start in range(0, len(near), COMPARED):
        batch = dict(near[start : start + COMPARED])
        answer, call = claude.call(jobs.COMPARE_ALL, briefs.comparisons(lessons, batch))
        heard = {each.number: each for each in answer.lessons} if answer else {}
        for number, shown in batch.items():
            if each := heard.get(number):
                same, against = (tuple(p.id for p in shown if p.id in ids) for ids in (each.replaces, each.contradicts))
                found[number] = Comparison(same, against)
            else:
                (found[number],) = fallback.compare_all([lessons[number]], policies)
        found[min(batch)] = replace(found[min(batch)], calls=(call,))
    return tuple(found)
