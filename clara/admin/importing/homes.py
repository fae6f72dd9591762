"""Readers of the cells that describe a home: its rooms, its size and its price."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any

from clara.admin.importing import cells, dates, words
from clara.admin.importing.rows import Row, Unreadable, is_blank

_BEDS, _BATHS = r"(?:bedrooms?|beds?|bdrms?|bds?|br)", r"(?:bathrooms?|baths?|bths?|ba)"
_FEET = r"(?:sq\.? ?f(?:ee)?t\.?|sf|ft2|ft²)"
_NUMBER = r"(\d\d?(?:[.,]\d{1,4})?)"
_PAIR = re.compile(rf"(\d|studio|-{{1,2}})(?:\.00?)? ?(?:{_BEDS} ?[/x,-]?|[/x]) ?(?:{_NUMBER} ?{_BATHS}?|-{{1,2}})")
# Inside a unit type, such as "2BR/2BA Deluxe" or "jc-2x1". A bare code such as "A1" or "B2" says nothing.
_PAIR_IN_A_TYPE = re.compile(r"(?<![\d./])([0-6]) ?[x/] ?([1-6](?:\.\d\d?)?)(?![\d/])")
_BEDS_IN_A_TYPE = re.compile(rf"(?<![\d.])(\d)[ -]?{_BEDS}(?![a-z])")
_BATHS_IN_A_TYPE = re.compile(rf"(?<![\d.])(\d(?:\.\d\d?)?)[ -]?{_BATHS}(?![a-z])")
_A_MONTH = re.compile(r"(?:/|per |a )(?:mo|month)\.?$", re.IGNORECASE)


def rooms(row: Row) -> dict[str, Any]:
    """Beds and baths, from their own columns, from one such as "2/1.50", or from the unit's type."""
    found = row.get("unit_type", _in_a_type) | row.get("bed_bath", _pair)
    own = row.present({"beds": _beds, "baths": _baths})
    return own | found | {column: value for column, value in own.items() if value is not None}


def _plain(cell: str) -> str:
    return " ".join(words.NUMBERS.get(word, word) for word in cell.lower().replace("½", ".5").split())


def _figure(cell: str, label: str, most: int, fix: str) -> Decimal | None:
    """A number in any of the ways that an amount is written, with or without its label after it."""
    with suppress(Unreadable):
        figure = cells.money(re.sub(rf"[ -]?{label}$", "", _plain(cell).replace(" 1/2", ".5")))
        if figure is None or 0 <= figure <= most:
            return figure
    raise Unreadable(fix)


def _beds(cell: str) -> int | None:
    if words.among(cell, "studio"):
        return 0
    beds = _figure(cell, _BEDS, 20, fix := "is not a number of bedrooms: write it like 2, or Studio.")
    if beds and beds % 1:
        raise Unreadable(fix)
    return None if beds is None else int(beds)


def _baths(cell: str) -> float | None:
    return float(_figure(cell, _BATHS, 20, "is not a number of bathrooms: write it like 1 or 1.5.") or 0) or None


def area(cell: str) -> int | None:
    return round(_figure(cell, _FEET, 10**7, "is not a number of square feet: write it like 1050.") or 0) or None


def _pair(cell: str) -> dict[str, Any]:
    if is_blank(cell):
        return {}
    if found := _PAIR.fullmatch(_plain(cell)):
        both = {"beds": _beds(found[1]), "baths": _baths(found[2] or "")}
        return {column: value for column, value in both.items() if value is not None}
    if described := _in_a_type(cell):
        return described
    raise Unreadable("is not bedrooms and bathrooms: write it like 2/1.5, in a column formatted as text.")


def _in_a_type(cell: str) -> dict[str, Any]:
    text = _plain(cell)
    if pair := _PAIR_IN_A_TYPE.search(text):
        return {"beds": int(pair[1]), "baths": float(pair[2])}
    found: dict[str, Any] = {}
    if beds := _BEDS_IN_A_TYPE.search(text):
        found["beds"] = int(beds[1])
    elif any(words.among(word, "studio") for word in words.parts(text)):
        found["beds"] = 0
    if baths := _BATHS_IN_A_TYPE.search(text):
        found["baths"] = float(baths[1])
    return found


def monthly(cell: str) -> Decimal | None:
    amount = cells.money(_A_MONTH.sub("", cell))
    if amount and amount < 0:
        raise Unreadable("is less than nothing: write it like 1,450.00.")
    return amount


def free_on(cell: str) -> date | None:
    return None if words.among(cell, "now") or words.fold(cell) in words.CHOICES["yes_or_no"] else dates.day(cell)
