"""Telling a signature from the message above it. In doubt, a line is part of the message."""

import re
import textwrap
from collections.abc import Callable
from typing import NamedTuple

from clara.mailbox.reading.boilerplate import footers
from clara.mailbox.reading.closings import (
    AFTER_NAME,
    AFTERTHOUGHT,
    SIGN_OFF,
    WORD,
    has_contact,
    has_title,
    is_name,
    is_senders,
    is_sentence,
)
from clara.mailbox.reading.headers import Address
from clara.mailbox.reading.learning import learned_lines
from clara.mailbox.reading.phrases import Phrases
from clara.mailbox.reading.quotes import RULE

_PHRASES = Phrases("signatures")
_THANKS = _PHRASES.pattern(r"%thanks%\W{0,3}")
_SIGNED_IN_LINE = _PHRASES.pattern(
    r"(?:(?<=[.!?]) (?:%sign_off%|%thanks%),|(?<=[.!?]) [-–—~]|^%sign_off%) ?(\w[\w.\x20]{0,30})$"
)
_DEVICE = _PHRASES.pattern(r"[-(<\s]{0,4}%device%[.)>\s]{0,4}")
_INTRODUCES = _PHRASES.pattern("%introduces%")

_LINK = re.compile(r" ?[<(]?https?://[^\s>)]{1,500}[>)]?")
_TALLEST = 40  # lines that are not blank


class Trimmed(NamedTuple):
    text: str
    cut: str
    doubtful: bool  # a name and contact details were cut, and nothing shows that they are the sender's


def trim(
    text: str, sender: Address, learned: str = "", *, below_quote: bool = False, first_mail: bool = False
) -> Trimmed:
    lines = text.split("\n")
    cut = footers(lines) | learned_lines(lines, learned)
    cut |= {number for number, line in enumerate(lines) if _DEVICE.fullmatch(_LINK.sub("", line).strip())}
    written = [number for number, line in enumerate(lines) if line.strip() and number not in cut]
    doubtful = False
    at = max(0, len(written) - _TALLEST)
    while at < len(written):
        block = [lines[number].strip() for number in written[at:]]
        above = lines[written[at - 1]].strip() if at else "…" * below_quote
        # In a first mail, a stranger's name and number are likelier a roommate's than a signature.
        may_be_unnamed = not first_mail and (not at or written[at] - written[at - 1] > 1)
        height = _delimited(block, lines[written[at]] == "-- ", bool(above), below_quote and not at)
        height = height or _signed_off(block, sender, bool(above))
        if not height and (height := _bare(block, sender, above, may_be_unnamed)):
            doubtful |= not is_senders(block[0], sender) and not any(map(has_title, block[:height]))
        # "Thanks" with nothing above it is the whole message.
        cut.update(written[at + (not above and bool(_THANKS.fullmatch(block[0]))) : at + height])
        at += height or 1
    kept = [number for number in written if number not in cut]
    lowest_cut = max(cut, default=0)
    while kept and (RULE.fullmatch(lines[kept[-1]]) or _signs_off_above(lines, kept, kept[-1] < lowest_cut)):
        cut.add(kept.pop())
    last = lines[kept[-1]].rstrip() if kept else ""
    if (signed := _SIGNED_IN_LINE.search(last, max(0, len(last) - 80))) and is_senders(signed[1], sender):
        lines[kept[-1]] = last[: signed.start()]
    return Trimmed(
        textwrap.dedent("\n".join(line for number, line in enumerate(lines) if number not in cut)).strip(),
        "\n".join(lines[number].strip() for number in sorted(cut) if not RULE.fullmatch(lines[number])),
        doubtful,
    )


def _signs_off_above(lines: list[str], kept: list[int], cut_below: bool) -> bool:
    line = lines[kept[-1]].strip()
    return len(kept) > 1 and line.endswith(",") and cut_below and bool(SIGN_OFF.match(line))


def _delimited(block: list[str], standard: bool, has_above: bool, under_quote: bool) -> int:
    """Under the standard `-- `, or under a rule that a name follows."""
    if not RULE.fullmatch(block[0]) and block[0] != "—":
        return 0
    height = _details(block[1:])
    named = any(map(is_name, block[1 : 1 + min(height, 2)]))
    reachable = any(map(has_contact, block[1 : 1 + height]))
    if (standard and (has_above or named)) or under_quote or (block[0] == "--" and named and reachable):
        return 1 + _until(block[1:], _is_addressed)
    sure = block[0] in {"--", "—"} or reachable
    return 1 + height if named and sure and (has_above or height > 1) else 0


def _signed_off(block: list[str], sender: Address, has_above: bool) -> int:
    """A sign-off and a name, on one line or two, with the details under them."""
    sign_off = SIGN_OFF.match(block[0])
    if not sign_off:
        return 0
    if sign_off["name"]:
        signed = has_above and is_name(sign_off["name"]) and is_senders(sign_off["name"], sender)
        return 1 + _details(block[1:]) if signed else 0
    at = 1 + (len(block) > 2 and bool(RULE.fullmatch(block[1])))
    if at == len(block) or not is_name(block[at], any_case=is_senders(block[at], sender)):
        return 0
    height = at + 1 + _details(block[at + 1 :])
    # "Thanks! / Juniper Court" may answer "which building?".
    signed = block[0].endswith(",") or is_senders(block[at], sender) or any(map(has_contact, block[:height]))
    return height if signed else 0


def _bare(block: list[str], sender: Address, above: str, may_be_unnamed: bool) -> int:
    """A name with no sign-off: the sender's own, or one that heads a block of contact details."""
    own = is_senders(block[0], sender)
    if not is_name(block[0], any_case=own) or above.endswith(":"):
        return 0
    height = 1 + _details(block[1:])
    titled = any(map(has_title, block[:height]))
    reachable = any(map(has_contact, block[:height]))
    if _INTRODUCES.search(above[-200:]) and not (own and titled):
        return 0
    if not above:  # it may be the answer to "who are you?"
        return height if own and titled else 0
    if own:
        ends = height == len(block) or AFTERTHOUGHT.match(block[height])
        return height if titled or reachable or ends else 0
    full_name = len(WORD.findall(AFTER_NAME.split(block[0])[0])) > 1
    unsigned = not any(is_senders(line, sender) or SIGN_OFF.match(line) for line in block[height:])
    return height if may_be_unnamed and full_name and reachable and unsigned and (titled or not sender.name) else 0


def _details(lines: list[str]) -> int:
    """How many of these lines go on with a signature: titles, addresses and numbers."""
    height = _until(lines, is_sentence)
    # A motto or office hours may stand between a job title and the last phone number.
    if any(map(has_title, lines[:height])):
        rest = lines[: _until(lines, _is_addressed)][: height + 6]
        contacts = [number for number, line in enumerate(rest) if has_contact(line) and not is_sentence(line)]
        height = max([height - 1, *contacts]) + 1
    return height


def _is_addressed(line: str) -> bool:
    return line.endswith("?") or bool(AFTERTHOUGHT.match(line))


def _until(lines: list[str], stops: Callable[[str], bool]) -> int:
    return next((number for number, line in enumerate(lines) if stops(line)), len(lines))
