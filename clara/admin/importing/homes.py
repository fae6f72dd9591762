"""Readers of the cells that describe a home: its rooms, its size and its price."""

import re
from datetime import date
from decimal import Decimal
from typing import Any

from clara.admin.importing import cells, dates, words
from clara.admin.importing.rows import Row, Unreadable, is_blank

_BEDS, _BATHS = r"(?:bedrooms?|beds?|bdrms?|bds?|br)", r"(?:bathrooms?|baths?|bths?|ba)"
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


def _beds(cell: str) -> int | None:
    if is_blank(cell):
        return None
    if words.among(cell, "studio"):
        return 0
    if not (found := re.fullmatch(rf"(\d)(?:[.,]0+)?[ -]?{_BEDS}?", _plain(cell))):
        raise Unreadable("is not a number of bedrooms: write it like 2, or Studio.")
    return int(found[1])


def _baths(cell: str) -> float | None:
    if is_blank(cell):
        return None
    if not (found := re.fullmatch(rf"{_NUMBER}[ -]?{_BATHS}?", _plain(cell).replace(" 1/2", ".5"))):
        raise Unreadable("is not a number of bathrooms: write it like 1 or 1.5.")
    return float(found[1].replace(",", ".")) or None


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


def area(cell: str) -> int | None:
    try:
        feet = cells.money(re.sub(r"(?i)(?:sq\.? ?f(?:ee)?t\.?|sf|ft2|ft²)$", "", cell))
    except Unreadable:
        feet = Decimal(-1)
    if feet and feet < 0:
        raise Unreadable("is not a number of square feet: write it like 1050.")
    return round(feet or 0) or None


def monthly(cell: str) -> Decimal | None:
    amount = cells.money(_A_MONTH.sub("", cell))
    if amount and amount < 0:
        raise Unreadable("is less than nothing: write it like 1,450.00.")
    return amount


def free_on(cell: str) -> date | None:
    return None if words.among(cell, "now") else dates.day(cell)
