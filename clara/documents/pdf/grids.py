"""Finds tables, ruled or not, by text that stands in columns."""

from collections.abc import Callable
from itertools import pairwise

from clara.documents.blocks import Row, Table, opens_item
from clara.documents.pdf.pages import Line, Piece

Span = tuple[float, float]
Join = Callable[[list[str]], str]


def table_at(lines: list[Line], start: int, join: Join) -> tuple[Table, int] | None:
    """The table that starts at a line, if one does, and where it ends."""
    end = next((at + 1 for at in range(start, min(start + 4, len(lines))) if len(lines[at].pieces) > 1), None)
    if end is None:
        return None
    spans = [(piece.left, piece.right) for piece in lines[end - 1].pieces]
    for line, below in pairwise(lines[start:end]):  # a wrapped cell may begin above its row's label
        aligned = any(abs(line.left - left) < 1 for left, _ in spans[1:])
        if not (aligned and line.is_beside(below) and below.y - line.y < 1.7 * line.size and not line.bold):
            return None
    while end < len(lines) and (wider := _fitted(spans, lines[end], lines[end - 1], lines[end + 1 : end + 3])):
        spans, end = wider, end + 1
    found = lines[start:end]
    if sum(len(line.pieces) > 1 for line in found) < 2:
        return None
    spans = _joined_with_headers(spans, found)
    rows = []
    for group in _rows(found, spans):
        cells: list[list[str]] = [[] for _ in spans]
        for piece in (piece for line in group for piece in line.pieces):
            column = _column(piece, spans)
            runs_under_label = column == 0 and cells[0] and cells[0][-1].endswith(":") and cells[-1]
            cells[-1 if runs_under_label else column].append(piece.text)
        rows.append(Row([join(cell) for cell in cells], all(line.bold for line in group), group[0].page.number))
    return Table(rows), end


def _fitted(spans: list[Span], line: Line, before: Line, following: list[Line]) -> list[Span] | None:
    """The columns, widened to hold a line; or None if the line is no part of the table."""
    gap = line.y - before.y if line.is_beside(before) else 0
    if gap > 3.6 * line.size or line.size > 1.15 * before.size:
        return None
    if len(line.pieces) == 1:
        goes_on = bool(following) and len(following[0].pieces) > 1
        tight = 0 < gap < 1.35 * line.size or (0 < gap < 1.7 * line.size and line.text[0].islower())
        indented = line.left > spans[0][1] and gap > 0
        titles = line.bold and not (goes_on and not following[0].bold) and not before.bold
        if titles or not (tight or indented or (goes_on and gap and not line.bold) or _is_walled(line)):
            return None
    if any(sum(piece.left < right and left < piece.right for left, right in spans) > 1 for piece in line.pieces):
        return None
    merged: list[Span] = []
    for left, right in sorted([*spans, *((piece.left, piece.right) for piece in line.pieces)]):
        if merged and left < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
        else:
            merged.append((left, right))
    return merged if len(merged) > 1 else None


def _is_walled(line: Line) -> bool:
    return any(rule.start < line.y - 2 < rule.end for rule in line.page.down)


def _column(piece: Piece, spans: list[Span]) -> int:
    return max(at for at, (left, _) in enumerate(spans) if left <= piece.left)


def _joined_with_headers(spans: list[Span], lines: list[Line]) -> list[Span]:
    """A header may be centred over figures that stand to one side, without touching them."""
    headed = {_column(piece, spans) for piece in lines[0].pieces}
    body = [line for line in lines[1:] if line.text != lines[0].text]
    filled = {_column(piece, spans) for line in body for piece in line.pieces}
    if len(headed) != len(filled) or headed == filled:
        return spans
    pairs = zip(sorted(headed), sorted(filled), strict=True)
    return [(min(spans[one][0], spans[other][0]), max(spans[one][1], spans[other][1])) for one, other in pairs]


def _is_ruled(above: Line, below: Line) -> bool:
    between = (rule for rule in below.page.across if above.y + 0.2 * above.size < rule.at < below.y - 0.5 * below.size)
    return any(rule.start < below.right and below.left < rule.end for rule in between)


def _rows(lines: list[Line], spans: list[Span]) -> list[list[Line]]:
    """The lines of each row. Its cells may wrap, and may be set to its top, middle or bottom."""
    gaps = [below.y - above.y if below.is_beside(above) else None for above, below in pairwise(lines)]
    ruled = [gap is not None and _is_ruled(*pair) for gap, pair in zip(gaps, pairwise(lines), strict=True)]
    ruled_gaps = [gap for gap, rule in zip(gaps, ruled, strict=True) if gap and rule]
    tightest = max(min((gap for gap in gaps if gap), default=0), 1.1 * lines[-1].size)
    rows = [[lines[0]]]
    filled = {_column(piece, spans) for piece in lines[0].pieces}
    for line, gap, rule in zip(lines[1:], gaps, ruled, strict=True):
        columns = {_column(piece, spans) for piece in line.pieces}
        goes_on = line.text[0].islower() and not opens_item(line.text)
        if gap is None or rule:
            starts = True
        elif len(ruled_gaps) > 1 and gap < 0.9 * min(ruled_gaps):
            starts = False
        else:
            labelled = 0 in columns and len(columns) > 1 and 0 in filled and len(filled) > 1
            starts = gap > 1.2 * tightest or (labelled and not goes_on)
        if starts:
            rows.append([])
            filled = set()
        rows[-1].append(line)
        filled |= columns
    return rows
