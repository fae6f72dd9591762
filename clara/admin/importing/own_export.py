"""Clara's own export of people, when it comes back as an import.

It also holds those who only wrote in, and addresses that no file has listed. Importing these would turn them into
records of the office's, so only the rows that someone has edited are stored.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from sqlalchemy.orm import Session

from clara.admin import exporting
from clara.admin.importing import headers, sheets
from clara.admin.importing.rows import Entry, Row
from clara.admin.importing.scope import Scope
from clara.errors import ClaraError


def holds(row: Row) -> bool:
    return "hold_matter" in row.cells


def edited(
    session: Session, entries: list[Entry], scope: Scope, read: Callable[[Row, Scope], Iterator[Entry]]
) -> list[Entry]:
    """The entries, without those that an export would give again as they are."""
    if not any(holds(entry.row) for entry in entries):
        return entries
    header, stored = headers.named("people", exporting.FIELDS["people"]), set()
    for fields in exporting.rows(session, "people"):
        with suppress(ClaraError):  # someone at a property that is not this colleague's
            row = header.row("", [sheets.as_text(value) for value in fields.values()])
            stored |= {repr(entry.values) for entry in read(row, scope)}
    return [entry for entry in entries if repr(entry.values) not in stored]
