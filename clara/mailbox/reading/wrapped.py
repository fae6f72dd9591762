"""Files that older mail programs wrap in their own way: inside Outlook's winmail.dat, or uuencoded in the text.

Each becomes an ordinary part of the mail.
"""

import binascii
import mimetypes
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tnefparse import TNEF, TNEFObject, mapi, properties

from clara.mailbox.reading.body import is_body
from clara.mailbox.reading.charsets import decode
from clara.mailbox.reading.headers import Headers
from clara.mailbox.reading.mime import MAX_PARTS, Part

_UUENCODED = re.compile(rb"(?m)^begin [0-7]{3,4} ([^\r\n]{1,200}+)\r?\n((?:[ -`]{1,90}+\r?\n)++)(?:\r?\n)?end\b")
_SIGNATURE = struct.pack("<I", TNEF.TNEF_SIGNATURE)
_FIRST_RECORD = 6  # past the signature and a key
_MOST_RECORDS = 10 * MAX_PARTS


def is_winmail(part: Part) -> bool:
    return part.type.endswith("ms-tnef") or part.name.lower() == "winmail.dat"


def unwrap(mail: Part) -> None:
    """Give each wrapping part its contents as children, in attached mails too."""
    leaves = list(mail.leaves())
    has_words = any(is_body(part) and part.content.strip() for part in leaves)
    for part in leaves:
        if part.children:
            unwrap(part.children[0])
        elif is_winmail(part):
            part.children = [inner for inner in _in_winmail(part.content) if inner.name or not has_words]
        elif is_body(part) and part.type == "text/plain":
            part.children = _around_uuencoded(part)


def _around_uuencoded(part: Part) -> list[Part]:
    files = []

    def take(block: re.Match[bytes]) -> bytes:
        try:
            # Some encoders pad a line past the length that its first character gives.
            lines = (line[: ((line[0] - 32) % 64 * 4 + 5) // 3] for line in block[2].splitlines())
            files.append(_file(decode(block[1]), b"".join(map(binascii.a2b_uu, lines))))
        except binascii.Error:
            return block[0]
        return b""

    text = Part(part.headers, _UUENCODED.sub(take, part.content, count=MAX_PARTS))
    text.encoding = ""  # it is decoded already
    return [text, *files] if files else []


def _in_winmail(data: bytes) -> list[Part]:
    """Its text and its files. `TNEF(data)` is not used: one damaged count makes it loop for hours."""
    message: dict[int, bytes] = {}
    attachments: list[dict[int, bytes]] = []
    for record in islice(_records(data), _MOST_RECORDS):
        if record.name == TNEF.ATTATTACHRENDDATA:
            attachments.append({})
        of_a_file = record.level == TNEF.LVL_ATTACHMENT and attachments
        (attachments[-1] if of_a_file else message)[record.name] = bytes(record.data)
    parts = []
    if text := _string(message, TNEF.ATTMAPIPROPS, properties.MAPI_BODY, or_else=TNEF.ATTBODY):
        parts.append(_part("text/plain; charset=utf-8", text.encode()))
    for each in attachments[:MAX_PARTS]:
        name = _string(each, TNEF.ATTATTACHMENT, properties.MAPI_ATTACH_LONG_FILENAME, or_else=TNEF.ATTATTACHTITLE)
        listed = each.get(TNEF.ATTATTACHMENT, b"")
        if content := each.get(TNEF.ATTATTACHDATA) or _value(
            listed, properties.MAPI_ATTACH_DATA_OBJ, mapi.SZMAPI_BINARY
        ):
            parts.append(_file(name, content))
    return parts


def _records(data: bytes) -> Iterator[TNEFObject]:
    rest = memoryview(data if data.startswith(_SIGNATURE) else b"")[_FIRST_RECORD:]
    while len(rest) > TNEF.MIN_OBJ_SIZE:
        record = TNEFObject(rest)
        yield record
        rest = rest[record.length :]


def _string(records: dict[int, bytes], listed_in: int, name: int, *, or_else: int) -> str:
    listed = records.get(listed_in, b"")
    wide = _value(listed, name, mapi.SZMAPI_UNICODE_STRING).decode("utf-16-le", "replace")
    narrow = _value(listed, name, mapi.SZMAPI_STRING) or records.get(or_else, b"")
    return wide.rstrip("\0") or decode(narrow.rstrip(b"\0"))


def _value(listed: bytes, name: int, kind: int) -> bytes:
    """From a list of properties: its kind and name, a count of one, its length, and then the value."""
    _, found, rest = listed.partition(struct.pack("<HHI", kind, name, 1))
    with suppress(struct.error):
        return rest[4 : 4 + struct.unpack_from("<I", rest)[0]] if found else b""
    return b""


def _file(name: str, content: bytes) -> Part:
    part = _part(mimetypes.guess_type(name)[0] or "application/octet-stream", content)
    part.name, part.disposition = name.strip() or "attachment", "attachment"
    return part


def _part(content_type: str, content: bytes) -> Part:
    return Part(Headers({"content-type": [content_type.encode()]}), content)
