"""Pushing people, work orders and units, under the same rules as a file's import: all the rows or none."""

from typing import Any

from flask import abort
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, ConfigDict, Field

from clara.admin import imports
from clara.desk.api import bearer
from clara.desk.context import running
from clara.errors import ClaraError

MOST_BYTES = 10_000_000
MOST_ROWS = 20_000

blueprint = bearer.token_only("pushes")


class Pushed(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rows: list[dict[str, Any]] = Field(max_length=MOST_ROWS)
    property: str = ""
    dry_run: bool = False


@blueprint.post("/people", defaults={"records": "people"})
@blueprint.post("/work-orders", defaults={"records": "work-orders"})
@blueprint.post("/units", defaults={"records": "units"})
def push(records: str) -> ResponseReturnValue:
    pushed = bearer.body(Pushed, MOST_BYTES)
    place = bearer.place_named(pushed.property).name if pushed.property else None
    try:
        report = imports.import_rows(
            running(), records, pushed.rows, property_name=place, dry_run=pushed.dry_run, by=bearer.colleague()
        )
    except ClaraError as error:
        abort(422, f"Nothing was saved. {error}")
    return {name: getattr(report, name) for name in ("added", "changed", "unchanged", "notes", "dry_run")}
