import re

import click


def _address(_context: click.Context, _option: click.Parameter, value: str) -> str:
    if not re.fullmatch(r"[^@\s<>,;]+@[^@\s<>,;]+", value.strip()):
        raise click.BadParameter(f"{value!r} is not an email address.")
    return value.strip().lower()


@click.command("init")
@click.option("--company", required=True, metavar="NAME", help="The company's name, as renters know it.")
@click.option("--address", required=True, callback=_address, metavar="ADDRESS", help="Clara's mailbox.")
@click.option("--admin", required=True, callback=_address, metavar="ADDRESS", help="The first admin's own address.")
def command(company: str, address: str, admin: str) -> None:
    """Create the home, clara.env and the database."""
    from clara import settings
    from clara.app import wiring

    if not company.strip():
        raise click.BadParameter("it is empty.", param_hint="--company")
    chosen = settings.load()
    wiring.create(chosen, " ".join(company.split()), address, admin)
    click.echo(f"Clara is set up in {chosen.home}. Her settings are in clara.env there.")
    click.echo(f"Next: run `clara serve`, and `clara login {admin}` for a link to the desk.")
