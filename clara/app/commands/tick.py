import click


@click.command("tick")
def command() -> None:
    """Read new mail, run all that is due, deliver what results, then exit."""
    from clara.app import wiring, work

    work.tick(wiring.start())
