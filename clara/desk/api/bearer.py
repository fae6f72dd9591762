"""Whose token a request carries, which properties that opens, and what its body says."""

from typing import TypeVar, cast

from flask import Blueprint, abort, g, request
from pydantic import BaseModel, ValidationError
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import RequestEntityTooLarge, Unauthorized

from clara.desk import keys
from clara.desk.context import reading
from clara.records import KeyKind, Property, Staff
from clara.records.office import properties_of

Body = TypeVar("Body", bound=BaseModel)


def token_only(name: str) -> Blueprint:
    """A blueprint under /api/v1 whose every route needs a token."""
    blueprint = Blueprint(f"api_{name}", __name__, url_prefix="/api/v1")
    blueprint.before_request(_check_token)
    return blueprint


def _check_token() -> None:
    given = request.authorization
    key = keys.check(reading(), KeyKind.API, given.token or "") if given and given.type == "bearer" else None
    if not (key and key.staff and key.staff.manages):
        advice = "Send a token that is in force as `Authorization: Bearer TOKEN`. A manager makes one under Set-up."
        raise Unauthorized(advice, www_authenticate=WWWAuthenticate("Bearer"))
    g.bearer = key.staff


def colleague() -> Staff:
    """Who made the token. It may do no more than they may, today."""
    return cast(Staff, g.bearer)


def place_named(name: str) -> Property:
    """Another's property is as absent as one that never was."""
    wanted = name.strip().casefold()
    theirs = properties_of(reading(), colleague())
    found = next((place for place in theirs if wanted in (place.slug, place.name.casefold())), None)
    return found or abort(422, "property: this token has no property of that name or slug.")


def body(shape: type[Body], most_bytes: int) -> Body:
    request.max_content_length = most_bytes
    try:
        return shape.model_validate_json(request.get_data())
    except RequestEntityTooLarge:
        abort(413, f"The body may be up to {most_bytes:,} bytes.")
    except ValidationError as error:
        fault = error.errors()[0]
        if not fault["loc"]:
            abort(400, f"The body must be a JSON object. {fault['msg']}.")
        abort(422, f"{'.'.join(map(str, fault['loc']))[:100]}: {fault['msg']}.")
