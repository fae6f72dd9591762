"""Drops running headers, footers and page numbers."""

import re
from collections import Counter
from itertools import pairwise

from clara.documents.pdf.pages import Line, Page

MARGIN = 0.18  # of the page's height
EDGE = 0.065  # so near the edge, a line need not stand apart
_PAGE_NUMBER = re.compile(
    r"[-–— ]{0,3}(?:page[ |]{1,3})?(?:\d{1,3}|[ivx]{1,4})(?: ?(?:of|/) ?\d{1,3})?[-–— ]{0,3}", re.I
)
_PAGE_OF = re.compile(r"\bpage \d{1,3}(?: of \d{1,3}\b|$)", re.IGNORECASE)


def trim(pages: list[Page]) -> None:
    outer = [line for page in pages for line in _in_margins(page)]
    seen = Counter(mark for line in outer for mark in _marks(line))
    often = 2 if len(pages) <= 4 else 3
    dropped = {id(line) for line in outer if _is_number(line) or any(seen[mark] >= often for mark in _marks(line))}
    if len(pages) == 1 and outer:  # nothing repeats, so a header is known by its small type at the very top
        first, *others = pages[0].lines
        if others and first.y - first.page.top < EDGE * first.page.height and first.size < 0.85 * others[0].size:
            dropped.add(id(first))
    for page in pages:
        page.lines = [line for line in page.lines if id(line) not in dropped and not _PAGE_OF.fullmatch(line.text)]


def _is_number(line: Line) -> bool:
    return bool(
        _PAGE_NUMBER.fullmatch(line.text) or (_PAGE_OF.search(line.text) and "see page" not in line.text.lower())
    )


def _in_margins(page: Page) -> list[Line]:
    """The first and last few lines, if they lie near the edge and apart from the rest."""
    found = []
    for lines, edge in ((page.lines[:5], page.top), (page.lines[:-6:-1], page.top + page.height)):
        near = [line for line in lines[:4] if abs(line.y - edge) < MARGIN * page.height]
        apart = [at + 1 for at, (one, other) in enumerate(pairwise(lines)) if abs(one.y - other.y) > 2 * one.size]
        count = max((at for at in [*apart, len(lines)] if at <= len(near)), default=0)
        found += [line for at, line in enumerate(near) if at < count or abs(line.y - edge) < EDGE * page.height]
    # A heading or a table's header may open many pages, but it is bold and no smaller than what follows.
    body = page.lines[len(page.lines) // 2].size if page.lines else 0
    inset = page.top + 0.09 * page.height
    kept = (line for line in found if not (line.bold and line.size >= body and inset < line.y < inset + 100))
    return list({id(line): line for line in kept}.values())


def _marks(line: Line) -> set[tuple[str, int, int]]:
    """What is the same wherever a line is repeated: its words, its height, and how a number in it tracks the page."""
    height = round((line.y - line.page.top) / 6)
    marks = {(line.text, height, 0)}
    for number in re.finditer(r"(?<![\d$])\d{1,3}\b", line.text[:200]):
        rest = line.text[: number.start()] + line.text[number.end() :]
        offset = int(number[0]) - line.page.number
        marks.add((f"#{rest.strip()}", height, offset))
        if any(piece.text == number[0] for piece in line.pieces):  # the words beside it may change with the chapter
            marks.add(("#", height, offset))
    return marks
