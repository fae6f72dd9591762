"""A large import's changes, worked out with no lock held and then written in many short transactions."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.db import Database, rerun_on_deadlock

T = TypeVar("T")
Write = Callable[[Session], object]  # leaves the records sound, whether or not the next one is ever made

ROWS_A_WRITE = 250
LONGEST_HOLD = 0.1  # seconds, after which a transaction takes on no further write


def batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    return (rows[start : start + ROWS_A_WRITE] for start in range(0, len(rows), ROWS_A_WRITE))


def of_rows(statement: sa.Executable, rows: Sequence[dict[str, Any]]) -> list[Write]:
    return [partial(Session.execute, statement=statement, params=batch) for batch in batches(rows)]


def of_unflushed(session: Session) -> list[Write]:
    """What was added to a reading session, or changed in it. Only columns count, not relationships."""
    new, edited = defaultdict(list), defaultdict(list)
    for record in session.new:
        new[type(record)].append(_changed_columns(record))
    for record in session.dirty:
        if changed := _changed_columns(record):
            edited[type(record)].append({"id": record.id, **changed})
    inserts = (of_rows(sa.insert(table).execution_options(render_nulls=True), rows) for table, rows in new.items())
    updates = (of_rows(sa.update(table), rows) for table, rows in edited.items())
    return [write for some in (*updates, *inserts) for write in some]


def _changed_columns(record: Any) -> dict[str, Any]:
    state = sa.inspect(record)
    return {name: getattr(record, name) for name in state.mapper.columns.keys() & state.committed_state.keys()}


def perform(db: Database, writes: Sequence[Write]) -> None:
    """In order. A few make one transaction, and between transactions every waiting writer has its turn."""
    done = 0
    while done < len(writes):
        if done:
            db.give_way()
        done = _transaction(db, writes, done)


@rerun_on_deadlock
def _transaction(db: Database, writes: Sequence[Write], start: int) -> int:
    with db.write() as session:
        deadline = time.monotonic() + LONGEST_HOLD
        for index in range(start, len(writes)):
            writes[index](session)
            if time.monotonic() > deadline:
                return index + 1
    return len(writes)
