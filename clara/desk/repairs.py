"""The repairs that are open, and marking one done."""

import sqlalchemy as sa
from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from clara.desk import access, asking, matter_pages
from clara.desk.context import me, staff_only
from clara.records import UNANSWERED, Matter, MatterKind, State, Urgency

blueprint = staff_only("repairs", "/repairs")

_NEEDIEST_FIRST = (
    (Matter.urgency == Urgency.URGENT).desc(),
    Matter.misses.desc(),
    Matter.state == State.SCHEDULED,
    sa.case((Matter.state == State.SCHEDULED, Matter.visit_on)),
    Matter.id,
)


@blueprint.get("")
def index() -> str:
    query = sa.select(Matter.id).where(access.visible(Matter.property_id), Matter.state.in_(UNANSWERED))
    query = query.where(Matter.kind == MatterKind.REPAIR)
    if property_id := asking.number("property"):
        query = query.where(Matter.property_id == access.place(property_id).id)
    show = "mine" if asking.text("show") == "mine" else "all"
    if show == "mine":
        query = query.where(Matter.owner_id == me().id)
    return render_template("repairs.html", page=matter_pages.page_of(query.order_by(*_NEEDIEST_FIRST)), show=show)


@blueprint.post("")
def done() -> ResponseReturnValue:
    matter = access.found(Matter, asking.number("matter_id") or 0)
    if asking.perform("done", f"Repair #{matter.id} is done.", matter_id=matter.id, version=asking.number("version")):
        return redirect(url_for(".index", show=asking.text("show") or None, property=asking.number("property")), 303)
    return index(), 409
