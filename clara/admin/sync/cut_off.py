"""Whether a roll with no total line may have lost its last rows, which would pass for people moving out.

A cut takes only what comes after the last row. So someone is plainly gone if the roll's own order shows that their row
would have come before that one. That holds only within a section, such as those who have given notice.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from clara.admin.importing import words
from clara.admin.importing.directory import Card
from clara.admin.importing.rows import Entry

Resident = Mapping[str, Any]
Order = Callable[[Resident], list[str]]

_IN_ORDER = 0.9  # of neighbouring rows: each system has its own way with a name such as "de la Cruz"
_ORDERS: tuple[Order, ...] = (
    lambda who: [who.get("unit", "").casefold()],
    lambda who: [
        piece.zfill(9) for piece in re.findall(r"\d+|[^\W\d]+", who.get("unit", "").casefold())
    ],  # 9 before 10
    lambda who: words.parts(who["name"]),
    lambda who: words.parts(who["name"])[::-1],
)


def may_explain(entries: Sequence[Entry], missing: Sequence[Card]) -> bool:
    """`entries` are the roll's rows, in its order. In an order that Clara does not know, anyone may have come last."""
    rows, absent = [entry.values for entry in entries], [card.stored for card in missing]
    runs = [list(run) for _, run in groupby(rows, key=lambda row: row["property"].id)]
    if len(runs) == len({row["property"].id for row in rows}):  # one property after another
        rows = runs[-1]
        absent = [who for who in absent if who["property_id"] == rows[-1]["property"].id]
    orders = [order for order in _ORDERS if _is_sorted(list(map(order, rows)))]
    return any(not orders or any(order(who) >= order(rows[-1]) for order in orders) for who in absent)


def last_status(entries: Sequence[Entry]) -> str:
    return next(filter(None, map(_status, reversed(entries))), "")


def lacks(entries: Sequence[Entry], status: str) -> bool:
    """Whether no row has the status that the roll ended with last time, as when it is sorted by status and cut."""
    return bool(status) and status not in map(_status, entries)


def _status(entry: Entry) -> str:
    return words.fold(entry.row.cells.get("stage", ""))


def _is_sorted(keys: Sequence[list[str]]) -> bool:
    rises = [before < after for before, after in pairwise(keys) if before != after]
    return bool(rises) and sum(rises) >= _IN_ORDER * len(rises)
