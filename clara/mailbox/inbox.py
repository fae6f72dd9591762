"""Storing the mailbox's new mail, whichever provider holds it."""

import logging
import threading
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from sqlalchemy import exc

from clara.loop import intake
from clara.loop.clara import Clara
from clara.mailbox.reading import Trust, learn_signature, read
from clara.mailbox.sources import Letter, MailboxDown, Source
from clara.records import MessageKind, connections
from clara.records.arrival import Arrival, Proof

log = logging.getLogger(__name__)

READING_FOLDERS = "reading mail folders"
LONGEST_PAUSE = 30  # seconds between tries while the mailbox is down

_CANNOT_STORE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError, OSError, MemoryError)


class Inbox:
    def __init__(self, clara: Clara, source: Source) -> None:
        self.clara, self.source = clara, source
        self._pause = 0.0

    def fetch(self) -> int:
        """Store all new mail, oldest first, and count it. What is not stored is fetched again next time."""
        db = self.clara.db
        self._pause = min(2 * self._pause or 0.5, LONGEST_PAUSE)  # stands only if this fetch fails
        try:
            with db.exclusive("mailbox"), closing(self.source.letters()) as letters:
                count = sum(store(self.clara, arrival_of(self.clara, each, self.source.trust)) for each in letters)
        except MailboxDown as error:
            connections.report(db, connections.READING_MAIL, str(error))
            raise
        connections.report(db, connections.READING_MAIL, None)
        connections.report(db, READING_FOLDERS, self.source.missing or None)
        self._pause = 0
        return count

    def wait(self, stop: threading.Event) -> None:
        """Return when there may be new mail, or within a second of `stop`."""
        if self._pause:
            stop.wait(self._pause)
        else:
            self.source.wait(stop)

    def close(self) -> None:
        self.source.close()


def arrival_of(clara: Clara, letter: Letter, trust: Trust) -> Arrival:
    memory = _Memory(clara)
    arrival = read(letter.raw, trust=trust, sent=memory.sent, signature=memory.signature)
    if memory.failure:
        raise memory.failure
    if letter.left_behind:
        arrival = replace(arrival, kind=MessageKind.UNREADABLE, reason=letter.left_behind)
    old = bool(letter.history_before and arrival.written_at and arrival.written_at < letter.history_before)
    # Gmail files a stranger's mail under Sent if its From is forged to be the mailbox's own.
    sent = letter.from_sent_folder and arrival.proof is not Proof.FAILED
    return replace(arrival, from_sent_folder=sent, history=letter.history or old)


def store(clara: Clara, arrival: Arrival) -> bool:
    """Whether it was new."""
    try:
        return intake.receive(clara, arrival) is not None
    except _CANNOT_STORE:
        raise
    except Exception as error:  # the fault is with this one mail, which must not block those behind it
        log.error("A mail was set aside after %s", type(error).__name__)
    bare = Arrival(
        channel=arrival.channel,
        key=arrival.key,
        sender=arrival.sender[:320],
        text="",
        kind=MessageKind.UNREADABLE,
        reason="it could not be stored as it was read",
        raw=arrival.raw,
        from_sent_folder=arrival.from_sent_folder,
        history=arrival.history,
    )
    return intake.receive(clara, bare) is not None


class _Memory:
    """What the reader asks of the database. The reader takes any failure for a bad mail, so it is kept here."""

    def __init__(self, clara: Clara) -> None:
        self.clara = clara
        self.failure: Exception | None = None

    def sent(self, tokens: Sequence[str], references: Sequence[str]) -> list[str]:
        try:
            return intake.sent_texts(self.clara, tokens, references)
        except _CANNOT_STORE as error:
            self.failure = error
            return []

    def signature(self, sender: str) -> str:
        try:
            return learn_signature(intake.earlier_texts(self.clara, sender))
        except _CANNOT_STORE as error:
            self.failure = error
            return ""
