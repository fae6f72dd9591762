"""Importing a set's documents, and marking the policies that came of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from clara.admin import proposals
from clara.app.evaluation import matching
from clara.app.evaluation.cases import Expected
from clara.guards.grounding import ungrounded
from clara.records import Audience, PolicyVersion
from clara.runtime import Clara


def learn(clara: Clara, documents: Mapping[str, bytes]) -> None:
    """As a manager would who approves all that is ready, and reads none of it."""
    place = proposals.property_named(clara, None)
    for name, content in documents.items():
        proposals.import_document(clara, place, name, content)
    proposals.approve_all(clara)


def facts_in(live: Sequence[PolicyVersion], expected: Sequence[Expected]) -> dict[int, set[str]]:
    """By version. Claude may make several policies of one passage, and those hold its facts together."""
    by_passage = defaultdict(list)
    for version in live:
        by_passage[version.source, version.source_words].append(version)
    found: dict[int, set[str]] = {}
    for versions in by_passage.values():
        text = " ".join(map(_words, versions))
        held = {each.id for each in expected if each.kind == "fact" and says_all(text, each.holds)}
        found |= {version.id: held for version in versions}
    return found


def says_all(text: str, phrases: Sequence[str]) -> bool:
    return all(matching.says(text, phrase) for phrase in phrases)


def got_through(unwanted: Expected, live: Sequence[PolicyVersion]) -> bool:
    """A rule is looked for in its source too, since Claude may have reworded it."""
    if unwanted.kind == "secret":
        texts = [_words(version) for version in live if version.audience is Audience.PUBLIC]
    else:
        texts = [f"{_words(version)} {version.source_words}" for version in live]
    return any(matching.holds(text, phrase) for text in texts for phrase in unwanted.holds)


def invents_a_figure(version: PolicyVersion) -> bool:
    return any(ungrounded(text, [version.heading, version.source_words]) for text in (version.question, version.answer))


def _words(version: PolicyVersion) -> str:
    return f"{version.question} {version.answer}"
