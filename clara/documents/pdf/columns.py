"""Puts a page's lines in reading order, one column after another."""

from collections import Counter
from itertools import groupby
from statistics import median

from clara.documents.blocks import BULLET, ends_sentence
from clara.documents.pdf.pages import Line, Page, Piece, lines_from


def in_order(page: Page) -> list[Line]:
    ordered = []
    for column, lines in enumerate(_columns(page.lines, page, 3)):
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
        for crossed, group in groupby(lines, lambda line: _crosses(line, gutter)):  # noqa: B023
            band, after = list(group), list[Line]()
            followed = not crossed and band[-1] is not lines[-1]
            while followed and band and band[-1].right < gutter and _stands_out(band[-1], band):
                after.insert(0, band.pop())  # the heading of what follows the columns
            pieces = [piece for line in band for piece in line.pieces]
            sides = [piece for piece in pieces if piece.left < gutter], [p for p in pieces if p.left >= gutter]
            if crossed or not _are_columns(*sides, page, gutter):
                found[-1] += band + after
                continue
            for side in sides:
                found += _columns(lines_from(side, page), page, depth - 1)
            found.append(after)
        if len(found) > 1:
            return found
    return [lines]


def _crosses(line: Line, gutter: float) -> bool:
    return any(piece.left < gutter < piece.right + 3 for piece in line.pieces)


def _stands_out(line: Line, band: list[Line]) -> bool:
    return line.bold or line.size > 1.1 * band[len(band) // 2].size


def _are_columns(left: list[Piece], right: list[Piece], page: Page, gutter: float) -> bool:
    """Running text on both sides, rather than the cells of a table."""
    if len(left) < 2 or len(right) < 2:
        return False
    top, bottom = right[0].words[0].y, right[-1].words[0].y
    rules = {round(rule.at) for rule in page.across if top < rule.at < bottom and rule.start < gutter - 4 < rule.end}
    if len(rules) > 1:
        return False
    if all(sum(bool(BULLET.match(piece.text)) for piece in side) * 2 >= len(side) for side in (left, right)):
        return True
    widths = [median(sorted(piece.right - piece.left for piece in side)[len(side) // 2 :]) for side in (left, right)]
    return widths[0] > 0.6 * widths[1] and widths[0] > 100 and _is_prose(left) and _is_prose(right)


def _is_prose(pieces: list[Piece]) -> bool:
    texts = [piece.text for piece in pieces if len(piece.words) > 1]
    ends = sum(map(ends_sentence, texts)) + sum(". " in text for text in texts)
    return ends > 0 and ends + sum(text[0].islower() for text in texts) >= 0.2 * len(pieces)
