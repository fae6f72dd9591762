"""Leaves out a table of contents, whose page numbers would read as figures."""

from collections.abc import Iterator
from itertools import groupby

from clara.documents.blocks import Block, Part, ends_sentence, unnumbered
from clara.documents.words import listed
from clara.text.wording import key

FEWEST_ENTRIES = 3


def without_contents(parts: list[Part]) -> Iterator[Part]:
    """An entry is known by standing under "Contents", or by naming a heading and then a number."""
    titles = {_title(part.text) for part in parts if isinstance(part, Block) and len(part.text) < 120}
    announced = False
    for numbered, group in groupby(parts, _has_page_numbers):
        found = list(group)
        if numbered:
            entries = [_title(line).rpartition(" ")[0] for part in found for line in _lines(part)]
            named = sum(entry in titles for entry in entries)
            if not announced and (len(entries) < FEWEST_ENTRIES or named * 2 < len(entries)):
                yield from found
            continue
        for part in found:
            title = _title(part.text) if isinstance(part, Block) else ""
            if listed("contents").fullmatch(title):
                announced = True
            elif not (announced and isinstance(part, Block) and part.role == "item" and not ends_sentence(part.text)):
                announced = False
                yield part


def _title(text: str) -> str:
    return key(unnumbered(text))


def _lines(part: Part) -> list[str]:
    return [part.text] if isinstance(part, Block) else [" ".join(row.cells).strip() for row in part.rows]


def _has_page_numbers(part: Part) -> bool:
    lines = _lines(part)
    ends = [line.replace("..", " ").rpartition(" ")[2].lstrip(".") for line in lines if len(line) < 250]
    return sum(end.isdigit() and len(end) <= 3 for end in ends) > 0.7 * len(lines)
