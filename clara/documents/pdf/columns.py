"""Puts a page's lines in reading order, one column after another."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from clara.documents.blocks import BULLET, ends_sentence
from clara.documents.pdf.pages import Line, Page, Piece, lines_from


def in_order(page: Page) -> list[Line]:
    ordered = []
    for column, lines in enumerate(map(_with_cells_level, _columns(page.lines, page, 3))):
        edge = max((line.right for line in lines), default=0)
        for line in lines:
            line.column, line.edge = column, edge
        ordered += lines
    return ordered


def _columns(lines: list[Line], page: Page, depth: int) -> list[list[Line]]:
    starts = Counter(round(piece.left) for line in lines for piece in line.pieces)
    margin = min(starts, default=0)
    gutters = sorted([x - 3 for x, count in starts.most_common(8) if count > 1 and x > margin + 100]) if depth else []
    for gutter in gutters:
        found: list[list[Line]] = [[]]
        for band in _bands(lines, page, gutter):
            pieces = [piece for line in band for piece in line.pieces]
            sides = [piece for piece in pieces if piece.left < gutter], [p for p in pieces if p.left >= gutter]
            if _crosses(band[0], gutter) or not _are_columns(*sides, page, gutter):
                found[-1] += band
                continue
            for side in sides:
                found += _columns(lines_from(side, page), page, depth - 1)
            found.append([])
        if len(found) > 1:
            return found
    return [lines]


def _bands(lines: list[Line], page: Page, gutter: float) -> Iterator[list[Line]]:
    """The page cut across wherever columns would end: at a wide line, a table's rules, or a heading of the whole."""
    for crossed, group in groupby(lines, lambda line: _crosses(line, gutter)):
        band = list(group)
        right = [piece.words[0] for line in band for piece in line.pieces if piece.left >= gutter]
        if crossed or not right:
            yield band
            continue
        rules = [y for y in _rules_over(page, gutter) if band[0].y - 2 * band[0].size < y < band[-1].y + band[-1].size]
        cuts = {0, len(band), *(bisect(band, y, key=lambda line: line.y) for y in rules[:1] + rules[-1:])}
        largest = max(word.size for word in right)
        for at, line in enumerate(band):
            heads = line.size > 1.1 * largest or (line.bold and at == len(band) - 1 and line is not lines[-1])
            if heads and all(abs(word.y - line.y) > 1.3 * line.size for word in right):
                cuts.add(at)
        yield from (band[start:end] for start, end in pairwise(sorted(cuts)))


def _rules_over(page: Page, gutter: float) -> list[float]:
    return sorted({round(rule.at) for rule in page.across if rule.start < gutter - 4 < rule.end})


def _crosses(line: Line, gutter: float) -> bool:
    return any(piece.left < gutter < piece.right + 3 for piece in line.pieces)


def _with_cells_level(lines: list[Line]) -> list[Line]:
    """A cell set to the middle of its row falls between the lines of the cell beside it."""
    level: list[Line] = []
    for line in lines:
        above = level[-1] if level and line.y - level[-1].y < 0.85 * min(line.size, level[-1].size) else None
        if above and not any(a.left < b.right and b.left < a.right for a in above.pieces for b in line.pieces):
            level[-1] = Line(sorted(above.pieces + line.pieces, key=lambda piece: piece.left), line.page)
            level[-1].y = above.y
        else:
            level.append(line)
    return level


def _are_columns(left: list[Piece], right: list[Piece], page: Page, gutter: float) -> bool:
    """Running text on both sides, rather than the cells of a table."""
    if len(left) < 2 or len(right) < 2:
        return False
    top, bottom = right[0].words[0].y, right[-1].words[0].y
    if any(top < y < bottom for y in _rules_over(page, gutter)):
        return False
    if all(sum(bool(BULLET.match(piece.text)) for piece in side) * 2 >= len(side) for side in (left, right)):
        return True
    widths = [median(sorted(piece.right - piece.left for piece in side)[len(side) // 2 :]) for side in (left, right)]
    return widths[0] > 0.6 * widths[1] and widths[0] > 100 and _is_prose(left) and _is_prose(right)


def _is_prose(pieces: list[Piece]) -> bool:
    texts = [piece.text for piece in pieces if len(piece.words) > 1]
    ends = sum(map(ends_sentence, texts)) + sum(". " in text for text in texts)
    return ends > 0 and ends + sum(text[0].islower() for text in texts) >= 0.2 * len(pieces)
