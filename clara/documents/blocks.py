"""Paragraphs and tables: the form that every reader gives, whatever the file's format."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from clara.documents.words import listed
from clara.text.sentences import WRAPPED_AT

GAP = "\u2063"  # stands for a tab, or for any other gap that may divide the cells of a row
BULLET = re.compile(r"(?:[•●○◦▪■□☐☑✓✔➢➤►▶‣⁃·❖◆\ue000-\uf8ff]|[-–—*+o§](?=[\s\u2063]))[\s\u2063]*+")
NUMBER = re.compile(
    r"(?:(?i:section|article|part|chapter) (?:\d{1,3}(?:\.\d{1,2}){0,3}|[IVX]{1,6})(?:[.:]| [-–—:]|(?=\s+[A-Z]))"
    r"|\d{1,2}(?:\.\d{1,2}){1,3}\.?(?=[\s\u2063]++[A-Z][A-Za-z]{2})"
    r"|\(?(?:\d{1,3}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})[.)])[\s\u2063]++"
)
LABEL = re.compile(r"([A-Z][^:.,!?\u2063]{1,48}):\s")
_LEADER = re.compile(r"(?<![.…])(?<![.…] )(?:(?:\. ?){4,}+|(?:… ?){2,}+\.*+)")
_TIDY: dict[int, str | None] = {
    **dict.fromkeys([*range(9), *range(14, 28), 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},  # ligatures
}

Role = Literal["text", "heading", "item", "line", "row", "quotation"]  # a line is part of an address or the like


class Run(NamedTuple):
    """Words in one style."""

    text: str
    bold: bool = False


@dataclass
class Block:
    """A paragraph. One with no text only ends the list before it."""

    text: str
    role: Role = "text"
    bold: int = 0  # how many of its first characters are bold
    level: int = 0  # of a heading that the file marks as one, from 1; of an item, how far it is indented
    size: float = 0  # of its type, as a multiple of the body's; 0 where unknown
    page: int | None = None
    heading: tuple[str, ...] = ()


@dataclass
class Row:
    cells: list[str]
    marked: bool = False  # as a header, or bold throughout
    page: int | None = None


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)


Part = Block | Table


def tidy(text: str) -> str:
    return " ".join(text.translate(_TIDY).split())


def with_gaps(text: str) -> str:
    """The dots that lead the eye across a page divide cells, too."""
    return _LEADER.sub(GAP, text)


def block_of(runs: Iterable[Run]) -> Block:
    runs = list(runs)
    bold = takewhile(lambda run: run.bold or not any(map(str.isalnum, run.text)), runs)
    lead = tidy("".join(run.text for run in bold))
    return Block(tidy("".join(run.text for run in runs)), bold=len(lead) if any(map(str.isalnum, lead)) else 0)


def lines_of(runs: Iterable[Run]) -> list[Block]:
    """A paragraph divided where its writer broke the line, but not where the line was merely full."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = run.text.split("\n")
        lines[-1].append(Run(first, run.bold))
        lines.extend([Run(other, run.bold)] for other in others)
    groups: list[list[Run]] = []
    before = Block("")
    for line in lines:
        block = block_of(line)
        if _is_wrapped(before, block):
            groups[-1] += [Run(" "), *line]
        else:
            groups.append(line)
        before = block
    return [block for block in map(block_of, groups) if block.text]


def _is_wrapped(before: Block, line: Block) -> bool:
    if not before.text or not line.text or GAP in before.text + line.text or opens_item(line.text):
        return False
    if line.text[0].islower() or before.text.endswith(","):
        return True
    if before.text.isupper() != line.text.isupper() and (before.text.isupper() or before.text.endswith(".")):
        return False
    apart = line.bold or before.bold >= len(before.text) or LABEL.match(line.text) or before.text.endswith("?")
    return not apart and (len(before.text) >= WRAPPED_AT or is_unfinished(before.text))


def is_unfinished(text: str) -> bool:
    return bool(listed("unfinished").fullmatch(text.rpartition(" ")[2])) and not text.endswith(" A")


def opens_item(text: str) -> bool:
    return bool(BULLET.match(text) or NUMBER.match(text))


def unnumbered(text: str) -> str:
    number = NUMBER.match(text)
    return text[number.end() :] if number else text


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"”’')*").endswith((".", "!", "?"))


def with_address(label: str, address: str) -> str:
    """What to put after a link's words so that its address is not lost. An address within the site leads nowhere."""
    scheme, _, rest = address.strip().partition(":")
    if scheme.lower() in ("mailto", "tel"):
        address = rest.partition("?")[0]
    elif scheme.lower() not in ("http", "https"):
        return ""
    shown = re.sub(r"\W", "", label.lower())
    core = re.sub(r"\W", "", rest.partition("?")[0].lower() if scheme == "mailto" else rest.lower())
    return "" if not shown or core.removeprefix("www").removeprefix("1") in shown else f" ({address.strip()})"
