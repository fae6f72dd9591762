from pathlib import Path

import click


def _ids(_context: click.Context, _option: click.Parameter, value: str) -> list[str]:
    return value.replace(",", " ").split()


@click.command("eval")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--repeat", type=click.IntRange(1, 20), default=1, metavar="K", help="Run K times, and report agreement.")
@click.option(
    "--channel",
    type=click.Choice(["email", "chat", "text", "call"]),
    default="email",
    show_default=True,
    help="How people write.",
)
@click.option("--state", default="CO", show_default=True, help="The state whose law applies.")
@click.option("--misses", is_flag=True, help="List the ids of the cases that count against each figure.")
@click.option("--only", default="", callback=_ids, metavar="ID,ID", help="Play only these cases.")
@click.option("--show", default="", callback=_ids, metavar="ID,ID|all", help="Play these, and print every mail.")
@click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep Claude's requests and answers. With no key, write the requests to be answered offline.",
)
@click.option(
    "--replay",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Score Claude from a recording, with no key.",
)
@click.option("--known-misses", is_flag=True, help="Fail only where a figure is worse than in known-misses.toml.")
def command(
    folder: Path,
    repeat: int,
    channel: str,
    state: str,
    misses: bool,
    only: list[str],
    show: list[str],
    record: Path | None,
    replay: Path | None,
    known_misses: bool,
) -> None:
    """Score the judge on a labelled set. Sends nothing."""
    from clara.app.evaluation import running
    from clara.records import Channel

    if record and replay:
        raise click.UsageError("Use --record or --replay, not both.")
    if record and repeat > 1:
        raise click.UsageError("A recording has one answer to each request, so --record cannot be repeated.")
    running.run(
        running.Options(folder, repeat, Channel(channel), state, misses, only, show, record, replay, known_misses)
    )
