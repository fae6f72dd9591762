"""The worker: reads mail, runs turns, checks due times and delivers, each on threads of its own, until stopped."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol

from clara import db
from clara.app import work
from clara.app.backlog import Backlog
from clara.app.chores import Chore
from clara.app.metronome import Metronome
from clara.app.pool import Pool
from clara.loop import schedule
from clara.mailbox import connect
from clara.outbox import delivery
from clara.outbox.couriers import Courier
from clara.phone import missed
from clara.records import Channel, Purpose, connections
from clara.runtime import Clara
from clara.text import embedding

log = logging.getLogger(__name__)

GRACE = 15  # seconds, for work in hand at a stop; what is cut off runs again


class Turns(Protocol):
    threads: list[threading.Thread]

    def nudge(self) -> None: ...

    def stop(self) -> None: ...


class Worker:
    """Start it once. A wrong mail setting is raised here, before anything runs."""

    def __init__(self, clara: Clara) -> None:
        self.clara = clara
        self._stopping = threading.Event()
        self._backlog = Backlog(clara.db)
        self._inbox = connect.inbox(clara)
        self._turns = self._choose_turns()
        self._reader = self._chore("mailbox", self._read)
        self._couriers = [
            self._chore(f"deliver-{channel}", partial(self._deliver, channel, courier))
            for channel, courier in work.couriers(clara).items()
        ]
        warming = threading.Thread(target=embedding.shared, name="model", daemon=True)
        self._metronome = Metronome(self._strike, self._stopping)
        self._threads = [warming, self._reader, self._metronome.watch, *self._couriers, *self._turns.threads]
        if clara.settings.twilio_account_sid:
            self._threads.append(self._chore("missed-texts", self._fetch_missed_texts))
        for name, errand in work.errands(clara, self._stopping.is_set).items():
            self._threads.append(
                Chore(name, errand, self._stopping, failed=lambda: None)
            )  # no reason to hold mail back

    def start(self) -> None:
        self.clara.nudge = self.nudge
        for thread in self._threads:
            thread.start()
        self._metronome.start()
        log.info("worker started")

    def stop(self) -> None:
        self._stopping.set()
        deadline = time.monotonic() + GRACE
        self._turns.stop()
        self.nudge()
        self._backlog.read_again.set()
        self._metronome.stop()
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        if not self._reader.is_alive():
            self._inbox.close()
        log.info("worker stopped")

    def nudge(self) -> None:
        self._turns.nudge()
        for courier in self._couriers:
            courier.bell.set()

    def _choose_turns(self) -> Turns:
        if not self.clara.db.is_postgres:
            return Pool(self.clara, self._stopping, self._backlog.fall_behind)
        from clara.app.queue import Queue

        return Queue(self.clara, self._stopping, self._backlog.fall_behind)

    def _chore(self, name: str, step: Callable[[], object]) -> Chore:
        return Chore(name, step, self._stopping, self._backlog.fall_behind)

    def _read(self) -> None:
        with self._backlog.reading():
            self._fetch()
        self.nudge()
        if not self._stopping.is_set():
            self._inbox.wait(self._backlog.read_again)
        self._reader.bell.set()

    def _fetch(self) -> None:
        try:
            self._inbox.fetch()
        except Exception as error:
            if db.is_outage(error):
                raise
            log.exception("the mailbox cannot be read")
            if not isinstance(error, connect.MailboxDown):
                self._show(connections.READING_MAIL, error)
            raise connect.MailboxDown from error

    def _fetch_missed_texts(self) -> None:
        missed.fetch(self.clara)
        self._stopping.wait(missed.FETCH_EVERY)

    def _strike(self) -> None:
        try:
            schedule.wake_what_is_due(self.clara, only_pressing=not self._backlog.clocks_may_strike())
        except Exception:
            log.exception("work failed, and will be tried again", extra={"chore": "clocks"})
            self._backlog.fall_behind()

    def _deliver(self, channel: Channel, courier: Courier) -> None:
        def may(purpose: Purpose) -> bool:
            return not self._stopping.is_set() and self._backlog.may_send(channel, purpose)

        try:
            delivery.deliver(self.clara, channel, courier, may)
        except Exception as error:
            if not db.is_outage(error):
                self._show(delivery.SENDING[channel], error)
            raise

    def _show(self, connection: str, error: Exception) -> None:
        """A fault of Clara's own reaches the desk, /healthz and the admins like any other outage."""
        connections.report(self.clara.db, connection, f"A fault in Clara ({type(error).__name__}): see the log.")
