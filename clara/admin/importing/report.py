"""What an import did, or would do."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from clara.db import Table


@dataclass
class Report:
    kind: str
    as_of: date  # the date of the data
    dry_run: bool = False
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)  # each a plain sentence
    rows: list[dict[str, str]] = field(default_factory=list)  # the first few, as Clara read them

    @property
    def summary(self) -> str:
        counts = f"{self.added:,} added, {self.changed:,} changed, {self.unchanged:,} unchanged"
        line = f"{self.kind.replace('-', ' ').capitalize()}: {counts}."
        return f"{line} This was a dry run: nothing was saved." if self.dry_run else line

    def count(self, *, new: bool, changed: bool) -> None:
        if new:
            self.added += 1
        elif changed:
            self.changed += 1
        else:
            self.unchanged += 1


def assign(record: Table, values: dict[str, Any]) -> bool:
    """Set these attributes, and say whether any was different."""
    different = {name: value for name, value in values.items() if getattr(record, name) != value}
    for name, value in different.items():
        setattr(record, name, value)
    return bool(different)


def some_of(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
