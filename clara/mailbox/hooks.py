"""What SendGrid posts. Each post is signed, and is answered 2xx only once it is stored, since SendGrid retries."""

import json

from flask import Blueprint, abort, request

from clara.errors import ClaraError
from clara.loop import receipts
from clara.loop.clara import Clara
from clara.mailbox.inbox import store
from clara.mailbox.reading import MAX_BYTES
from clara.mailbox.sendgrid.events import receipts_in
from clara.mailbox.sendgrid.inbound import fields_in, posted_arrival
from clara.mailbox.sendgrid.signatures import SIGNATURE, is_signed, public_key
from clara.records import connections

RECEIVING_MAIL = "receiving mail from SendGrid"
LARGEST_BATCH = 5_000_000  # bytes
LARGEST_MAIL = MAX_BYTES * 3 // 2  # so that one just over the reader's limit is set aside where a person sees it


def blueprint(clara: Clara) -> Blueprint:
    hooks = Blueprint("sendgrid", __name__, url_prefix="/hooks/sendgrid")

    @hooks.post("/events")
    def events() -> tuple[str, int]:
        body = _signed_body(clara.settings.sendgrid_events_key, "CLARA_SENDGRID_EVENTS_KEY", LARGEST_BATCH)
        try:
            batch = json.loads(body.decode(errors="replace"))
        except ValueError:
            abort(400)
        if not isinstance(batch, list):
            abort(400)
        for receipt in receipts_in(batch):
            receipts.report(clara, receipt)
        return "", 204

    @hooks.post("/inbound")
    def inbound() -> tuple[str, int]:
        if clara.settings.mail_in.lower() != "sendgrid":
            abort(403)
        body = _signed_body(clara.settings.sendgrid_inbound_key, "CLARA_SENDGRID_INBOUND_KEY", LARGEST_MAIL)
        fields = fields_in(body, request.mimetype_params.get("boundary", ""))
        if "email" not in fields:
            mend = 'SendGrid posts mail in pieces: tick "POST the raw, full MIME message" in Inbound Parse.'
            connections.report(clara.db, RECEIVING_MAIL, mend)
            abort(503)  # it is posted again for three days
        store(clara, posted_arrival(clara, fields))
        connections.report(clara.db, RECEIVING_MAIL, None)
        return "", 200

    return hooks


def _signed_body(key_text: str, setting: str, largest: int) -> bytes:
    try:
        key = public_key(key_text, setting)
    except ClaraError:  # `clara doctor` says how to mend it
        abort(403)
    if SIGNATURE not in request.headers:
        abort(403)
    request.max_content_length = largest
    body = request.get_data()
    if not is_signed(key, request.headers, body):
        abort(403)
    return body
