"""The desk's pages, and what their templates may call."""

from flask import Flask, render_template

from clara.desk import health, sign_in
from clara.desk.context import me, running, staff_only

matters = staff_only("matters")


@matters.get("/")
def index() -> str:
    return render_template("desk.html")


def register(app: Flask) -> None:
    for blueprint in (health.blueprint, sign_in.blueprint, matters):
        app.register_blueprint(blueprint)
    app.jinja_env.globals.update(me=me, running=running, troubles=health.troubles)
