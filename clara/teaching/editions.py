"""How a document stands to its last edition: which passages are known, and which policy a changed one came from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from clara.documents import Passage
from clara.records import PolicyVersion, Standing
from clara.text import wording

ALIKE = 0.5  # the least share of words in common, for a passage and what it was in the last edition
SAME_HEADING = 0.25  # what standing under the same heading adds to that
SELF_CONTAINED = 4  # words of substance; fewer, as in "Not allowed", mean something else under another heading


def marks(heading: str, text: str) -> set[tuple[str, str]]:
    """Two passages that share a mark say the same."""
    words = wording.key(text)
    alone = {("", words)} if len(wording.subjects(text)) >= SELF_CONTAINED else set()
    return {(wording.key(heading.rpartition(" > ")[2]), words), *alone}


def last_edition(name: str, passages: Iterable[Passage], stored: Iterable[PolicyVersion]) -> list[PolicyVersion]:
    """What came from the document of this name, or else from one with mostly the same passages. `stored` is by id."""
    latest = {each.policy_id: each for each in stored if each.document and each.standing is not Standing.WITHDRAWN}
    by_name = defaultdict(list)
    for version in latest.values():
        by_name[version.document.casefold()].append(version)
    if not name or name.casefold() in by_name:
        return by_name.get(name.casefold(), [])
    new = {wording.key(passage.text) for passage in passages}
    for versions in by_name.values():
        old = {wording.key(version.source_words) for version in versions}
        if 2 * len(old & new) > max(len(old), len(new)):
            return versions
    return []


def forerunners(changed: Sequence[tuple[Passage, str]], old: Sequence[PolicyVersion]) -> dict[int, PolicyVersion]:
    """For each passage and the answer drawn from it, by its place in the list, the version that it is a change to."""
    before = [(each, _subjects(each.source_words), _subjects(each.answer)) for each in old]
    under = Counter(heading for heading, _ in {(each.heading, each.source_words) for each in old})
    now_under = Counter(passage.heading for passage in {passage for passage, _ in changed})
    pairs = []
    for number, (passage, answer) in enumerate(changed):
        words, answered = _subjects(passage.text), _subjects(answer)
        only_change = under[passage.heading] == now_under[passage.heading] == 1
        for version, old_words, old_answer in before:
            score = _shared(words, old_words)
            if passage.heading and passage.heading == version.heading:
                score += SAME_HEADING * (2 if only_change and score else 1)
            if score >= ALIKE:
                pairs.append((score + _shared(answered, old_answer), number, version))
    found: dict[int, PolicyVersion] = {}
    taken = set()
    for _, number, version in sorted(pairs, key=lambda pair: -pair[0]):
        if number not in found and version.id not in taken:
            found[number] = version
            taken.add(version.id)
    return found


def _subjects(text: str) -> set[str]:
    """Without figures, which are what an edition most often changes."""
    return {word for word in wording.subjects(text) if not wording.has_figure(word)}


def _shared(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one or other else 1
