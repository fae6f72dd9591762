"""Clara's workers among servers that can each be taken away."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import suppress

import sqlalchemy as sa

from clara import settings
from clara.app import wiring
from clara.records import Delivery, Outgoing, Wake, WakeKind, WakeState
from tests.doubles.anthropic import Anthropic, good
from tests.office import SHARED
from tests.servers.dovecot import Dovecot
from tests.servers.postgres import Postgres
from tests.servers.smtp import Smtp
from tests.servers.tls import Tls

FAULTS = ("kill", "database", "imap", "smtp", "model", "cut-off")
WORKERS = 2


class Stage:
    def __init__(self, stack, folder, database):
        self.folder, self.away, self.logs, self._turns_done = folder, {}, [], 0
        tls = Tls(folder)
        self.dovecot = stack.enter_context(Dovecot(tls, SHARED))
        self.smtp = stack.enter_context(Smtp(tls, SHARED))
        self.model = stack.enter_context(Anthropic(delay=0.05))
        self.postgres = stack.enter_context(Postgres()) if database == "postgresql" else None
        own = {"home": folder / "home", "database_url": self.postgres.create() if self.postgres else ""}
        os.environ |= {
            f"CLARA_{k.upper()}": str(v) for k, v in (own | self.dovecot.settings | self.smtp.settings).items()
        }
        os.environ |= {"ANTHROPIC_API_KEY": self.model.key, "ANTHROPIC_BASE_URL": self.model.url}
        os.environ |= {"SSL_CERT_FILE": str(tls.authority), "no_proxy": "*"}
        wiring.create(settings.load(), "Front Range Homes", SHARED, "ada@frontrange.example")
        self.clara = wiring.start()
        self.workers = [None] * WORKERS
        stack.callback(self.clara.db.engine.dispose)
        stack.callback(self.stop_workers)

    def strike(self, fault, seconds, which):
        """Return False if it must wait: the last such fault is not over, or the worker has not started."""
        place = int(which * WORKERS)
        if fault in self.away or not self._has_started(place):
            return False
        match fault:
            case "kill":
                self.workers[place][0].kill()
                self.workers[place][0].wait()
                return True
            case "cut-off":
                self.smtp.cut_off += 1
                return True
            case "model":
                self.model.script("*", 529)
                mend = lambda: self.model.script("*", good)  # noqa: E731
            case "database" if not self.postgres:  # a file cannot go away, so another program locks it
                other = sqlite3.connect(self.clara.settings.home / "clara.db", timeout=60, isolation_level=None)
                other.execute("BEGIN IMMEDIATE")
                mend = other.close
            case _:
                server = {"database": self.postgres, "imap": self.dovecot, "smtp": self.smtp}[fault]
                server.stop()
                mend = server.start
        self.away[fault] = (time.monotonic() + seconds, mend)
        return True

    def mend(self):
        """End the outages that have lasted long enough, and restart dead workers, as systemd would."""
        for fault, (until, mend) in list(self.away.items()):
            if time.monotonic() > until:
                mend()
                del self.away[fault]
        for place, worker in enumerate(self.workers):
            if worker is None or worker[0].poll() is not None:
                self.logs.append(log := self.folder / f"worker-{len(self.logs)}.log")
                with log.open("w") as file:
                    self.workers[place] = subprocess.Popen([sys.executable, "-m", "clara", "worker"], stderr=file), log

    def stop_workers(self):
        for child, _ in filter(None, self.workers):
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(30)
            child.kill()
            child.wait()

    def turns_done(self):
        with suppress(sa.exc.OperationalError):
            self._turns_done = self.count(Wake, Wake.kind == WakeKind.MESSAGE, Wake.state != WakeState.PENDING)
        return self._turns_done

    def is_idle(self, sent):
        with suppress(sa.exc.OperationalError):
            return self.turns_done() >= sent and not (
                self.count(Wake, Wake.state == WakeState.PENDING)
                or self.count(Outgoing, Outgoing.state == Delivery.PENDING, Outgoing.purpose != "receipt")
            )
        return False

    def count(self, table, *where):
        with self.clara.db.read() as session:
            return session.scalar(sa.select(sa.func.count()).select_from(table).where(*where))

    def _has_started(self, place):
        return "worker started" in self.workers[place][1].read_text()
