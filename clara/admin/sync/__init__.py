"""Keeping the records in step with the property-management system, by the same rules as an import."""

from dataclasses import dataclass, field

from clara.admin import imports
from clara.admin.importing.report import Report
from clara.admin.importing.scope import Scope
from clara.pms.source import Source
from clara.runtime import Clara


@dataclass
class Synced:
    reports: list[Report] = field(default_factory=list)  # one for each kind that was imported
    skipped: list[str] = field(default_factory=list)  # properties that Clara does not have


def run(clara: Clara, source: Source) -> Synced:
    """Read the source now and import it. A read that fails raises `ClaraError`."""
    listings = source.read()
    with clara.db.read() as session:
        scope = Scope(session, None)
    synced = Synced()
    for listing in listings:
        column = "name" if listing.kind == "properties" else "property"
        named = {str(row[column]) for row in listing.rows if row.get(column)}
        unknown = {name for name in named if not scope.knows(name)}
        synced.skipped = sorted(unknown.union(synced.skipped))
        if listing.kind != "properties":
            rows = [row for row in listing.rows if row.get(column) not in unknown]
            synced.reports.append(imports.import_rows(clara, listing.kind, rows))
    return synced
