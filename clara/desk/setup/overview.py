"""The first page of set-up: the properties, the one pause switch, and a colleague's own absence."""

from datetime import date

import sqlalchemy as sa
from flask import abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from clara.admin.sync import status
from clara.desk import access, asking, first_run, showing
from clara.desk.context import me, reading, running, staff_only
from clara.loop import intake
from clara.records import Property, Staff
from clara.records.office import IS_OFF

blueprint = staff_only("setup", "/setup")


@blueprint.get("")
def index() -> str:
    mine = access.properties()
    working = reading().scalar(sa.select(mine.where(~IS_OFF).exists()))
    if search := asking.text("q"):
        mine = mine.where(asking.holds(search, Property.name, Property.address))
    page, sources = asking.page_of(mine), status.of_all(reading(), running().settings)
    return render_template("setup/index.html", steps=first_run.steps(), page=page, working=working, sources=sources)


@blueprint.post("/pause")
def pause() -> ResponseReturnValue:
    access.require(me().manages)
    if asking.text("action") == "pause":
        asking.perform("pause", "")
    else:
        asking.perform("resume", "Clara is back at work, and is taking up what arrived meanwhile.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/away")
def away() -> ResponseReturnValue:
    try:
        back_on = None if asking.text("action") == "back" else date.fromisoformat(asking.text("back_on"))
    except ValueError:
        abort(400, "Write the day that you are back like 2027-03-08.")
    if back_on and back_on <= showing.today():
        flash("Choose a day after today.", "error")
        return redirect(url_for(".index"), 303)
    with running().db.write() as session:
        session.get_one(Staff, me().id).back_on = back_on
        intake.records_changed(session)
    running().nudge()
    flash("Your matters go to a colleague until then." if back_on else "Welcome back.")
    return redirect(url_for(".index"), 303)
