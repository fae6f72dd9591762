"""A person's stage: as the row gives it, or else as their lease shows it."""

from collections import defaultdict
from datetime import date
from typing import Any

from clara.admin.importing import cells, dates, words
from clara.admin.importing.rows import Entry, Row
from clara.admin.importing.scope import Scope
from clara.records import Stage

_BY_LEASE = (Stage.INCOMING, Stage.RESIDENT, Stage.FORMER)


def stated(row: Row) -> dict[str, Any]:
    said = row.cells.get("stage", "")
    if "lead_activity" in row.cells:  # a guest card says nothing of what the person has become since
        return {}
    if words.among(said, "application"):
        return {"stage": Stage.APPLICANT, "application_status": cells.text(said)}
    return row.filled({"stage": _stage})


def _stage(cell: str) -> Stage:
    meant = set(cells.choices("stage", cell))
    return Stage(meant.pop() if len(meant) == 1 else cells.choice("stage", cell))


def work_out(entries: list[Entry], scope: Scope, as_of: date) -> None:
    """Put under `found` the stage that each row states or shows."""
    homes = defaultdict(list)
    for entry in entries:
        homes[entry.values.get("property"), entry.values.get("unit")].append(entry)
    for home, own in homes.items():
        arrivals = [day for entry in own if (day := entry.values.get("move_in")) and day <= as_of]
        relet_on = as_of if home in scope.empty_homes else max(arrivals, default=date.min)
        for entry in own:
            entry.found["stage"] = entry.values.get("stage") or _evident(entry, entry.found["day"], relet_on)


def _evident(entry: Entry, as_of: date, relet_on: date) -> Stage:
    """A lease that has run out goes on from month to month, unless the home has since been empty or another's."""
    row, values = entry.row, entry.values
    move_in, lease_end = values.get("move_in"), values.get("lease_end")
    if values.get("application_status") or values.get("blockers"):
        return Stage.APPLICANT
    open_ended = words.among(row.cells.get("lease_end", ""), "no_end") or (
        "lease_end" in values and move_in and move_in <= as_of
    )
    if "lead_activity" in row.cells or not (values.get("unit") and (lease_end or open_ended)):
        return Stage.PROSPECT
    if move_in and move_in > as_of:
        return Stage.INCOMING
    if (row.get("move_out", dates.day) or as_of) < as_of:
        return Stage.FORMER
    succeeded = lease_end and lease_end < as_of and lease_end <= relet_on != move_in
    return Stage.FORMER if succeeded else Stage.RESIDENT


def after(stored: dict[str, Any], entry: Entry) -> Stage:
    """The stage of someone on file, once this row is theirs. One that was stated yields only to news of a lease."""
    was: Stage = stored["stage"]
    shown: Stage = entry.found["stage"]
    if "stage" in entry.values or (stored["as_of"] is None and was is Stage.PROSPECT):
        return shown
    if was is Stage.VENDOR or shown not in _BY_LEASE or (was, shown) == (Stage.RESIDENT, Stage.INCOMING):
        return was  # a renewal may begin on a day ahead
    if was in (Stage.INCOMING, Stage.RESIDENT):
        return shown
    lease_end = entry.values.get("lease_end")
    new_lease = lease_end and lease_end > (stored["lease_end"] or entry.found["day"])
    return shown if new_lease else was
