"""What is fixed about tours under both judges: which words may be about one, and how staff ask for their list."""

from datetime import date, timedelta
from pathlib import Path

from clara import clock
from clara.judges.commands import times
from clara.text import sentences
from clara.text.phrasebook import Phrasebook

BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
LONGEST = 6000  # characters read
LONGEST_REQUEST = 200


def names_a_tour(*texts: str) -> bool:
    return any(BOOK.has("names_a_tour", text[:LONGEST]) for text in texts)


def names_an_hour(text: str) -> bool:
    """From or to somebody who is shopping for a home, an hour is most likely a tour's, whatever they call it."""
    said = (times.simplified(each.text) for each in sentences.split(text[:LONGEST]))
    return any(named.when.at for sentence in said for named in times.named_in(sentence, clock.now()))


def days_to_list(text: str, today: date) -> tuple[date, date] | None:
    """The first and last day whose tours a colleague is asking for, if that is all that they write."""
    if len(text) > LONGEST_REQUEST or not BOOK.has("asks_for_a_list", text):
        return None
    if not BOOK.is_only("in_a_request_for_a_list", text):
        return None
    sunday = 6 - today.weekday()
    periods = {"today": (0, 0), "tomorrow": (1, 1), "this_week": (0, sunday), "next_week": (sunday + 1, sunday + 7)}
    named = [days for name, days in periods.items() if BOOK.has(name, text)] or [(0, 7)]
    return today + timedelta(named[0][0]), today + timedelta(max(last for _, last in named))
