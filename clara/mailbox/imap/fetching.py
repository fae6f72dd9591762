"""New mail from the inbox, Sent and further folders. Folders are opened read-only, so mail stays unread."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError
from imapclient.imapclient import SENT

from clara import clock
from clara.mailbox.imap.account import FAILURES, Account, hang_up
from clara.mailbox.imap.progress import Progress
from clara.mailbox.imap.watch import Watch
from clara.mailbox.reading import Trust
from clara.mailbox.servers import unreachable
from clara.mailbox.sources import MOST_PROBES, PIECE, Cursors, Letter, Listed, MailboxDown, Withheld, missing_line

_UIDS_A_COMMAND = 500


@dataclass
class Folder:
    key: str  # of its cursor
    name: str  # "" if no Sent folder was found
    is_sent: bool = False
    waiting: deque[int] = field(default_factory=deque)  # UIDs, lowest first
    stored: set[int] = field(default_factory=set)


@dataclass(frozen=True, kw_only=True)
class ImapMail(Listed):
    folder: Folder
    progress: Progress
    uid: int
    arrived: float


@dataclass(frozen=True)
class Selection:
    name: str
    validity: int
    was_empty: bool


class ImapSource:
    def __init__(self, account: Account, cursors: Cursors, trust: Trust, sent: str, further: list[str]) -> None:
        self.account, self.cursors, self.trust = account, cursors, trust
        self.sent, self.further = sent, further
        self.missing = ""
        self._watch = Watch(account)
        self._client: IMAPClient | None = None
        self._selection: Selection | None = None

    def waiting(self) -> list[ImapMail]:
        self._watch.news.clear()
        with self._connection() as client:
            found, missing = [], []
            for folder in self._folders(client):
                validity, top_uid = self._extent(client, folder.name)
                found += self._list(client, folder, Progress.load(self.cursors, folder.key, validity, top_uid), top_uid)
                if folder.name and validity is None:
                    missing.append(folder.name)
            self.missing = missing_line(missing)
        return sorted(found, key=lambda mail: (mail.arrived, mail.from_sent_folder))

    def earlier(self, since: datetime) -> list[ImapMail]:
        found, missing = [], []
        with self._connection() as client:
            for folder in self._folders(client):
                validity, top_uid = self._extent(client, folder.name)
                if validity is None:
                    missing.append(folder.name or "Sent")
                elif top_uid:
                    progress = Progress(clock.now().timestamp(), validity, backlog_to=top_uid)
                    self._enter(client, folder, progress)
                    found += _dated(client, folder, progress, client.search(["SINCE", since.date(), "UNDELETED"]))
        self.missing = missing_line(missing)
        return sorted(found, key=lambda mail: mail.arrived)

    def download(self, mail: ImapMail) -> Letter | None:
        with self._asking_about(mail) as client:
            letter = Letter.of(_pieces(client, mail.uid))
            if not letter.raw and client.search(["UID", str(mail.uid), "UNDELETED"]):
                raise IMAPClientError("it sent nothing for a mail that it lists")
        return letter if letter.raw else None

    def serves_others(self, mail: ImapMail) -> bool | None:
        with self._connection(fresh=False) as client:
            self._enter(client, mail.folder, mail.progress)
            others = set(client.search(["UID", f"{max(mail.uid - 100, 1)}:*"])) - {mail.uid, *mail.progress.owed}
        for uid in sorted(others)[-MOST_PROBES:]:
            with suppress(Withheld), self._asking_about(mail) as client:
                if next(_pieces(client, uid)):
                    return True
        return False if others else None

    def stand_in(self, mail: ImapMail) -> Letter:
        with suppress(Withheld), self._asking_about(mail) as client:
            if headers := _body(client, mail.uid, "BODY.PEEK[HEADER]"):
                return Letter(headers)
        when = datetime.fromtimestamp(mail.arrived, UTC)
        return Letter(f"Subject: {mail.folder.name}, {when:%Y-%m-%d %H:%M} UTC\n\n".encode())

    def acknowledge(self, mails: Sequence[ImapMail], *, owed: bool) -> None:
        """Mail is stored in order of time, so the cursor passes only the UIDs with no gap below them."""
        for mail in mails:
            folder, progress = mail.folder, mail.progress
            folder.stored.add(mail.uid)
            while folder.waiting and folder.waiting[0] in folder.stored:
                progress.last_uid = max(progress.last_uid, folder.waiting.popleft())
            progress.owed = sorted({*progress.owed, mail.uid} if owed else {*progress.owed} - {mail.uid})
            progress.newest = max(progress.newest, min(mail.arrived, clock.now().timestamp()))
        for key, progress in {mail.folder.key: mail.progress for mail in mails}.items():
            progress.save(self.cursors, key)

    def wait(self, stop: threading.Event) -> None:
        self._watch.wait(stop)

    def check(self) -> str:
        with self._connection() as client:
            names = [folder.name for folder in self._folders(client) if folder.name]
            if missing := [name for name in names if self._extent(client, name)[0] is None]:
                there = ", ".join(name for _, _, name in client.list_folders())
                raise MailboxDown(f"{missing_line(missing)} It has: {there}.")
            no_sent = "" if self._sent_name(client) else "; it has no Sent folder, or set CLARA_MAIL_SENT_FOLDER"
        return f"signed in to {self.account.server}, and opened {', '.join(names)}{no_sent}"

    def close(self) -> None:
        self._watch.close()
        self._drop()

    @contextmanager
    def _connection(self, *, fresh: bool = True) -> Iterator[IMAPClient]:
        try:
            if self._client and fresh:  # it may have been cut since the last fetch
                try:
                    self._client.noop()
                except FAILURES:
                    self._drop()
            self._client = self._client or self.account.open()
            yield self._client
        except FAILURES as error:
            self._drop()
            raise MailboxDown(unreachable(self.account.server, error)) from None

    @contextmanager
    def _asking_about(self, mail: ImapMail) -> Iterator[IMAPClient]:
        """A connection with the mail's folder open. A failure on it raises Withheld, since it may be this mail's
        alone: Dovecot hangs up on one that it cannot read."""
        with self._connection(fresh=False) as client:
            self._enter(client, mail.folder, mail.progress)
        try:
            yield client
        except FAILURES as error:
            self._drop()
            raise Withheld(unreachable(self.account.server, error)) from None

    def _drop(self) -> None:
        if self._client:
            hang_up(self._client)
        self._client = self._selection = None

    def _folders(self, client: IMAPClient) -> list[Folder]:
        """Sent first, so that no answer is seen without its question; the inbox last, so that it stays open."""
        sent = self._sent_name(client)
        further = [Folder(name, name) for name in self.further if name.lower() != sent.lower()]
        return [Folder(self.sent or "\\Sent", sent, is_sent=True), *further, Folder("INBOX", "INBOX")]

    def _sent_name(self, client: IMAPClient) -> str:
        return self.sent or client.find_special_folder(SENT) or ""

    def _extent(self, client: IMAPClient, name: str) -> tuple[int | None, int]:
        """A folder's UIDVALIDITY, None if there is no such folder, and the highest UID that it may hold."""
        if name == "INBOX":  # STATUS is not for the folder that is open (RFC 3501, 6.3.10)
            inbox = self._select(client, name)
            return inbox.validity, 0 if inbox.was_empty else max(client.search(["UID", "*"]), default=0)
        try:
            status = client.folder_status(name, ["UIDVALIDITY", "UIDNEXT"]) if name else None
        except IMAPClientError as error:
            if isinstance(error, IMAPClientAbortError) or client.folder_exists(name):
                raise
            status = None
        return (status[b"UIDVALIDITY"], status[b"UIDNEXT"] - 1) if status else (None, 0)

    def _select(self, client: IMAPClient, name: str) -> Selection:
        """Opening a folder costs the server more the more it holds, so one that is open is kept open."""
        if not self._selection or self._selection.name != name or self._selection.was_empty:
            facts = client.select_folder(name, readonly=True)
            self._selection = Selection(name, facts[b"UIDVALIDITY"], was_empty=not facts[b"EXISTS"])
        return self._selection

    def _enter(self, client: IMAPClient, folder: Folder, progress: Progress) -> None:
        if self._select(client, folder.name).validity != progress.validity:
            raise MailboxDown(f"The folder {folder.name} was rebuilt while it was being read.")

    def _list(self, client: IMAPClient, folder: Folder, progress: Progress, top_uid: int) -> list[ImapMail]:
        if top_uid <= progress.last_uid and not (top_uid and progress.owed):
            return []
        self._enter(client, folder, progress)
        uids = set(progress.owed)
        if progress.last_uid < progress.backlog_to:
            since = datetime.fromtimestamp(progress.backlog_since, UTC).date()
            backlog = f"{progress.last_uid + 1}:{progress.backlog_to}"
            uids.update(client.search(["UID", backlog, "SINCE", since, "UNDELETED"]))
        # Never "n:*", which matches the newest message even when it is below n (RFC 3501).
        if (first := max(progress.last_uid, progress.backlog_to) + 1) <= top_uid:
            uids.update(client.search(["UID", f"{first}:{top_uid}", "UNDELETED"]))
        found = _dated(client, folder, progress, uids)
        progress.owed = sorted({mail.uid for mail in found}.intersection(progress.owed))
        folder.waiting.extend(sorted(mail.uid for mail in found))
        if not found:  # what is left was deleted, or is too old
            progress.last_uid = max(progress.last_uid, top_uid)
            progress.save(self.cursors, folder.key)
        return found


