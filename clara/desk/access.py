"""Who may see what. Every query and every row on the desk passes one of these."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar, cast

import sqlalchemy as sa
from flask import abort, g
from sqlalchemy.orm import QueryableAttribute

from clara.desk.context import me, reading
from clara.records import Asker, Matter, Message, Outgoing, Policy, PolicyVersion, Property, Question, Role

Placed = TypeVar("Placed", Matter, Message, Outgoing, Policy, PolicyVersion)


class Place(NamedTuple):
    """The little that any page needs of every property. Hundreds of whole rows would cost more than the page."""

    id: int
    name: str
    slug: str
    timezone: str
    paused: bool


def places() -> dict[int, Place]:
    """The colleague's properties, in order of name."""
    if "places" not in g:
        paused = Property.paused_at.is_not(None)
        query = properties().with_only_columns(Property.id, Property.name, Property.slug, Property.timezone, paused)
        g.places = {place.id: place for place in map(Place._make, reading().connection().execute(query).all())}
    return cast(dict[int, Place], g.places)


def properties() -> sa.Select[Property]:
    query = sa.select(Property).order_by(Property.name)
    return query if me().everywhere else query.where(Property.id.in_(place.id for place in me().properties))


def place(property_id: int | None) -> Property:
    return reading().get_one(Property, property_id) if property_id in places() else abort(404)


def place_or_first(property_id: int | None) -> Property | None:
    return place(property_id or next(iter(places()))) if property_id or places() else None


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


def matters_of(messages: Sequence[Message]) -> dict[int, set[int]]:
    """The matters that each message opened, added to or was answered on, among those that the colleague may see."""
    ids, writers = [row.id for row in messages], {row.person_id for row in messages}
    answered = sa.select(Message.id, Outgoing.matter_id).join(Outgoing, Outgoing.id == Message.answers_id)
    links: sa.CompoundSelect[int, int | None] = sa.union(
        sa.select(Message.id.label("message"), Message.matter_id.label("matter")).where(Message.id.in_(ids)),
        sa.select(Asker.message_id, Asker.matter_id).where(Asker.person_id.in_(writers), Asker.message_id.in_(ids)),
        sa.select(Question.message_id, Question.matter_id).where(Question.message_id.in_(ids)),
        sa.select(Outgoing.replies_to_id, Outgoing.matter_id).where(Outgoing.replies_to_id.in_(ids)),
        answered.where(Message.id.in_(ids), Message.staff_id.is_(None)),
    )
    pairs = reading().execute(links).all() if ids else []
    places = sa.select(Matter.id, Matter.property_id).where(Matter.id.in_({matter_id for _, matter_id in pairs}))
    mine = {id_ for id_, property_id in reading().execute(places) if me().may_see(property_id)}
    about: dict[int, set[int]] = {id_: set() for id_ in ids}
    for message_id, matter_id in pairs:
        about[message_id] |= mine.intersection([matter_id])
    return about


def oversees_all() -> bool:
    """For what belongs to the whole company: failed work, and the cost of Claude."""
    return me().manages and me().everywhere


def is_admin() -> bool:
    return me().role is Role.ADMIN


def require(allowed: bool) -> None:
    if not allowed:
        abort(403)
