"""A mail as a tree of parts.

The standard parser works a line at a time and builds the whole tree before it can be measured, so a
large or deep mail would hold up the inbox. This one jumps from boundary to boundary and stops at a limit.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from clara.mailbox.reading.headers import LONGEST, Headers, from_base64, plain

MAX_BYTES = 30 * 1024 * 1024
MAX_PARTS = 200
MAX_DEPTH = 20
MAX_FIELDS = 50_000

_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,100}(?:From [^:\n][^\n]{0,998}\n)?")
_NAME = re.compile(rb"([!-9;-~]{1,200})[ \t]{0,8}:")
_FIELD_END = re.compile(rb"\n(?![ \t])")
_BLANK = re.compile(rb"(?:\r?\n)?")
_AFTER_BOUNDARY = re.compile(rb"(--)?[ \t\r]{0,80}(?:\n|\Z)")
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
    return _Parser().part(raw, _start(raw), len(raw), depth=0)


def top_headers(raw: bytes) -> Headers:
    """What the start of a mail says, whatever follows it."""
    return _Parser().headers(raw, _start(raw), min(len(raw), 3 * MAX_FIELDS - 3))[0]


def _start(raw: bytes) -> int:
    preamble = _PREAMBLE.match(raw)
    return preamble.end() if preamble else 0


class _Parser:
    def __init__(self) -> None:
        self.parts = self.fields = self.decoded = 0

    def headers(self, data: bytes, at: int, end: int) -> tuple[Headers, int]:
        headers = Headers()
        while name := _NAME.match(data, at, end):
            self._count_field()
            stop = _FIELD_END.search(data, name.end(), end)
            at = stop.end() if stop else end
            value = data[name.end() : min(at, name.end() + LONGEST)]
            headers.fields.setdefault(name[1].decode().lower(), []).append(value)
        blank = _BLANK.match(data, at, end)
        return headers, blank.end() if blank else at

    def part(self, data: bytes, start: int, end: int, depth: int) -> Part:
        if depth > MAX_DEPTH:
            raise Unreadable(f"its parts are nested more than {MAX_DEPTH} deep")
        headers, start = self.headers(data, start, end)
        part = Part(headers, memoryview(data)[start:end])
        if part.type.startswith("multipart/"):
            spans = self._sections(data, start, end, part.parameters.get("boundary", ""))
            part.children = [self.part(data, *span, depth + 1) for span in spans]
            if not part.children:  # its boundary never comes, so what there is reads as text
                part.type = "text/plain"
        elif part.is_mail:
            if part.encoding in {"base64", "quoted-printable"}:
                data = part.content
                start, end = _start(data), len(data)
                self.decoded += end
                if self.decoded > 2 * MAX_BYTES:
                    raise Unreadable("the mails attached inside each other are too large")
            part.children = [self.part(data, start, end, depth + 1)]
        self.parts += not part.children
        if self.parts > MAX_PARTS:
            raise Unreadable(f"it has more than {MAX_PARTS} parts")
        return part

    def _sections(self, data: bytes, at: int, end: int, boundary: str) -> Iterator[tuple[int, int]]:
        marker = b"\n--" + boundary.encode()
        opened = None
        at = max(at - 1, 0)
        while boundary and (found := data.find(marker, at, end)) >= 0:
            at = found + len(marker)
            rest = _AFTER_BOUNDARY.match(data, at, end)
            if not rest:
                self._count_field()
                continue
            if opened is not None:
                yield opened, max(opened, found - (data[found - 1] == ord("\r")))
            if rest[1]:
                return
            opened = rest.end()
        if opened is not None:
            yield opened, end

    def _count_field(self) -> None:
        self.fields += 1
        if self.fields > MAX_FIELDS:
            raise Unreadable(f"it has more than {MAX_FIELDS:,} header or boundary lines")
