"""How long an answer stays true when staff give no date."""

import re
import tomllib
from datetime import date, timedelta
from importlib.resources import files

_RULES = tomllib.loads(files(__package__).joinpath("expiry.toml").read_text("utf-8"))
_ADVERTISED = re.compile("|".join(_RULES["advertised"]), re.IGNORECASE)


def last_day(question: str, answer: str, today: date) -> date:
    advertised = _ADVERTISED.search(f"{question}\n{answer}")
    return today + timedelta(days=_RULES["advertised_days" if advertised else "other_days"])
