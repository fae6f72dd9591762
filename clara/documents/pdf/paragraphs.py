"""Joins a PDF's lines into paragraphs, across columns and pages, and mends the words that a line's end divided."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from clara.documents.blocks import BULLET, LABEL, Block, Part, Run, block_of, ends_sentence, is_unfinished, opens_item
from clara.documents.pdf import grids
from clara.documents.pdf.pages import Line, has_leader
from clara.documents.words import listed

_PUNCTUATION = ".,;:!?()\"“”'’"


def parts_of(lines: list[Line]) -> list[Part]:
    return list(_Text(lines).parts()) if lines else []


class _Text:
    """A document's lines, with what is usual among them: the size of type, the spacing and the words."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[round(line.size, 1)] += len(line.text)
        self.size = sizes.most_common(1)[0][0]
        wraps = ((one, other) for one, other in pairwise(lines) if one.is_beside(other) and other.text[0].islower())
        spacings = Counter(round((other.y - one.y) / one.size, 1) for one, other in wraps)
        self.spacing = max(spacings.most_common(1)[0][0], 1.2) if spacings else 1.25
        self.words = {word.text.strip(_PUNCTUATION).lower() for line in lines for word in line.words}
        # A page on which few lines wrap does not show how far a line may reach.
        self.wraps = Counter(line.page for line in lines if line.text[0].islower())
        self.edge = sorted(line.right for line in lines)[len(lines) * 9 // 10]

    def parts(self) -> Iterator[Part]:
        paragraph: list[Line] = []
        at = 0
        while at < len(self.lines):
            line = self.lines[at]
            table = grids.table_at(self.lines, at, self._cell)
            if paragraph and (table or not self._continues(paragraph, line)):
                yield self._block(paragraph)
                paragraph = []
            if table:
                yield table[0]
                at = table[1]
            else:
                paragraph.append(line)
                at += 1
        if paragraph:
            yield self._block(paragraph)

    def _continues(self, paragraph: list[Line], line: Line) -> bool:
        before, first = paragraph[-1], paragraph[0]
        if abs(line.size - before.size) > 0.08 * line.size or has_leader(before) or BULLET.match(line.text):
            return False
        beside = line.is_beside(before)
        if beside and line.y - before.y > 1.18 * self.spacing * line.size:
            return False
        word = line.words[0]
        edge = before.edge if before.column or self.wraps[before.page] > 3 else max(before.edge, self.edge)
        full = before.right + (word.right - word.left) + 2 * line.size > edge
        ended = ends_sentence(before.text) or before.text.endswith((":", ";", "; and", "; or", ", and", ", or"))
        full |= not ended and len(before.words) > 11  # other text on the page may reach further than this paragraph
        if opens_item(line.text):
            # "within ten" may be followed by "(10) days", and "by the" by "5. Then".
            return (full and not ended and not opens_item(first.text) and not word.bold and not before.bold) or (
                not ended and bool(re.match(r"\(\d{1,3}\) [a-z]", line.text))
            )
        if line.text[0].islower() or is_unfinished(before.text) or before.text.endswith((",", "-")):
            return not (before.bold and not line.bold and not full)
        if before.bold and line.bold and beside and not ended and line.size > 1.1 * self.size:
            return full
        if (before.bold and not word.bold and len(paragraph) == 1 and len(before.words) < 9) or not full:
            return False
        if ended and (word.bold != before.words[-1].bold or line.text.isupper() != before.text.isupper()):
            return False
        outdented = beside and opens_item(first.text) and len(paragraph) > 1 and line.left < before.left - 3
        indented = beside and ended and not opens_item(first.text) and line.left > before.left + line.size
        titled = (line.bold and not before.words[-1].bold and len(line.words) < 7) or (ended and LABEL.match(line.text))
        return not (outdented or indented or titled)

    def _block(self, lines: list[Line]) -> Block:
        runs = lines[0].runs()
        for line in lines[1:]:
            following = line.runs()
            runs[-1] = runs[-1]._replace(text=self._before(runs[-1].text, following[0].text))
            runs += following
        first = lines[0]
        level = round(first.left / 12) if opens_item(first.text) and not first.column else 0
        return replace(block_of(runs), size=first.size / self.size, page=first.page.number, level=level)

    def _cell(self, texts: list[str]) -> str:
        return block_of(Run(self._before(text, following)) for text, following in pairwise([*texts, ""])).text

    def _before(self, text: str, following: str) -> str:
        """The end of a line, as it should stand before the next."""
        last = text.rpartition(" ")[2]
        if not following or len(last) < 2 or not (last.endswith(("-", "–")) or ("://" in last and last[-1] in "/=_")):
            return f"{text} "
        head, tail = last[:-1].strip(_PUNCTUATION).lower(), following.partition(" ")[0].strip(_PUNCTUATION)
        if not (last.endswith("-") and head.isalpha() and tail.isalpha() and (tail.islower() or last.isupper())):
            return text
        tail = tail.lower()
        if f"{head}-{tail}" in self.words:
            return text
        compound = listed("before_hyphen").fullmatch(head) or listed("after_hyphen").fullmatch(tail)
        return text if compound and head + tail not in self.words else text[:-1]
