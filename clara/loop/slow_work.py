"""The part of an action that may take minutes. It is done before the turn takes its lock, and is safe to repeat."""

from collections.abc import Sequence
from dataclasses import dataclass

from clara.decisions.actions import Action, ApproveProposals, ReadDocuments
from clara.decisions.staff.documents import attached_to
from clara.errors import ClaraError
from clara.records import Message, Property
from clara.runtime import Clara
from clara.teaching.from_documents import import_document
from clara.teaching.overtaken import overtaken_by_staff
from clara.teaching.proposing import Outcome

MOST_FILES = 10


@dataclass(frozen=True)
class Document:
    name: str
    outcome: Outcome | None  # None if it was refused
    notes: Sequence[str]  # on what was not read


class ShowProposals(Action):
    asked: ReadDocuments
    documents: Sequence[Document]
    unread: int  # files beyond MOST_FILES


def do(clara: Clara, action: Action) -> Action:
    """Return what is left to apply."""
    if isinstance(action, ReadDocuments):
        return _read(clara, action)
    if isinstance(action, ApproveProposals) and action.by.staff.manages:
        overtaken_by_staff(clara, {id_ for id_, _ in action.listed})
    return action


def _read(clara: Clara, action: ReadDocuments) -> ShowProposals:
    with clara.db.read() as session:
        message, place = session.get(Message, action.message_id), session.get_one(Property, action.property_id)
        attached = attached_to(message) if message else []
        files = [(file.name or "Attachment", file.content) for file in attached[:MOST_FILES]]
    documents = []
    for name, content in files:
        try:
            documents.append(Document(name, *import_document(clara, place, name, content)))
        except ClaraError as refusal:
            documents.append(Document(name, None, [str(refusal)]))
    return ShowProposals(action, documents, len(attached) - len(files))
