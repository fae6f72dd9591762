"""The reference that a resident quotes: their repair's number."""

import re

_QUOTED = re.compile(
    r"\b(?:ref|reference|referencia|repair|reparaci[oó]n|request|ticket)\b"
    r"(?:[ .:]{1,3}(?:number|no|is|es)\b){0,2}[ .:#]{1,4}(\d{1,9})\b"
    r"|(?P<unit>\b(?:apt|apartment|unit|apartamento|depto)\b[ .]{0,2})?# ?(\d{1,9})\b",
    re.IGNORECASE,
)
LONGEST = 4000


def quoted_in(text: str) -> dict[int, bool]:
    """Each number that may be one, and whether it was called that. A bare "#12" may as well be an apartment."""
    found = [each for each in _QUOTED.finditer(text[:LONGEST]) if not each["unit"]]
    return {int(each[3]): False for each in found if each[3]} | {int(each[1]): True for each in found if each[1]}
