"""500 new mails and 500 staff replies on SQLite, beside django-helpdesk 2.6.1."""

import mailbox
import subprocess
import time
import venv
from contextlib import ExitStack
from email import message_from_bytes, policy
from pathlib import Path
from unittest.mock import patch

import sqlalchemy as sa

from clara.app import work
from clara.guards import life_safety
from clara.records import Matter, State
from tests.bench import common

BUILDINGS = 25  # 20 requests and 20 receipts for each colleague, which is under the hourly cap
ANSWER = "Yes, it is ${} a month."


class Stopwatch:
    """The time spent inside the judge, life safety included."""

    seconds = 0

    def around(self, function):
        def timed(*args, **kwargs):
            started = time.perf_counter()
            try:
                return function(*args, **kwargs)
            finally:
                self.seconds += time.perf_counter() - started

        return timed


def questions():
    return [
        common.from_renter(n, text, n * BUILDINGS // len(common.QUESTIONS)) for n, text in enumerate(common.QUESTIONS)
    ]


def clara_seconds(home, tick=work.tick):
    clara, judging = common.new_office(home, BUILDINGS), Stopwatch()
    inbox = mailbox.Maildir(home / "mail" / "inbox")
    inbox.add(common.from_renter("-warm", common.KNOWN[0]))
    work.tick(clara)  # loads the model, as the other side loads Django before its clock starts

    def take(mails):
        for raw in mails:
            inbox.add(raw)
        started = time.perf_counter()
        tick(clara)
        return time.perf_counter() - started

    with ExitStack() as patches:
        judged = [(clara.judge, name) for name in ("read_message", "read_reply", "screen", "compare")]
        for owner, name in [*judged, (life_safety, "hazards_in")]:
            patches.enter_context(patch.object(owner, name, judging.around(getattr(owner, name))))
        statements = []
        sa.event.listen(clara.db.engine, "before_cursor_execute", lambda *_: statements.append(None))
        seconds = take(questions())
        for_each = len(statements) / len(common.QUESTIONS)
        sent = (message_from_bytes(p.read_bytes(), policy=policy.default) for p in (home / "mail/outbox/new").iterdir())
        seconds += take([_reply(request, n) for n, request in enumerate(sent) if request["Reply-To"]])
    return seconds, judging.seconds, for_each, common.count(clara, Matter, Matter.state == State.RESOLVED)


def _reply(request, number):
    quote = "".join(f"> {line}\n" for line in request.get_content().splitlines())
    text = f"{ANSWER.format(number % 90 + 5)}\n\nOn Monday, Clara wrote:\n{quote}"
    return common.mail(request["To"], request["Reply-To"], f"Re: {request['Subject']}", text, request["Message-ID"])


def helpdesk_seconds(folder):
    venv.create(folder / "venv", with_pip=True)
    python = folder / "venv" / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "-q", "django-helpdesk==2.6.1"], check=True, capture_output=True)
    for name in ("new", "replies"):
        (folder / name).mkdir()
    for n, raw in enumerate(questions()):
        (folder / "new" / str(n)).write_bytes(raw)
        text = f"{ANSWER.format(n % 90 + 5)}\n\nOn Monday, Dana wrote:\n> {common.QUESTIONS[n]}"
        reply = common.mail("maya@frontrange.example", common.MAILBOX, f"Re: [leasing-{n + 1}] A question", text)
        (folder / "replies" / str(n)).write_bytes(reply)
    command = [python, Path(__file__).with_name("helpdesk_rate.py"), folder, folder / "new", folder / "replies"]
    seconds, tickets, follow_ups, _ = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    assert (int(tickets), int(follow_ups)) == (500, 1000)
    return float(seconds)


def measure(folder):
    theirs = 1000 / helpdesk_seconds(folder)
    seconds, judging, statements, resolved = clara_seconds(folder / "home")
    ours, unjudged = 1000 / seconds, 1000 / (seconds - judging)
    yield "matters opened and resolved", f"{resolved} of 500", None
    yield "SQL statements for a renter's mail", f"{statements:.1f}", statements <= 30
    yield "django-helpdesk", f"{theirs:.0f} a second", None
    yield "Clara, with the built-in judge", f"{ours:.0f} a second, {ours / theirs:.2f} times", ours >= 0.75 * theirs
    yield (
        "Clara, without the judge's time",
        f"{unjudged:.0f} a second, {unjudged / theirs:.2f} times",
        unjudged >= theirs,
    )