def _dated(client: IMAPClient, folder: Folder, progress: Progress, uids: Iterable[int]) -> list[ImapMail]:
    wanted, found = sorted(uids), []
    for at in range(0, len(wanted), _UIDS_A_COMMAND):
        # Not the size, for which the server may have to open a mail that it cannot read.
        for uid, facts in client.fetch(wanted[at : at + _UIDS_A_COMMAND], ["INTERNALDATE"]).items():
            found.append(_listed(folder, progress, uid, (facts.get(b"INTERNALDATE") or clock.now()).timestamp()))
    return found


def _listed(folder: Folder, progress: Progress, uid: int, arrived: float) -> ImapMail:
    return ImapMail(
        id=f"{folder.key}/{progress.validity}/{uid}",
        from_sent_folder=folder.is_sent,
        history=progress.is_history(uid),
        history_before=progress.history_before(uid, arrived),
        maybe_new=progress.maybe_new(uid, arrived),
        folder=folder,
        progress=progress,
        uid=uid,
        arrived=arrived,
    )


def _pieces(client: IMAPClient, uid: int) -> Iterator[bytes]:
    for at in count(0, PIECE):
        yield (piece := _body(client, uid, f"BODY.PEEK[]<{at}.{PIECE}>"))
        if len(piece) != PIECE:
            return


def _body(client: IMAPClient, uid: int, section: str) -> bytes:
    answer = client.fetch([uid], [section]).get(uid, {})
    return next((value for name, value in answer.items() if name.startswith(b"BODY[") and value), b"")
