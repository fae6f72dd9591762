"""Posting a person's message. It goes through the loop as their email would, and is answered by email."""

import hashlib

import sqlalchemy as sa
from flask import abort, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, ConfigDict, Field

from clara.desk import asking
from clara.desk.api import bearer, lists
from clara.desk.chat import addresses
from clara.desk.context import limiter, reading, running
from clara.loop import intake, turn
from clara.records import SENT, UNDER_WAY, Channel, Matter, Message, Outgoing
from clara.records.arrival import Arrival

MOST_BYTES = 100_000
_ONE_LINE = r"^[^\x00-\x1f\x85\u2028\u2029]*$"

blueprint = bearer.token_only("messages")


class Posted(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    key: str = Field("", max_length=200)
    property: str
    sender: str = Field(alias="from")
    name: str = Field("", max_length=200, pattern=_ONE_LINE)
    subject: str = Field("", max_length=300, pattern=_ONE_LINE)
    text: str = Field(min_length=1, max_length=asking.LONGEST_TEXT)


@blueprint.post("/messages")
@limiter.limit("600 per minute", key_func=lambda: str(bearer.colleague().id))
def post() -> ResponseReturnValue:
    arrival = _arrival(bearer.body(Posted, MOST_BYTES))
    is_new = intake.receive(running(), arrival) is not None
    message = reading().scalars(sa.select(Message).filter_by(key=arrival.key)).one()
    if (message.sender, message.text, message.property_id) != (arrival.sender, arrival.text, arrival.property_id):
        abort(409, "key: it was already used for a different message.")
    turn.run_for(running(), message.id)  # a repeat too, since the first try may still be running
    reading().expire_all()
    return _outcome(message), 201 if is_new else 200


def _arrival(posted: Posted) -> Arrival:
    key = posted.key or request.headers.get("Idempotency-Key")
    address = addresses.alone_in(posted.sender)
    if not key:
        abort(422, "key: give each message its own, here or as Idempotency-Key, so that a retry does no harm.")
    if not address:
        abort(422, "from: write one email address, like dana@example.net.")
    if addresses.is_the_offices(running(), reading(), address):
        abort(422, "from: that is the office's own address, and the API never speaks as staff.")
    return Arrival(
        Channel.EMAIL,
        f"api:{bearer.colleague().id}:{hashlib.sha256(key.encode()).hexdigest()}",
        address,
        posted.text.replace("\0", ""),
        sender_name=posted.name,
        subject=posted.subject,
        property_id=bearer.place_named(posted.property).id,
    )


def _outcome(message: Message) -> dict[str, object]:
    to_them = sa.select(Outgoing).filter_by(replies_to_id=message.id, staff_id=None).order_by(Outgoing.id)
    rows = reading().scalars(to_them).all()
    return {
        "id": message.id,
        "replies": [
            {"text": row.text, "purpose": row.purpose, "state": row.state}
            for row in rows
            if row.state in SENT + UNDER_WAY
        ],
        "matters": lists.rows("matters", Matter.id.in_({id_ for row in rows for id_ in row.matter_ids})),
        "skipped": message.skipped or None,
    }
