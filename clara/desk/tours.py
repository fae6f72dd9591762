"""A week's tours, at the colleague's own properties."""

from datetime import UTC, datetime, time, timedelta

from flask import abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import joinedload

from clara.desk import access, asking, showing
from clara.desk.context import me, reading, staff_only
from clara.leasing.tours import bookings
from clara.records import Tour

blueprint = staff_only("tours", "/tours")

WEEKS = {"last": -1, "": 0, "next": 1}
_DONE = {"cancelled": "The tour is cancelled.", "happened": "Noted: it happened.", "no_show": "Noted: nobody came."}


@blueprint.get("")
def index() -> str:
    week, today = asking.text("show") if asking.text("show") in (*WEEKS, "later") else "", showing.today()
    first = today + timedelta(weeks=WEEKS.get(week, 2), days=-today.weekday())
    last = first + timedelta(days=6 if week in WEEKS else 366)
    # A day to spare on each side, since each tour's day is that of its own property.
    start, end = (datetime.combine(day, time(), UTC) for day in (first - timedelta(1), last + timedelta(2)))
    query = bookings.between(start, end).where(access.visible(Tour.property_id))
    if property_id := asking.number("property"):
        query = query.where(Tour.property_id == access.place(property_id).id)
    near = reading().scalars(query.options(*map(joinedload, (Tour.place, Tour.person, Tour.host))))
    tours = [tour for tour in near if first <= tour.local_start.date() <= last]
    page = asking.page_among(sorted(tours, key=lambda tour: tour.local_start.date()))
    return render_template("tours.html", page=page, show=week)


@blueprint.post("/<int:tour_id>")
def act(tour_id: int) -> ResponseReturnValue:
    tour, state = reading().get(Tour, tour_id), asking.text("state")
    if tour is None or not me().may_see(tour.property_id):
        abort(404)
    if state not in _DONE:
        abort(400, "That is not something that can be done to a tour.")
    done = _DONE[state]
    if state == "cancelled":
        unheard = tour.place.is_off or tour.person.current.on_hold
        done += " Clara may not write to them just now, so please tell them." if unheard else " Clara is telling them."
    asking.perform(f"tour_{state}", done, tour_id=tour.id, version=asking.number("version") or 0)
    return redirect(url_for(".index", show=asking.text("show") or None, property=asking.number("property")), 303)
