"""Importing one read of the property-management system, unless something about it is in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.admin import imports
from clara.admin.importing import residency, storing
from clara.admin.importing.layout import Sheet
from clara.admin.importing.report import Report, some_of
from clara.admin.importing.residency import Departures, Roll, Sure
from clara.admin.importing.rows import Row, is_blank
from clara.admin.importing.scope import Scope
from clara.admin.importing.shapes import Ending, Shape
from clara.admin.importing.storing import Load
from clara.admin.sync import cut_off
from clara.admin.sync.parts import Part
from clara.errors import ClaraError
from clara.escalation.calendar import calendar_of
from clara.records import Person, PmsRead, ReadState, Stage
from clara.runtime import Clara


@dataclass
class Synced:
    reports: list[Report] = field(default_factory=list)  # one for each kind that was imported
    skipped: list[str] = field(default_factory=list)  # properties that Clara does not have
    doubt: str = ""  # why nothing was changed until a manager says yes


class Doubted(Exception):
    def __init__(self, reason: str, property_ids: Sequence[int], departures: Sequence[Departures]) -> None:
        self.reason, self.property_ids = reason, property_ids
        self.leaving = [card for each in departures for card in (*each.unlisted, *each.said_to_have_left)]


class Outdated(Exception):
    """A later run of the same report has been imported."""


def apply(clara: Clara, read: PmsRead, parts: Sequence[Part]) -> Synced:
    """What is learned about the read is noted on `read`, which the caller saves."""
    shape = parts[0].sheet.shape if parts else None
    read.shape, read.ending = (shape.name, shape.ending.value) if shape else (read.source, 0)
    with clara.db.read() as session:
        scope = Scope(session, None)
        named = {_property_of(part, row) for part in parts for row in part.sheet.rows} - {""}
        read.skipped = sorted(name for name in named if not scope.knows(name))
        made_on = calendar_of(session, None).day_of(read.made_at)
        read.as_of = min([made_on, *(part.sheet.as_of for part in parts if part.sheet.as_of)])
        kinds = dict.fromkeys(part.kind for part in parts if part.kind != "properties")
        loads = [_load(session, read, kind, parts) for kind in kinds]
        read.last_status = cut_off.last_status([entry for load in loads for entry in load.entries])
        read.property_ids = sorted({id_ for load in loads for id_ in residency.properties_in(load.entries)})
        _refuse_if_empty(session, read, parts, loads)
        earlier = _earlier_runs(session, read)
    if any(_is_later(other, read) for other in earlier):
        raise Outdated
    storing.store_together(clara.db, loads, lambda: _check(read, _flaw(read, shape, earlier, loads), loads))
    clara.nudge()
    return Synced([load.report for load in loads], read.skipped)


def _property_of(part: Part, row: Row) -> str:
    name = row.cells.get("name" if part.kind == "properties" else "property", "")
    return "" if is_blank(name) else name


def _load(session: Session, read: PmsRead, kind: str, parts: Sequence[Part]) -> Load:
    """All listings of one kind make one import, since an applicant on one may be a tenant on another."""
    own, skipped = [part for part in parts if part.kind == kind], set(read.skipped)
    rows = [row for part in own for row in part.sheet.rows if _property_of(part, row) not in skipped]
    sheet: Sheet = replace(own[0].sheet, rows=rows, as_of=read.as_of)
    load = imports.checked(kind, sheet, scope := Scope(session, None))
    for entry in load.entries:
        entry.found["made_on"] = entry.values.get("as_of") or read.as_of
        if sheet.shape and "property" not in entry.values:
            raise entry.row.error("it names no property: add a property column, or name one in the subject.")
    if any(part.complete for part in own):
        places, sure = residency.properties_in(load.entries), Sure.LEASES
        if not sheet.shape:
            whole = (part for part in parts if part.complete or part.kind == "properties")
            names = {_property_of(part, row) for part in whole for row in part.sheet.rows} - skipped - {""}
            places, sure = {Row("Properties", {"name": name}).get("name", scope.one).id for name in names}, Sure.PEOPLE
        load.roll = Roll(read.shape, sure, places, set(read.leaving_ids) if read.allowed_by_id else None)
    return load


def _refuse_if_empty(session: Session, read: PmsRead, parts: Sequence[Part], loads: Sequence[Load]) -> None:
    """No work order may be open, and no home free. That nobody lives anywhere is a fault in the report."""
    rolls = [part for part in parts if part.complete]
    if read.key and read.skipped and not read.property_ids:
        raise ClaraError(
            f"I have none of its properties ({some_of(read.skipped)}): add them, or these names as aliases."
        )
    if read.key:
        empty = bool(rolls) and not loads[0].entries
    else:
        has_residents = session.scalar(sa.select(sa.exists().where(Person.stage == Stage.RESIDENT)))
        empty = bool(has_residents) and not any(part.sheet.rows for part in rolls or parts)
    if empty:
        raise ClaraError("It lists no residents at all. Is it set to leave them out?")


def _earlier_runs(session: Session, read: PmsRead) -> list[PmsRead]:
    """The latest imports of this report that share a property with this one, newest first."""
    done = sa.select(PmsRead).filter_by(shape=read.shape, state=ReadState.DONE).order_by(PmsRead.id.desc()).limit(1000)
    places = set(read.property_ids)
    return [other for other in session.scalars(done) if places.intersection(other.property_ids)]


def _is_later(other: PmsRead, read: PmsRead) -> bool:
    if other.made_at > clock.now():  # by a clock that was wrong
        return False
    return (other.as_of, other.made_at) > (read.as_of, read.made_at)


def _flaw(read: PmsRead, shape: Shape | None, earlier: Sequence[PmsRead], loads: Sequence[Load]) -> str:
    """What suggests that a mailed file is not the whole report, once its import has been planned."""
    if shape is None or shape.flaw:
        return shape.flaw if shape else ""
    if earlier and shape.ending < earlier[0].ending:
        return "It does not end as this report did last time, so it may be cut off."
    for load in [] if shape.ending is Ending.TOTAL else loads:
        missing = [card for each in load.departures for card in each.unexplained]
        section_lost = shape.in_sections or (earlier and cut_off.lacks(load.entries, earlier[0].last_status))
        if missing and (section_lost or (not shape.shows_its_end and cut_off.may_explain(load.entries, missing))):
            return "It has no final total, and leaves out residents who may belong at its end, so it may be cut off."
    return ""


def _check(read: PmsRead, flaw: str, loads: Sequence[Load]) -> None:
    if read.allowed_by_id:
        return
    departures = [each for load in loads for each in load.departures]
    names = {place.id: place.name for load in loads for place in load.scope.places}
    too_many = [each for each in departures if each.are_too_many]
    counts = [f"{each.count:,} of the {each.residents:,} at {names[each.property_id]}" for each in too_many]
    reasons = [flaw] if flaw else []
    if too_many:
        reasons.append(f"It would remove more than a fifth of the residents: {some_of(counts)}.")
    if read.forwarded:
        reasons.append("It was forwarded, so I cannot tell who made it. One that the system sends me needs no yes.")
    if reasons:
        raise Doubted(" ".join(reasons), [each.property_id for each in too_many] or read.property_ids, departures)
