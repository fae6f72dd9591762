"""Sending through SendGrid, which reports what became of each mail to the event hook."""

import base64
import json
from dataclasses import replace
from http.client import HTTPException
from typing import Any
from urllib.error import URLError

from python_http_client.exceptions import HTTPError
from sendgrid import SendGridAPIClient

from clara.errors import ClaraError
from clara.mailbox.composing import (
    TooLarge,
    deliverable,
    file_name,
    in_ascii,
    labels,
    media_type,
    plain_line,
    recipients,
)
from clara.mailbox.sendgrid.events import TOKEN_ARGUMENT
from clara.mailbox.servers import TIMEOUT, quoted, retry_after, unreachable
from clara.outbox.couriers import CutOff, Parcel, Refused, TryLater
from clara.records.arrival import File
from clara.settings import Settings

NAME = "SendGrid"
LARGEST = 29_000_000  # bytes of encoded attachments, within 30 MB for the whole mail


class SendGridCourier:
    def __init__(self, settings: Settings) -> None:
        key = settings.sendgrid_api_key.get_secret_value().strip() if settings.sendgrid_api_key else ""
        if not (key and key.isascii() and key.isprintable()):
            raise ClaraError("CLARA_MAIL_OUT is sendgrid: set CLARA_SENDGRID_API_KEY to a key that may send mail.")
        if not settings.sendgrid_url.startswith("https://"):
            raise ClaraError("CLARA_SENDGRID_URL is wrong: it must start with https://.")
        self.client = SendGridAPIClient(key, host=settings.sendgrid_url.rstrip("/"))
        self.client.client.timeout = TIMEOUT

    def send(self, parcel: Parcel) -> str:
        parcel = in_ascii(parcel, NAME)
        try:
            response = self._post(_request(parcel))
        except Refused as refusal:
            if not parcel.cc or isinstance(refusal, TooLarge):
                raise
            return self.send(replace(parcel, cc=()))  # one bad Cc refuses the whole request
        if response.status_code != 202:
            raise CutOff(f"{NAME} answered {response.status_code}, which is neither yes nor no.")
        return str(response.headers.get("X-Message-Id", ""))

    def has_sent(self, parcel: Parcel) -> None:
        return None

    def check(self, probe: Parcel) -> str:
        self._post(_request(probe) | {"mail_settings": {"sandbox_mode": {"enable": True}}})
        return f"{NAME} takes mail from {probe.sender}; none was sent"

    def close(self) -> None:
        pass

    def _post(self, request: dict[str, Any]) -> Any:
        try:
            return self.client.send(request)
        except HTTPError as error:
            raise _verdict(error) from None
        except URLError as error:  # urllib wraps only what fails before the request is all sent
            raise TryLater(unreachable(NAME, error)) from None
        except (OSError, HTTPException) as error:
            raise CutOff(unreachable(NAME, error)) from None


def _request(parcel: Parcel) -> dict[str, Any]:
    to, *cc = ({"email": address} for address in recipients(parcel))
    invitation = File("invitation.ics", "text/calendar", parcel.invitation.encode())  # it takes no ready-made MIME
    files = [
        {"content": base64.b64encode(file.content).decode(), "filename": file_name(file), "type": media_type(file)}
        for file in (invitation, *parcel.files)
        if file.content  # an empty one refuses the request
    ]
    if sum(len(file["content"]) for file in files) > LARGEST:
        raise TooLarge(f"{NAME} takes no mail over 30 MB.")
    reply_to, off = deliverable(parcel.reply_to), {"enable": False}
    request = {
        "personalizations": [{"to": [to], "cc": cc} if cc else {"to": [to]}],
        "from": {"email": deliverable(parcel.sender), "name": plain_line(parcel.sender_name)},
        "reply_to": reply_to and {"email": reply_to},
        "subject": plain_line(parcel.subject) or " ",  # it may not be empty
        "content": [{"type": "text/plain", "value": parcel.text}],
        "attachments": files,
        "headers": labels(parcel),
        "custom_args": {TOKEN_ARGUMENT: parcel.token},
        # SendGrid drops mail to any address that ever bounced, whatever the cause and whatever Clara has learned since.
        "mail_settings": (parcel.urgent or parcel.failed_before) and {"bypass_bounce_management": {"enable": True}},
        # Tracking rewrites links, and adds words and pictures that no gate has seen.
        "tracking_settings": {
            "click_tracking": {"enable": False, "enable_text": False},
            "open_tracking": off,
            "subscription_tracking": off,
        },
    }
    return {name: value for name, value in request.items() if value}


def _verdict(error: HTTPError) -> Exception:
    try:
        fault = json.loads(error.body)["errors"][0]
        field, words = str(fault.get("field")), quoted(str(fault["message"]))
    except (ValueError, LookupError, TypeError):
        field = words = ""
    status = error.status_code
    said = f"{NAME} answered {status} {words}".strip()
    if status == 401:
        return TryLater(f"{said}: check CLARA_SENDGRID_API_KEY, and the account's credits.")
    if status == 403 or field.startswith("from"):
        return TryLater(f"{said}: give the key Mail Send, and authenticate the domain of Clara's address.")
    if status == 413:
        return TooLarge(f"{said}.")
    if status == 400:
        return Refused(f"{said}.", dead_address=field.startswith("personalizations.0.to"))
    if status in {502, 504}:  # something between Clara and SendGrid answered
        return CutOff(f"{said}.")
    return TryLater(f"{said}.", after=retry_after(error.headers.get("Retry-After")))
