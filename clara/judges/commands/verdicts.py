"""An explicit yes or no, for decisions where "ok" is not enough."""

import re

from clara.judges.commands import phrases, trimming


def verdict(text: str) -> bool | None:
    """True or False only when the reply opens with a yes or a no and nothing after it takes that back."""
    body = trimming.body(text[:1000], "")
    body = re.sub(r"\n[-–—~]? ?[A-Z][a-z]+(?: [A-Z][a-z]+)?$", lambda line: _unless_a_name(line[0]), body)
    body = re.sub(r"(?<=[,.] )[A-Z][a-z]+(?: [A-Z][a-z]+)?(?= (?:lives|is|does|vive|es)\b)", "she", body)
    if "?" in body or phrases.find("wavering", body):
        return None
    for answer, name in ((True, "verdict_yes"), (False, "verdict_no")):
        if phrases.opens(name, body) and phrases.is_only(f"{name}_and_reasons", body):
            return answer
    return None


def _unless_a_name(line: str) -> str:
    return line if any(phrases.find(name, line) for name in ("verdict_yes", "verdict_no", "wavering")) else ""
