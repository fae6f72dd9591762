"""Dates as American offices and their spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from clara.admin.importing import words
from clara.admin.importing.rows import Unreadable, is_blank

_EXCEL_ZERO = date(1899, 12, 30)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(r"(?:t|,? (?:at )?)\d\d?(?::\d\d| ?[ap]m\b).*")
_FORMS = ("%Y %m %d", "%m %d %Y", "%m %d %y", "%b %d %Y", "%b %d %y", "%d %b %Y", "%d %b %y", "%Y %b %d")
_SLASHED = re.compile(r"(?<![\d/-])(0?[1-9]|[1-3]\d)[-/](0?[1-9]|[1-3]\d)[-/](?:(?:19|20)\d\d|\d\d)(?![\d/-])")
_IN_A_TITLE = r"\W{0,4}(?:[a-z]{3,6}day, )?(\d{1,4}[-/ ]\w{1,9}[-/ ]\d{1,4}|[a-z]{3,9}\.? \d\d?,? \d{4})"


@lru_cache(maxsize=8192)
def day(cell: str) -> date | None:
    if is_blank(cell) or words.among(cell, "no_end"):
        return None
    text = _TIME.sub("", _WEEKDAY.sub("", " ".join(cell.lower().split())))
    if re.fullmatch(r"[2-7]\d{4}(?:\.\d+)?", text):
        return _EXCEL_ZERO + timedelta(days=int(text[:5]))
    if dotted := re.fullmatch(r"(\d\d?)\.(\d\d?)\.(\d{4}|\d\d)", text):
        # Dots are how the day-first countries write a date.
        first, second = int(dotted[1]), int(dotted[2])
        if first != second and max(first, second) <= 12:
            raise Unreadable("could have the day or the month first: write it like 2027-03-31.")
        text = f"{min(first, second)} {max(first, second)} {dotted[3]}"
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text)
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text)
    text = " ".join(word[:3] if word.isalpha() else word for word in words.parts(text))
    for form in _FORMS:
        try:
            found = datetime.strptime(text, form).replace(tzinfo=UTC).date()
        except ValueError:
            continue
        if found.year >= 1900:
            return found
    raise Unreadable("is not a date with the month before the day: write it like 3/31/2027 or 2027-03-31.")


def note_on_order(read: Iterable[str], whole_file: Iterable[str]) -> str:
    """Dates that would also make sense with the day first may have been written so. Others in the file can tell."""
    slashed = list(_SLASHED.finditer("\n".join(read)))
    doubtful = next((found for found in slashed if 12 >= int(found[1]) != int(found[2]) <= 12), None)
    if not doubtful:
        return ""
    note = f"Dates were read month first: {doubtful[0]} is {day(doubtful[0])}."
    others = _SLASHED.finditer("\n".join(whole_file))
    if sign := next((found for found in others if int(found[2]) <= 12 < int(found[1]) <= 31), None):
        return f"{note} But {sign[0]} has the day first: if they all do, write them like 2027-03-31 and import again."
    return "" if any(int(found[2]) > 12 for found in slashed) else note


def in_a_file_name(name: str) -> date | None:
    """As in AppFolio's "rent_roll-20270226.csv"."""
    found = re.search(r"(?<!\d)(20\d\d)-?(\d\d)-?(\d\d)(?!\d)", name)
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def of_the_data(titles: str) -> str:
    """The date that a report's title rows give it, as it is written there."""
    for label in words.LINES["dated"]:
        if found := re.search(label + _IN_A_TITLE, titles.lower()):
            return found[1]
    return ""
