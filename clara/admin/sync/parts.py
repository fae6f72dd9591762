"""One read of the property-management system as tables, whether it came through the API or in a mailed file."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy.orm import Session

from clara.admin.importing import dates, layout, sheets
from clara.admin.importing.rows import is_blank
from clara.admin.importing.scope import Scope
from clara.errors import ClaraError
from clara.loop import which_property
from clara.pms.source import Listing
from clara.records import PmsRead

UNRECOGNISED = (
    "Its columns are not those of a rent roll, a tenant directory, a vacancy report or a list of work orders."
    " A list of people needs a name, a unit, and a status, lease dates or contact details."
)


@dataclass
class Part:
    kind: str
    sheet: layout.Sheet  # which has only the columns that Clara reads
    complete: bool  # it lists every resident, at the properties that it names


STORED = TypeAdapter(list[Part])


def of_listings(listings: Sequence[Listing]) -> list[Part]:
    parts = []
    for listing in listings:
        sheet = layout.of_objects(listing.kind, listing.rows)
        sheet.in_parts, sheet.is_report = not listing.complete, listing.complete and listing.kind == "units"
        for row in sheet.rows:  # the system has no row numbers to look a record up by
            known_by = next(filter(None, map(row.cells.get, ("pms_id", "number", "unit"))), "no id")
            row.where = f"{row.where} of the {listing.kind} ({known_by[:40]})"
        parts.append(Part(listing.kind, sheet, listing.complete and listing.kind == "people"))
    return parts


def of_file(session: Session, read: PmsRead, content: bytes) -> list[Part]:
    scope, labels = Scope(session, None), (read.file_name, read.subject)
    if not (kinds := layout.kinds_of(content, scope)):
        sheets.read("people", content, 1)  # it may be no table at all, and this says why
        raise ClaraError(UNRECOGNISED)
    parts = []
    for kind in kinds:
        sheet = layout.of_file(kind, content, scope)
        assert sheet.shape
        sheet.as_of = sheet.as_of or dates.in_a_file_name(read.file_name)
        if not sheet.title_property and any(is_blank(row.cells.get("property", "")) for row in sheet.rows):
            named = which_property.named_in(session, f"{read.subject}\n{read.file_name.replace('_', ' ')}")
            sheet.title_property = named[0].name if len(named) == 1 else ""
        parts.append(Part(kind, sheet, kind == "people" and sheet.shape.is_roll(*labels)))
        if kind == "people" and sheet.shape.is_filtered(*labels):
            break  # a home that it leaves out is neither taken nor free
    return parts
