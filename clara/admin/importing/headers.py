"""Finding a table's header, and which column each of its cells names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from clara.admin.importing import words
from clara.admin.importing.rows import Row, tidy
from clara.errors import ClaraError

SEARCHED = 50  # lines
_WIDEST = 500

_SPELLINGS = {
    kind: {column: words.spellings(f"{column},{others}") for column, others in columns.items()}
    for kind, columns in words.COLUMNS["columns"].items()
}


@dataclass(frozen=True)
class Header:
    kind: str
    titles: list[str]
    columns: dict[str, list[int]]  # the cells that each column is read from
    lines: range = range(0)  # where it stands among the lines: it may be split over two

    @property
    def missing(self) -> list[str]:
        return [group[0] for group in words.COLUMNS["required"][self.kind] if self.columns.keys().isdisjoint(group)]

    @property
    def is_plain(self) -> bool:
        """Whether these columns alone show what kind of file it is."""
        return all(self.columns.keys() & group for group in words.COLUMNS["plainly"][self.kind])

    @property
    def fit(self) -> tuple[bool, int]:
        return not self.missing, len(self.columns)

    @property
    def unread(self) -> list[str]:
        read = {index for indexes in self.columns.values() for index in indexes}
        return [title for index, title in enumerate(self.titles) if title and index not in read]

    def check(self) -> None:
        if self.missing:
            needed = ", ".join(group[0] for group in words.COLUMNS["required"][self.kind])
            found = ", ".join(filter(None, self.titles))[:200] or "none"
            raise ClaraError(
                f'No column is headed "{self.missing[0]}" (found: {found}): '
                f"{self.kind} need a header row with {needed}."
            )

    def row(self, where: str, cells: Sequence[str]) -> Row:
        row = Row(where, {})
        for column, indexes in self.columns.items():
            values = [tidy(cells[index]) for index in indexes if index < len(cells)]
            if len(values) > 1:
                values = list(dict.fromkeys(filter(None, values))) or [""]
            if len(values) > 1 and column not in words.COLUMNS["lists"]:
                raise row.error(f'two columns are headed "{self.titles[indexes[0]]}", and they differ: delete one.')
            if values:
                row.cells[column] = "; ".join(values)
        return row


def named(kind: str, titles: Sequence[str], lines: range = range(0)) -> Header:
    titles = [" ".join(tidy(title[:100]).split()) for title in titles[:_WIDEST]]
    free = {index: _key(title) for index, title in enumerate(titles) if title}
    columns: dict[str, list[int]] = {}
    for column, spellings in _SPELLINGS[kind].items():
        is_list = column in words.COLUMNS["lists"]
        keys = {index: key.rstrip("0123456789") for index, key in free.items()} if is_list else free
        found = sorted((spellings.index(key), index) for index, key in keys.items() if key in spellings)
        for rank, index in found:
            if is_list or rank == found[0][0]:
                columns.setdefault(column, []).append(index)
                del free[index]
    return Header(kind, titles, columns, lines)


def find(kind: str, lines: Sequence[Sequence[str]]) -> Header:
    """The line, or the pair of lines, that names the most columns."""
    candidates = []
    for index, cells in enumerate(lines[:SEARCHED]):
        below = lines[index + 1] if index + 1 < len(lines) else []
        # "Lease" above "Expiration". A line with figures or addresses is data.
        if below and not re.search(r"[\d@]", "".join(below)):
            joined = [f"{upper} {lower}" for upper, lower in zip_longest(cells, below, fillvalue="")]
            candidates.append(named(kind, joined, range(index, index + 2)))
        candidates.append(named(kind, cells, range(index, index + 1)))
    # A row of data can name a column by chance: "resident" is both a stage and a header.
    likely = [header for header in candidates if len(header.columns) > 2 or not _holds_data(header.titles)]
    return max(likely, key=lambda header: (len(header.columns), not header.missing), default=Header(kind, [], {}))


def _holds_data(cells: Sequence[str]) -> bool:
    return bool(re.search(r"@|\d{3}", " ".join(cells)))


def _key(title: str) -> str:
    """The same for "PO #", "PO Number" and "po_number (optional)"."""
    return words.fold(re.sub(r"\(.{0,200}\)|\[.{0,200}\]", "", title.lstrip("# ") or title).replace("#", " number"))
