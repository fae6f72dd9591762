"""The tab of Set-up that connects other systems: the chat's snippet, and the API's tokens."""

import sqlalchemy as sa
from flask import Blueprint, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from clara import clock
from clara.desk import access, asking, keys
from clara.desk.context import me, reading, running
from clara.records import Key, KeyKind

LONGEST_NAME = 80

blueprint = Blueprint("tokens", __name__, url_prefix="/connections")
blueprint.before_request(lambda: access.require(me().manages))


@blueprint.get("")
def index(secret: str = "") -> str:
    chosen = asking.number("property")
    place = access.place_or_first(chosen)
    tokens = reading().scalars(_mine().order_by(Key.id.desc())).all()
    return render_template("setup/connections.html", place=place, tokens=tokens, secret=secret, most=LONGEST_NAME)


@blueprint.post("")
def make() -> ResponseReturnValue:
    name = " ".join(asking.text("name").split())
    if not 0 < len(name) <= LONGEST_NAME:
        flash(f"Give the token a name of up to {LONGEST_NAME} characters.", "error")
    elif reading().scalar(_mine().filter_by(label=name, staff_id=me().id)):  # as when the page is reloaded
        flash("You already have a token of that name. If its secret is lost, revoke it and make another.", "error")
    else:
        with running().db.write() as writing:
            secret = keys.issue(writing, KeyKind.API, staff_id=me().id, label=name)
        return index(secret)
    return redirect(url_for(".index"), 303)


@blueprint.post("/<int:key_id>/revoke")
def revoke(key_id: int) -> ResponseReturnValue:
    with running().db.write() as writing:
        key = writing.scalar(_mine().filter_by(id=key_id)) or abort(404)
        key.spent_at = clock.now()
    flash(f"Revoked “{key.label}”.")
    return redirect(url_for(".index"), 303)


def _mine() -> sa.Select[Key]:
    """A manager's own tokens; for an admin of the whole company, everyone's."""
    in_force = sa.select(Key).where(keys.usable(KeyKind.API))
    return in_force if access.is_admin() and me().everywhere else in_force.filter_by(staff_id=me().id)
