"""Run an office's mail through real workers while everything around them fails, then count what came out.

    python -m tests.faults [--messages 1000] [--seed 1] [--database postgresql|sqlite] [--minutes 30]

It starts its own PostgreSQL, Dovecot, SMTP server and stand-in for Claude on loopback, and kills only the workers
that it started. The seed fixes the mail and the order of the faults, not the instant at which each one bites.
"""

import logging
import os
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

import click

from clara import clock
from clara.app import work
from tests.faults.audit import audit
from tests.faults.day import Day
from tests.faults.stage import FAULTS, Stage

MESSAGES_A_FAULT = 25
OUTAGE_SECONDS = (1, 5)


def storm(stage, day, chance, deadline):
    """Feed mail as fast as it is dealt with, so that every fault finds work in hand. Return the faults' counts."""
    count = max(len(FAULTS), day.size // MESSAGES_A_FAULT)
    faults = [FAULTS[number % len(FAULTS)] for number in range(count)]
    chance.shuffle(faults)
    plan = [(fault, chance.uniform(*OUTAGE_SECONDS), chance.random()) for fault in faults]
    spacing = day.size // (count + 1)
    while True:
        if time.monotonic() > deadline:
            raise click.ClickException(f"Out of time, with {day.sent} messages sent and {stage.turns_done()} handled.")
        stage.mend()
        if "imap" not in stage.away:
            day.write(up_to=stage.turns_done() + spacing)
        quiet = day.renters_have_written and not day.unanswered() and stage.is_idle(day.sent)
        if plan and (quiet or day.sent >= (count - len(plan) + 1) * spacing):
            fault, seconds, which = plan[0]
            time.sleep(which / 2)
            if stage.strike(fault, seconds, which):
                click.echo(f"{day.sent:5} sent: {fault}", err=True)
                del plan[0]
        elif quiet and not stage.away:
            return Counter(faults)
        time.sleep(0.1)


def settle(stage, day):
    """A send that was cut off waits a quarter of an hour for proof. Jump over each such wait."""
    stage.stop_workers()
    for _ in range(5):
        clock.jump(timedelta(minutes=16))
        work.tick(stage.clara)
        day.write(up_to=2 * day.size)
        work.tick(stage.clara)


@click.command()
@click.option("--messages", default=1000, type=click.IntRange(20, 5000))
@click.option("--seed", default=1)
@click.option("--database", default="postgresql", type=click.Choice(["postgresql", "sqlite"]))
@click.option("--minutes", default=30.0, help="Give up after this long.")
def main(messages, seed, database, minutes):
    began, chance = time.monotonic(), random.Random(seed)
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns of its own deprecation
    for name in [name for name in os.environ if name.startswith(("CLARA_", "ANTHROPIC_"))]:
        del os.environ[name]  # never the developer's own mailbox, database or key
    with ExitStack() as stack:
        stage = Stage(stack, Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="faults-"))), database)
        day = Day(stage, messages, chance)
        faults = storm(stage, day, chance, began + minutes * 60)
        settle(stage, day)
        figures, complaints = audit(stage, day)
    for name, value in {**faults, **figures, "seconds": round(time.monotonic() - began)}.items():
        click.echo(f"{name}: {value}")
    click.echo("\n".join(complaints) or "Nothing was lost, and nothing was doubled but sends that were cut off.")
    sys.exit(bool(complaints))


if __name__ == "__main__":
    main()
