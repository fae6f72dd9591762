"""An explicit yes or no, for decisions where "ok" is not enough."""

import re
from pathlib import Path

from clara.judges import trimming
from clara.text.phrasebook import Phrasebook

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
LONGEST = 1000  # characters


def verdict(text: str) -> bool | None:
    """True or False only when the reply opens with a yes or a no and nothing after it takes that back."""
    body = trimming.body(text[:LONGEST], "")
    body = re.sub(r"\n[-–—~]? ?[A-Z][a-z]+(?: [A-Z][a-z]+)?$", lambda line: _unless_a_name(line[0]), body)
    body = re.sub(r"(?<=[,.] )[A-Z][a-z]+(?: [A-Z][a-z]+)?(?= (?:lives|is|does|vive|es)\b)", "she", body)
    if "?" in body or _BOOK.has("wavering", body):
        return None
    for answer, name in ((True, "yes"), (False, "no")):
        if _BOOK.opens(name, body) and _BOOK.is_only(f"{name}_and_reasons", body):
            return answer
    return None


def is_plain_yes(text: str) -> bool:
    return verdict(text) is True and _BOOK.has("plain_yes", text[:LONGEST])


def _unless_a_name(line: str) -> str:
    return line if any(_BOOK.has(name, line) for name in ("yes", "no", "wavering")) else ""
