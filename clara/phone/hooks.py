"""What Twilio posts. Each post is signed over Clara's public address, and is answered only once it is stored."""

from datetime import timedelta
from io import BytesIO

import sqlalchemy as sa
from flask import Blueprint, Response, abort, request, send_file
from pydantic import ValidationError
from twilio.request_validator import (
    SIGNATURE_HEADER,
    SIGNATURE_SETTINGS_HEADER,
    RequestValidator,
    get_signature_algorithm,
)

from clara import clock
from clara.loop import intake
from clara.outbox import receipts
from clara.phone import courier, texts, twiml, voice
from clara.records import Channel, Outgoing
from clara.records.files import carried
from clara.records.outbox import GONE
from clara.runtime import Clara
from clara.settings import Settings

LARGEST_POST = 100_000  # bytes
LINK_LASTS = timedelta(days=30)


def blueprint(clara: Clara) -> Blueprint:
    hooks = Blueprint("twilio", __name__)

    @hooks.post("/hooks/twilio/sms")
    def sms() -> Response:
        form = _signed_form(clara.settings, "MessageSid")
        if form.get("MessageStatus", "received") not in ("received", "receiving"):
            receipt = texts.receipt_in(form, request.args.get("receipt", ""))
            receipts.report(clara, receipt)
            courier.watch_account(clara, texts.error_in(form), delivered=receipt.outcome == "delivered")
        elif form.get("From"):
            intake.receive(clara, texts.arrival_in(clara.settings, form))
        else:
            abort(400, "The post has no From.")
        return Response(twiml.nothing(), mimetype="text/xml")

    @hooks.post("/hooks/twilio/voice")
    def call() -> Response:
        form = _signed_form(clara.settings, "CallSid")
        try:
            step = twiml.Step.model_validate(request.args.to_dict())
        except ValidationError:
            abort(400, "The address is not one that Clara gave.")
        return Response(voice.Post(clara, form, step).answer(), mimetype="text/xml")

    @hooks.get("/texted/<token>/<int:number>")
    def file(token: str, number: int) -> Response:
        """A text cannot carry a colleague's attachment, so it links here."""
        texted = sa.select(Outgoing).filter_by(token=token, channel=Channel.TEXT, staff_id=None)
        with clara.db.read() as session:
            row = session.scalar(texted.where(GONE, Outgoing.sent_at > clock.now() - LINK_LASTS))
            if row is None or not 0 < number <= len(row.file_ids):
                abort(410, "This link has expired. Ask the office for the file again.")
            found = carried(session, row.file_ids[number - 1]) or abort(404)
            content, name = BytesIO(found.content), " ".join(found.name.split())
        return send_file(content, "application/octet-stream", as_attachment=True, download_name=name or "attachment")

    return hooks


def _signed_form(settings: Settings, id_field: str) -> dict[str, str]:
    signature = request.headers.get(SIGNATURE_HEADER)
    if settings.twilio_auth_token is None or not signature:
        abort(403, "The post is not signed by Twilio.")
    request.max_content_length = LARGEST_POST
    query = request.query_string.decode("latin-1")
    url = f"{settings.base_url}{request.path}{'?' if query else ''}{query}"
    shared_key = request.headers.get(SIGNATURE_SETTINGS_HEADER)
    secret = settings.twilio_shared_key_secret if shared_key else settings.twilio_auth_token
    algorithm = get_signature_algorithm(shared_key)
    if not secret or not RequestValidator(secret.get_secret_value()).validate(url, request.form, signature, algorithm):
        setting = "CLARA_TWILIO_SHARED_KEY_SECRET" if shared_key else "CLARA_TWILIO_AUTH_TOKEN"
        abort(403, f"The signature is wrong: check {setting} and CLARA_BASE_URL.")
    if not request.form.get(id_field):
        abort(400, f"The post has no {id_field}.")
    return request.form.to_dict()
