"""The file that goes with a policy's answer. A stored form never changes, since mail that has gone still names it."""

from collections.abc import Iterable

from sqlalchemy.orm import Session

from clara.errors import ClaraError
from clara.records import PolicyForm, PolicyVersion

MAX_BYTES = 10 * 2**20  # mail servers refuse much more


def attach(session: Session, versions: Iterable[PolicyVersion], name: str, content_type: str, content: bytes) -> None:
    if not 0 < len(content) <= MAX_BYTES:
        raise ClaraError(f"Choose a file that is not empty, of at most {MAX_BYTES // 2**20} MB.")
    printable = "".join(character if character.isprintable() else " " for character in name)
    form = PolicyForm(name=" ".join(printable.split())[-200:] or "form", content_type=content_type, content=content)
    session.add(form)
    for version in versions:
        version.form = form
    session.flush()
