"""One property's address, hours, clocks and mode."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from clara.desk import access, asking
from clara.desk.context import me
from clara.desk.setup.saving import is_stale, save, stamp

blueprint = Blueprint("properties", __name__, url_prefix="/properties")

_FIELDS = (
    *("name", "state", "timezone", "address", "aliases", "email", "phone", "office_hours", "mode"),
    *("breach_days", "pass_days", "urgent_breach_hours", "tour_hours", "tour_minutes"),
)


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route("/<int:property_id>", methods=["GET", "POST"])
def edit(property_id: int | None = None) -> ResponseReturnValue:
    place = None if property_id is None else access.place(property_id)
    access.require(me().manages if place else access.oversees_all())
    now = stamp(*(getattr(place, name) for name in (*_FIELDS, "closed_on_holidays"))) if place else ""
    if request.method != "POST":
        return render_template("setup/property.html", place=place, stamp=now)
    if is_stale(now):
        return redirect(url_for(".edit", property_id=property_id), 303)
    row: dict[str, object] = {name: asking.text(name) for name in _FIELDS}
    row["closed_on_holidays"] = asking.text("closed_on_holidays") or "no"
    if place:
        row |= {"name": row["name"] or place.name, "former_name": place.name}
    if save("properties", row, new=place is None):
        return redirect(url_for("setup.index"), 303)
    return render_template("setup/property.html", place=place, stamp=now), 422
