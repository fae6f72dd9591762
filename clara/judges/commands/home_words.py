"""Reads bedrooms, baths, a budget, a date and a unit's name: the closed vocabularies of a request for a home."""

import calendar
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from clara.judges.commands import dates
from clara.judges.shopping import Criteria
from clara.text import wording
from clara.text.phrasebook import entries

MOST_BEDS = 5
FURTHEST = timedelta(days=305)  # "February 15", said in March, is more likely a slip than next year

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_ORDINARY, _LEADING = (frozenset(_WORDS[name].split()) for name in ("ordinary", "leading"))
_PARTS = {name: f"(?:{words})" for name, words in _WORDS.items() if isinstance(words, str)} | {
    "n": rf"(?:[1-5]|{'|'.join(_WORDS['numbers'].values())})",
    "sum": r"(?:\$ ?)?(?<![\d.,])(?:\d(?:\.\d{1,2})? ?k\b|\d[,.]?\d{3}\b|[3-9]\d\d\b)",
    "month": f"(?:{'|'.join(entries(dates.BOOK.words['months']))})",
    "name": r"(?:[a-z]{1,2}-?)?\d{1,5}(?:-?[a-z]|-\d{1,4})?",
}


def _pattern(form: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{([a-z_]{1,20})\}", lambda part: _PARTS[part[1]], form))


_HARMLESS = _pattern(r"\b\d{1,6} (?:[a-z]{1,15}\.? ){1,2}{street}\b|\b{ordinary_together}\b")
_UNWANTED = _pattern(r"\b{never} (?:an? |un )?(?:{studio}|{n}[- ]?{bedroom})\b")
_BEDS = _pattern(
    r"\b(?P<least>{at_least} (?:an? )?)?(?P<low>{n})(?:[- ]{0,2}(?P<joint>or|to|and|o|a|y|/|-|,) ?(?P<high>{n}))?"
    r"(?P<plus>{or_more})?[- ]?{bedroom}(?![a-z])(?P<more>{or_more})?"
)
_PLAN = re.compile(r"\b([1-5])(?:x|b/?)([1-4])b?\b")
_STUDIO = _pattern(r"\b{studio}\b")
_BATHS = _pattern(r"(?<![a-z\d.])(?P<count>{n})(?P<half>\.5)?\+?[- ]?(?:full )?{bathroom}\b")
_SUM = _pattern("{sum}")
_SUMS = r"{sum}(?: ?(?:-|to|and|a|y) ?{sum})?(?! ?{area})"
_BUDGET = _pattern(
    rf"(?:\b{{before_a_budget}}:? (?:[a-z]{{1,8}} ){{0,2}}|< ?|\b(?:for|por) (?=\$)){_SUMS}"
    rf"|{_SUMS}(?:/mo)? {{after_a_budget}}\b"
)
_DAY = _pattern(
    r"\b(?:{month}\.? (?:the )?\d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? (?:of |de )?{month})(?:,? (?:de )?20\d\d)?\b"
    r"|\b\d\d?/\d\d?(?:/(?:20)?\d\d)?\b"
)
_MONTH = _pattern(
    r"\b(?:(?P<early>{early})[- ]|(?P<middle>{middle})[- ]|{before_a_month} |(?!may\b))(?P<month>{month})\b"
    r"(?: (?:de )?(?P<year>20\d\d))?"
)
_SOON = _pattern(r"\b(?:(?P<now>{at_once})|(?P<this>{this_month})|{next_month})\b")
_NAMED = _pattern(r"(?:\b{unit} ?#? ?|# ?)(?P<name>{name}|(?<![a-z])(?![aiyo])[a-z])(?![\w'’])")
_BARE = _pattern(r"(?:^|\b{before_a_unit} )(?=\w\w)(?P<name>{name})\b(?! ?(?:{area}|[ap]m|months?|meses|people|:))")
_CUE, _VACANCY = _pattern("{cues}"), _pattern("{vacancy}")
_WORD = re.compile(r"[\w'’]+")


class Request:
    """One clause. Each thing that is read is struck out, so that what remains is what the records cannot settle."""

    def __init__(self, text: str, today: date) -> None:
        self._text, self._today, self._rest = text, today, _folded(text)
        list(self._take(_HARMLESS))
        self._unwanted = [found.start() for found in self._take(_UNWANTED)]
        plans = list(self._take(_PLAN))
        beds = {int(plan[1]) for plan in plans} | {0 for _ in self._take(_STUDIO)}
        beds |= {count for found in self._take(_BEDS) for count in _bedrooms(found)}
        baths = [_number(found["count"]) + 0.5 * bool(found["half"]) for found in self._take(_BATHS)]
        units = self._units(_NAMED)
        days = self._days()
        sums = [amount for found in self._take(_BUDGET) for amount in sums_in(found[0])]
        self.wish = Criteria(
            beds=tuple(sorted(beds)),
            baths=min([*baths, *(float(plan[2]) for plan in plans)], default=None),
            most_rent=max(sums, default=None),
            move_by=max(days, default=None),
            units=(*units, *self._units(_BARE)),
        )

    def unsettled(self, known: str = "") -> str:
        """The clause from its first word that asks for more than the records hold. `known` is the property's name."""
        words, ordinary = list(_WORD.finditer(self._rest)), _ORDINARY.union(wording.key(known).split())
        first = next((n for n, word in enumerate(words) if wording.key(word[0]) not in ordinary), None)
        if self._unwanted or first is None:
            return self._text if self._unwanted else ""
        while first and wording.key(words[first - 1][0]) in _LEADING:
            if self._rest[words[first - 1].end() : words[first].start()] != " ":
                break
            first -= 1
        return self._text[words[first].start() :]

    def _take(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        for found in pattern.finditer(self._rest):
            self._strike(found)
            yield found

    def _strike(self, found: re.Match[str]) -> None:
        self._rest = self._rest[: found.start()] + "~" * len(found[0]) + self._rest[found.end() :]

    def _units(self, pattern: re.Pattern[str]) -> list[str]:
        return [self._text[found.start("name") : found.end("name")] for found in self._take(pattern)]

    def _days(self) -> list[date]:
        """A day that is past or absurdly far is not struck out, and so goes to staff."""
        today = self._today
        named = [(found, dates.day_at_start(found[0], today)) for found in _DAY.finditer(self._rest)]
        undated = _DAY.sub(lambda found: "~" * len(found[0]), self._rest)
        named += [(found, _in_month(found, today)) for found in _MONTH.finditer(undated)]
        days = []
        for found, day in named:
            if day and today <= day <= today + FURTHEST:
                self._strike(found)
                days.append(day)
        for found in self._take(_SOON):
            days.append(today if found["now"] else _end(today if found["this"] else _end(today) + timedelta(1)))
        return days


def sums_in(text: str) -> list[int]:
    """The monthly amounts in it, in dollars."""
    written = (found.lstrip("$ ") for found in _SUM.findall(text.lower()))
    return [round(float(each[:-1]) * 1000) if each[-1] == "k" else int(re.sub(r"\D", "", each)) for each in written]


def unit_in(listing: str) -> str:
    """The unit in a listing's address, such as "12 Elm St #2"."""
    found = _NAMED.search(_folded(listing))
    return found["name"] if found else ""


def is_a_condition(words: str) -> bool:
    """Whether they open as "with a balcony" does."""
    return wording.key(words).partition(" ")[0] in _WORDS["opens_a_condition"].split()


def may_be_about_homes(text: str) -> bool:
    return _CUE.search(_folded(text)) is not None


def speaks_of_vacancy(text: str) -> bool:
    return _VACANCY.search(_folded(text)) is not None


def _folded(text: str) -> str:
    """In lower case and without accents, each letter in its place."""
    return "".join(" " if each.isspace() else unicodedata.normalize("NFD", each.lower())[0] for each in text)


def _number(word: str) -> int:
    return int(next((count for count, words in _WORDS["numbers"].items() if re.fullmatch(words, word)), word))


def _bedrooms(found: re.Match[str]) -> list[int]:
    low, high = _number(found["low"]), _number(found["high"] or found["low"])
    if found["least"] or found["plus"] or found["more"]:
        return list(range(low, MOST_BEDS + 1))
    return list(range(low, high + 1)) if found["joint"] in ("to", "a", "-") and low < high else [low, high]


def _in_month(found: re.Match[str], today: date) -> date | None:
    last = dates.day_at_start(f"end of {found['month']}", today)
    if last is None or (found["year"] and int(found["year"]) != last.year):
        return None
    return max(today, last.replace(day=10 if found["early"] else 20 if found["middle"] else last.day))


def _end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])
