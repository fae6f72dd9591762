"""The index itself: FTS5 on SQLite, and a tsvector under GIN on PostgreSQL. The migrations make its tables."""

from collections.abc import Collection, Iterable, Mapping
from enum import IntEnum

import sqlalchemy as sa

from clara.db import Database

# On PostgreSQL each row also bears a mark for the run of ids that it lies in, for runs of 2**7, 2**10... ids.
_RUNS = (7, 10, 13, 16, 19)
_PAGES_A_MERGE = 500
_ID_BITS = 32


class Kind(IntEnum):
    """The triggers know these numbers."""

    MESSAGE = 1
    OUTGOING = 2
    MATTER = 3
    PERSON = 4


def is_its_table(name: str | None) -> bool:
    """These are no model's: FTS5 adds several of its own."""
    return (name or "").startswith(("search_index", "search_queue"))


def drop(connection: sa.Connection) -> None:
    for name in ("search_index", "search_queue"):
        connection.exec_driver_sql(f"DROP TABLE IF EXISTS {name}")


def at_property(property_id: int | None) -> str:
    return f"p{property_id or 0}"


def for_staff(staff_id: int) -> str:
    return f"s{staff_id}"


def entry(kind: Kind, terms: Iterable[str], scopes: Iterable[str]) -> list[str]:
    """Each kind has terms of its own, so a word that is common in mail costs nothing among names."""
    return [*(f"{kind}w{term}" for term in terms), *(f"{kind}{scope}" for scope in scopes)]


def replace(connection: sa.Connection, changed: Mapping[tuple[Kind, int], list[str]]) -> None:
    """An empty entry only takes its row out."""
    keys, rows = [], []
    for (kind, id_), terms in sorted(changed.items()):
        keys.append({"key": kind << _ID_BITS | id_})
        marks = [_run(kind, bits, id_ >> bits) for bits in _RUNS if _is_postgres(connection)]
        rows += [keys[-1] | {"terms": " ".join([*terms, *marks])}] if terms else []
    value = "array_to_tsvector(string_to_array(:terms, ' '))" if _is_postgres(connection) else ":terms"
    connection.execute(sa.text("DELETE FROM search_index WHERE rowid = :key"), keys)
    if rows:
        connection.execute(sa.text(f"INSERT INTO search_index (rowid, terms) VALUES (:key, {value})"), rows)


def newest(
    connection: sa.Connection, kind: Kind, terms: Collection[str], scopes: Collection[str] | None, most: int
) -> list[int]:
    """The ids of the newest rows that have all the terms, in any of the scopes. None is every scope."""
    if not terms or (scopes is not None and not scopes):
        return []
    groups = [[term] for term in entry(kind, terms, ())] + ([entry(kind, (), scopes)] if scopes else [])
    keys = (
        _in_postgres(connection, kind, groups, most)
        if _is_postgres(connection)
        else _in_sqlite(connection, groups, most)
    )
    return [key - (kind << _ID_BITS) for key in keys]


def rewrite(db: Database) -> None:
    """Both databases keep the words of a deleted entry in the index's pages, until those are written anew."""
    if db.is_postgres:
        with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM (FULL, ANALYZE) search_index")
        return
    # FTS5's "optimize" in short transactions. A step that changes fewer than 2 rows is the last.
    merge = sa.text("INSERT INTO search_index (search_index, rank) VALUES ('merge', :pages)")
    changes, pages, busy = sa.select(sa.func.total_changes()), -_PAGES_A_MERGE, True
    while busy:
        with db.write() as session:
            before = session.execute(changes).scalar_one()
            session.execute(merge, {"pages": pages})
            pages, busy = _PAGES_A_MERGE, session.execute(changes).scalar_one() - before >= 2


def _in_sqlite(connection: sa.Connection, groups: list[list[str]], most: int) -> list[int]:
    """FTS5 reads its matches in order of id, so it stops at the limit."""
    query = " AND ".join("(" + " OR ".join(f'"{term}"' for term in group) + ")" for group in groups)
    found = sa.text("SELECT rowid FROM search_index WHERE search_index MATCH :query ORDER BY rowid DESC LIMIT :most")
    return list(connection.scalars(found, {"query": query, "most": most}))


def _in_postgres(connection: sa.Connection, kind: Kind, groups: list[list[str]], most: int) -> list[int]:
    """GIN fetches every match, in no order. So ask it for the latest ids first, and widen until there are enough."""
    its_last = sa.text("SELECT max(rowid) FROM search_index WHERE rowid BETWEEN :first AND :first + 4294967295")
    last = (connection.scalar(its_last, {"first": kind << _ID_BITS}) or 0) % 2**_ID_BITS
    windows = [[[_run(kind, bits, (last >> bits) - back) for back in (0, 1)]] for bits in _RUNS if last >> bits > 1]
    # MATERIALIZED keeps the planner from walking the primary key, which for a rare word is the whole table.
    found = sa.text(
        "WITH found AS MATERIALIZED (SELECT rowid FROM search_index WHERE terms @@ CAST(:query AS tsquery)) "
        "SELECT rowid FROM found ORDER BY rowid DESC LIMIT :most"
    )
    for window in [*windows, []]:
        query = " & ".join("(" + " | ".join(f"'{term}'" for term in group) + ")" for group in groups + window)
        if len(keys := list(connection.scalars(found, {"query": query, "most": most}))) == most:
            break
    return keys


def _run(kind: Kind, bits: int, number: int) -> str:
    return f"{kind}r{bits}x{number}"


def _is_postgres(connection: sa.Connection) -> bool:
    return connection.dialect.name == "postgresql"
