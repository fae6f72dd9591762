"""The plain facts that a message states: a unit, permission to enter, an unfit condition, a colleague's name."""

import re
from pathlib import Path
from typing import Literal

from clara.judges.picture import Colleague
from clara.records.names import first_name
from clara.text import wording
from clara.text.phrasebook import Phrasebook, plain

BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))


def unit(text: str) -> str:
    found = BOOK.named["unit"].search(plain(re.sub(r"(?i)#|\bapt\.", " unit ", text)))
    return found[0].split()[-1].upper() if found else ""


def may_enter(text: str) -> bool | None:
    if BOOK.has("may_not_enter", BOOK.without("while_out", text)):
        return False
    return True if BOOK.has("may_enter", text) else None


def habitability(text: str) -> Literal["health", "other"] | None:
    return "health" if BOOK.has("health", text) else "other" if BOOK.has("other", text) else None


def asks_for_a_colleague(text: str, roster: tuple[Colleague, ...]) -> bool:
    names = {name for colleague in roster for name in wording.key(first_name(colleague.name)).split()[-1:]}
    return BOOK.has("for_a_colleague", " ".join("ø" if word in names else word for word in wording.key(text).split()))
