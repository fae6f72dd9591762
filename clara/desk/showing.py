"""How times, figures and people's words are put on a page."""

import re
from datetime import date, datetime, timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo

import bleach
import phonenumbers
from flask import g, request, url_for
from lxml import etree
from lxml import html as markup

from clara import clock
from clara.desk import access
from clara.desk.context import reading
from clara.escalation.calendar import calendar_of
from clara.records import Channel, Message, tokens

# A reply or a bounce quotes what it answers, and whoever can read a token or a link can act as its owner.
_SECRETS = re.compile(rf"{tokens.PATTERN.pattern}|(?<=[/=])[0-9a-f]{{48}}", re.IGNORECASE)
_MAIL_TAGS = "a b blockquote br code div em h1 h2 h3 h4 hr i li ol p pre span strong table tbody td th thead tr u ul"


def without_secrets(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


def shorten(text: str, length: int) -> str:
    """Secrets go first, since half of one would no longer be recognised."""
    text = without_secrets(text[: length + 100])
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}…"


def clean_mail(html: str) -> str:
    """A mail's own HTML, with no script, style, form or picture. Show it only in a sandboxed frame."""
    # bleach drops a tag and keeps its text, which for a style sheet is not text.
    page = markup.document_fromstring(f"<html>{html}".encode(), markup.HTMLParser(encoding="utf-8"))
    etree.strip_elements(page, "style", "script", "title", with_tail=False)
    kept = {"a": ["href"], "td": ["colspan", "rowspan"], "th": ["colspan", "rowspan"]}
    return str(bleach.clean(markup.tostring(page, encoding="unicode"), set(_MAIL_TAGS.split()), kept, strip=True))


def zone(property_id: int | None = None) -> ZoneInfo:
    """The property's zone; with none, that of the colleague's first property."""
    places = access.places()
    if place := places.get(property_id or 0):
        return ZoneInfo(place.timezone)
    if "zone" not in g:
        g.zone = zone(min(places)) if places else calendar_of(reading(), None).zone
    return cast(ZoneInfo, g.zone)


def today(property_id: int | None = None) -> date:
    return clock.now().astimezone(zone(property_id)).date()


def day(on: date) -> str:
    return f"{on:%b} {on.day}" + ("" if on.year == today().year else f", {on.year}")


def when(at: datetime, property_id: int | None = None) -> str:
    local = at.astimezone(zone(property_id))
    return f"{day(local)}, {local.hour % 12 or 12}:{local:%M %p %Z}"


def span(length: timedelta) -> str:
    minutes = max(0, length // timedelta(minutes=1))
    if minutes < 60:
        return f"{minutes} min" if minutes else "under a minute"
    return f"{minutes // 60} h" if minutes < 48 * 60 else f"{minutes // (24 * 60)} days"


def brief_span(length: timedelta) -> str:
    """Short enough to stand over a chart's column."""
    minutes = max(0, length // timedelta(minutes=1))
    return f"{minutes}m" if minutes < 60 else f"{minutes // 60}h" if minutes < 48 * 60 else f"{minutes // (24 * 60)}d"


def phone(number: str) -> str:
    """An E.164 number as people write it. Any other address stays as it is."""
    if not re.fullmatch(r"\+1\d{10}", number):
        return number
    return phonenumbers.format_number(phonenumbers.parse(number), phonenumbers.PhoneNumberFormat.NATIONAL)


def is_key_press(message: Message) -> bool:
    return message.channel is Channel.CALL and bool(re.fullmatch(r"[0-9*#]", message.text))


def here(**changes: Any) -> str:
    """This page's address with some of its query changed. A changed list starts again at its first page."""
    query = {name: request.args.get(name) for name in ("q", "show", "property", "owner", "stage", "weeks")} | changes
    kept: dict[str, Any] = {name: value for name, value in query.items() if value}
    return url_for(request.endpoint or "", **(request.view_args or {}), **kept)
