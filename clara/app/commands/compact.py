"""`clara compact`: rewrite the database."""

import click


@click.command("compact")
def command() -> None:
    """Rewrite the database, leaving nothing in its unused space. On SQLite all other work waits until it ends."""
    from clara.admin.erasing import compacting
    from clara.app import wiring

    db = wiring.start().db
    compacting.rewrite(db)
    compacting.empty_log(db)
    click.echo("Compacted.")
