"""Splits a text into sentences, keeping each one's place in it."""

import re
from dataclasses import dataclass

WRAPPED_AT = 58  # mail programs wrap near 72 columns, so a line this long was probably not ended by its writer
BULLET = re.compile(r"[ \t]{0,8}(?:[-*•]|\d{1,2}[.)])\s")
_END = re.compile(r"(?<![.!?…])[.!?…]++[\"”)]?(?=\s|$)|(?<=[a-z]{3})[.!?](?=[A-Z][a-z])|\n")
_ABBREVIATED = re.compile(
    r"(?:\b(?:[a-z]|apt|approx|mrs?|ms|dr|st|ave|ste|sq|ft|ext|vs|incl|lbs|jan|feb|aug|sept?|oct|nov|dec|sra?)"
    r"|(?:^\s?|(?<=[a-z\d][.!?] ))\d\d?)\Z",  # or the number of a list's item, on its own line or not
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Span:
    """A stretch of a text."""

    whole: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    def trimmed(self) -> "Span":
        text = self.text
        start = self.start + len(text) - len(text.lstrip())
        return Span(self.whole, start, start + len(text.strip()))

    def unlisted(self) -> "Span":
        """Without the bullet or the number that makes it an item of a list."""
        mark = BULLET.match(self.whole, self.start, self.end)
        return Span(self.whole, mark.end(), self.end).trimmed() if mark else self

    def between(self, later: "Span") -> str:
        """The words that join it to a later part of its text, or else a space."""
        joint = self.whole[self.end : later.start] if later.whole is self.whole else ""
        return joint if joint.strip() and not BULLET.fullmatch(f"{joint.strip()} ") else " "

    def split(self, joint: re.Pattern[str]) -> list["Span"]:
        """Its parts between the joints, leaving out any that are blank."""
        cuts = [edge for found in joint.finditer(self.whole, self.start, self.end) for edge in found.span()]
        edges = [self.start, *cuts, self.end]
        parts = (Span(self.whole, start, end).trimmed() for start, end in zip(edges[::2], edges[1::2], strict=True))
        return [part for part in parts if part.text]


def split(text: str) -> list[Span]:
    """Each sentence, and each line that stands by itself, such as a greeting or an item of a list."""
    found, start, line_start = [], 0, 0
    for mark in _END.finditer(text):
        if mark[0] == "\n":
            ends, line_start = not _is_wrapped(text, line_start, mark.start()), mark.end()
        else:
            ends = mark[0] != "." or not _ABBREVIATED.search(text, max(0, mark.start() - 7), mark.start())
        if ends:
            found.append(Span(text, start, mark.end()).trimmed())
            start = mark.end()
    return [span for span in (*found, Span(text, start, len(text)).trimmed()) if span.text]


def _is_wrapped(text: str, line_start: int, line_end: int) -> bool:
    goes_on = text[line_end + 1 : line_end + 9].partition("\n")[0].strip() and not BULLET.match(text, line_end + 1)
    return line_end - line_start >= WRAPPED_AT and bool(goes_on) and not BULLET.match(text, line_start)
