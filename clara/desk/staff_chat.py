"""A colleague's chat with Clara: the same questions and instructions as by email, through the same loop."""

import secrets

import sqlalchemy as sa
from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from clara.desk import asking
from clara.desk.context import limiter, me, reading, running, staff_only
from clara.loop import intake, turn
from clara.records import Channel, Message, Outgoing
from clara.records.arrival import Arrival, Proof
from clara.records.outbox import GONE

blueprint = staff_only("staff_chat", "/ask")

EXCHANGES = 10


@blueprint.get("")
def index() -> str:
    mine = sa.select(Message).filter_by(staff_id=me().id, channel=Channel.CHAT, direct=False)
    asked = reading().scalars(mine.order_by(Message.id.desc()).limit(EXCHANGES)).all()
    hers = sa.select(Outgoing).filter_by(staff_id=me().id, channel=Channel.CHAT).where(GONE)
    replies = reading().scalars(hers.where(Outgoing.replies_to_id.in_(row.id for row in asked)).order_by("id")).all()
    said = [(row, [reply for reply in replies if reply.replies_to_id == row.id]) for row in reversed(asked)]
    return render_template("staff_chat.html", said=said, key=secrets.token_hex(12))


@blueprint.post("")
@limiter.limit("60 per minute")
def say() -> ResponseReturnValue:
    if text := asking.text("text"):
        # The form carries the key, so a double click says it once.
        key = f"desk:{me().id}:{asking.text('key')[:64] or secrets.token_hex(12)}"
        arrival = Arrival(Channel.CHAT, key, me().email, text, proof=Proof.VOUCHED)
        if message_id := intake.receive(running(), arrival):
            turn.run_for(running(), message_id)
    return redirect(url_for(".index"), 303)
