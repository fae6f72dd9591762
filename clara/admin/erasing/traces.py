"""Recognises what identifies one person in a text, a stored value or a raw mail, and removes it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from typing import Any

import phonenumbers

from clara.records.matters import ERASED
from clara.text import wording

# A line of theirs is known by its start, since digests and notes shorten it. A shorter line could be anybody's.
_SHORTEST_LINE, _LINE_START = 15, 40
_ENCODED = re.compile(rb"base64|quoted-printable|=\?|charset=.?(?!utf-8|us-ascii)\w", re.IGNORECASE)
_NOTHING = "(?!)"


class Traces:
    """An address or a full name means them anywhere. A first name or their words do so only in mail about them."""

    def __init__(
        self,
        person_ids: Collection[int],
        addresses: Collection[str],
        full_names: Collection[str],
        names: Iterable[str],
        lines: Collection[str],
    ) -> None:
        self.person_ids, self.addresses, self._lines = person_ids, addresses, lines
        self.files: Collection[bytes] = ()  # that were opened, and name them. So does any copy, or mail with one.
        # Looking for a plain piece first is many times quicker than the pattern.
        self._pieces = {address[-4:] if address.startswith("+") else address for address in addresses}
        self._pieces |= {max(name.lower().split(), key=len) for name in full_names}
        patterns = [*map(_address_pattern, addresses), *map(_name_pattern, full_names)]
        self._anywhere = re.compile("|".join(patterns) or _NOTHING, re.IGNORECASE)
        parts = {re.escape(part) for name in names for part in name.split() if len(part) > 1}
        self._name_part = re.compile(rf"\b(?:{'|'.join(parts) or _NOTHING})\b", re.IGNORECASE)

    def named_in(self, value: object) -> bool:
        return any(self._names(part) if isinstance(part, str) else part in self.files for part in _parts(value))

    def quoted_in(self, text: str) -> bool:
        key = wording.key(text)
        return any(line in key for line in self._lines)

    def hinted_in(self, text: str) -> bool:
        return self._names(text) or bool(self._name_part.search(text)) or self.quoted_in(text)

    def without_names(self, value: Any) -> Any:
        return self._without(value, lambda text: self._anywhere.sub(ERASED, text))

    def without_hints(self, value: Any) -> Any:
        def redact(text: str) -> str:
            kept = "\n".join(ERASED if self.quoted_in(line) else line for line in text.split("\n"))
            return self._name_part.sub(ERASED, self._anywhere.sub(ERASED, kept))

        return self._without(value, redact)

    def _names(self, text: str) -> bool:
        lower = text.lower()
        return any(piece in lower for piece in self._pieces) and bool(self._anywhere.search(text))

    def _without(self, value: Any, redact: Callable[[str], str]) -> Any:
        """A field that is just their address must not become something to send to, so it is left empty."""
        match value:
            case str():
                return "" if value in self.addresses else redact(value)
            case bytes():
                return b"" if self.named_in(value) else value
            case list():
                kept = (item for item in value if not (isinstance(item, str) and item in self.addresses))
                return [self._without(item, redact) for item in kept]
            case dict():
                return {name: self._without(item, redact) for name, item in value.items()}
        return value


def lines_of(said: Iterable[str]) -> set[str]:
    lines = (wording.key(line) for text in said for line in (text, *text.splitlines()))
    return {line[:_LINE_START] for line in lines if len(line) >= _SHORTEST_LINE}


def _address_pattern(address: str) -> str:
    if not address.startswith("+") or "@" in address:
        return rf"(?<![\w.+-]){re.escape(address)}(?![\w-]|\.\w)"
    number = phonenumbers.parse(address)
    digits = r"[\s().-]{0,3}".join(phonenumbers.national_significant_number(number))
    return rf"(?<!\d)(?:\+?{number.country_code}[\s.-]?|0)?\(?{digits}(?!\d)"


def _name_pattern(name: str) -> str:
    """Also wrapped inside a quote, or with the surname first."""
    *given, surname = map(re.escape, name.split())
    gap = r"[\s>]{1,20}"
    return rf"(?<!\w)(?:{gap.join([*given, surname])}|{surname},{gap}{gap.join(given)})(?!\w)"


def _parts(value: object) -> Iterator[str | bytes]:
    """Every text in a value, and every file."""
    match value:
        case str():
            yield value
        case bytes():
            yield from (value, value.decode(errors="replace"))
            if _ENCODED.search(value):
                yield from _decoded(value)
        case list() | tuple():
            yield from (part for item in value for part in _parts(item))
        case dict():
            yield from _parts(list(value.values()))


def _decoded(raw: bytes) -> Iterator[str | bytes]:
    with suppress(RecursionError):  # parts nested past all reason
        for part in message_from_bytes(raw).walk():
            for header in (str(header) for header in part.values() if "=?" in str(header)):
                with suppress(HeaderParseError, LookupError, ValueError):
                    yield str(make_header(decode_header(header)))
            if isinstance(content := part.get_payload(decode=True), bytes):
                yield content
                with suppress(LookupError, ValueError):
                    yield content.decode(part.get_content_charset("utf-8"), errors="replace")
