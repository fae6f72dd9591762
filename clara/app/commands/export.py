"""`clara export`: the records, on standard output."""

import sys

import click


@click.command("export")
@click.argument("kind", type=click.Choice(["matters", "policies", "people", "messages", "units", "tours"]))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line instead of CSV.")
def command(kind: str, as_json: bool) -> None:
    """Print the matters, policies, people, messages, units or tours as CSV."""
    from clara.admin import exporting
    from clara.app import wiring

    with wiring.start().db.read() as session:
        rows = exporting.rows(session, kind)
        # As bytes, so that it is UTF-8 with CSV's own line ends whatever the terminal's settings.
        for line in exporting.as_json_lines(rows) if as_json else exporting.as_csv(kind, rows):
            sys.stdout.buffer.write(line.encode())
        sys.stdout.buffer.flush()
