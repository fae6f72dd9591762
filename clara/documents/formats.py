"""Tells a file's format from its content, since names mislead, and reads it with the right reader."""

import io
import re
import zipfile
from pathlib import PurePath

import charset_normalizer

from clara.documents import limits, pdf, plain, web, word
from clara.documents.blocks import Part
from clara.errors import ClaraError

DAMAGED = "It is damaged or incomplete. Save or download it again, and send the new copy."
UNKNOWN = "Clara reads PDF, DOCX, HTML, Markdown and text, and this is none of them. Save it as PDF or DOCX."
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_WEB_SUFFIXES = {".html", ".htm", ".xhtml"}
_TEXT_SUFFIXES = {"", ".txt", ".text", ".md", ".markdown"}
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|head|body)\b", re.IGNORECASE)


def parts_of(name: str, content: bytes) -> tuple[list[Part], list[str]]:
    """The file's blocks, and notes of what could not be read."""
    suffix = PurePath(name).suffix.lower()
    if content.lstrip().startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in content[:1024]):
        return pdf.parts_of(content)
    if content.startswith(b"PK\x03\x04"):
        _check_archive(content)
        return word.parts_of(content)
    if content.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise ClaraError(pdf.LOCKED)
        raise ClaraError("It is in an old Office format, such as .doc. Open it and save it as DOCX or PDF.")
    encodings = ["utf_8", "utf_16", "utf_32", "cp1252"]
    readings = charset_normalizer.from_bytes(content, cp_isolation=encodings, threshold=1)
    # Nearly any bytes are also Windows-1252, so that is the last resort.
    text = str(min(readings, key=lambda each: each.could_be_from_charset == ["cp1252"], default="")).rstrip("\0")
    if suffix in (".pdf", ".docx"):
        raise ClaraError(DAMAGED)
    if not text or "\0" in text or text.startswith("{\\rtf"):
        raise ClaraError(UNKNOWN)
    if suffix in _WEB_SUFFIXES or (text.lstrip().startswith("<") and _WEB_PAGE.search(text, 0, 2000)):
        return web.parts_of(text), []
    if suffix not in _TEXT_SUFFIXES:
        raise ClaraError(UNKNOWN)
    return plain.parts_of(text), []


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
    if not any(member.filename.startswith("word/") for member in members):
        raise ClaraError(UNKNOWN)
    if sum(member.file_size for member in members) > limits.MAX_UNPACKED:
        raise ClaraError(f"It unpacks to more than {limits.MAX_UNPACKED // limits.MB} MB. Save it as PDF, or split it.")
