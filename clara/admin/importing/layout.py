"""The records in a report: without its titles, totals and footers, and with what its groups say of each row."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial

from clara.admin.importing import dates, headers, shapes, sheets, words
from clara.admin.importing.rows import Row, Unreadable, tidy
from clara.admin.importing.scope import Scope
from clara.errors import ClaraError

_TOTAL, _NAMED_TOTAL, _FOOTER, _SUMMARY = (
    re.compile(words.LINES[name], re.IGNORECASE) for name in ("total", "named_total", "footer", "summary")
)
_VACANCIES, _ROLL, _ALL_PROPERTIES = (
    re.compile(words.LINES[name], re.IGNORECASE | re.MULTILINE) for name in ("vacancies", "roll", "all_properties")
)
_SECTIONS = {"people": ("stage", "stage"), "units": ("status", "unit_status")}  # the column, and its choices
_HAS_LETTER = re.compile(r"[^\W\d_]")
_COMMENT = re.compile(r"# [^\W\d]+ ")
_WITH_CODE = re.compile(r".+\([a-z0-9_.-]+\)")  # Yardi's "Juniper Court(jc01)"


@dataclass
class Sheet:
    rows: list[Row]
    as_of: date | None = None
    unread: list[str] = field(default_factory=list)  # the headers of the columns left out
    title_property: str = ""
    in_parts: bool = False
    date_note: str = ""
    # For a vacancy report or a roll, which speaks for a property even where it lists no home there.
    is_report: bool = False
    groups: list[str] = field(default_factory=list)
    of_all_properties: bool = False
    shape: shapes.Shape | None = None  # of a file


def kinds_of(content: bytes, scope: Scope) -> list[str]:
    """Which of people, units and work-orders a file plainly is. A rent roll is two of them, and a doubtful one none."""
    found, titles = {}, ""
    for kind in words.COLUMNS["plainly"]:
        try:
            lines = sheets.read(kind, content, headers.SEARCHED + 1)
        except ClaraError:
            continue
        if (header := headers.find(kind, [line.cells for line in lines])).is_plain:
            found[kind], titles = header.columns.keys(), "\n".join(_titles(lines, header))
    if "work-orders" in found:
        return ["work-orders"]
    if found.keys() != {"people", "units"} or _ROLL.search(titles):
        return [kind for kind in found if kind == "units" or not _VACANCIES.search(titles)]
    if _VACANCIES.search(titles) or found["units"] & {"available_on", "days_vacant"}:
        return ["units"]  # it names only those who are leaving
    # A directory of tenants leaves the empty homes out.
    is_directory = found["people"] & {"email", "phone"} and not found["units"] & {"bed_bath", "sqft", "market_rent"}
    return ["people"] if is_directory else ["people", "units"]


def _titles(lines: list[sheets.Line], header: headers.Header) -> list[str]:
    return [" ".join(" ".join(line.cells).split())[:300] for line in lines[: header.lines.stop - 1]]


def of_file(kind: str, content: bytes, scope: Scope) -> Sheet:
    lines = sheets.read(kind, content)
    if not lines:
        raise ClaraError("The file is empty.")
    header = headers.find(kind, [line.cells for line in lines[: headers.SEARCHED + 1]])
    header.check()
    body = _Body(header, scope, lines[header.lines.start : header.lines.stop])
    rows = body.read(lines[header.lines.stop :])
    if len(rows) > sheets.MAX_ROWS:
        raise ClaraError(sheets.TOO_MANY_ROWS)
    titles = _titles(lines, header)
    try:
        as_of = dates.day(dated := dates.of_the_data("\n".join(titles)))
    except Unreadable as problem:
        raise ClaraError(f"The date above the header {problem}") from None
    names = (title.rpartition(":")[2].strip() for title in titles)
    sheet = Sheet(rows, as_of, header.unread, next((name for name in names if scope.knows(name)), ""))
    sheet.date_note = dates.note_on_order([*_date_cells(rows), dated], ("\n".join(line.cells) for line in lines))
    sheet.shape = shapes.of(content, lines, header, rows, body.close)
    if kind == "units":
        above = "\n".join(titles[: header.lines.start])
        if vacancies := bool(_VACANCIES.search(above)) and not _ROLL.search(above):
            for row in rows:
                row.cells["among_vacancies"] = "yes"
        sheet.is_report = vacancies or bool(header.columns.keys() & {"tenant", "days_vacant"} and rows)
        sheet.groups, sheet.of_all_properties = body.groups, bool(_ALL_PROPERTIES.search(above))
    return sheet


def of_objects(kind: str, objects: Sequence[Mapping[str, object]]) -> Sheet:
    """Rows from JSON or a form. Each may have its own columns."""
    if len(objects) > sheets.MAX_ROWS:
        raise ClaraError(sheets.TOO_MANY_ROWS)
    header_of = cache(partial(headers.named, kind))
    rows = []
    unread: dict[str, None] = {}
    for number, fields in enumerate(objects, 1):
        if not isinstance(fields, Mapping) or any(isinstance(value, Mapping) for value in fields.values()):
            raise ClaraError(f"Row {number}: each row must be an object whose values are text, numbers or lists.")
        header = header_of(tuple(fields))
        unread |= dict.fromkeys(header.unread)
        rows.append(header.row(f"Row {number}", [sheets.as_text(value) for value in fields.values()]))
    return Sheet(rows, unread=list(unread), in_parts=True, date_note=dates.note_on_order(_date_cells(rows), ()))


def _date_cells(rows: list[Row]) -> list[str]:
    return [row.cells[column] for row in rows for column in words.COLUMNS["dates"] if column in row.cells]


class _Body:
    """Reads down the lines under the header, remembering which group and section it is in."""

    def __init__(self, header: headers.Header, scope: Scope, header_lines: list[sheets.Line]) -> None:
        self.header, self.scope = header, scope
        self.repeats = [line.cells for line in header_lines]
        self.grouped = "property" in words.COLUMNS["columns"][header.kind]
        self.heads_groups = header.columns.get("unit") == [0] and "property" not in header.columns
        self.inherited: dict[str, str] = {}
        self.since_total: list[Row] = []
        self.groups: list[str] = []  # the properties that head one
        self.close = shapes.Close()

    def read(self, lines: list[sheets.Line]) -> list[Row]:
        rows = []
        for line in lines:
            filled = [cell for cell in map(str.strip, line.cells) if cell]
            if not filled or line.cells in self.repeats:
                continue
            if _SUMMARY.fullmatch(filled[0]) and self.header.kind in _SECTIONS:
                self.close = shapes.Close(totals=1)
                break
            above = dict(self.inherited)
            if self._is_heading(line.cells, filled):
                self.groups += filter(None, [self.inherited.get("property")])
                if self.inherited != above:  # else a footer
                    self._open()
            elif self._is_total(filled):
                self.close.totals += 1
                if not self.close.heading and filled[0].lower().startswith("sub"):
                    self.close.heading = "section"
            else:
                rows.append(self._row(line))
                self._open()
        return rows

    def _open(self) -> None:
        """Earlier totals no longer show the file's end."""
        under = "section" if self.inherited.keys() - {"property"} else "property" if self.inherited else ""
        self.close = shapes.Close(heading=under)

    def _is_heading(self, cells: list[str], filled: list[str]) -> bool:
        first = tidy(filled[0][:300])
        if self.grouped and first.startswith("->"):
            self.inherited = {"property": first[2:].strip()}
        elif len(filled) > 1 or len(self.header.titles) == 1:
            return bool(_COMMENT.match(first))
        elif section := self._section(first):
            self.inherited |= section
        elif self.grouped and (first.lower().startswith("property:") or self.scope.knows(first)):
            self.inherited = {"property": re.sub(r"(?i)^property: *", "", first)}
        elif _FOOTER.fullmatch(first):
            pass
        elif self.heads_groups and cells[0].strip() and re.fullmatch(r"\D{4,}", first):
            # A property that is not on file must not pass its rows to the one above it.
            self.inherited = {"property": first}
        else:
            return False
        return True

    def _section(self, heading: str) -> dict[str, str]:
        """What a heading such as "Future Residents" or "Juniper Court - Notice Unrented" says of the rows below."""
        if self.header.kind not in _SECTIONS:
            return {}
        column, choices = _SECTIONS[self.header.kind]
        place, _, state = heading.rpartition(" - ")
        if words.fold(heading) in words.CHOICES[choices]:
            return {column: heading}
        if words.fold(state) in words.CHOICES[choices] and self.scope.knows(place):
            return {column: state, "property": place}
        return {column: ""} if words.fold(heading) in words.CHOICES["stage"] else {}  # of several kinds of home

    def _is_total(self, filled: list[str]) -> bool:
        said = " ".join(filter(_HAS_LETTER.search, filled))
        if len(said) > 200:
            return False
        if _TOTAL.fullmatch(said):
            return True
        if not (self.grouped and (total := _NAMED_TOTAL.fullmatch(said))):
            return False
        name = total[1] or total[2]
        if not (self.scope.knows(name) or (self.header.kind in _SECTIONS and _WITH_CODE.fullmatch(name))):
            return False
        for row in self.since_total:  # Yardi names a property after its units
            row.cells["property"] = row.cells.get("property") or name
        self.since_total, self.inherited = [], {}
        self.close.heading = "property"
        return True

    def _row(self, line: sheets.Line) -> Row:
        width, cells = len(self.header.titles), line.cells
        if isinstance(cells, sheets.Cells):
            cells = cells + [""] * (width - len(cells))
        elif extra := next(filter(str.strip, cells[width:]), ""):
            raise ClaraError(
                f'Line {line.number}: "{" ".join(extra[:80].split())}" is past the last column: '
                "put quotes around any cell that holds the separator."
            )
        row = self.header.row(f"Line {line.number}", cells)
        for column, value in self.inherited.items():
            row.cells[column] = row.cells.get(column) or value
        self.since_total.append(row)
        return row
