"""The tour's longer stories, played one mail at a time: a lead who books a tour, and a repair that gets done."""

from email.headerregistry import Address
from email.utils import parseaddr

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from clara.app.demo import week
from clara.app.demo.panes import staff
from clara.app.demo.post import Post
from clara.app.demo.tour import tour
from clara.desk import asking

JOURNEYS = week.COMPANY["journeys"]
OFFICE = week.COMPANY["imports"]["properties"][0]["email"]

blueprint = Blueprint("journeys", __name__, url_prefix="/journeys")


def draw() -> str:
    return render_template("demo/journeys.html", journeys=JOURNEYS, played=tour().played)


@blueprint.post("/<name>")
def play(name: str) -> ResponseReturnValue:
    journey, number, post = JOURNEYS.get(name) or abort(404), tour().played[name], tour().post
    if asking.number("step") == number < len(journey["steps"]):  # a double click plays it once
        tour().played[name] += 1
        step = journey["steps"][number]
        week.report_homes(post.clara, week.calendar_for(post.clara).today)
        with staff.following():
            _send(post, step.get("by", journey["person"]), step, journey["steps"][0]["text"])
        tour().showing["renter"] = parseaddr(journey["person"])[1]
    return redirect(url_for("demo.index", _anchor="journeys"), 303)


def _send(post: Post, writer: str, step: dict[str, str], first_words: str) -> None:
    name, address = parseaddr(writer)
    sender, theirs = Address(name, addr_spec=address), post.inbox_of(address)
    if "subject" in step:
        post.write(sender, OFFICE, step["subject"], step["text"])
    elif "by" not in step:
        post.reply(sender, theirs[0] if theirs else abort(409), step["text"])
    else:
        post.reply(
            sender, next((m for m in reversed(theirs) if first_words in m.text), None) or abort(409), step["text"]
        )
        week.confirm_a_read_back(post, sender)
