"""The interface that each provider implements for reading mail, and the cursors that record how far it has read."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import IO, Any, Protocol, TypeVar

from sqlalchemy.dialects import postgresql, sqlite

from clara.db import Database
from clara.errors import ClaraError
from clara.mailbox.reading import Trust
from clara.mailbox.reading.sections import within_limit
from clara.records import Cursor

HISTORY = timedelta(days=30)
JUST_NOW = timedelta(hours=2)  # an emergency that came this shortly before the first connection is still one
PIECE = 2**20  # bytes read at a time
MOST_PROBES = 5  # other mails asked for, to tell one bad mail from an outage


class MailboxDown(ClaraError):
    """The mailbox cannot be reached or read now. No mail is lost."""


class Withheld(Exception):
    """The server is up, but did not hand over this mail. The text is reported as an outage if every mail fails so."""


@dataclass(frozen=True, kw_only=True)
class Listed:
    """A mail that is waiting, and what its place in the mailbox says of it."""

    id: str  # the same in every listing
    from_sent_folder: bool = False
    in_exchange: bool = False
    history: bool = False
    history_before: datetime | None = None  # where the server cannot say for sure, the mail's own date decides
    maybe_new: bool = False  # though it counts as history, an emergency in it is heard


@dataclass(frozen=True)
class Letter:
    """A downloaded mail's bytes, cut down to the size limit if need be."""

    raw: bytes = field(repr=False)
    left_behind: tuple[str, ...] = ()  # the names of the parts that `raw` had no room for

    @classmethod
    def of(cls, pieces: Iterable[bytes]) -> "Letter":
        return cls(*within_limit(pieces))


Mail = TypeVar("Mail", bound=Listed)


class Source(Protocol[Mail]):
    trust: Trust
    missing: str  # a line on folders that the last fetch went on without

    def waiting(self) -> list[Mail]:
        """All mail that is not acknowledged or is still owed, oldest first."""

    def earlier(self, since: datetime) -> list[Mail]:
        """All mail since about then, stored or not, oldest first. No cursor is used or moved."""

    def download(self, mail: Mail) -> Letter | None:
        """None if it has been deleted meanwhile. Raise Withheld, or MailboxDown if the server does not answer."""

    def serves_others(self, mail: Mail) -> bool | None:
        """Whether the server hands over any mail but this one. None if it has no other."""

    def stand_in(self, mail: Mail) -> Letter:
        """Whatever can be learned of a mail that is withheld."""

    def acknowledge(self, mails: Sequence[Mail], *, owed: bool) -> None:
        """Record that they are stored. If they are `owed`, only their stand-ins are, and they stay in the list."""

    def wait(self, stop: threading.Event) -> None:
        """Return when there may be new mail, or within a second of `stop`."""

    def check(self) -> str:
        """Sign in and open each folder, changing nothing. Return what was found, or raise MailboxDown."""

    def close(self) -> None:
        """Let go of any connection. The source may be used again."""


class Cursors:
    """How far each folder of one account has been read."""

    def __init__(self, db: Database, account: str, *, read_only: bool = False) -> None:
        self.db, self.account, self.read_only = db, account, read_only

    def get(self, folder: str) -> dict[str, Any]:
        with self.db.read() as session:
            cursor = session.get(Cursor, f"{self.account}/{folder}")
            return cursor.position if cursor else {}

    def save(self, folder: str, position: dict[str, Any]) -> None:
        if position != self.get(folder):
            self.save_all({folder: position})

    def save_all(self, positions: dict[str, dict[str, Any]]) -> None:
        """In one statement."""
        if self.read_only:
            return
        insert = (postgresql.insert if self.db.is_postgres else sqlite.insert)(Cursor)
        upsert = insert.on_conflict_do_update(
            index_elements=[Cursor.folder], set_={"position": insert.excluded.position}
        )
        rows = [{"folder": f"{self.account}/{folder}", "position": each} for folder, each in positions.items()]
        with self.db.write() as session:
            session.execute(upsert.values(rows))


def pieces_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, PIECE), b"")


def missing_line(names: list[str]) -> str:
    mend = "correct CLARA_MAIL_FOLDERS or CLARA_MAIL_SENT_FOLDER"
    return f"The mailbox has no folder named {', '.join(names)}: {mend}." if names else ""
