"""Opens the policies' forms to find any that names a person, such as one that was kept filled in."""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import documents
from clara.admin.erasing.traces import Traces
from clara.documents.limits import MAX_UNPACKED
from clara.errors import ClaraError
from clara.records import PolicyForm, PolicyVersion, Standing

_TAG = re.compile(r"<[^<>]*+>")


@dataclass
class Forms:
    naming: dict[int, bytes] = field(default_factory=dict)  # the content of each, by its id
    unread: list[int] = field(default_factory=list)  # scans, say


def search(session: Session, traces: Traces) -> Forms:
    found = Forms()
    kept = sa.select(PolicyForm.id, PolicyForm.name, PolicyForm.content).where(PolicyForm.content != b"")
    for form_id, name, content in session.execute(kept.execution_options(yield_per=1)):
        shown = _shown(name, content)
        texts = chain([name, re.sub(r"[\W_]+", " ", name), shown], _unpacked(content))
        if traces.named_in(content) or any(map(traces.named_in, texts)):
            found.naming[form_id] = content
        elif not shown:
            found.unread.append(form_id)
    return found


def policies_with(session: Session, form_ids: list[int]) -> list[int]:
    live = sa.select(PolicyVersion.policy_id).filter_by(standing=Standing.LIVE).order_by(PolicyVersion.policy_id)
    return list(session.scalars(live.where(PolicyVersion.form_id.in_(form_ids))))


def remove(session: Session, form_ids: list[int]) -> None:
    """Their rows stay, since mail that has gone still points at them."""
    session.execute(sa.update(PolicyVersion).where(PolicyVersion.form_id.in_(form_ids)).values(form_id=None))
    session.execute(sa.update(PolicyForm).where(PolicyForm.id.in_(form_ids)).values(name="form", content=b""))


def _shown(name: str, content: bytes) -> str:
    try:
        return "\n".join(f"{each.heading}\n{each.text}" for each in documents.read(name, content).passages)
    except ClaraError:
        return ""


def _unpacked(content: bytes) -> Iterator[str]:
    """What reading a document leaves out: its headers and comments, and whatever was typed into a PDF's fields."""
    room = MAX_UNPACKED
    if content.startswith(b"PK\x03\x04"):
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(content)) as archive:  # a broken one fails in many ways
            for member in archive.infolist():
                with archive.open(member) as file:
                    room -= len(part := file.read(room))
                yield html.unescape(_TAG.sub("", part.decode(errors="replace").replace("</w:p>", "\n")))
        return
    for piece in content.split(b"endstream"):
        with suppress(zlib.error):
            room -= len(part := zlib.decompressobj().decompress(piece.partition(b"stream")[2].lstrip(), max(room, 1)))
            yield part.replace(b"\0", b"").decode("latin-1")  # a field may be in UTF-16
