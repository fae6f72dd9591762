"""`clara approve`: proposed policies into force."""

import click


@click.command("approve")
@click.argument("ids", metavar="[ID]...", nargs=-1, type=int)
@click.option("--property", "property_name", metavar="NAME", help="Only this property's proposals.")
def command(ids: tuple[int, ...], property_name: str | None) -> None:
    """Make proposed policies live.

    With no ID, all that are not set apart and that replace nothing. `clara export policies` shows each one's ID.
    """
    from clara.admin import proposal_reports, proposals
    from clara.app import wiring
    from clara.errors import ClaraError
    from clara.teaching.approving import waiting

    clara = wiring.start()
    places = [proposals.property_named(clara, property_name).id] if property_name else None
    with clara.db.read() as session:
        by_id = {version.policy_id: version.id for version in waiting(session, places)}
    if unknown := [id_ for id_ in ids if id_ not in by_id]:
        raise ClaraError(f"Nothing was approved: {unknown[0]} is not a waiting proposal. See `clara export policies`.")
    done = proposals.approve(clara, [by_id[id_] for id_ in ids]) if ids else proposals.approve_all(clara, places)
    click.echo(f"Approved: {len(done.live):,}." if by_id else "No proposals are waiting.")
    with clara.db.read() as session:
        left = done.refused if ids else waiting(session, places)
    for line in proposal_reports.listed("Not approved:", left):
        click.echo(line)
    if ids and left:
        raise ClaraError("Edit or reject those on the desk.")
    if left:
        click.echo("Next: decide those on the desk, or approve one with `clara approve ID`.")
