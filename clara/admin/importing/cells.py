"""Readers of a cell's text. Each gives the value, or raises `Unreadable` with the fix."""

import re
import unicodedata
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import TypeVar

from clara.admin.importing import words
from clara.admin.importing.rows import Row, Unreadable, is_blank
from clara.text.phone_numbers import e164

E = TypeVar("E", bound=StrEnum)

_EMAIL = re.compile(r"[\w!#$%&'*+=?^`{}~.-]{1,64}@(?:[^\W_][\w-]{0,62}\.){1,8}[^\W\d_][\w-]{1,62}")
_EXTENSION = re.compile(r"(?<![a-z])(?:x|ext\.?|extension) ?\d{1,6}\b|(?<=\d{10})\.0\b|\b[a-z]+ ?\d:")
_BETWEEN_PHONES = re.compile(r"[a-z,;|:&\n]+|(?<=\d{4}) ?/|(?<=\d{3}[-. ]\d{4}) +(?=[(+]|\d{3}\D)")
_MOBILE = re.compile(r"\b(?:mobile|cell)")
_ROUNDED = re.compile(r"\d(?:\.\d+)?E\+\d\d", re.IGNORECASE)
_AMOUNT = re.compile(r"(\d{1,3}(?:,\d{3})+|\d*)(?:\.(\d*))?")
_AMOUNT_WITH_COMMA = re.compile(r"(\d{1,3}(?:\.\d{3})+|\d+),(\d\d?)")


