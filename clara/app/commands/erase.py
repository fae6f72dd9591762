import click


@click.command("erase")
@click.argument("address")
def command(address: str) -> None:
    """Remove for good the person with this email address or phone number. Policies stay."""
    from clara.admin import erasure
    from clara.app import wiring

    erased = erasure.erase(wiring.start(), address)
    click.echo("Erased. Earlier backups, the mail server and your colleagues' mailboxes keep their own copies.")
    if not erased.compacted:
        click.echo("The database is busy or its disk is full. Clara will rewrite its unused space as soon as she can.")
    for matter_id in erased.emergencies:
        click.echo(f"Matter {matter_id} is an emergency, so it stays open, without their name or words.")
    for policy_id in erased.retired:
        click.echo(f"Policy {policy_id} named them in its answer, so it is retired: teach it again without them.")
    for policy_id in erased.without_form:
        click.echo(f"Policy {policy_id} had a form that named them, which is gone: add a blank one on the desk.")
    for policy_id in erased.form_unread:
        click.echo(f"Policy {policy_id} has a form that Clara cannot read: if it names them, remove it on the desk.")
