"""What a file's layout says about it: which report it is, whether it lists every resident, and whether it is whole."""

import re
import tomllib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from importlib.resources import files

from clara.admin.importing import own_export, sheets, words
from clara.admin.importing.headers import Header
from clara.admin.importing.rows import Row

_PATTERNS = tomllib.loads(files(__package__).joinpath("shapes.toml").read_text("utf-8"))
_ROLL, _FILTERED, _FILTERED_HEADING = (re.compile(_PATTERNS[name]) for name in ("roll", "filtered", "filtered_heading"))
_TOTAL_UNITS = re.compile(r"\b(\d{1,6}) units\b")


class Ending(IntEnum):
    """How a file ends. The higher, the surer that nothing was cut off."""

    MID_LINE = 0
    LINE = 1
    SUBTOTAL = 2  # one total under a heading, so another heading may have followed
    TOTAL = 3


@dataclass
class Close:
    """What stands after the last row or heading."""

    totals: int = 0
    heading: str = ""  # "property" or "section": what a total there would close

    @property
    def ending(self) -> Ending:
        return (
            Ending.LINE if not self.totals else Ending.SUBTOTAL if self.heading and self.totals == 1 else Ending.TOTAL
        )


@dataclass(frozen=True)
class Shape:
    name: str  # the same for every file with these headings
    title: str
    headings: list[str]
    columns: list[str]
    is_claras: bool  # her own export, of which only the edited rows are imported
    ending: Ending
    flaw: str  # what shows that part of it is missing
    in_sections: bool  # under headings such as "Current" and "Notice", where the rows' order starts again

    @property
    def shows_its_end(self) -> bool:
        """Whether a total shows that nobody was cut off from any property that it names."""
        return self.ending >= (Ending.TOTAL if self.in_sections else Ending.SUBTOTAL)

    def is_filtered(self, *labels: str) -> bool:
        """`labels` are what else it is called, the most telling first."""
        by_heading = any(_FILTERED_HEADING.search(_plain(heading)) for heading in self.headings)
        return self._called(labels) == "filtered" or (by_heading and self._called(labels) != "roll")

    def is_roll(self, *labels: str) -> bool:
        """Whether it is of a kind that lists who lives in every unit."""
        of_leases = not {"stage", "lease_end"}.isdisjoint(self.columns) or self._called(labels) == "roll"
        other = "lead_activity" in self.columns or self.is_claras or self.is_filtered(*labels)
        return "unit" in self.columns and of_leases and not other

    def _called(self, labels: Sequence[str]) -> str:
        for label in map(_plain, (self.title, *labels)):
            if _FILTERED.search(label):
                return "filtered"
            if _ROLL.search(label):
                return "roll"
        return ""


def of(content: bytes, lines: Sequence[sheets.Line], header: Header, rows: Sequence[Row], close: Close) -> Shape:
    last = lines[-1]
    ends_in_a_row = not rows or rows[-1].where == f"Line {last.number}"
    # UTF-16 follows a line break with a NUL.
    ends_a_line = isinstance(last.cells, sheets.Cells) or content.rstrip(b"\0\x1a").endswith((b"\n", b"\r"))
    ending = Ending.MID_LINE if ends_in_a_row and not ends_a_line else close.ending
    total = None if ends_in_a_row else _TOTAL_UNITS.search(" ".join(last.cells)[:300].lower().replace(",", ""))
    listed, flaw = sum(bool(row.cells.get("unit")) for row in rows), ""
    # Some programs drop the empty cells at the end of any line.
    above = min((len(line.cells) for line in lines[header.lines.stop - 1 : -1] if len(line.cells) > 1), default=0)
    if ends_in_a_row and len(last.cells) < above:
        flaw = "Its last line is cut short."
    elif total and header.kind == "people" and listed < int(total[1]):
        flaw = f"Its total is {total[1]} units, but it lists {listed}."
    name = f"{header.kind}:{zlib.crc32(' '.join(sorted(map(words.fold, header.titles))).encode()):08x}"
    title = " ".join(lines[0].cells)[:300] if header.lines.start else ""
    is_claras, in_sections = any(map(own_export.holds, rows[:1])), close.heading == "section"
    return Shape(name, title, header.titles, list(header.columns), is_claras, ending, flaw, in_sections)


def _plain(text: str) -> str:
    return " ".join(words.parts(text[:300]))
