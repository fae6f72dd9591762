"""What one row of a vacancy report or a rent roll says of whether its home is free."""

from datetime import date, timedelta
from enum import IntEnum
from typing import NamedTuple

from clara.admin.importing import cells, dates, homes, words
from clara.admin.importing.rows import Row, is_blank


class Use(IntEnum):
    """Of several rows for one home, the highest counts: a future resident outweighs VACANT, and that an old lease."""

    UNSAID = 0
    PAST = 1  # a lease that has ended: the home may be empty, or let from month to month
    VACANT = 2
    NOTICE = 3
    OFF_MARKET = 4
    LEASED = 5


class Occupancy(NamedTuple):
    use: Use
    free_on: date | None = None


def of(row: Row, today: date) -> Occupancy:
    """`today` is the date of the data. A notice with no day ahead has no `free_on`."""
    use, free_on = _use(row, today), row.get("available_on", homes.free_on)
    if use not in (Use.VACANT, Use.NOTICE):
        return Occupancy(use)
    arrivals = row.filled({"move_in": dates.day, "next_move_in": dates.day})
    if row.get("preleased", cells.yes) or arrivals.get("next_move_in") or (arrivals.get("move_in") or today) > today:
        return Occupancy(Use.LEASED)
    if (leaves := row.get("move_out", dates.day)) and leaves >= today:
        return Occupancy(Use.NOTICE, max(free_on or leaves, leaves + timedelta(days=1)))
    if use is Use.NOTICE or (has_tenant(row) and not leaves):
        return Occupancy(Use.NOTICE, free_on if free_on and free_on > today else None)
    return Occupancy(use, free_on)


def has_tenant(row: Row) -> bool:
    return not is_blank(row.cells.get("tenant", "")) and not _instead_of_a_tenant(row)


def _instead_of_a_tenant(row: Row) -> Use | None:
    """VACANT, MODEL or ADMIN, where a name or a resident's code would be."""
    said = (row.cells.get(column, "") for column in ("tenant", "tenant_code"))
    return max((_meaning(word) for word in said if words.among(word, "no_tenant")), default=None)


def _meaning(word: str) -> Use:
    return Use[cells.choice("unit_status", word).upper()]


def _use(row: Row, today: date) -> Use:
    placeholder = _instead_of_a_tenant(row)
    if placeholder is Use.OFF_MARKET:
        return placeholder
    if said := row.filled({"status": _meaning}):
        return Use(said["status"])
    if has_tenant(row):
        if leaves := row.get("move_out", dates.day):
            return Use.NOTICE if leaves >= today else Use.PAST
        if row.get("available_on", homes.free_on):
            return Use.NOTICE
        return Use.PAST if (row.get("lease_end", dates.day) or today) < today else Use.LEASED
    if placeholder or any(not is_blank(row.cells.get(column, "")) for column in ("available_on", "days_vacant")):
        return Use.VACANT
    # Under a status column, an empty cell is not the title's to fill.
    return Use.VACANT if "among_vacancies" in row.cells and "status" not in row.cells else Use.UNSAID
