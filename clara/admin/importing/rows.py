"""One row of a table, and the error that names it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from textwrap import shorten
from typing import Any, TypeVar

from clara import clock
from clara.admin.importing import words
from clara.errors import ClaraError

T = TypeVar("T")
Readers = Mapping[str, Callable[[str], Any]]

MAX_CELL = 2_000
MAX_PROSE = 20_000

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")
_EXCEL_TEXT = re.compile(r'="([^"]*)"')  # how exports keep leading zeros
_GUARDED = re.compile(r"'+\s*[-=+@＝＋－＠]")  # as `exporting` leaves what could run as a formula
_EXCEL_ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|N/A|#{3,})")


class Unreadable(Exception):
    """A value that cannot be used. Its text finishes a sentence about the value, and gives the fix."""


@dataclass(slots=True)
class Row:
    where: str  # "Line 7"
    cells: dict[str, str]  # by column; a column that the file lacks is not here

    def error(self, problem: str) -> ClaraError:
        return ClaraError(f"{self.where}: {problem}")

    def refuse(self, column: str, problem: str) -> ClaraError:
        value = " ".join(self.cells.get(column, "").split())
        value = value if len(value) <= 80 else f"{value[:77]}..."
        return self.error(f'{column} "{value}" {problem}')

    def get(self, column: str, reader: Callable[[str], T]) -> T:
        text = self.cells.get(column, "")
        if len(text) > (limit := MAX_PROSE if column in words.COLUMNS["prose"] else MAX_CELL):
            raise self.refuse(column, f"is longer than {limit:,} characters: shorten it.")
        if _EXCEL_ERROR.fullmatch(text):
            raise self.refuse(column, "is a spreadsheet's error: put the value in its place.")
        try:
            return reader(text)
        except Unreadable as problem:
            raise self.refuse(column, str(problem)) from None

    def need(self, column: str, reader: Callable[[str], T]) -> T:
        if not self.cells.get(column):
            raise self.error(f"{column} is empty: fill it in, or delete the row.")
        return self.get(column, reader)

    def present(self, readers: Readers) -> dict[str, Any]:
        """Those of these columns that the file has. An empty cell clears what is stored."""
        return {column: self.get(column, reader) for column, reader in readers.items() if column in self.cells}

    def filled(self, readers: Readers) -> dict[str, Any]:
        """Those of these columns that hold a value. An empty cell leaves what is stored."""
        return self.present({c: read for c, read in readers.items() if not is_blank(self.cells.get(c, ""))})


@dataclass(slots=True)
class Entry:
    """A row, read and checked."""

    row: Row
    values: dict[str, Any]
    found: dict[str, Any] = field(default_factory=dict)  # worked out from it, and not for the preview

    @property
    def is_synced(self) -> bool:
        return "made_on" in self.found

    @property
    def addresses(self) -> list[str]:
        return [*self.values.get("email", ()), *self.values.get("phone", ())]

    def is_older_than(self, stored: date | None) -> bool:
        """Only a synced row can be: an import by hand may overwrite anything. So may any, a date in the future."""
        return bool(stored and self.found.get("made_on", date.max) < stored <= clock.now().date())


def tidy(cell: str) -> str:
    text = _INVISIBLE.sub("", cell).strip()
    if quoted := _EXCEL_TEXT.fullmatch(text):
        return quoted[1]
    return text[1:] if _GUARDED.match(text) else text


def is_blank(text: str) -> bool:
    """Empty, a dash, or "N/A"."""
    return not text.strip("-–—/. ") or (len(text) < 16 and words.among(text, "nothing"))


def once_each(entries: Iterable[Entry], key: Callable[[dict[str, Any]], object], column: str) -> Iterator[Entry]:
    """Drop a row that repeats another, and refuse one that contradicts it."""
    seen: dict[object, Entry] = {}
    for entry in entries:
        first = seen.setdefault(key(entry.values), entry)
        if first is entry:
            yield entry
        elif different := [c for c in first.values | entry.values if first.values.get(c) != entry.values.get(c)]:
            what = shorten(" and ".join(different), 60)
            raise entry.row.refuse(column, f"is also on {first.row.where.lower()}, with another {what}: keep one.")
