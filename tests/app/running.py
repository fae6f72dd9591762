"""An office whose worker runs on real threads, and the means to watch it."""

import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest
import time_machine

from clara.app.serving import working
from clara.judges.builtin import BuiltinJudge
from clara.mailbox import connect
from clara.records import UNDER_WAY, Outgoing, Wake, WakeState
from tests.conftest import MONDAY_MORNING
from tests.office import Office

GAS = "I smell gas in my kitchen."
CLARA = [sys.executable, "-m", "clara"]


@pytest.fixture
def office(clara):
    """The usual office on a clock that runs, since APScheduler waits for ever on one that stands still."""
    with time_machine.travel(MONDAY_MORNING.timestamp()) as traveller:
        office = Office(clara, traveller)
        office.tick()
        yield office


@contextmanager
def held_worker(office, *words):
    """A worker whose judge does not return from a message with one of these words until it is let go."""
    office.clara.judge = judge = HeldJudge(*words)
    with working(office.clara):
        try:
            yield judge
        finally:
            judge.let_go.set()


class HeldJudge(BuiltinJudge):
    def __init__(self, *words):
        super().__init__()
        self.words, self.read, self.let_go = words, [], threading.Event()

    def read_message(self, picture, mail):
        self.read.append(mail.text)
        if any(word in mail.text for word in self.words):
            assert self.let_go.wait(120)
        return super().read_message(picture, mail)


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return found


def told(who, words):
    return [mail for mail in who.mails if words in mail.text]


def stored(office):
    """Read the mailbox, and run nothing."""
    return connect.inbox(office.clara).fetch()


def idle(office):
    inbox = office.clara.settings.home / "mail" / "inbox" / "new"
    return not (
        any(inbox.iterdir())
        or office.all(Wake, Wake.state == WakeState.PENDING)
        or office.all(Outgoing, Outgoing.state.in_(UNDER_WAY))
    )


def at_once(*steps):
    """Run each on a thread of its own, from the same instant."""
    start, errors = threading.Barrier(len(steps)), []

    def run(step):
        start.wait()
        try:
            step()
        except Exception as error:
            errors.append(error)

    threads = [threading.Thread(target=run, args=[step]) for step in steps]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert not errors


@contextmanager
def process(*arguments, **options):
    child = subprocess.Popen([*CLARA, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
    with child:
        try:
            yield child
        finally:
            child.kill()
