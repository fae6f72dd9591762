"""A mail as a tree of parts.

The standard parser works a line at a time and builds the whole tree before it can be measured, so a
large or deep mail would hold up the inbox. This one jumps from boundary to boundary and stops at a limit.
"""

import binascii
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise

from clara.mailbox.reading.headers import LONGEST, Headers, from_base64, plain

MAX_BYTES = 30 * 1024 * 1024
MAX_PARTS = 200
MAX_DEPTH = 20
MAX_FIELDS = 50_000
MAX_DASHED_LINES = 100_000

_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,100}(?:From [^:\n][^\n]{0,998}\n)?")
_NAME = re.compile(rb"([!-9;-~]{1,200})[ \t]{0,8}:")
_FIELD_END = re.compile(rb"\n(?![ \t])")
_BLANK = re.compile(rb"(?:\r?\n)?")
_DASHED_LINE = re.compile(rb"\n--([^\n]{1,300}+)")
_MAILS = {"message/rfc822", "message/global"}


class Unreadable(Exception):
    """Its text is the reason, in plain words."""


@dataclass
class Part:
    headers: Headers
    encoded: memoryview = field(repr=False)
    children: list["Part"] = field(default_factory=list)

    def __post_init__(self) -> None:
        kind, self.parameters = self.headers.with_parameters("content-type")
        self.type = kind if "/" in kind else "text/plain"
        self.disposition, disposition = self.headers.with_parameters("content-disposition")
        self.name = plain(disposition.get("filename") or self.parameters.get("name", ""))
        self.encoding = self.headers.first("content-transfer-encoding", 40).lower().strip('";')

    @property
    def is_mail(self) -> bool:
        return self.type in _MAILS or self.name.lower().endswith(".eml")

    @cached_property
    def content(self) -> bytes:
        if self.encoding == "base64":
            return from_base64(bytes(self.encoded))
        if self.encoding == "quoted-printable":
            return binascii.a2b_qp(self.encoded)
        return bytes(self.encoded)

    def leaves(self) -> Iterator["Part"]:
        """This mail's own parts. A mail attached to it is one leaf."""
        if self.is_mail or not self.children:
            yield self
        else:
            for child in self.children:
                yield from child.leaves()


def parse(raw: bytes) -> Part:
    if len(raw) > MAX_BYTES:
        raise Unreadable(f"it is larger than {MAX_BYTES // 2**20} MB")
    return _Parser().part(_Source(raw), _start(raw), len(raw), depth=0)


def top_headers(raw: bytes) -> Headers:
    """What the start of a mail says, whatever follows it."""
    # The shortest header takes three bytes, so this many cannot pass the limit.
    return _Parser().headers(raw, _start(raw), min(len(raw), 3 * MAX_FIELDS - 3))[0]


def _start(raw: bytes) -> int:
    preamble = _PREAMBLE.match(raw)
    return preamble.end() if preamble else 0


class _Source:
    """Bytes that hold a mail. Its boundary lines are found in one pass, however deep the parts go."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    @cached_property
    def _dashed_lines(self) -> dict[bytes, list[tuple[int, int]]]:
        lines = defaultdict(list)
        for count, line in enumerate(_DASHED_LINE.finditer(self.data)):
            if count == MAX_DASHED_LINES:
                raise Unreadable(f"it has more than {MAX_PARTS} parts, or a mass of lines like their boundaries")
            lines[line[1].rstrip()].append(line.span())
        return lines

    def sections(self, start: int, end: int, boundary: bytes) -> Iterator[tuple[int, int]]:
        closing = next(self._lines(boundary + b"--", start, end), (end, end))
        lines = chain(self._lines(boundary, start, closing[0]), [closing])
        for (_, opened), (closed, _) in pairwise(lines):
            yield min(opened + 1, closed), closed - self.data.startswith(b"\r\n", closed - 1)

    def _lines(self, text: bytes, start: int, end: int) -> Iterator[tuple[int, int]]:
        lines = self._dashed_lines.get(text, [])
        return (lines[n] for n in range(bisect_left(lines, (start - 1,)), bisect_left(lines, (end,))))


class _Parser:
    def __init__(self) -> None:
        self.parts = self.containers = self.fields = self.decoded = 0

    def headers(self, data: bytes, at: int, end: int) -> tuple[Headers, int]:
        headers = Headers()
        while name := _NAME.match(data, at, end):
            self.fields += 1
            if self.fields > MAX_FIELDS:
                raise Unreadable(f"it has more than {MAX_FIELDS:,} headers")
            stop = _FIELD_END.search(data, name.end(), end)
            at = stop.end() if stop else end
            value = data[name.end() : min(at, name.end() + LONGEST)]
            headers.fields.setdefault(name[1].decode().lower(), []).append(value)
        blank = _BLANK.match(data, at, end)
        return headers, blank.end() if blank else at

    def part(self, source: _Source, start: int, end: int, depth: int) -> Part:
        if depth > MAX_DEPTH:
            raise Unreadable(f"its parts are nested more than {MAX_DEPTH} deep")
        headers, start = self.headers(source.data, start, end)
        part = Part(headers, memoryview(source.data)[start:end])
        if part.type.startswith("multipart/"):
            spans = source.sections(start, end, part.parameters.get("boundary", "").rstrip().encode())
            part.children = [self.part(source, *span, depth + 1) for span in spans]
            if not part.children:  # its boundary never comes, so what there is reads as text
                part.type = "text/plain"
        elif part.is_mail:
            if part.encoding in {"base64", "quoted-printable"}:
                source, start, end = _Source(part.content), _start(part.content), len(part.content)
                self.decoded += end
                if self.decoded > MAX_BYTES:
                    raise Unreadable(f"the mails inside it come to more than {MAX_BYTES // 2**20} MB")
            part.children = [self.part(source, start, end, depth + 1)]
        self.parts += not part.children
        self.containers += bool(part.children)
        if max(self.parts, self.containers) > MAX_PARTS:
            raise Unreadable(f"it has more than {MAX_PARTS} parts")
        return part
