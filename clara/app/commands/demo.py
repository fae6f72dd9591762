"""`clara demo`: an invented company to try Clara on."""

import click


@click.command("demo")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8000, or a free one if that is busy."
)
def command(port: int | None) -> None:
    """Try Clara on an invented company. It reads none of your settings, and sends no real mail."""
    click.echo("Starting the demo…")
    from clara.app.demo import running

    running.run(port, click.echo)
