"""Recent conversations, and one person's thread."""

import sqlalchemy as sa
from flask import abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import joinedload

from clara.desk import access, asking, balances, timeline
from clara.desk.context import me, reading, running, staff_only
from clara.desk.searching import Search
from clara.escalation import holds
from clara.records import Asker, Channel, Matter, Message, Person
from clara.records.people import identities

blueprint = staff_only("people", "/people")

RECENT_MESSAGES = 10_000  # older conversations are found by searching


@blueprint.get("")
def index() -> str:
    # Adding 0 keeps SQLite from reading the whole of the index on people just to save itself a sort.
    writer = Message.person_id + sa.literal_column("0")
    latest = sa.select(sa.func.max(Message.id)).where(access.visible(Message.property_id)).group_by(writer)
    if property_id := asking.number("property"):
        latest = latest.where(Message.property_id == access.place(property_id).id)
    if search := Search(asking.text("q"), property_id) if asking.text("q") else None:
        latest = latest.where(Message.person_id.in_(search.person_ids()))
    else:
        newest = reading().scalar(sa.select(sa.func.max(Message.id))) or 0
        latest = latest.where(Message.id > newest - RECENT_MESSAGES, writer.is_not(None))
    query = sa.select(Message).where(Message.id.in_(latest)).order_by(Message.id.desc())
    page = asking.page_of(query.options(joinedload(Message.person)))
    balances.showing(page.rows)
    lines = search.lines() if search and page.number == 1 else []
    return render_template("people/index.html", page=page, search=search, lines=lines)


@blueprint.get("/<int:person_id>")
def show(person_id: int) -> ResponseReturnValue:
    person = _known(person_id)
    theirs = sa.select(Asker.matter_id).where(Asker.person_id.in_(identities(person.id)))
    matters = sa.select(Matter).where(Matter.id.in_(theirs), access.visible(Matter.property_id))
    ours = me().may_see(person.property_id)
    hold = reading().scalar(
        sa.select(Matter).filter_by(id=person.hold_matter_id).where(access.visible(Matter.property_id))
    )
    return render_template(
        "people/show.html",
        hold=hold,
        on_hold=holds.over(reading(), hold) if hold else [person] * person.on_hold,
        person=person,
        ours=ours,
        timeline=timeline.of_person(person),
        matters=reading().scalars(matters.order_by(Matter.id.desc()).limit(20)).all(),
        merged=reading().scalars(sa.select(Person).filter_by(merged_into_id=person.id).limit(20)).all() if ours else [],
    )


def _known(person_id: int) -> Person:
    """Someone of the colleague's properties, or who has written to one of them."""
    person = (reading().get(Person, person_id) or abort(404)).current
    wrote = sa.exists().where(Message.person_id.in_(identities(person.id)), access.visible(Message.property_id))
    return person if me().may_see(person.property_id) or reading().scalar(sa.select(wrote)) else abort(404)


@blueprint.post("/<int:person_id>/separate")
def separate(person_id: int) -> ResponseReturnValue:
    """Undo a merge. What was written before it stayed under its own id, and goes back with its writer."""
    person = _known(person_id)
    access.require(me().manages and me().may_see(person.property_id))
    with running().db.write() as session:
        merged = session.get_one(Person, person_id)
        if kept := merged.merged_into:
            merged.merged_into = None
            if kept.chat_id in {contact.address for contact in merged.contacts}:
                # Otherwise the next answer for this person would appear in a stranger's chat.
                kept.chat_id = ""
                kept.channel = Channel.EMAIL if kept.channel is Channel.CHAT else kept.channel
    flash("They are two people again, each with their own thread.")
    return redirect(url_for(".show", person_id=person.id), 303)
