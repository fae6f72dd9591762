"""Turns a file into proposals. Call outside any transaction."""

from collections.abc import Sequence

from clara import documents
from clara.documents import Passage
from clara.judges.proposed import Progress
from clara.records import Property
from clara.runtime import Clara
from clara.teaching import proposing
from clara.teaching.proposing import Excerpt, Outcome


def import_document(
    clara: Clara, place: Property, name: str, content: bytes, *, dry_run: bool = False, progress: Progress | None = None
) -> tuple[Outcome, list[str]]:
    """What was proposed, and notes on what could not be read. Raises ClaraError for a file that cannot be."""
    reading = documents.read(name, content)
    excerpts = excerpts_of(name, reading.passages)
    return proposing.propose(clara, place, excerpts, document=name, dry_run=dry_run, progress=progress), reading.notes


def excerpts_of(name: str, passages: Sequence[Passage]) -> list[Excerpt]:
    places = ((name, f"page {each.page}" if each.page else "", each.heading) for each in passages)
    return [Excerpt(each, ", ".join(filter(None, where))) for each, where in zip(passages, places, strict=True)]
