"""`clara doctor`: whether each connection works."""

import click

from clara.errors import ClaraError


@click.command("doctor")
def command() -> None:
    """Try each connection, and say how to mend what fails."""
    from clara.app import wiring
    from clara.app.doctor import Health, examine

    colours = {Health.WELL: "green", Health.WEAK: "yellow", Health.FAILED: "red"}
    failed = []
    for finding in examine(wiring.start()):
        mark = click.style(f"{finding.health:<6}", fg=colours[finding.health])
        click.echo(f"{mark}  {finding.subject:<14}  {finding.text}")
        if finding.health is Health.FAILED:
            failed.append(finding.subject.lower())
    if failed:
        raise ClaraError(f"To mend: {', '.join(failed)}.")
