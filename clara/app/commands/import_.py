"""`clara import`: a spreadsheet into the records, or documents and old mail into proposed policies."""

import shlex
from collections.abc import Sequence
from datetime import datetime
from typing import BinaryIO

import click

KINDS = ["properties", "staff", "people", "policies", "work-orders", "units", "documents", "history"]


@click.command("import")
@click.argument("kind", type=click.Choice(KINDS))
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.File("rb"))
@click.option("--property", "property_name", metavar="NAME", help="The property, if the file names none.")
@click.option(
    "--since", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="For history: the first day to read."
)
@click.option("--dry-run", is_flag=True, help="Show how the file is read and what would change, and save nothing.")
def command(
    kind: str, files: tuple[BinaryIO, ...], property_name: str | None, since: datetime | None, dry_run: bool
) -> None:
    """Import a CSV or XLSX file. Importing it again changes nothing.

    Documents are PDF, DOCX, HTML, Markdown or text. They become proposed policies, for `clara approve`.

    History takes no file. It proposes policies from the answers in the mailbox, and sends nothing. It reads the last
    two years unless told otherwise, and at most the newest 5,000 mails received and 5,000 sent.
    """
    if kind == "history" and files:
        raise click.UsageError("History is read from the mailbox, and takes no file.")
    if kind != "history" and (since or not files):
        raise click.UsageError("--since is only for history." if files else "Missing argument 'FILE...'.")
    if kind == "history":
        _history(since, property_name, dry_run)
    elif kind == "documents":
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
    if kind in ("people", "work-orders", "units"):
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


def _history(since: datetime | None, property_name: str | None, dry_run: bool) -> None:
    from clara.admin.history import importing, report
    from clara.app import wiring

    found = importing.import_history(
        wiring.start(), since and since.date(), property_name, dry_run=dry_run, progress=_Progress
    )
    click.echo("\n".join(report.lines(found, dry_run=dry_run)))


class _Progress:
    """A line for each tenth of a long document."""

    LONG = 30  # passages

    def __init__(self, name: str, things: str = "passages") -> None:
        self._name, self._things, self._tenths = name, things, 0

    def __call__(self, done: int, passages: int) -> None:
        if passages >= self.LONG and (tenths := 10 * done // passages) > self._tenths:
            self._tenths = tenths
            click.echo(f"{self._name}: {10 * tenths}% of {passages:,} {self._things}", err=True)
