"""Every sentence that Clara sends: to people in `en/` and `es/`, and to her colleagues in `staff/`.

Each is a Jinja template, named by its dotted key. Values are only ever inserted as text.
"""

import re
import textwrap
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cache, partial
from importlib.resources import files
from typing import Any, Literal

import jinja2

Book = Literal["en", "es", "staff"]
LONGEST_QUOTE = 4000


@dataclass(frozen=True)
class Line:
    template: str
    values: dict[str, Any]


def say(template: str, **values: Any) -> Line:
    return Line(template, values)


def render(line: Line, book: Book, **context: Any) -> str:
    text = _environment(book).get_template(line.template).render(context | line.values)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


@cache
def entries(book: Book) -> dict[str, Any]:
    pages = (files(__package__) / book).iterdir()
    return dict(entry for page in pages for entry in _flatten(tomllib.loads(page.read_text("utf-8"))))


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


@cache
def _environment(book: Book) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.DictLoader(entries(book)),
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
    )
    words = entries("es" if book == "es" else "en")
    environment.filters |= {
        "day": partial(_day, words, words["words.day"]),
        "date": partial(_day, words, words["words.date"]),
        "listed": partial(_listed, words["words.and"]),
        "brief": _brief,
        "gist": _gist,
        "quoted": _quoted,
        "money": _money,
        "count": _count,
        "span": _span,
    }
    if book == "staff":
        macros = environment.get_template("macros").module
        environment.globals |= {name: macro for name, macro in vars(macros).items() if not name.startswith("_")}
    return environment


def _day(words: dict[str, Any], form: str, day: date) -> str:
    weekday, month = words["words.weekdays"][day.weekday()], words["words.months"][day.month - 1]
    return form.format(weekday=weekday, month=month, day=day.day, year=day.year)


def _listed(conjunction: str, items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _brief(text: str, width: int = 90) -> str:
    """On one line, cut at a word if it is long."""
    line = " ".join(text[: width * 4].split())
    return line if len(line) <= width else line[:width].rsplit(" ", 1)[0] + "…"


def _gist(text: str, width: int = 90) -> str:
    """As `brief`, but a long message is known by its questions, which mostly come last."""
    sentences = re.split(r"(?<=[.!?])\s|\n\n", text[:LONGEST_QUOTE])
    questions = " ".join(sentence for sentence in sentences if sentence.endswith("?"))
    return _brief(questions if questions and len(text) > width else text, width)


def _quoted(text: str) -> str:
    """Indented, so that nobody's words can pass for Clara's."""
    shown = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "… (the rest is on the desk)"
    return textwrap.indent(f'"{shown.strip()}"', "  ")


def _money(amount: Decimal) -> str:
    return f"${abs(amount):,.2f}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _span(time: timedelta) -> str:
    minutes = round(time / timedelta(minutes=1))
    return _count(minutes, "minute") if minutes < 120 else _count(round(minutes / 60), "hour")
