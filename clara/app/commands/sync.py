"""`clara sync`: read the property-management system now."""

import click


@click.command("sync")
def command() -> None:
    """Read the property-management system now. Clara also does so every night."""
    from clara.admin import sync
    from clara.app import wiring
    from clara.errors import ClaraError
    from clara.pms import buildium

    clara = wiring.start()
    if (source := buildium.source(clara.settings)) is None:
        raise ClaraError("There is no system to read: set CLARA_BUILDIUM_CLIENT_ID and CLARA_BUILDIUM_CLIENT_SECRET.")
    synced = sync.run(clara, source)
    for report in synced.reports:
        click.echo("\n".join([report.summary, *report.notes]))
    if synced.skipped:
        click.echo(f"Skipped, since Clara has no such property: {', '.join(synced.skipped)}.")
