"""A renter's mail: writing to the office, and reading what comes back."""

import re
import secrets
from email.headerregistry import Address

import sqlalchemy as sa
from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from clara.app.demo.panes import staff
from clara.app.demo.tour import SUGGESTED, tour
from clara.desk import access, asking
from clara.desk.context import reading, running
from clara.judgment import embedding
from clara.records import Person
from clara.records.people import person_at

NEWCOMERS = 3  # the latest, beside the cast

blueprint = Blueprint("renter", __name__, url_prefix="/renter")


def draw() -> str:
    renters = _renters()
    chosen = renters.get(tour().showing.get("renter", SUGGESTED["renters"][0]))
    mails = tour().post.inbox_of(chosen.email) if chosen else []
    return render_template("demo/renter.html", renters=renters, chosen=chosen, mails=mails, draft=_draft(chosen))


@blueprint.post("")
def choose() -> ResponseReturnValue:
    tour().showing["renter"] = asking.text("who")
    return _back()


@blueprint.post("/write")
def write() -> ResponseReturnValue:
    renter, place = _renters().get(asking.text("who")), access.place(asking.number("property"))
    sender = Address(renter.name, addr_spec=renter.email) if renter else _newcomer(asking.text("name"))
    with staff.following():
        tour().post.write(sender, place.email or running().company.address, "A question", asking.text("text"))
    tour().showing["renter"] = sender.addr_spec
    return _back()


@blueprint.post("/reply")
def reply() -> ResponseReturnValue:
    post, renter = tour().post, _renters().get(asking.text("who")) or abort(404)
    mail = next((mail for mail in post.inbox_of(renter.email) if mail.id == asking.text("mail")), None) or abort(404)
    with staff.following():
        post.reply(Address(renter.name, addr_spec=renter.email), mail, asking.text("text"))
    return _back()


def _renters() -> dict[str, Person]:
    cast = filter(None, (person_at(reading(), address) for address in SUGGESTED["renters"]))
    met = sa.select(Person).where(Person.created_at > tour().began, Person.email != "").order_by(Person.id.desc())
    return {person.email: person for person in (*cast, *reading().scalars(met.limit(NEWCOMERS)))}


def _newcomer(name: str) -> Address:
    name = " ".join(name.split())[:60]
    local = re.sub(r"[^a-z]", "", name.lower().partition(" ")[0]) or "renter"
    return Address(name, f"{local}.{secrets.token_hex(2)}", "example.org")


def _draft(chosen: Person | None) -> str:
    """What the tour would have them write next."""
    step, learned = tour().next_step(), tour().learned()
    if step == "ask":
        return str(SUGGESTED["question"])
    if step != "again" or (chosen and any(mail.at > tour().began for mail in tour().post.inbox_of(chosen.email))):
        return ""
    can_reword = learned[-1].question in SUGGESTED["question"] and not embedding.trouble()
    return str(SUGGESTED["again"]) if can_reword else learned[-1].question


def _back() -> ResponseReturnValue:
    return redirect(url_for("demo.index", _anchor="renter"), 303)
