"""Spells out each row of a table with its column names, so that the row stands alone."""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from clara.documents.blocks import BULLET, GAP, NUMBER, Block, Part, Row, Table, ends_sentence, tidy, with_gaps
from clara.documents.words import listed
from clara.text.wording import has_figure

LONGEST_LABEL = 80


def with_typed_tables(parts: list[Part]) -> Iterator[Part]:
    """Lines that were set in columns with tabs, spaces or dots become a table."""
    for in_columns, group in groupby(parts, lambda part: isinstance(part, Block) and len(_cells(part)) > 1):
        found = list(group)
        if in_columns and len(found) > 1:
            blocks = [block for block in found if isinstance(block, Block)]
            yield Table([Row(_cells(block), block.bold >= len(block.text), block.page) for block in blocks])
            continue
        for part in found:
            if isinstance(part, Block) and GAP in part.text:
                bold, part.text = _closed(part.text[: part.bold]), _closed(part.text)
                part.bold = len(bold)
            yield part


def _closed(text: str) -> str:
    return tidy(text.replace(GAP, " "))


def _cells(block: Block) -> list[str]:
    if block.role == "heading":
        return [block.text]
    marker = BULLET.match(block.text) or NUMBER.match(block.text)
    cells = with_gaps(block.text[marker.end() if marker else 0 :]).split(GAP)
    return [cell.strip() for cell in cells if cell.strip()]


def rows_of(table: Table) -> Iterator[Block]:
    rows = [Row([_closed(cell) for cell in row.cells], row.marked, row.page) for row in table.rows]
    rows = [row for row in rows if any(row.cells)]
    names: list[str] = []
    group: tuple[str, ...] = ()
    first = next((row for row in rows if sum(map(bool, row.cells)) > 1), None)
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if len(filled) == 1:
            divides = row.marked or filled[0].isupper() or row is rows[0]
            if divides and first and row is not rows[-1] and len(filled[0]) < LONGEST_LABEL and "$" not in filled[0]:
                group = (filled[0],)
            else:
                yield Block(filled[0], page=row.page)
        elif row is not rows[-1] and (_is_header(row, rows) if row is first else _is_new_header(row, first)):
            names = row.cells
        elif row.cells != names:  # which are repeated on each page
            label = filled[0].rstrip(":*† ")
            labels = (label,) if len(label) <= LONGEST_LABEL and any(map(str.isalpha, label)) else ()
            yield Block(_spelt_out(row.cells, names), "row", page=row.page, heading=(*group, *labels))


def _is_header(row: Row, rows: list[Row]) -> bool:
    if any("$" in cell and has_figure(cell) for cell in row.cells):
        return False
    if row.marked or not row.cells[0]:
        return not all(each.marked for each in rows) or not any(map(has_figure, row.cells))
    if any(has_figure(cell) or ends_sentence(cell) for cell in row.cells):
        return False
    return len(row.cells) > 2 or all(listed("column").search(cell) for cell in row.cells[1:])


def _is_new_header(row: Row, first: Row | None) -> bool:
    plain = not any(map(has_figure, row.cells))
    return bool(first) and row.marked and plain and any(listed("column").fullmatch(cell) for cell in row.cells)


def _spelt_out(cells: list[str], names: list[str]) -> str:
    if not names:
        label, *others = (cell for cell in cells if cell)
        return f"{label}{' ' if label.endswith((':', '?')) else ': '}{'; '.join(others)}"
    pairs = zip_longest(names, cells, fillvalue="")
    return "; ".join(f"{name.rstrip(':')}: {cell}" if name else cell for name, cell in pairs if cell)
