"""The desk, with the demo's own additions: the link that signs in, the "Try it" page, and the jump of the clock."""

import hmac
import secrets
from datetime import datetime, timedelta

from flask import Blueprint, Flask, abort, current_app, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import login_user

from clara import clock
from clara.app import web
from clara.app.demo import handbook, journeys, panes, week
from clara.app.demo.panes import staff
from clara.app.demo.post import Post
from clara.app.demo.tour import Tour, tour
from clara.desk import asking, keys, sign_in
from clara.desk.context import running, staff_only
from clara.records import KeyKind
from clara.records.office import staff_at

entrance = Blueprint("entrance", __name__)
blueprint = staff_only("demo", "/demo")
blueprint.register_blueprint(handbook.blueprint)
blueprint.register_blueprint(journeys.blueprint)
for pane in panes.ALL:
    blueprint.register_blueprint(pane.blueprint)


def create_app(post: Post) -> tuple[Flask, str]:
    """The application, and its link."""
    app, secret = web.create_app(post.clara), secrets.token_hex(12)
    app.extensions["tour"] = Tour(post)
    # Cookies ignore ports, so the usual name would sign the visitor out of a real desk on this machine.
    app.config.update(DEMO_SECRET=secret, SESSION_COOKIE_NAME="clara_demo")
    app.config["DESK_LINKS"].append(("Try it", "demo.index"))
    app.register_blueprint(entrance)
    app.register_blueprint(blueprint)
    return app, f"{post.clara.settings.base_url}/demo/enter/{secret}"


@entrance.get("/demo/enter/<secret>")
def enter(secret: str) -> ResponseReturnValue:
    """Good for as long as the demo runs. Its session never expires, so no jump of the clock ends it."""
    if not hmac.compare_digest(secret.encode(), current_app.config["DEMO_SECRET"].encode()):
        abort(410, "This link is from an earlier run of the demo. Open the one that it printed this time.")
    with running().db.write() as writing:
        admin = staff_at(writing, week.COMPANY["admin"]) or abort(404)
        browser = sign_in.Browser(keys.issue(writing, KeyKind.SESSION, staff_id=admin.id), admin)
    session.permanent = True
    login_user(browser)
    return redirect(url_for("demo.index"), 303)


@blueprint.get("")
def index() -> str:
    calendar = week.calendar_for(running())
    return render_template(
        "demo/index.html",
        tour=tour(),
        handbook=handbook.draw(),
        journeys=journeys.draw(),
        panes=[pane.draw() for pane in panes.ALL],
        present=clock.now().astimezone(calendar.zone),
        morning=_next_morning().astimezone(calendar.zone),
    )


@blueprint.post("/jump")
def jump() -> ResponseReturnValue:
    morning = _next_morning()
    if asking.text("to") == morning.date().isoformat():  # a double click jumps once
        with staff.following():
            week.wait_until(running(), morning)
    return redirect(url_for(".index", _anchor="staff"), 303)


def _next_morning() -> datetime:
    return week.calendar_for(running()).opening_after(clock.now()) + timedelta(minutes=5)
