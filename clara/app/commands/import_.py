"""`clara import`: a spreadsheet into the records, or documents into proposed policies."""

import shlex
from collections.abc import Sequence
from typing import BinaryIO

import click


@click.command("import")
@click.argument("kind", type=click.Choice(["properties", "staff", "people", "policies", "work-orders", "documents"]))
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.File("rb"))
@click.option("--property", "property_name", metavar="NAME", help="The property, if the file names none.")
@click.option("--dry-run", is_flag=True, help="Show how the file is read and what would change, and save nothing.")
def command(kind: str, files: tuple[BinaryIO, ...], property_name: str | None, dry_run: bool) -> None:
    """Import a CSV or XLSX file. Importing it again changes nothing.

    Documents are PDF, DOCX, HTML, Markdown or text. They become proposed policies, for `clara approve`.
    """
    if kind == "documents":
        _documents(files, property_name, dry_run)
    elif len(files) > 1:
        raise click.UsageError(f"Import one file of {kind} at a time.")
    else:
        _table(kind, files[0], property_name, dry_run)


def _table(kind: str, file: BinaryIO, property_name: str | None, dry_run: bool) -> None:
    from clara.admin.imports import MAX_BYTES, import_file
    from clara.app import wiring

    content = file.read(MAX_BYTES + 1)
    name = click.format_filename(file.name, shorten=True)
    report = import_file(wiring.start(), kind, name, content, property_name=property_name, dry_run=dry_run)
    if dry_run and report.rows:
        click.echo("The first rows, as read:")
        for row in report.rows:
            click.echo("  " + " | ".join(f"{column}: {' '.join(text.split())}" for column, text in row.items() if text))
    click.echo(report.summary)
    if kind in ("people", "work-orders"):
        click.echo(f"The data is as of {report.as_of}.")
    for note in report.notes:
        click.echo(note)


def _documents(files: Sequence[BinaryIO], property_name: str | None, dry_run: bool) -> None:
    """A file that cannot be read does not stop the others."""
    from clara.admin import proposal_reports, proposals
    from clara.app import wiring
    from clara.documents import MAX_BYTES
    from clara.errors import ClaraError
    from clara.teaching import approving

    clara = wiring.start()
    place, refusals = proposals.property_named(clara, property_name), []
    for file in files:
        name, content = click.format_filename(file.name, shorten=True), file.read(MAX_BYTES + 1)
        try:
            outcome, notes = proposals.import_document(
                clara, place, name, content, dry_run=dry_run, progress=_Progress(name)
            )
        except ClaraError as refusal:
            refusals.append(str(refusal))
            continue
        click.echo("\n".join([*proposal_reports.of_import(name, outcome, show_ready=dry_run), *notes]))
    with clara.db.read() as session:
        waiting = approving.waiting(session, [place.id])
    if len(refusals) == len(files):
        raise ClaraError(" ".join(refusals))
    if dry_run:
        click.echo("This was a dry run: nothing was saved. Next: run it again without --dry-run.")
    elif any(map(approving.is_ready, waiting)):
        click.echo(f"Next: read them on the desk, or run `clara approve --property {shlex.quote(place.name)}`.")
    elif waiting:
        click.echo("Next: decide the waiting proposals on the desk, or approve one with `clara approve ID`.")
    else:
        click.echo("Nothing is waiting for approval.")
    if refusals:
        raise ClaraError(" ".join(refusals))


class _Progress:
    """A line for each tenth of a long document."""

    LONG = 30  # passages

    def __init__(self, name: str) -> None:
        self._name, self._tenths = name, 0

    def __call__(self, done: int, passages: int) -> None:
        if passages >= self.LONG and (tenths := 10 * done // passages) > self._tenths:
            self._tenths = tenths
            click.echo(f"{self._name}: {10 * tenths}% of {passages:,} passages", err=True)
