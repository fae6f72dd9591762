"""The bytes of a CSV file or a workbook, as numbered lines of cells."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

import charset_normalizer
import openpyxl

from clara.admin.importing import headers, words
from clara.errors import ClaraError

MAX_BYTES = 50 * 1024 * 1024
MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_UNZIPPED = 250 * 1024 * 1024
MAX_LINES = MAX_ROWS + 10_000  # with titles, groups and totals

TOO_MANY_ROWS = f"There are more than {MAX_ROWS:,} rows: import them in parts."
_EXCEL_ROWS = 1_048_576
_EXCEL_COLUMNS = 16_384


class Line(NamedTuple):
    number: int
    cells: list[str]


def read(kind: str, content: bytes, most: int = MAX_LINES + 1) -> list[Line]:
    """The lines that hold anything. The content, not the file's name, says which format it is."""
    if len(content) > MAX_BYTES:
        raise ClaraError(f"The file is larger than {MAX_BYTES >> 20} MB: import it in parts.")
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")):
        raise ClaraError("This is a PDF, an archive, or an old or locked workbook: save it as CSV or XLSX.")
    found = _workbook(kind, content) if content.startswith(b"PK\x03\x04") else _delimited(kind, content)
    lines = list(islice(found, most))
    if len(lines) > MAX_LINES:
        raise ClaraError(TOO_MANY_ROWS)
    return lines


def as_text(value: object) -> str:
    """A workbook's cell or a JSON value, as it would be typed."""
    match value:
        case None:
            return ""
        case float():
            return str(int(value)) if value.is_integer() else f"{value:.4f}".removesuffix("00")
        case date():
            return f"{value:%Y-%m-%d}"
        case list() | tuple():
            return "".join(f"{as_text(item)};" for item in value)
    return str(value)


def _delimited(kind: str, content: bytes) -> Iterator[Line]:
    text = _decoded(content)
    if text is None or "\0" in text.rstrip("\0"):
        raise ClaraError("This is not a table that Clara can read: save it as CSV UTF-8 or XLSX.")
    start = text[:100_000]
    return _split(text, max(",;\t|", key=lambda delimiter: _fit(kind, _split(start, delimiter))))


def _decoded(content: bytes) -> str | None:
    with suppress(UnicodeDecodeError):  # valid UTF-8 is no accident, yet a guess takes a short one for Windows-1252
        return content.decode("utf-8-sig")
    guess = charset_normalizer.from_bytes(content, cp_isolation=["utf_16", "utf_32", "cp1252"], threshold=1).best()
    return None if guess is None else str(guess)


def _split(text: str, delimiter: str) -> Iterator[Line]:
    stream = io.StringIO(text.rstrip("\0\x1a"), newline="")
    # Strictly, since a quote left open would swallow the rows below it.
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if len(cells) > _EXCEL_COLUMNS:
                raise ClaraError(f"Line {number}: there are more than {_EXCEL_COLUMNS:,} columns: delete the unused.")
            if "".join(cells).strip():
                yield Line(number, cells)
            if (number := reader.line_num + 1) > 2 * _EXCEL_ROWS:
                raise ClaraError(TOO_MANY_ROWS)
    except csv.Error as error:
        if "field limit" in str(error):
            raise ClaraError(f"Line {number}: a cell is too long, or its opening quote is never closed.") from None
        raise ClaraError(f'Line {number}: a quote is not closed at its cell\'s end: write "" for one inside.') from None


def _fit(kind: str, lines: Iterator[Line]) -> tuple[bool, int]:
    """How well these lines begin as a table of this kind."""
    start = []
    with suppress(ClaraError):  # the wrong delimiter makes good quotes look bad
        for line in islice(lines, headers.SEARCHED):
            start.append(line.cells)
    return headers.find(kind, start).fit


def _workbook(kind: str, content: bytes) -> Iterator[Line]:
    with _damage_explained():
        _check_size(content)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        visible = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
        fits = {tab: _fit(kind, _tab_lines(tab)) for tab in visible}
        tables = [tab for tab in visible if fits[tab][0]] or [max(visible, key=fits.__getitem__)]
        named = [tab for tab in tables if words.fold(tab.title) in words.spellings(words.COLUMNS["tabs"][kind])]
        if len(named or tables) > 1:
            titles = " and ".join(f'"{tab.title}"' for tab in (named or tables)[:3])
            raise ClaraError(f'The sheets {titles} could each hold the {kind}: name the right one "{kind}".')
        yield from _tab_lines((named or tables)[0])


def _tab_lines(tab: Any) -> Iterator[Line]:
    tab.reset_dimensions()  # some programs state the size wrongly
    for number, values in enumerate(islice(tab.iter_rows(max_col=MAX_COLUMNS, values_only=True), _EXCEL_ROWS), 1):
        if values.count(None) < len(values):
            width = max(index for index, value in enumerate(values) if value is not None) + 1
            yield Line(number, Cells(as_text(value) for value in values[:width]))


class Cells(list[str]):
    """A workbook's line: its cells cannot have slipped sideways, and those past its end are empty."""


def _check_size(content: bytes) -> None:
    """Refuse a workbook past the limits before the slow work of reading it."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unzipped = sum(member.file_size for member in archive.infolist())
        if unzipped > min(MAX_UNZIPPED, 10_000_000 + 100 * len(content)):
            raise ClaraError(f"The workbook unpacks to {unzipped >> 20:,} MB, too much to read: save it as CSV.")
        for member in archive.infolist():
            with archive.open(member) as part:
                rows = 0
                while chunk := part.read(1 << 20):
                    rows += chunk.count(b"</row>")
            if rows > MAX_LINES:
                raise ClaraError(TOO_MANY_ROWS)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles, which are not read
            yield
    except ClaraError:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile and the XML parser raise
        raise ClaraError("This is not an XLSX workbook, or it is damaged: save it again as XLSX or CSV.") from error
