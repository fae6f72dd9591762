"""The tour's side trip: give Clara the invented handbook, approve it, and ask her something from it."""

from pathlib import Path

import sqlalchemy as sa
from flask import Blueprint, Response, redirect, render_template, send_file, url_for
from flask.typing import ResponseReturnValue

from clara.admin import proposals
from clara.app.demo.tour import SUGGESTED
from clara.desk.context import reading, running
from clara.records import PolicyVersion, Property, Standing
from clara.text import embedding

FILE = Path(__file__).with_suffix(".md")

blueprint = Blueprint("handbook", __name__, url_prefix="/handbook")


def draw() -> str:
    place = _place()
    its = sa.select(PolicyVersion).filter_by(property_id=place.id, document=FILE.name).order_by(PolicyVersion.id)
    versions = reading().scalars(its).all()
    live = [each for each in versions if each.standing is Standing.LIVE]
    question = live[0].question if live and embedding.trouble() else SUGGESTED["from_the_handbook"]
    return render_template("demo/handbook.html", place=place, read=bool(versions), live=live, question=question)


@blueprint.get("")
def show() -> Response:
    return send_file(FILE, "text/plain")


@blueprint.post("")
def drop_in() -> ResponseReturnValue:
    place = _place()
    proposals.import_document(running(), place, FILE.name, FILE.read_bytes())
    return redirect(url_for("policy.proposals.index", property=place.id), 303)


def _place() -> Property:
    return reading().scalars(sa.select(Property).order_by(Property.id).limit(1)).one()
