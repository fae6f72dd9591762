"""Who works where, who is on call, and who is away."""

import sqlalchemy as sa
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import selectinload

from clara.desk import access, asking
from clara.desk.context import me, reading
from clara.desk.setup.saving import is_stale, save, stamp
from clara.records import Property, Role, Staff

blueprint = Blueprint("roster", __name__, url_prefix="/roster")

_FIELDS = ("name", "email", "role", "phone", "aliases", "back_on")


def _colleagues() -> sa.Select[Staff]:
    """Those who share a property with the one who is looking."""
    shared = Staff.everywhere | Staff.properties.any(Property.id.in_(access.places()))
    return sa.select(Staff).where(sa.true() if me().everywhere else shared).options(selectinload(Staff.properties))


def may_change(staff: Staff) -> bool:
    """Nobody changes a colleague who can see more than they can."""
    within = me().everywhere or (not staff.everywhere and all(me().may_see(place.id) for place in staff.properties))
    return me().manages and within and (access.is_admin() or staff.role is not Role.ADMIN)


@blueprint.get("")
def index() -> str:
    query = _colleagues().order_by(Staff.active.desc(), Staff.name, Staff.id)
    if search := asking.text("q"):
        query = query.where(asking.holds(search, Staff.name, Staff.email))
    return render_template("setup/roster.html", page=asking.page_of(query), may_change=may_change)


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route("/<int:staff_id>", methods=["GET", "POST"])
def edit(staff_id: int | None = None) -> ResponseReturnValue:
    staff = None if staff_id is None else reading().scalar(_colleagues().filter_by(id=staff_id)) or abort(404)
    access.require(may_change(staff) if staff else me().manages)
    now = _stamp_of(staff) if staff else ""
    if request.method == "POST" and is_stale(now):
        return redirect(url_for(".edit", staff_id=staff_id), 303)
    if request.method == "POST" and _save(staff):
        return redirect(url_for(".index"), 303)
    roles = [role for role in Role if access.is_admin() or role is not Role.ADMIN]
    page = render_template("setup/colleague.html", staff=staff, roles=roles, stamp=now)
    return page, 422 if request.method == "POST" else 200


def _stamp_of(staff: Staff) -> str:
    places, aliases = sorted(place.id for place in staff.properties), sorted(each.address for each in staff.aliases)
    plain = (staff.name, staff.email, staff.role, staff.phone, staff.back_on, staff.on_call, staff.active)
    return stamp(*plain, staff.everywhere, places, aliases)


def _save(staff: Staff | None) -> bool:
    ticked = request.form.getlist("properties")
    names = [place.name for place in access.places().values() if str(place.id) in ticked]
    everywhere = bool(asking.text("everywhere")) and me().everywhere
    if not (names or everywhere):  # to an import, no property means all of them
        flash("Not saved: choose at least one property.", "error")
        return False
    row: dict[str, object] = {name: asking.text(name) for name in _FIELDS}
    row |= {name: asking.text(name) or "no" for name in ("on_call", "active")}
    row["properties"] = [] if everywhere else names
    if asking.text("calendar_url") or asking.text("no_calendar"):  # it is never shown, so an empty box keeps it
        row["calendar_url"] = asking.text("calendar_url")
    if staff:
        row["former_email"] = staff.email
    return save("staff", row, new=staff is None)
