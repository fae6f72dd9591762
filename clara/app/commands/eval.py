from pathlib import Path

import click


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
def command(folder: Path, repeat: int, channel: str, state: str, misses: bool) -> None:
    """Score the judge on a labelled set. Sends nothing."""
    from tempfile import TemporaryDirectory

    from rich.console import Console
    from rich.progress import track

    from clara import settings
    from clara.app import wiring
    from clara.app.evaluation import cases, report, scoring
    from clara.app.evaluation.rehearsal import Rehearsal
    from clara.errors import ClaraError
    from clara.records import Channel, Usage

    loaded = cases.load(folder)
    every = [*loaded.questions, *loaded.replies, *loaded.lessons]
    judge = wiring.choose_judge(settings.load())
    progress, console = Console(stderr=True), Console(highlight=False)
    console.print(f"{len(every)} cases, by {channel}, with the {judge.name} judge.\n")
    runs: list[list[scoring.Result]] = []
    fallbacks = 0
    with TemporaryDirectory() as home:
        office = Rehearsal(Path(home), judge, loaded.facts, Channel(channel), state)
        for run in range(1, repeat + 1):
            runs.append([])
            for done, case in enumerate(
                track(every, f"Run {run}", console=progress, disable=not progress.is_terminal), 1
            ):
                runs[-1].append(scoring.play(office, case))
                fallbacks += bool(office.all(Usage, Usage.outcome != "ok"))
                if not progress.is_terminal and (done % 50 == 0 or done == len(every)):
                    progress.print(f"Run {run}: {done}/{len(every)}")
        office.clara.db.engine.dispose()
    failed = report.show(console, runs, office.seconds, misses=misses)
    if fallbacks:
        console.print(f"In {fallbacks} cases Claude failed, and the built-in judge took the turn.")
    if trouble := judge.trouble():
        console.print(trouble, markup=False)
    if failed:
        raise ClaraError(f"Below the floor: {'; '.join(failed)}.")
