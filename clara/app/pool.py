"""Who runs the turns on SQLite: threads of this process. Each kind of work has its own, so none waits for another."""

import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue

from clara.app.chores import LONGEST_PAUSE, Chore
from clara.loop import turn
from clara.records import WakeKind
from clara.runtime import Clara

log = logging.getLogger(__name__)

THREADS = {"alarms": 2, "resemblances": 4, "messages": 8, "clocks": 2}
# Only a turn in "messages" or "resemblances" waits for a model.
QUEUES = dict.fromkeys(WakeKind, "clocks") | {
    WakeKind.ALARM: "alarms",
    WakeKind.RESEMBLANCE: "resemblances",
    WakeKind.PAGE_DUE: "alarms",
    WakeKind.MESSAGE: "messages",
    WakeKind.ACTION: "messages",
    WakeKind.DOCUMENTS: "messages",
}


class Pool:
    def __init__(self, clara: Clara, stopping: threading.Event, failed: Callable[[], None]) -> None:
        self.clara, self._stopping, self._failed = clara, stopping, failed
        self._waiting: dict[str, SimpleQueue[str | None]] = {name: SimpleQueue() for name in THREADS}
        self._taken: set[str] = set()
        self._dealer = Chore("turns", self._deal, stopping, failed)
        self.threads: list[threading.Thread] = [self._dealer]
        for name, count in THREADS.items():
            self.threads += [threading.Thread(None, self._work, name, [name], daemon=True) for _ in range(count)]

    def nudge(self) -> None:
        self._dealer.bell.set()

    def stop(self) -> None:
        for name, count in THREADS.items():
            for _ in range(count):
                self._waiting[name].put(None)

    def _deal(self) -> None:
        taken = self._taken.copy()  # first, or a lane that ends meanwhile would be dealt for a wake that it has run
        with self.clara.db.read() as session:
            lanes = turn.ready_lanes(session)
        for lane, kind in lanes.items():
            if lane not in taken:
                self._taken.add(lane)
                self._waiting[QUEUES[kind]].put(lane)

    def _work(self, name: str) -> None:
        while (lane := self._waiting[name].get()) and not self._stopping.is_set():
            try:
                turn.run_lane(self.clara, lane, self._stopping.is_set)
            except Exception:
                log.exception("work failed, and will be tried again", extra={"chore": name})
                self._failed()
                self._stopping.wait(LONGEST_PAUSE)
            self._taken.discard(lane)
            self.nudge()
