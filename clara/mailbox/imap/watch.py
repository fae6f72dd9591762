"""Waiting for new mail with IDLE (RFC 2177)."""

import selectors
import threading
import time

from imapclient import IMAPClient

from clara.mailbox.imap.account import FAILURES, Account, hang_up
from clara.mailbox.sources import MailboxDown

# In seconds
LOOK_AROUND = 30  # IDLE watches only the inbox
RENEW = 240  # servers and routers cut a quiet connection
POLL = 5  # where the server has no IDLE
LONGEST_PAUSE = 60


class Watch:
    """Idles on a connection and a thread of its own: no mail slips in between a fetch and a wait, and a
    server that hangs cannot hold up a stop."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.news = threading.Event()
        self._closed: threading.Event | None = None

    def wait(self, stop: threading.Event) -> None:
        if self._closed is None:
            self._closed = threading.Event()
            threading.Thread(target=self._run, args=[self._closed], name="imap-idle", daemon=True).start()
        until = time.monotonic() + LOOK_AROUND
        while not stop.is_set() and time.monotonic() < until and not self.news.wait(0.1):
            pass
        self.news.clear()

    def close(self) -> None:
        if self._closed:
            self._closed.set()
        self._closed = None

    def _run(self, closed: threading.Event) -> None:
        pause = 0.0
        while not closed.wait(pause):
            began, client = time.monotonic(), None
            try:
                client = self.account.open()
                self._idle(client, closed)
            except (*FAILURES, MailboxDown):
                self.news.set()  # the fetch that follows reports the fault
            finally:
                if client:
                    hang_up(client)
            lasted = time.monotonic() - began > LONGEST_PAUSE
            pause = 0 if lasted else min(2 * pause or 0.5, LONGEST_PAUSE)

    def _idle(self, client: IMAPClient, closed: threading.Event) -> None:
        if not client.has_capability("IDLE"):
            while not closed.wait(POLL):
                self.news.set()
            return
        client.select_folder("INBOX", readonly=True)
        # IMAPClient's own idle_check cannot tell a cut connection from a quiet one. Ending the IDLE can.
        with selectors.DefaultSelector() as selector:
            selector.register(client.socket(), selectors.EVENT_READ)
            while True:
                client.idle()
                self.news.set()  # only now, so that the fetch covers the moment between two IDLEs
                until = time.monotonic() + RENEW
                while not selector.select(0.5) and time.monotonic() < until:
                    if closed.is_set():
                        return
                client.idle_done()
