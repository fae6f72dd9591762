"""Who may see what. Every query and every row on the desk passes one of these."""

from collections.abc import Sequence
from typing import TypeVar, cast

import sqlalchemy as sa
from flask import abort, g
from sqlalchemy.orm import QueryableAttribute

from clara.desk.context import me, reading
from clara.records import Matter, Message, Outgoing, Policy, Property, Role
from clara.records.office import properties_of

Placed = TypeVar("Placed", Matter, Message, Outgoing, Policy)


def places() -> dict[int, Property]:
    """The colleague's properties, in order of name."""
    if "places" not in g:
        g.places = {place.id: place for place in properties_of(reading(), me())}
    return cast(dict[int, Property], g.places)


def place(property_id: int | None) -> Property:
    return places().get(property_id or 0) or abort(404)


def visible(property_id: QueryableAttribute[int | None] | QueryableAttribute[int]) -> sa.ColumnElement[bool]:
    """`Staff.may_see`, in SQL."""
    if me().everywhere:
        return sa.true()
    mine = property_id.in_(places())
    return mine | property_id.is_(None) if me().may_see(None) else mine


def found(table: type[Placed], row_id: int | None) -> Placed:
    """Another property's row is as absent as one that never was."""
    row = reading().get(table, row_id) if row_id else None
    if row is None or not me().may_see(row.property_id):
        abort(404)
    if isinstance(row, Outgoing) and not readable_outgoing([row]):
        abort(404)
    if isinstance(row, Message) and not readable_messages([row]):
        abort(404)
    return row


def readable_outgoing(rows: Sequence[Outgoing]) -> list[Outgoing]:
    """A digest or a weekly note may speak of several properties: its reader must work at them all."""
    if me().everywhere:
        return list(rows)
    named = {matter_id for row in rows for matter_id in row.matter_ids}
    mine = set(reading().scalars(sa.select(Matter.id).where(Matter.id.in_(named), visible(Matter.property_id))))

    def readable(row: Outgoing) -> bool:
        if row.matter_ids:
            return mine.issuperset(row.matter_ids)
        if row.staff_id and row.property_id is None:
            return row.staff_id == me().id
        return me().may_see(row.property_id)

    return [row for row in rows if readable(row)]


def readable_messages(rows: Sequence[Message]) -> list[Message]:
    """A colleague's reply to a digest speaks of all that the digest did."""
    if me().everywhere:
        return list(rows)
    answered_ids = {row.answers_id for row in rows if row.staff_id}
    answered = reading().scalars(sa.select(Outgoing).where(Outgoing.id.in_(answered_ids))).all()
    closed = {row.id for row in answered} - {row.id for row in readable_outgoing(answered)}
    return [row for row in rows if me().may_see(row.property_id) and not (row.staff_id and row.answers_id in closed)]


def oversees_all() -> bool:
    """For what belongs to the whole company: failed work, and the cost of Claude."""
    return me().manages and me().everywhere


def is_admin() -> bool:
    return me().role is Role.ADMIN


def require(allowed: bool) -> None:
    if not allowed:
        abort(403)
