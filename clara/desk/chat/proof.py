"""The mailed link that proves an address, for the browser that opens it.

A chat that is framed on another site has cookies of its own, so no link can open there. It shows a code instead, and
the link's page takes that code. Without one, anybody could ask for a resident's link and wait for her to press it.
"""

import hmac

from flask import make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from clara.desk import asking, keys
from clara.desk.chat import addresses, visitors, words
from clara.desk.context import limiter, reading, running
from clara.loop import turn, typed_addresses
from clara.records import KeyKind, Person
from clara.records.people import person_at

blueprint = visitors.at_a_property("chat_proof")


@blueprint.get("/prove/<secret>")
def confirm(secret: str) -> ResponseReturnValue:
    """Mail scanners open every link, so opening this one spends nothing."""
    key = keys.check(reading(), KeyKind.CHAT_PROOF, secret)
    if key is None:
        return _page(), 410
    visitor = visitors.returning() or visitors.new()
    return _page(visitor=visitor, address=key.label, asks_code=_frame_id() not in ("", visitor.id))


@blueprint.post("/prove/<secret>")
@limiter.limit("20 per minute")
def accept(secret: str) -> ResponseReturnValue:
    visitor, language, for_a_frame = visitors.speaking(), words.language(), "code" in request.form
    with running().db.write() as writing:
        key = keys.check(writing, KeyKind.CHAT_PROOF, secret)
        if key is None or addresses.is_the_offices(running(), writing, key.label):  # they may have been hired since
            return _page(), 410
        person = _in_the_frame(writing, key.label) if for_a_frame else None
        if for_a_frame and person is None:
            return _page(visitor=visitor, address=key.label, asks_code=True, wrong_code=True), 422
        if keys.spend(writing, KeyKind.CHAT_PROOF, secret) is None:
            return _page(), 410
        if person is None:
            if addresses.proven(visitor.person(writing)):  # two people share this browser, and must not become one
                visitor = visitors.new()
            person = visitor.meet(writing, language)
        typed = person.stated_email
        addresses.prove(writing, person, key.label)
        if typed != key.label:
            typed_addresses.changed(running(), writing, person, typed)
        waiting = typed_addresses.proven(writing, person)
    running().nudge()
    for message_id in waiting:
        turn.run_for(running(), message_id)
    if for_a_frame:
        return _page(done=True)
    return visitors.remember(visitor, make_response(redirect(url_for("chat.show", lang=language), 303)))


def _frame_id() -> str:
    return request.args.get("frame", "")


def _in_the_frame(writing: Session, address: str) -> Person | None:
    """The visitor who asked for this link from a frame, if the code typed is the one that they were shown."""
    typed, shown = "".join(asking.text("code").split()), addresses.code_for(running(), _frame_id(), address)
    person = person_at(writing, _frame_id()) if hmac.compare_digest(typed.encode(), shown.encode()) else None
    return person if person and person.stated_email == address and not addresses.proven(person) else None


def _page(**link: object) -> str:
    language = words.language()
    return render_template("chat/proof.html", place=visitors.place(), lang=language, words=words.of(language), **link)
