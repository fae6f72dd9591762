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
        raise ClaraError(
            "There is no system to read: set CLARA_BUILDIUM_CLIENT_ID and CLARA_BUILDIUM_CLIENT_SECRET."
            " Reports from CLARA_REPORTS_FROM are imported as they come."
        )
    synced = sync.run(clara, source)
    for report in synced.reports:
        click.echo("\n".join([report.summary, *report.notes]))
    if synced.skipped:
        click.echo(f"Skipped, since Clara has no property or alias of that name: {', '.join(synced.skipped)}.")
    if synced.doubt:
        raise ClaraError(f"Nothing was changed. {synced.doubt} A manager is asked by mail, and can let it through.")
