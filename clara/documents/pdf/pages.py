"""Gathers a page's letters into words, and its words into lines. Places are in points from the top left."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar

from pypdfium2 import raw

from clara.documents import limits
from clara.documents.blocks import GAP, Run, opens_item, with_address, with_gaps

T = TypeVar("T")
Place = Callable[[float, float], tuple[float, float]]
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|-medi\b|cmbx", re.IGNORECASE)
_LINE_END_HYPHENS = (0x2, 0xAD, 0xFFFE)
CELL_GAP = 0.95  # times the size of the type


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    y: float  # its baseline
    size: float
    bold: bool
    spaced: bool = True  # false if it touches the word before, from which only its font differs


@dataclass(slots=True)
class Rule:
    """A drawn line: where it lies, and its two ends."""

    at: float
    start: float
    end: float


@dataclass(slots=True)
class Piece:
    """Words of one line with no wide gap between them."""

    words: list[Word]

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def text(self) -> str:
        return "".join(" " * word.spaced + word.text for word in self.words).strip()


@dataclass
class Line:
    pieces: list[Piece]
    page: "Page"
    column: int = 0
    edge: float = 0  # how far right the lines of its column reach

    def __post_init__(self) -> None:
        self.words = [word for piece in self.pieces for word in piece.words]
        main = max(self.words, key=lambda word: len(word.text))
        self.y, self.size = main.y, main.size
        self.left, self.right = self.pieces[0].left, self.pieces[-1].right
        self.text = " ".join(piece.text for piece in self.pieces)
        self.bold = all(word.bold for word in self.words if any(map(str.isalpha, word.text)) or word is main)

    def runs(self) -> list[Run]:
        return [Run(" " * (word.spaced and at > 0) + word.text, word.bold) for at, word in enumerate(self.words)]

    def is_beside(self, other: "Line") -> bool:
        """Whether they are in the same column of the same page."""
        return self.page is other.page and self.column == other.column


@dataclass(eq=False)
class Page:
    number: int
    top: float = 0
    height: float = 0
    lines: list[Line] = field(default_factory=list, repr=False)
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    dots: list[tuple[float, float]] = field(default_factory=list)  # small shapes, which may be bullets
    drawn_over: float = 0  # the share of it under pictures, or under text that cannot be read

    @property
    def characters(self) -> int:
        return sum(len(line.text) for line in self.lines)


def read(source: Any, number: int) -> Page:
    text = source.get_textpage()
    count = text.count_chars()
    limits.check_length(count)
    # Pages are turned so that most of their text is upright, which leaves watermarks aslant.
    turns = Counter(_turn(text, index) for index in range(0, count, max(1, count // 40)))
    turn = max((0, 90, 180, 270), key=turns.__getitem__)
    cos, sin = round(math.cos(math.radians(turn))), round(math.sin(math.radians(turn)))

    def place(x: float, y: float) -> tuple[float, float]:
        return x * cos + y * sin, x * sin - y * cos

    left, top, right, bottom = _box(place, *source.get_bbox())
    page = Page(number, top, bottom - top)
    words = [word for word in _words(text, count, place, turn) if left <= word.right and word.left <= right]
    words = [word for word in words if top <= word.y <= bottom and word.size > 2.5]
    _add_drawings(source, page, place, (right - left) * (bottom - top))
    letters = "".join(word.text for word in words)
    if len(letters) > 50 and sum(map(str.isalnum, letters)) < 0.4 * len(letters.replace("_", "").replace(".", "")):
        words, page.drawn_over = [], 1  # its fonts do not say which letter each shape is
    _add_links(source, words, place)
    page.lines = lines_from([_bulleted(piece, page) for piece in _pieces(words, page)], page)
    source.close()
    return page


def _box(place: Place, x0: float, y0: float, x1: float, y1: float) -> tuple[float, float, float, float]:
    (x0, y0), (x1, y1) = place(x0, y0), place(x1, y1)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _turn(text: Any, index: int) -> int:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    return round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360


def _words(text: Any, count: int, place: Place, turn: int) -> list[Word]:
    handle, box, matrix = text.raw, raw.FS_RECTF(), raw.FS_MATRIX()
    x, y, font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(256)
    words: list[Word] = []
    word, height = None, 0.0
    for index in range(count):
        code = raw.FPDFText_GetUnicode(handle, index)
        letter = "-" if code in _LINE_END_HYPHENS else "\ufffd" if 0xD800 <= code < 0xE000 or not code else chr(code)
        if letter.isspace():
            word = None
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        left, top, right, bottom = _box(place, box.left, box.bottom, box.right, box.top)
        touches = word and word.left - 1 <= left < word.right + word.size / 2 and top - 1 < word.y < bottom + 1
        if word and touches and abs(bottom - top - height) < 0.3 * height:
            word.text += letter
            word.right = max(right, word.right)
            continue
        if _turn(handle, index) != turn:
            word = None
            continue
        raw.FPDFText_GetMatrix(handle, index, matrix)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        font.value = b""
        raw.FPDFText_GetFontInfo(handle, index, font, len(font), None)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        # A raised footnote number must not lengthen the figure before it.
        spaced = not (word and touches) or (letter.isdigit() and word.text[-1].isdigit())
        word = Word(letter, left, right, place(x.value, y.value)[1], size, bool(_BOLD_FONT.search(font.value)), spaced)
        height = bottom - top
        words.append(word)
    return words


def _add_drawings(source: Any, page: Page, place: Place, area: float) -> None:
    paths = 0
    for drawing in source.get_objects(filter=(raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE)):
        bounds, container = drawing.get_bounds(), drawing.container
        while container is not None:
            bounds, container = container.get_matrix().on_rect(*bounds), container.container
        left, top, right, bottom = _box(place, *bounds)
        if drawing.type == raw.FPDF_PAGEOBJ_IMAGE:
            page.drawn_over += (right - left) * (bottom - top) / (area or 1)
        elif 2 < right - left < 7 and abs(right - left - (bottom - top)) < 0.5 and len(page.dots) < 200:
            page.dots.append((right, (top + bottom) / 2))
        elif (paths := paths + 1) > 2000 or raw.FPDFPath_CountSegments(drawing) > 12:
            page.drawn_over += 0.005  # letters may have been turned into outlines
        elif bottom - top < 4 < right - left:
            page.across.append(Rule((top + bottom) / 2, left, right))
        elif right - left < 4 < bottom - top:
            page.down.append(Rule((left + right) / 2, top, bottom))


def _add_links(source: Any, words: list[Word], place: Place) -> None:
    position, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    linked: dict[str, list[Word]] = {}
    while position.value < 500 and raw.FPDFLink_Enumerate(source, position, ctypes.byref(link)):
        address = ctypes.create_string_buffer(2000)
        raw.FPDFAction_GetURIPath(source.pdf, raw.FPDFLink_GetAction(link), address, len(address))
        raw.FPDFLink_GetAnnotRect(link, box)
        left, top, right, bottom = _box(place, box.left, box.bottom, box.right, box.top)
        inside = [word for word in words if left < (word.left + word.right) / 2 < right and top < word.y - 2 < bottom]
        linked.setdefault(address.value.decode(errors="replace"), []).extend(inside)
    for target, label in linked.items():
        if label:
            last = label[-1].text.rstrip(".,;")
            shown = with_address(" ".join(word.text for word in label), target)
            label[-1].text = last + shown + label[-1].text[len(last) :]


def _level(things: list[T], where: Callable[[T], Word]) -> list[list[T]]:
    """Those that share a baseline, from the top down and from the left."""
    rows: list[list[T]] = []
    for thing in sorted(things, key=lambda thing: where(thing).y):
        word, first = where(thing), where(rows[-1][0]) if rows else None
        if first and word.y - first.y < 0.45 * min(max(word.size, first.size), 1.6 * min(word.size, first.size)):
            rows[-1].append(thing)
        else:
            rows.append([thing])
    return [sorted(row, key=lambda thing: where(thing).left) for row in rows]


def _pieces(words: list[Word], page: Page) -> Iterator[Piece]:
    for row in _level(words, lambda word: word):
        walls = [rule.at for rule in page.down if rule.start < row[0].y - 2 < rule.end]
        gaps = sorted(after.left - before.right for before, after in pairwise(row))
        usual = gaps[len(gaps) // 2] if len(gaps) > 3 else 0  # justified lines have wide gaps throughout
        piece: list[Word] = []
        for word in row:
            if piece:
                before = piece[-1]
                if word.text == before.text and word.left - before.left < 1:  # printed twice, to look bold
                    continue
                gap, size = word.left - before.right, min(word.size, before.size)
                word.spaced &= gap > 0.08 * size or not (before.text.isdigit() and word.text.isalpha())  # as in 2nd
                wide = gap > CELL_GAP * size and (gap > 1.5 * usual or gap > 2 * size)
                walled = any(before.right - 1 < wall < word.left + 1 for wall in walls)
                is_marker = len(piece) == 1 and gap < 4 * size and len(before.text) < 7
                if walled or (wide and not (is_marker and opens_item(f"{before.text} {word.text}"))):
                    yield Piece(piece)
                    piece = []
            piece.append(word)
        yield Piece(piece)


def _bulleted(piece: Piece, page: Page) -> Piece:
    """Browsers draw a list's bullets as shapes."""
    first = piece.words[0]
    for x, y in page.dots:
        if 0 < first.left - x < 1.5 * first.size and 0 < first.y - y < 0.6 * first.size:
            return Piece([Word("•", x - 4, x, first.y, first.size, False), *piece.words])
    return piece


def lines_from(pieces: list[Piece], page: Page) -> list[Line]:
    rows = _level(pieces, lambda piece: max(piece.words[:3], key=lambda word: len(word.text)))
    return [Line(row, page) for row in rows]


def has_leader(line: Line) -> bool:
    return GAP in with_gaps(line.text)
