"""Reading what Twilio posts about a text: one that has come, or a receipt for one that was sent."""

import mimetypes
import re
import time
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlencode

import requests

from clara.loop import hazards
from clara.outbox import routing
from clara.outbox.receipts import Receipt
from clara.phone import account, courier
from clara.records import Channel, MessageKind
from clara.records.arrival import Arrival, File, Proof
from clara.settings import Settings

MOST_FILES = 10  # Twilio's limit
LARGEST_FILE = 10_000_000  # bytes
FETCH_SECONDS = 8  # for all of a text's files; Twilio waits 15 for its answer
LINK = "text/uri-list"
# What phones send by themselves. Neither is a person's answer, and a reaction quotes Clara's own words.
_AUTOMATIC = {
    MessageKind.REACTION: re.compile(
        r"^(?:Liked|Loved|Disliked|Laughed at|Emphasized|Questioned|Reacted \S+ to|Le gustó|Le encantó) [“\"].*[”\"]",
        re.DOTALL,
    ),
    MessageKind.AUTO_REPLY: re.compile(r"I['’]m driving with (?:Focus|Do Not Disturb) .{0,250}", re.DOTALL),
}


def key_of(sid: str) -> str:
    return f"text:{sid}"


def arrival_in(settings: Settings, form: Mapping[str, str]) -> Arrival:
    sender, text = form["From"], form.get("Body", "").strip()
    kind = next((kind for kind, shape in _AUTOMATIC.items() if shape.fullmatch(text)), MessageKind.MESSAGE)
    by_a_machine = not routing.is_number(sender)  # a short code, or a company's name
    arrival = Arrival(
        Channel.TEXT,
        key_of(form["MessageSid"]),
        sender,
        text,
        MessageKind.BULK if by_a_machine else kind,
        proof=Proof.VOUCHED,
        to=(form.get("To", ""),),
        raw=urlencode(form).encode(),
        no_reply=by_a_machine,
    )
    media = [
        (url, form.get(f"MediaContentType{n}", "")) for n in range(MOST_FILES) if (url := form.get(f"MediaUrl{n}"))
    ]
    if not media:
        return arrival
    deadline = time.monotonic() + (0 if hazards.reported_in(arrival) else FETCH_SECONDS)  # an emergency waits for none
    files = tuple(_file(settings, f"attachment-{n}", *each, deadline) for n, each in enumerate(media, 1))
    return replace(arrival, files=files, doubtful=any(file.content_type == LINK for file in files))


def receipt_in(form: Mapping[str, str], token: str) -> Receipt:
    status, sid, number = form["MessageStatus"], form["MessageSid"], error_in(form)
    key = f"{sid}:{status}"
    if status in ("failed", "undelivered", "canceled"):
        return Receipt(key, "failed", token, sid, reason=courier.reason(number), dead_address=number == courier.BLOCKED)
    return Receipt(key, "delivered" if status in ("delivered", "read") else "deferred", token, sid)


def error_in(form: Mapping[str, str]) -> int | None:
    code = form.get("ErrorCode", "")
    return int(code) if code.isdecimal() else None


def _file(settings: Settings, name: str, url: str, content_type: str, deadline: float) -> File:
    """The file itself or, if it cannot be had in time, its address at Twilio."""
    if content := _fetch(settings, url, deadline):
        return File(
            name + (mimetypes.guess_extension(content_type) or ""), content_type or "application/octet-stream", content
        )
    return link_to(name, url)


def link_to(name: str, url: str) -> File:
    return File(f"{name}-link.txt", LINK, url.encode())


def _fetch(settings: Settings, url: str, deadline: float) -> bytes | None:
    seconds = deadline - time.monotonic()
    if seconds <= 0 or not url.startswith(f"{settings.twilio_url}/") or settings.twilio_auth_token is None:
        return None  # the account's token goes to Twilio alone
    login, content = (settings.twilio_account_sid, settings.twilio_auth_token.get_secret_value()), bytearray()
    try:
        with requests.get(url, auth=login, timeout=seconds / 2, stream=True, verify=account.trusted()) as response:
            response.raise_for_status()
            for chunk in response.iter_content(2**16):
                content += chunk
                if len(content) > LARGEST_FILE or time.monotonic() > deadline:
                    return None
    except requests.RequestException:
        return None
    return bytes(content)
