"""The `clara` command."""

import os
import pkgutil
import sys
from importlib import import_module

import click

from clara.app import commands
from clara.errors import ClaraError


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="clara")
def cli() -> None:
    """Clara, an email and chat coworker for property-management offices."""


for module in pkgutil.iter_modules(commands.__path__):
    cli.add_command(import_module(f"{commands.__name__}.{module.name}").command)


def main() -> None:
    os.umask(0o077)  # all that Clara writes is for her owner alone
    try:
        sys.exit(cli(standalone_mode=False))
    except click.Abort:
        sys.exit(130)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except Exception as error:
        line = _plainly(error)
        if line is None:
            raise
        click.echo(" ".join(line.split()), err=True)
        sys.exit(error.exit_code if isinstance(error, click.ClickException) else 1)


def _plainly(error: Exception) -> str | None:
    """The line for a fault that the user can mend; None for a fault of Clara's own."""
    from sqlalchemy.exc import DatabaseError

    match error:
        case click.ClickException():
            return error.format_message()
        case ClaraError():
            return str(error)
        case DatabaseError():
            return f"The database cannot be used: {str(error.orig).splitlines()[0]}"
        case OSError():
            return f"{error.filename}: {error.strerror}." if error.filename else str(error)
    return None
