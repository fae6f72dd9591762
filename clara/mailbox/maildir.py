"""The built-in mailbox: three Maildirs in the home."""

import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from clara import clock
from clara.mailbox.composing import compose
from clara.mailbox.reading import Trust
from clara.mailbox.sources import Cursors, Letter, Listed, MailboxDown, Withheld, pieces_of
from clara.outbox.couriers import Parcel, TryLater

STORED = "z"  # a keyword flag, since a mail program sets "seen" on mail that Clara has not read
POLL = 0.1  # seconds


@dataclass(frozen=True, kw_only=True)
class MailFile(Listed):
    path: Path


class MaildirSource:
    """Whatever is in `new`, or in `cur` without Clara's flag, is new. There is no history."""

    missing = ""

    def __init__(self, root: Path, cursors: Cursors, trust: Trust) -> None:
        self.inbox, self.sent = root / "inbox", root / "sent"
        self.cursors, self.trust = cursors, trust
        self._seen: list[int] = []

    def waiting(self) -> list[MailFile]:
        with _reading():
            self._seen = self._changed_at()
            found = sorted(found for folder in (self.inbox, self.sent) for found in self._waiting(folder))
        return self._listed(found)

    def earlier(self, since: datetime) -> list[MailFile]:
        """All of it, since a file's time may be that of its copying."""
        with _reading():
            parts = (folder / part for folder in (self.inbox, self.sent) for part in ("new", "cur"))
            return self._listed(sorted(_dated([path for part in parts for path in part.iterdir()])))

    def _listed(self, found: list[tuple[int, str, Path]]) -> list[MailFile]:
        return [
            MailFile(
                id=f"{path.parents[1].name}/{quote(os.fsencode(name.partition(':2,')[0]))}",
                from_sent_folder=path.parents[1] == self.sent,
                path=path,
            )
            for _, name, path in found
        ]

    def download(self, mail: MailFile) -> Letter | None:
        try:
            with mail.path.open("rb") as file:
                return Letter.of(pieces_of(file))
        except FileNotFoundError:  # a mail program has just moved it
            return None
        except OSError as error:
            raise Withheld(_down(error)) from None

    def serves_others(self, mail: MailFile) -> bool:
        return not _unusable(mail.path.parents[1])

    def stand_in(self, mail: MailFile) -> Letter:
        return Letter(f"Subject: {mail.id}\n\n".encode())

    def acknowledge(self, mails: Sequence[MailFile], *, owed: bool) -> None:
        failure = None
        for mail in () if owed else mails:
            name, _, flags = mail.path.name.partition(":2,")
            try:
                with suppress(FileNotFoundError):
                    mail.path.rename(mail.path.parents[1] / "cur" / f"{name}:2,{flags}{STORED}")
            except OSError as error:
                failure = error
        if failure:
            raise _down(failure)

    def wait(self, stop: threading.Event) -> None:
        # A folder's time is coarse enough to hide a mail, so the wait ends now and then regardless.
        for _ in range(20):
            with suppress(OSError):
                if stop.wait(POLL) or self._changed_at() != self._seen:
                    return

    def check(self) -> str:
        for folder in (self.inbox, self.sent):
            if problem := _unusable(folder):
                raise MailboxDown(problem)
        return f"the Maildirs {self.inbox} and {self.sent}"

    def close(self) -> None:
        pass

    def _changed_at(self) -> list[int]:
        return [(folder / part).stat().st_mtime_ns for folder in (self.inbox, self.sent) for part in ("new", "cur")]

    def _waiting(self, folder: Path) -> list[tuple[int, str, Path]]:
        return _dated([*(folder / "new").iterdir(), *self._unstored(folder)])

    def _unstored(self, folder: Path) -> list[Path]:
        """`cur` keeps every mail, so it is listed only when it has changed."""
        cur = folder / "cur"
        position = {"changed_at": cur.stat().st_mtime_ns}
        if self.cursors.get(folder.name) == position:
            return []
        # Until the file system's own clock has moved on, another change could leave the same time.
        os.utime(folder / "tmp")
        settled = (folder / "tmp").stat().st_mtime_ns > position["changed_at"]
        with os.scandir(cur) as entries:
            paths = [Path(entry) for entry in entries if STORED not in entry.name.partition(":2,")[2]]
        if settled and not paths:
            self.cursors.save(folder.name, position)
        return paths


class MaildirCourier:
    def __init__(self, root: Path) -> None:
        self.outbox = root / "outbox"

    def send(self, parcel: Parcel) -> str:
        mail = compose(parcel).replace(b"\r\n", b"\n")
        # The monotonic time keeps the names in order where the clock is coarse or stands still.
        name = f"{clock.now().timestamp():.6f}.{time.monotonic_ns():020d}.{parcel.token}"
        draft = self.outbox / "tmp" / name
        try:
            with draft.open("xb") as file:
                file.write(mail)
                file.flush()
                os.fsync(file.fileno())
            draft.rename(self.outbox / "new" / name)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise TryLater(f"Cannot write to {self.outbox}: {error.strerror}.") from None
        return ""

    def has_sent(self, parcel: Parcel) -> bool:
        return any(any((self.outbox / part).glob(f"*.{parcel.token}*")) for part in ("new", "cur"))

    def check(self, probe: Parcel) -> str:
        if problem := _unusable(self.outbox):
            raise TryLater(problem)
        return f"into the Maildir {self.outbox}; no real mail leaves"

    def close(self) -> None:
        pass


def _dated(paths: list[Path]) -> list[tuple[int, str, Path]]:
    found = []
    for path in paths:
        with suppress(FileNotFoundError):
            if path.is_file() and not path.name.startswith("."):
                found.append((path.stat().st_mtime_ns, path.name, path))
    return found


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _down(error) from None


def _down(error: OSError) -> MailboxDown:
    return MailboxDown(f"Cannot read the built-in mailbox at {error.filename}: {error.strerror}.")


def _unusable(folder: Path) -> str:
    for part in (folder / "new", folder / "cur", folder / "tmp"):
        if not (part.is_dir() and os.access(part, os.R_OK | os.W_OK | os.X_OK)):
            return f"{part} is missing or closed to this user: make it, and let Clara's user write there."
    return ""
