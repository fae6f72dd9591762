"""`make bench`: measure each speed target. Name some of them to run only those.

These are benchmarks, not tests: a miss is printed, and fails nothing. Every server is its own, on loopback.
"""

import logging
import os
import tempfile
from pathlib import Path

import click

from tests.bench import latency, memory, scale, search, startup, sync, throughput, workers

BENCHES = {
    module.__name__.rpartition(".")[2]: module
    for module in (throughput, latency, scale, search, sync, workers, memory, startup)
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHES)))
def main(names):
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns of its own deprecation
    for name in [name for name in os.environ if name.startswith(("CLARA_", "ANTHROPIC_"))]:
        del os.environ[name]  # never the developer's own mailbox, database or key
    for name in names or BENCHES:
        click.echo(f"\n{name}: {BENCHES[name].__doc__.splitlines()[0]}")
        with tempfile.TemporaryDirectory(prefix="bench-") as folder:
            for label, figure, met in BENCHES[name].measure(Path(folder)):
                click.echo(f"  {label:<44} {figure:<42} {'' if met is None else 'met' if met else 'MISSED'}")


if __name__ == "__main__":  # a spawned process imports this again
    main()
