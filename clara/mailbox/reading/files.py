"""The files that a sender meant to attach."""

import mimetypes
import re
from collections.abc import Iterator

from clara.mailbox.reading.body import is_body
from clara.mailbox.reading.mime import Part
from clara.mailbox.reading.new_words import scrubbed
from clara.mailbox.reading.phrases import Phrases
from clara.mailbox.reading.wrapped import is_winmail
from clara.records.arrival import File

_PHRASES = Phrases("files")
_PHOTO = _PHRASES.pattern("%photo%")
_LOGO = _PHRASES.pattern("%logo%")
_NUMBERED = _PHRASES.pattern("%numbered%")
_MACHINERY = _PHRASES.pattern("%machinery%")
_QUOTE = _PHRASES.pattern("%quote_markup%")
_IMAGE = re.compile(r"<img\b[^<>]{0,2000}", re.IGNORECASE)
_SOURCE = re.compile(r"""cid:([^"'\s>]+)""")
_HEIGHT = re.compile(r"""\bheight(?:=["']?|: ?)(\d{1,4})(?:px|["'\s]|$)""")
_SMALL_BYTES, _LARGE_BYTES, _SMALL_HEIGHT = 15_000, 300_000, 160


def files_in(mail: Part, html: str, *, replying: bool) -> Iterator[File]:
    parts = [part for part in mail.leaves() if not is_body(part)]
    quote = _QUOTE.search(html) if replying and parts else None
    shown: dict[str, str] = {}
    quoted = set()
    for image in _IMAGE.finditer(html if parts else ""):
        if (source := _SOURCE.search(image[0])) and source[1] not in shown:
            shown[source[1]] = image[0]
            if quote and image.start() > quote.start():
                quoted.add(source[1])
    for part in parts:
        # winmail.dat itself holds the whole mail, quoted history included, so it must never be passed on.
        if is_winmail(part) or _MACHINERY.fullmatch(part.type) or not part.content:
            continue
        content_id = part.headers.first("content-id", 300).strip("<>")
        if part.type.startswith("image/") and _decorates(part, shown.get(content_id), content_id in quoted):
            continue
        yield File(
            safe_name(part.name) or "attachment" + (mimetypes.guess_extension(part.type) or ""), part.type, part.content
        )


def _decorates(image: Part, tag: str | None, quoted: bool) -> bool:
    size = len(image.content)
    if _PHOTO.match(image.name) or size > _LARGE_BYTES:
        return False
    if tag is None:
        inline = image.disposition != "attachment"
        return bool(inline and _LOGO.search(image.name)) or (size < _SMALL_BYTES and bool(_NUMBERED.match(image.name)))
    if quoted or _LOGO.search(image.name):
        return True
    height = _HEIGHT.search(tag)
    return int(height[1]) < _SMALL_HEIGHT if height else size < _SMALL_BYTES


def safe_name(name: str) -> str:
    return scrubbed(re.split(r"[/\\]", name)[-1]).strip(". ")[-150:]
