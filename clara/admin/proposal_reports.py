"""What the command line says of proposals. It numbers each by its policy's id, as the export does."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from clara.records import PolicyVersion
from clara.teaching.approving import is_ready
from clara.teaching.proposing import Outcome

MOST_LISTED = 15


def of_import(name: str, outcome: Outcome, *, show_ready: bool = False) -> Iterator[str]:
    ready = [each for each in outcome.proposals if is_ready(each)]
    apart = [each for each in outcome.proposals if each.apart]
    changed = [each for each in outcome.proposals if each.would_replace_id and not each.apart]
    counts = {"ready": ready, "changed": changed, "set apart": apart}
    detail = ", ".join(f"{len(versions):,} {word}" for word, versions in counts.items() if versions)
    yield f"{name}: {len(outcome.proposals):,} proposed{detail and f' ({detail})'}, {outcome.known:,} already known."
    if outcome.edition_of and outcome.edition_of != name:
        yield f"It is a new edition of {outcome.edition_of}."
    yield from listed("Ready:", ready if show_ready else [])
    yield from listed("Changed since the last edition, whose answers stay in force until you approve these:", changed)
    yield from listed("Set apart:", apart)
    yield from listed("No longer in the document, but in force until you retire them on the desk:", outcome.gone)


def listed(title: str, versions: Sequence[PolicyVersion]) -> Iterator[str]:
    if versions:
        yield title
    for version in versions[:MOST_LISTED]:
        number = f"{version.policy_id}. " if version.policy_id else ""
        yield f"  {number}{shorten(version.answer, 110, placeholder='…')}"
        if version.why:
            yield f"      {shorten(version.why, 300, placeholder='…')}"
    if len(versions) > MOST_LISTED:
        yield f"  and {len(versions) - MOST_LISTED:,} more."
