"""What a way into the mailbox must do."""

import threading
from collections.abc import Generator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Protocol

from clara.db import Database
from clara.errors import ClaraError
from clara.mailbox.reading import Trust
from clara.records import Cursor

HISTORY = timedelta(days=30)
WITHHELD = "the mail server could not hand it over"


class MailboxDown(ClaraError):
    """The mailbox cannot be reached or read now. No mail is lost."""


@dataclass(frozen=True)
class Letter:
    raw: bytes = field(repr=False)
    from_sent_folder: bool = False
    history: bool = False
    history_before: datetime | None = None  # where the server cannot say for sure, the mail's own date decides
    left_behind: str = ""  # why `raw` holds only the headers


class Source(Protocol):
    trust: Trust
    missing: str  # a line on folders that the last fetch went on without

    def letters(self) -> Generator[Letter]:
        """All new mail, oldest first. Asking for the next letter says that the last one is stored."""

    def wait(self, stop: threading.Event) -> None:
        """Return when there may be new mail, or within a second of `stop`."""

    def check(self) -> str:
        """Sign in and open each folder, changing nothing. Return what was found, or raise MailboxDown."""

    def close(self) -> None:
        """Let go of any connection. The source may be used again."""


class Cursors:
    """How far each folder of one account has been read."""

    def __init__(self, db: Database, account: str) -> None:
        self.db, self.account = db, account

    def get(self, folder: str) -> dict[str, Any]:
        with self.db.read() as session:
            cursor = session.get(Cursor, f"{self.account}/{folder}")
            return cursor.position if cursor else {}

    def save(self, folder: str, position: dict[str, Any]) -> None:
        if position != self.get(folder):
            with self.db.write() as session:
                session.merge(Cursor(folder=f"{self.account}/{folder}", position=position))


def missing_line(names: list[str]) -> str:
    mend = "correct CLARA_MAIL_FOLDERS or CLARA_MAIL_SENT_FOLDER"
    return f"The mailbox has no folder named {', '.join(names)}: {mend}." if names else ""
