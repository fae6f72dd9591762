"""The chat's page, and all that a visitor can do on it. Without scripts, each form is answered with the whole page."""

import hashlib
import secrets
import time
from contextlib import suppress
from io import BytesIO

import sqlalchemy as sa
from flask import Response, abort, make_response, redirect, render_template, request, send_file, url_for
from werkzeug.exceptions import HTTPException

from clara.desk import asking, protection
from clara.desk.chat import addresses, files, transcript, visitors, words
from clara.desk.chat.visitors import Visitor
from clara.desk.context import limiter, reading, running
from clara.loop import intake, turn, typed_addresses
from clara.outbox import links
from clara.records import Channel
from clara.records.arrival import Arrival

LONGEST_MESSAGE = 4000
_PROOF_SECONDS = 0.3
_REFUSALS = {400: "expired", 413: "too_long", 429: "too_fast"}

blueprint = visitors.at_a_property("chat")

# A whole building may share one network address, so its allowance is the larger.
_per_network = limiter.shared_limit("60 per minute; 600 per hour", "chat-network")
_per_visitor = limiter.shared_limit("20 per minute; 120 per hour", "chat", key_func=lambda: visitors.speaking().id)


@blueprint.get("")
def show() -> Response:
    if visitor := visitors.returning():
        return _page(visitor)
    visitor = visitors.new()
    return visitors.remember(visitor, _page(visitor))


@blueprint.get("/lines")
@limiter.limit("1200 per minute")
def lines() -> Response:
    return _page(visitors.speaking())


@blueprint.post("")
@_per_network
@_per_visitor
def say() -> Response:
    visitor, text = visitors.speaking(), asking.text("text")
    if not text:
        return _page(visitor, "empty", 422)
    if len(text) > LONGEST_MESSAGE:
        abort(413)
    _meet(visitor)
    if "@" in text and not addresses.proven(visitor.person(reading())):
        said, alone = transcript.of(reading(), visitor.id), addresses.alone_in(text)
        if address := alone or addresses.own_in(text, prompted=said.just_asked_for_email):
            _note_address(visitor, address)
        if alone and not said.staff_await_reply:  # who may have asked for it
            return _page(visitor, "saved")
    _hear(visitor, asking.text("key") or secrets.token_hex(12), text)
    return _page(visitor)


@blueprint.post("/choice")
@_per_network
@_per_visitor
def choose() -> Response:
    visitor, policy_id = visitors.speaking(), asking.number("policy")
    said = transcript.of(reading(), visitor.id)
    for suggestion in said.suggestions:
        if suggestion["id"] == policy_id:
            _hear(visitor, f"after:{said.lines[-1].id}", suggestion["question"], policy_id)
    return _page(visitor)


@blueprint.route("/files/<int:line_id>/<int(signed=True):file_id>", methods=["GET", "POST"])
@_per_network
def file(line_id: int, file_id: int) -> Response:
    """The address is no secret. The cookie says who is asking or, in a frame that has none, the posted pass."""
    visitor = (visitors.speaking() if request.method == "POST" else visitors.returning()) or abort(404)
    found = files.sent_to(reading(), visitor.id, line_id, file_id) or abort(404)
    # Never the sender's own content type: a browser must save this, and not run it.
    content, name = BytesIO(found.content), files.name_of(found)
    return send_file(content, "application/octet-stream", as_attachment=True, download_name=name)


@blueprint.post("/address")
@limiter.limit("10 per minute; 60 per hour")
@_per_visitor
def give_address() -> Response:
    started, visitor, address = time.monotonic(), visitors.speaking(), addresses.alone_in(asking.text("email"))
    if not address:
        return _page(visitor, "not_an_address", 422)
    _meet(visitor)
    person_id = _note_address(visitor, address)
    if asking.text("action") != "prove":
        return _page(visitor)
    with running().db.write() as writing:
        secret = addresses.new_link(running(), writing, address)
    frame = visitor.id if visitors.is_framed() else None
    if secret:
        language = words.language(visitor.person(reading()))
        path = url_for("chat_proof.confirm", secret=secret, lang=language, frame=frame)
        url = running().settings.base_url + path.removeprefix(request.script_root)
        links.mail_proof(running(), person_id, address, url)
    # The same page after the same time, so that neither tells whose address it is.
    time.sleep(max(0, started + _PROOF_SECONDS - time.monotonic()))
    if frame:
        return _page(visitor, "link_and_code", code=addresses.code_for(running(), frame, address))
    return _page(visitor, "link_mailed")


@blueprint.post("/end")
def leave() -> Response:
    """For a shared computer: the next person starts afresh."""
    visitors.speaking()
    return visitors.remember(visitors.new(), make_response(redirect(url_for(".show", lang=words.language()), 303)))


@blueprint.errorhandler(400)
@blueprint.errorhandler(413)
@blueprint.errorhandler(429)
def _refuse(error: HTTPException) -> Response:
    """In the chat itself and in their language, with what they typed still in its box."""
    try:
        visitor, draft = visitors.speaking(), request.form.get("text", "")
    except HTTPException:
        visitor, draft = visitors.returning() or visitors.new(), ""
    return _page(visitor, _REFUSALS[error.code or 400], error.code or 400, draft)


@blueprint.after_request
def _allow_framing(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = protection.content_policy(frame_ancestors="*")
    return response


def _meet(visitor: Visitor) -> None:
    """Before the loop would, so that a first "ok" is answered in the page's language."""
    if visitor.person(reading()) is None:
        with suppress(sa.exc.IntegrityError), running().db.write() as writing:  # a double submit may meet them first
            visitor.meet(writing, words.language())


def _hear(visitor: Visitor, key: str, text: str, chosen_policy: int | None = None) -> None:
    # With the text in it, a key that the Back button brings again does not swallow a new message.
    key = f"chat:{visitor.id}:{hashlib.sha256(f'{key}:{text}'.encode()).hexdigest()[:32]}"
    arrival = Arrival(Channel.CHAT, key, visitor.id, text, property_id=visitor.place.id, chosen_policy=chosen_policy)
    if message_id := intake.receive(running(), arrival):
        turn.run_for(running(), message_id)


def _note_address(visitor: Visitor, address: str) -> int:
    with running().db.write() as writing:
        person = visitor.meet(writing, words.language())
        before, person.stated_email = person.stated_email, address
        if address != before and not addresses.proven(person):
            typed_addresses.changed(running(), writing, person, before)
    running().nudge()
    return person.id


def _page(visitor: Visitor, notice: str = "", status: int = 200, draft: str = "", code: str = "") -> Response:
    reading().expire_all()
    person = visitor.person(reading())
    language, said = words.language(person), transcript.of(reading(), visitor.id)
    page = render_template(
        "chat/changes.html" if "HX-Request" in request.headers else "chat/page.html",
        visitor=visitor,
        has_cookie=visitor == visitors.returning(),
        place=visitor.place,
        said=said,
        file_names=files.names(reading(), said.lines),
        stated=person.stated_email if person else "",
        proven=addresses.proven(person),
        lang=language,
        words=words.of(language),
        notice=words.of(language)[notice].format(most=LONGEST_MESSAGE, code=code) if notice else "",
        refused=status != 200,
        draft=draft,
        key=secrets.token_hex(12),
    )
    return make_response(page, status)
