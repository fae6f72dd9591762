"""Telling one browser from another, also in a frame that gets no cookies.

A browser holds a signed random pass. Every form and every poll carries it, so it is also the CSRF token: a cookie
only brings the pass back to a freshly loaded page, and never speaks for a request that changes anything.
"""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, cast

import sqlalchemy as sa
from flask import Blueprint, Response, abort, g, request, url_for
from sqlalchemy.orm import Session

from clara.desk.context import reading, running
from clara.loop import identity
from clara.records import Channel, Contact, Language, Person, Property

COOKIE = "clara_chat"
HEADER = "X-Clara-Visitor"
FRAMED = "X-Clara-Framed"
REMEMBERED_FOR = timedelta(days=30)
LARGEST_REQUEST = 100_000


@dataclass(frozen=True)
class Visitor:
    place: Property
    nonce: str

    @property
    def id(self) -> str:
        """Never an email address or a phone number, and of no use to someone who reads it in the records."""
        return "visitor-" + hashlib.sha256(self.nonce.encode()).hexdigest()[:32]

    @property
    def pass_(self) -> str:
        signed = f"chat:{self.place.id}:{self.nonce}".encode()
        return f"{self.nonce}.{hmac.new(running().company.secret.encode(), signed, 'sha256').hexdigest()[:32]}"

    def person(self, session: Session) -> Person | None:
        """Their own row, even after it was merged into another."""
        return session.scalar(sa.select(Person).join(Contact).where(Contact.address == self.id))

    def meet(self, writing: Session, language: Language) -> Person:
        person = self.person(writing)
        if person is None:
            person = identity.meet(writing, self.id)
            person.chat_id, person.channel = self.id, Channel.CHAT
            person.property_id, person.language = self.place.id, language
            writing.flush()
        return person


def at_a_property(name: str) -> Blueprint:
    """A blueprint under /chat/<slug>, whose views find the property in `place()`."""
    blueprint = Blueprint(name, __name__, url_prefix="/chat/<slug>")
    blueprint.url_value_preprocessor(_take_slug)
    blueprint.url_defaults(_give_slug)
    blueprint.before_request(_find_property)
    return blueprint


def _take_slug(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.slug = (values or {}).pop("slug")


def _give_slug(_endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("slug", g.get("slug"))


def _find_property() -> None:
    request.max_content_length = LARGEST_REQUEST
    named = sa.select(Property).filter_by(slug=g.slug.lower().replace("\0", ""))
    g.place = reading().scalar(named) or abort(404)


def place() -> Property:
    return cast(Property, g.place)


def new() -> Visitor:
    return Visitor(place(), secrets.token_urlsafe(24))


def returning() -> Visitor | None:
    """Whoever the cookie names."""
    return _holder(request.cookies.get(COOKIE, ""))


def speaking() -> Visitor:
    """Whoever sent this form or this poll."""
    # Another site could post its own pass, and then read what is typed into the page that comes back.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        abort(400)
    return _holder(request.headers.get(HEADER) or request.form.get("csrf_token", "")) or abort(400)


def is_framed() -> bool:
    return FRAMED in request.headers or request.headers.get("Sec-Fetch-Dest") == "iframe"


def remember(visitor: Visitor, response: Response) -> Response:
    """A frame on another site may keep only a partitioned cookie, and only over https or from this very machine."""
    # Browsers name the destination to just those servers.
    partitioned = request.is_secure or request.headers.get("Sec-Fetch-Dest") == "iframe"
    response.set_cookie(
        COOKIE,
        visitor.pass_,
        max_age=REMEMBERED_FOR,
        path=url_for("chat.show"),
        httponly=True,
        secure=partitioned,
        partitioned=partitioned,
        samesite="None" if partitioned else "Lax",
    )
    return response


def _holder(pass_: str) -> Visitor | None:
    visitor = Visitor(place(), pass_.partition(".")[0])
    return visitor if pass_.isascii() and hmac.compare_digest(visitor.pass_, pass_) else None
