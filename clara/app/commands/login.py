"""`clara login`: a sign-in link without the mail."""

import click

from clara.errors import ClaraError


@click.command("login")
@click.argument("address")
def command(address: str) -> None:
    """Print a one-time sign-in link for a staff member. It lasts 30 minutes."""
    from clara.app import wiring
    from clara.desk import sign_in
    from clara.records.office import staff_at

    clara = wiring.start()
    with clara.db.write() as session:
        staff = staff_at(session, address.strip().lower())
        if staff is None:
            raise ClaraError(f"{address} is not on the roster: add them with `clara import staff`.")
        if not staff.active:
            raise ClaraError(f"{address} is marked as having left, and cannot sign in.")
        url = sign_in.link(clara, session, staff.id)
    click.echo(url)
