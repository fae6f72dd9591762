"""Stops a failing job from making every turn wait, and remembers why it failed."""

import threading
import tomllib
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from typing import Literal

from clara import clock

STRIKES = 3
REST = timedelta(minutes=1)
SHOWN = {"setup": timedelta(days=1), "outage": timedelta(minutes=15), "answer": timedelta(minutes=15)}


@dataclass(frozen=True)
class Fault:
    kind: Literal["setup", "outage", "answer"]
    why: str
    statuses: tuple[int, ...] = ()
    mentions: str = ""
    said: str = ""  # by Anthropic, this time

    def words(self, model: str) -> str:
        return self.why.format(model=model, said=self.said)


FAULTS = {
    outcome: Fault(table["kind"], table["why"], tuple(table.get("statuses", ())), table.get("mentions", ""))
    for outcome, table in tomllib.loads(Path(__file__).with_name("faults.toml").read_text("utf-8")).items()
}


class Breaker:
    """After three failures in a row, lets one call through a minute until one works."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._strikes = 0
        self._fault: Fault | None = None
        self._last_ended = self._next_try = clock.running()

    def admits(self) -> bool:
        with self._lock:
            if self._strikes < STRIKES:
                return True
            if clock.running() < self._next_try:
                return False
            self._next_try = clock.running() + REST  # this caller is the trial; other threads keep away
            return True

    def record(self, outcome: str, said: str = "") -> None:
        with self._lock:
            self._fault = replace(FAULTS[outcome], said=said) if outcome in FAULTS else None
            self._last_ended = clock.running()
            self._next_try = self._last_ended + REST
            # A refusal shows that the service is up. If it counted, three odd mails would switch Claude off for all.
            answered = self._fault is None or self._fault.kind == "answer"
            self._strikes = 0 if answered else self._strikes + 1

    def fault(self) -> Fault | None:
        """How the last call failed, unless that is old news: some jobs do not run for days."""
        with self._lock:
            return self._fault if self._fault and clock.running() - self._last_ended < SHOWN[self._fault.kind] else None