def text(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def optional(cell: str) -> str:
    return "" if is_blank(cell) else text(cell)


def prose(cell: str) -> str:
    return unicodedata.normalize("NFC", "\n".join(cell.replace("\xa0", " ").splitlines()))


def code(cell: str) -> str:
    """An id or a unit, which a spreadsheet may have taken for a number."""
    _not_rounded(cell)
    bare = unicodedata.normalize("NFKC", optional(cell))
    number = re.fullmatch(r"(\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:\.00?)?", bare)
    return re.sub(r"\D", "", number[1]) if number else bare


def unit(cell: str) -> str:
    """In one spelling, since a work order is tied to a resident by it."""
    bare = re.sub(r"(?i)^(?:(?:unit|apt\.?|apartment) )?#? ?", "", optional(cell))
    bare = re.sub(r"^(\d+)\.0$", r"\1", bare)
    return bare if re.search("[a-z]{3}", bare) else bare.upper()


def items(cell: str) -> list[str]:
    """Where there are semicolons or lines, commas belong to the items. So does the one in "$1,200"."""
    separator = r"[;\n]" if re.search(r"[;\n]", cell) else r",(?!\d{3}\b)|(?<!\d),"
    return [] if is_blank(cell) else list(dict.fromkeys(filter(None, map(optional, re.split(separator, cell)))))


def emails(cell: str) -> list[str]:
    found = []
    for piece in re.split(r"[\s,;|/<>()\[\]:\"]+", "" if is_blank(cell) else cell.lower()):
        if "@" in piece:
            found.append(piece.strip("'."))
    # A piece such as "omar.example.net" beside a good address is a slip, not a label.
    stray = any("@" not in piece and re.search(r"\w\.[a-z]{2,}$", piece) for piece in re.split("[,;]", cell))
    split = re.search(r"(?:^|[,;])\s*[\w.]+ [\w.]+@", cell)  # "dana ortiz@example.net"
    if stray or split or not all(map(_EMAIL.fullmatch, found)) or not (found or is_blank(cell)):
        raise Unreadable("is not an email address: write it like dana@example.net.")
    return list(dict.fromkeys(found))


def phones(cell: str) -> list[str]:
    """In E.164, mobiles first."""
    _not_rounded(cell)
    if is_blank(cell):
        return []
    labelled = re.split("[,;|\n]", _EXTENSION.sub(" ", unicodedata.normalize("NFKC", cell).lower()))
    labelled.sort(key=lambda part: not _MOBILE.search(part))
    pieces = [piece for piece in _BETWEEN_PHONES.split(",".join(labelled)) if re.search(r"\d", piece)]
    return list(dict.fromkeys(map(_phone, pieces or [cell])))


def first_phone(cell: str) -> str:
    return next(iter(phones(cell)), "")


def _phone(piece: str) -> str:
    if number := e164(piece):
        return number
    raise Unreadable("is not a phone number: write it like 303-555-0142, or with + and its country code.")


def _not_rounded(cell: str) -> None:
    if _ROUNDED.fullmatch(cell):
        raise Unreadable("was rounded by a spreadsheet: export the file again, or format the column as text.")


def money(cell: str) -> Decimal | None:
    if is_blank(cell):
        return None
    bare = re.sub(r"[\s$]|usd", "", unicodedata.normalize("NFKC", cell).lower()).replace("−", "-").replace("–", "-")
    if bare == "-":  # zero, in Excel's accounting format
        return Decimal("0.00")
    credit = re.fullmatch(r"\((.+)\)|-(.+)|(.+)(?:-|cr)", bare)
    digits = "".join(credit.groups("")) if credit else bare.removeprefix("+")
    if re.fullmatch(r"\d(?:\.\d+)?e[-+]\d\d", digits):  # a spreadsheet's scientific form
        digits = f"{Decimal(digits):.4f}"
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise Unreadable("could be thousands or a fraction: write it like 1234.00 or 1.23.")
    found = _AMOUNT.fullmatch(digits) or _AMOUNT_WITH_COMMA.fullmatch(digits)
    if not found or not any(found.groups()) or len(whole := re.sub(r"\D", "", found[1])) > 9:
        raise Unreadable("is not an amount in dollars: write it like 1,234.50, or -45.00 for a credit.")
    amount = Decimal(f"0{whole}.{found[2] or 0}").quantize(Decimal("0.01"), ROUND_HALF_UP)
    return -amount if credit else amount


def count(cell: str) -> int:
    if not (found := re.fullmatch(r"([1-9]\d{0,2})(?:\.0+)?(?: (?:days?|hours?))?", cell)):
        raise Unreadable("is not a whole number from 1 to 999: write it like 2.")
    return int(found[1])


def choice(name: str, cell: str) -> str:
    choices = words.CHOICES[name]
    if (meaning := choices.get(words.fold(cell))) is None:
        *others, last = dict.fromkeys(choices.values())
        raise Unreadable(f"is not one that Clara knows: write {', '.join(others)} or {last}.")
    return meaning


def choices(name: str, cell: str) -> list[str]:
    """What each part of a status such as "Occupied - NTV (MTM)" means. Every part must be known."""
    known = words.CHOICES[name]
    parts = [part for part in map(words.fold, re.split(r"[-–/(),;:]", cell)) if part]
    if words.fold(cell) not in known and parts and all(len(part) > 1 and part in known for part in parts):
        return [known[part] for part in parts]
    return [choice(name, cell)]


def one_of(kind: type[E]) -> Callable[[str], E]:
    return lambda cell: kind(choice(kind.__name__.lower(), cell))


def yes(cell: str) -> bool:
    return not is_blank(cell) and choice("yes_or_no", cell) == "yes"


def full_name(row: Row, *, business: bool = False) -> str:
    """From one column or two, with "Ortiz, Dana" turned round."""
    whole = row.get("name", text)
    if not whole:
        halves = f"{row.get('first_name', text)} {row.get('last_name', text)}".strip()
        return halves or row.get("company", text) or row.need("name", text)
    pieces = [piece.strip() for piece in whole.split(",")]
    suffixes = [piece for piece in pieces[1:] if words.among(piece, "name_suffixes")]
    names = [piece for piece in pieces if piece not in suffixes]
    if business or len(names) != 2 or words.among(names[1], "company_suffixes"):
        return whole
    if all(" " in name for name in names) and not whole[0].islower():  # as likely to be two people
        return whole
    return " ".join([names[1], names[0], *suffixes]).strip()
