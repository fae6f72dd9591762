"""A long answer in a policies file stays in force as it was written, and its parts are proposed beside it."""

from collections.abc import Sequence
from dataclasses import replace

from clara.admin.importing.report import Report
from clara.admin.importing.rows import Entry
from clara.documents import passages_of
from clara.records import Standing
from clara.runtime import Clara
from clara.teaching.proposing import Excerpt, propose

LONG = 600  # characters
MANY = 3  # passages


def propose_parts(clara: Clara, entries: Sequence[Entry], report: Report) -> None:
    """Only of the rows that were just taught, so that importing the same file again proposes nothing."""
    for entry in entries:
        whole, place = entry.found.get("taught"), entry.values["property"]
        if not whole or whole.standing is not Standing.LIVE or len(whole.answer) < LONG:
            continue
        if len(passages := passages_of(whole.answer)) < MANY:
            continue
        source, heading = f"The policy “{whole.question}”", whole.question.rstrip("?")
        headed = (replace(each, heading=each.heading or heading) for each in passages)
        parts = [Excerpt(each, source, whole.audience, whole.expires, part_of_id=whole.policy_id) for each in headed]
        if count := len(propose(clara, place, parts).proposals):
            report.notes.append(
                f"{entry.row.where} ({place.name}): in force as written. It covers several things, so {count} shorter "
                "answers are proposed too: approve them on the desk, or with `clara approve`."
            )
