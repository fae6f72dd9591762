"""Storing the mailbox's new mail, whichever provider holds it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from clara.loop import unanswered
from clara.mailbox import keeping, letters
from clara.mailbox.batching import Batcher
from clara.mailbox.lookout import Lookout
from clara.mailbox.sources import Letter, Listed, MailboxDown, Source, Withheld
from clara.mailbox.withheld import Failures
from clara.records import connections, raw_mail
from clara.records.raw_mail import Origin, RawMail
from clara.runtime import Clara

READING_FOLDERS = "reading mail folders"
LONGEST_PAUSE = 30  # seconds between tries while the mailbox is down


class Inbox:
    def __init__(self, clara: Clara, source: Source[Any], look_ahead: Callable[[], Source[Any]]) -> None:
        """`look_ahead` gives another connection to the same mailbox, which saves no cursor."""
        self.clara, self.source, self.look_ahead = clara, source, look_ahead
        self._pause = 0.0

    def fetch(self) -> int:
        """Store all new mail, oldest first, and count it. What is not stored is fetched again next time."""
        db = self.clara.db
        self._pause = min(2 * self._pause or 0.5, LONGEST_PAUSE)  # stands only if this fetch fails
        try:
            with db.exclusive("mailbox"):
                count = self._store_left_over(keys) if (keys := raw_mail.left_over(db)) else 0
                count += self._store_all(waiting) if (waiting := self.source.waiting()) else 0
                unanswered.wake_at_go_live(self.clara)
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

    def _store_left_over(self, keys: list[str]) -> int:
        with Lookout(self.clara, self.look_ahead) as lookout:
            stored = sum(keeping.store_left_over(self.clara, key) for key in keys)
        return stored + lookout.stored

    def _store_all(self, waiting: list[Listed]) -> int:
        with Lookout(self.clara, self.look_ahead) as lookout:
            fetch = _Fetch(self.clara, self.source, Failures(self.clara.db, waiting), lookout.met)
            fetch.run(waiting)
        return fetch.stored + lookout.stored


class _Fetch:
    """One pass over the waiting mail, in which no mail's fault stops the rest."""

    def __init__(self, clara: Clara, source: Source[Any], failures: Failures, met: set[str]) -> None:
        self.clara, self.source, self.failures, self.met = clara, source, failures, met
        self.stored = 0
        self._batcher = Batcher(self._store)
        self._serving = False  # the server has handed over a mail since it last withheld a new one
        self._fault: MailboxDown | None = None  # to raise once all else is stored

    def run(self, waiting: list[Listed]) -> None:
        tries = self.failures.tries
        withheld = []
        try:
            with self._batcher:
                # A mail that keeps failing goes last, in case it is what brings the connection down.
                for mail in sorted(waiting, key=lambda mail: mail.id in tries and tries[mail.id].keeps_failing):
                    self.met.add(mail.id)
                    if mail.id in tries and tries[mail.id].set_aside:
                        self._ask_again(mail)
                    elif self._take(mail) and (failure := self._take(mail, last_try=True)):
                        withheld.append((mail, failure))
                        self._serving = False
                self._batcher.flush()
                self._set_aside_unless_all_fail(withheld)
        finally:
            self.failures.save()
        if self._fault:
            raise self._fault

    def _take(self, mail: Listed, *, last_try: bool = False) -> Withheld | None:
        """Download it into the batch, or else return why it was withheld."""
        try:
            letter = self.source.download(mail)
        except Withheld as failure:
            if last_try:
                self.failures.note(mail)
            return failure
        except MailboxDown:
            self.failures.note(mail)
            raise
        if letter:
            self._serving = True
        self.failures.tries.pop(mail.id, None)
        self._add(mail, letter, Origin.FETCHED)
        return None

    def _add(self, mail: Listed, letter: Letter | None, origin: Origin) -> None:
        self.met.discard(mail.id)  # the lookout may take it while it waits behind a mail that is slow to read
        raw = keeping.raw_mail_of(letter, self.source.trust, mail, origin) if letter else None
        self._batcher.add((mail, raw), len(letter.raw) if letter else 0)

    def _store(self, batch: list[tuple[Listed, RawMail | None]]) -> None:
        """Keep, read, store and then acknowledge. A mail that was deleted meanwhile is only acknowledged."""
        if downloaded := [(mail, raw) for mail, raw in batch if raw]:
            with keeping.kept(self.clara, [raw for _, raw in downloaded]) as readable:
                staff = letters.staff_addresses(self.clara)
                for mail, raw in downloaded:
                    self.met.add(mail.id)
                    if raw.key in readable:
                        self.stored += letters.store(self.clara, letters.arrival_of(self.clara, raw, staff))
        if whole := [mail for mail, raw in batch if not raw or raw.origin is Origin.FETCHED]:
            self._acknowledge(whole)

    def _ask_again(self, mail: Listed) -> None:
        owed = True
        with suppress(MailboxDown):  # it has been reported, and a real outage shows in the next listing
            owed = not self.failures.tries[mail.id].is_due or bool(self._take(mail, last_try=True))
        if owed:
            self._still_owed(mail)

    def _set_aside_unless_all_fail(self, withheld: list[tuple[Listed, Withheld]]) -> None:
        if not withheld:
            return
        first, failure = withheld[0]
        serving = self.source.serves_others(first)
        if serving is None:  # with no other mail to compare, only a second fetch can tell
            serving = self.failures.tries[first.id].keeps_failing
        if not (serving or self._serving):
            raise MailboxDown(str(failure))
        for mail, _ in withheld:
            if self._take(mail):  # an outage may have ended in the meantime
                self._set_aside(mail)

    def _set_aside(self, mail: Listed) -> None:
        self._add(mail, self.source.stand_in(mail), Origin.STAND_IN)
        self._still_owed(mail)
        self.failures.tries[mail.id].set_aside = True

    def _still_owed(self, mail: Listed) -> None:
        self._batcher.flush()  # its stand-in is stored first, and two threads never acknowledge at once
        self._acknowledge([mail], owed=True)

    def _acknowledge(self, mails: list[Listed], *, owed: bool = False) -> None:
        try:
            self.source.acknowledge(mails, owed=owed)
        except MailboxDown as error:
            self._fault = error
