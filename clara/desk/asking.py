"""Reads a web request's fields and page number, and hands a submitted form to the loop."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import sqlalchemy as sa
from flask import abort, flash, g, request
from pydantic import ValidationError
from sqlalchemy.orm import QueryableAttribute

from clara.desk.context import me, reading, running
from clara.loop import desk_forms

LARGEST_ID = 2**31 - 1  # of an SQL integer
LONGEST_TEXT = 10_000
PAGE_SIZE = 30
_LAST_PAGE = 500
_LATIN = list(filter(str.isalpha, map(chr, range(0x180))))

Row = TypeVar("Row")


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: Sequence[Row]
    number: int
    more: bool


def text(name: str) -> str:
    """A field of the form, or else of the address."""
    value = request.form.get(name, request.args.get(name, ""))
    value = value.replace("\r\n", "\n").replace("\0", "").strip()  # PostgreSQL cannot store a NUL
    return value if len(value) <= LONGEST_TEXT else abort(413)


def number(name: str) -> int | None:
    value = text(name)
    if value and not (value.isdecimal() and len(value) <= 10 and int(value) <= LARGEST_ID):
        abort(400, f"The {name.removesuffix('_id').replace('_', ' ')} must be a whole number.")
    return int(value) if value else None


def holds(search: str, *columns: QueryableAttribute[str]) -> sa.ColumnElement[bool]:
    """Whether each word is a part of one of the columns, whatever its case and accents. It reads every row."""
    words = unicodedata.normalize("NFC", search[:200]).replace(",", " ").split()
    patterns = ("".join(map(_in_any_form, word)) for word in words)
    return sa.and_(sa.true(), *(sa.or_(*(column.regexp_match(each) for column in columns)) for each in patterns))


def _in_any_form(letter: str) -> str:
    def plain(letter: str) -> str:
        return unicodedata.normalize("NFD", letter)[0].lower()

    forms = {letter, letter.lower(), letter.upper(), *(each for each in _LATIN if plain(each) == plain(letter))}
    return f"[{''.join(sorted(form for form in forms if len(form) == 1))}]" if letter.isalpha() else re.escape(letter)


def page_number() -> int:
    return min(max(number("page") or 1, 1), _LAST_PAGE)


def page_of(query: sa.Select[Row]) -> Page[Row]:
    """One row more than fits tells whether there is a next page, without counting them all."""
    at = page_number()
    rows = reading().scalars(query.offset((at - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)).all()
    return Page(rows[:PAGE_SIZE], at, len(rows) > PAGE_SIZE and at < _LAST_PAGE)


def page_among(rows: Sequence[Row]) -> Page[Row]:
    at = page_number()
    return Page(rows[(at - 1) * PAGE_SIZE : at * PAGE_SIZE], at, len(rows) > at * PAGE_SIZE)


def perform(name: str, done: str, **fields: Any) -> bool:
    """Run an action as the signed-in colleague, and tell them how it went."""
    words = hashlib.sha256(f"{text('question')}\n{text('text')}".encode()).hexdigest()[:16]
    try:
        action = desk_forms.Form(name=name, staff_id=me().id, checked=text("lawful") == words, **fields)
    except ValidationError as error:
        fault = error.errors()[0]
        refusal = f"Check the field “{fault['loc'][0]}”: {fault['msg']}."
    else:
        refusal = desk_forms.perform(running(), action)
    if desk_forms.wants_second_look(refusal):
        g.doubted_words = words
    if refusal or done:
        flash(refusal or done, "error" if refusal else "message")
    reading().expire_all()  # a refused form is shown again, beside the matter as it now stands
    return not refusal
