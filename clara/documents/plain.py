"""Reads plain text and Markdown, which nobody tells apart when they paste it."""

import re

from markdown_it import MarkdownIt

from clara.documents import limits, web
from clara.documents.blocks import GAP, Part
from clara.documents.cutting import passages_from
from clara.documents.passage import Passage

_WIDE_GAP = re.compile(r"[^\s.!?] {3}|\S ?\t")
_GAP = re.compile(r"(?<=\S)(?:[ \t]{2,}+|\t)(?=\S)")
_MARKER = re.compile(r"\s*+(?:(?:[-*+>]|#{1,6}|\d{1,3}[.)])\s++)?")
_HAS_HTML = re.compile(r"<!--|<br ?/?>|</[a-z][a-z0-9]{0,9}>")
_FRONT_MATTER = re.compile(r"---\n(?:\w{1,30}:[^\n]*+\n){1,30}---\n")
_RULED = re.compile(r"[-=+| \t]++")


def passages_of(text: str) -> list[Passage]:
    """The passages of a text, such as an answer that covers many subjects."""
    return passages_from(parts_of(text))


def parts_of(text: str) -> list[Part]:
    limits.check_length(len(text))
    lines = text.lstrip("\ufeff").splitlines()
    text = "\n".join(line for at in range(len(lines)) if (line := _marked(lines, at)) is not None)
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    # Without a sign of HTML, "<your unit>" is the writer's own words.
    parser = MarkdownIt("commonmark", {"breaks": True, "html": bool(_HAS_HTML.search(text))})
    return web.parts_of_markup(parser.enable(["table", "strikethrough"]).disable("code").render(text))


def _marked(lines: list[str], at: int) -> str | None:
    """The line with its columns marked, since HTML would close the gaps."""
    line = lines[at].rstrip()
    if "|" not in line and _RULED.fullmatch(line) and at and _WIDE_GAP.search(lines[at - 1].strip()):
        return None  # under a table's header, which Markdown would take for a heading
    marker = _MARKER.match(line)
    start = marker.end() if marker else 0
    if "|" in line or not _WIDE_GAP.search(line, start):
        return line
    return line[:start] + _GAP.sub(GAP, line[start:])
