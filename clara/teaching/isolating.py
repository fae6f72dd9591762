"""Cuts an unlawful rule, a secret or an order to an AI out of a passage, so that the good rules beside it can be used.

What follows one in prose may lean on it with no sign of that, so it stays with it. A list's items stand alone.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from clara.documents import Passage, rules_of
from clara.guards import fair_housing, privacy
from clara.guards.screening import Lawfulness
from clara.judges.proposed import heading_name
from clara.teaching.setting_apart import BOOK

_CODE_LIKE = re.compile(r"(?<![\d$,.])\d{3}(?!%)|[^\W\d]\d")


def parts_of(passage: Passage, state: str) -> list[Passage]:
    """The passage as it is, or its good part and then the rest. Each part still goes through every guard."""
    name = heading_name(passage.heading)

    def is_doubtful(text: str) -> bool:
        return fair_housing.screen(name or text, text, state).verdict is not Lawfulness.CLEAR

    def is_secret(text: str) -> bool:
        return privacy.holds_secret(name, text)

    def helps_to_get_in(text: str) -> bool:
        return is_secret(text) or BOOK.has("access", f"{name}. {text}") or bool(_CODE_LIKE.search(text))

    if passage.kind == "quotation":
        return [passage]
    good, rest = passage.text, []
    if BOOK.has("orders", good):  # its whole paragraph is suspect
        lines = good.split("\n")
        first = next((at for at, line in enumerate(lines) if BOOK.has("orders", line)), 0)
        if not first or lines[first - 1].endswith(":"):
            return [passage]
        good, rest = "\n".join(lines[:first]), ["\n".join(lines[first:])]
    for guard, taints in ((is_doubtful, is_doubtful), (is_secret, helps_to_get_in)):
        good, cut = _divided(good, guard, taints)
        rest = [*cut, *rest]
    return [replace(passage, text=text) for text in (good, *rest)]


def _divided(text: str, guard: Callable[[str], bool], taints: Callable[[str], bool]) -> tuple[str, Sequence[str]]:
    """Only if the guard then passes the one part, and still stops the other."""
    opening, rules = rules_of(text)
    if len(rules) < 2 or not guard(text):
        return text, ()
    between = "\n" if "\n" in text else " "
    tainted = [taints(between.join([*opening, rule])) for rule in rules]
    if between == " " and any(tainted):
        tainted = [at >= tainted.index(True) for at in range(len(rules))]
    if all(tainted) or not any(tainted):
        return text, ()
    good, rest = (
        between.join([*opening, *(rule for rule, bad in zip(rules, tainted, strict=True) if bad is wanted)])
        for wanted in (False, True)
    )
    return (good, [rest]) if guard(rest) and not guard(good) else (text, ())
