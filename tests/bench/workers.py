"""Two PostgreSQL workers against one, with a model that takes a second."""

import time
from contextlib import ExitStack

from clara.loop import intake
from clara.mailbox.reading import read
from clara.records import Usage, Wake, WakeKind, WakeState
from tests.bench import common
from tests.doubles.anthropic import Anthropic
from tests.servers.postgres import Postgres

MAILS, BUILDINGS = 320, 8


def rate(folder, postgres, model, workers):
    settings = {"home": folder / f"home{workers}", "database_url": postgres.create()}
    clara = common.new_office(properties=BUILDINGS, **settings)

    def work_through(numbers):
        for n in numbers:
            intake.receive(clara, read(common.from_renter(n, common.QUESTIONS[n], n % BUILDINGS)))
        waiting = (Wake.kind == WakeKind.MESSAGE, Wake.state == WakeState.PENDING)
        common.until(lambda: not common.count(clara, Wake, *waiting), every=0.1)

    with ExitStack() as stack:
        for number in range(workers):
            claude = {"ANTHROPIC_API_KEY": model.key, "ANTHROPIC_BASE_URL": model.url}
            stack.enter_context(common.running(folder / f"log{workers}{number}", settings, "worker", **claude))
        work_through(range(MAILS, MAILS + 24))  # so that each worker has loaded all that it needs
        started = time.monotonic()
        work_through(range(MAILS))
        seconds = time.monotonic() - started
    assert not common.count(clara, Usage, Usage.outcome != "ok")
    clara.db.engine.dispose()
    return MAILS / seconds


def measure(folder):
    with Postgres() as postgres, Anthropic(delay=1) as model:
        one, two = (rate(folder, postgres, model, workers) for workers in (1, 2))
    yield f"{MAILS} mails", f"{one:.1f} and {two:.1f} a second, {two / one:.2f} times", two / one >= 1.8
