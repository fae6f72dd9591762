"""Counts a mail as a repeat when its writer has had to ask before, whether or not Clara saw the earlier time."""

from pathlib import Path

from clara.decisions.actions import CountQuestion, Reopen
from clara.decisions.person.asks import NOTHING_TO_DECIDE
from clara.decisions.person.exchange import Exchange
from clara.judges.readings import AskKind
from clara.records import Fate
from clara.text.phrasebook import Phrasebook

LONGEST = 6000  # characters read

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))


def count(exchange: Exchange) -> None:
    """Call it once the mail is decided. A mail is one repeat at most."""
    wanted = [ask for ask in exchange.reading.asks if ask.kind not in (*NOTHING_TO_DECIDE, AskKind.WITHDRAW)]
    counted = [action for action in exchange.actions if isinstance(action, CountQuestion)]
    if not wanted or any(each.fate is Fate.CHASED for each in counted):
        return
    chases = any(each.fate is Fate.ASKED and each.ask.kind in (AskKind.STATUS, AskKind.MISSED) for each in counted)
    reopens = any(isinstance(action, Reopen) for action in exchange.actions)
    if chases or reopens or _BOOK.has("again", exchange.seen.message.words[:LONGEST]):
        exchange.count(wanted[0], Fate.CHASED)
