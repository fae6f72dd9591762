"""Telling a signature from the message above it. In doubt, a line is part of the message."""

import re
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from clara.mailbox.reading.boilerplate import footers
from clara.mailbox.reading.headers import ADDRESS, Address
from clara.mailbox.reading.phrases import Phrases
from clara.mailbox.reading.quotes import RULE

_PHRASES = Phrases("signatures")
_THANKS = _PHRASES.pattern(r"%thanks%\W{0,3}")
_SIGN_OFF = _PHRASES.pattern(r"(?:%sign_off%|%thanks%)(?:[,.!\s]{0,4}$|[,.!]? ?[-–—,] ?(?P<name>.{1,40})$)")
_SIGNED_IN_LINE = _PHRASES.pattern(
    r"(?:(?<=[.!?]) (?:%sign_off%|%thanks%),|(?<=[.!?]) [-–—~]|^%sign_off%) ?(\w[\w.\x20]{0,30})$"
)
_DEVICE = _PHRASES.pattern(r"[-(<\s]{0,4}%device%\.? ?(?:[<(]?http[^\s]{1,500})?[.)>]{0,2}")
_TITLE = _PHRASES.pattern(r"\b%title%\b")
_LABEL = _PHRASES.pattern(r"\b%contact_label%\b[.:]?")
_INTRODUCES = _PHRASES.pattern("%introduces%")
_AFTERTHOUGHT = _PHRASES.pattern(r"\W{0,3}%afterthought%")
_SENTENCE_WORDS = _PHRASES.words("sentence_words")
_JOINING_WORDS = _PHRASES.words("joining_words")
_DECISION_WORDS = _PHRASES.words("decision_words")

PHONE = re.compile(r"(?<![\w.])(?:\+\d{1,3}[ .-]?)?\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}\b|\+\d[\d ().-]{7,18}\d")
_CONTACT = re.compile(rf"{PHONE.pattern}|{ADDRESS.pattern}|<?(?:https?://|www\.)\S+")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_AFTER_NAME = re.compile(r" ?[|,•·/] ?| [-–—] ")
_TALLEST = 40  # lines that are not blank


class Trimmed(NamedTuple):
    text: str
    cut: str
    doubtful: bool  # a name and contact details were cut, and nothing shows that they are the sender's


def trim(text: str, sender: Address, learned: str = "", *, below_quote: bool = False) -> Trimmed:
    lines = text.split("\n")
    cut = footers(lines) | _learned(lines, learned)
    cut |= {number for number, line in enumerate(lines) if _DEVICE.fullmatch(line.strip())}
    written = [number for number, line in enumerate(lines) if line.strip() and number not in cut]
    doubtful = False
    at = max(0, len(written) - _TALLEST)
    while at < len(written):
        block = [lines[number].strip() for number in written[at:]]
        above = lines[written[at - 1]].strip() if at else "…" * below_quote
        apart = not at or written[at] - written[at - 1] > 1
        height = _delimited(block, lines[written[at]] == "-- ", bool(above), below_quote and not at)
        height = height or _signed_off(block, sender, bool(above))
        if not height and (height := _bare(block, sender, above, apart)):
            doubtful |= not _is_senders(block[0], sender) and not any(map(_TITLE.search, block[:height]))
        # "Thanks" with nothing above it is the whole message.
        cut.update(written[at + (not above and bool(_THANKS.fullmatch(block[0]))) : at + height])
        at += height or 1
    kept = [number for number in written if number not in cut]
    while kept and (RULE.fullmatch(lines[kept[-1]]) or _signs_off_above(lines, kept, cut)):
        cut.add(kept.pop())
    last = lines[kept[-1]].rstrip() if kept else ""
    if (signed := _SIGNED_IN_LINE.search(last, max(0, len(last) - 80))) and _is_senders(signed[1], sender):
        lines[kept[-1]] = last[: signed.start()]
    return Trimmed(
        textwrap.dedent("\n".join(line for number, line in enumerate(lines) if number not in cut)).strip(),
        "\n".join(lines[number].strip() for number in sorted(cut) if not RULE.fullmatch(lines[number])),
        doubtful,
    )


def learn_signature(earlier: Sequence[str]) -> str:
    """The closing lines that a colleague's recent mails share, under messages that differ."""
    messages: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for text in earlier:
        lines = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
        for start in range(len(lines) - 1, max(0, len(lines) - 15), -1):
            under_greeting = start == 1 and lines[0].endswith((",", ":"))
            if under_greeting or _decides(lines[start]):
                break
            messages[tuple(lines[start:])].add(" ".join(lines[:start]).casefold())
    shared = [
        closing
        for closing, above in messages.items()
        if len(above) >= max(2, len(earlier) / 3)
        and (_is_name(closing[0]) or _SIGN_OFF.match(closing[0]) or len(above) >= max(3, len(earlier) * 0.75))
    ]
    return "\n".join(max(shared, key=len, default=()))


def _decides(line: str) -> bool:
    return "$" in line or not _DECISION_WORDS.isdisjoint(_WORD.findall(line.lower()))


def _learned(lines: list[str], signature: str) -> set[int]:
    wanted = [line.split() for line in signature.split("\n") if line.strip()]
    written = [number for number, line in enumerate(lines) if line.strip()][-3 * _TALLEST :] if wanted else []
    words = [lines[number].split() for number in written]
    for at in reversed(range(len(written))):
        if words[at : at + len(wanted)] == wanted:
            return set(written[at : at + len(wanted)])
    return set()


def _signs_off_above(lines: list[str], kept: list[int], cut: set[int]) -> bool:
    line = lines[kept[-1]].strip()
    return len(kept) > 1 and line.endswith(",") and max(cut, default=0) > kept[-1] and bool(_SIGN_OFF.match(line))


def _delimited(block: list[str], standard: bool, has_above: bool, under_quote: bool) -> int:
    """Under the standard `-- `, or under a rule that a name follows."""
    if not RULE.fullmatch(block[0]) and block[0] != "—":
        return 0
    height = _details(block[1:])
    named = any(map(_is_name, block[1 : 1 + min(height, 2)]))
    reachable = any(map(_CONTACT.search, block[1 : 1 + height]))
    if standard or under_quote or (block[0] == "--" and named and reachable):
        return 1 + _until(block[1:], _is_addressed)
    sure = block[0] in {"--", "—"} or reachable
    return 1 + height if named and sure and (has_above or height > 1) else 0


def _signed_off(block: list[str], sender: Address, has_above: bool) -> int:
    """A sign-off and a name, on one line or two, with the details under them."""
    sign_off = _SIGN_OFF.match(block[0])
    if not sign_off:
        return 0
    if sign_off["name"]:
        signed = has_above and _is_name(sign_off["name"]) and _is_senders(sign_off["name"], sender)
        return 1 + _details(block[1:]) if signed else 0
    at = 1 + (len(block) > 2 and bool(RULE.fullmatch(block[1])))
    if at == len(block) or not _is_name(block[at], any_case=_is_senders(block[at], sender)):
        return 0
    height = at + 1 + _details(block[at + 1 :])
    # "Thanks! / Juniper Court" may answer "which building?".
    signed = block[0].endswith(",") or _is_senders(block[at], sender) or any(map(_CONTACT.search, block[:height]))
    return height if signed else 0


def _bare(block: list[str], sender: Address, above: str, apart: bool) -> int:
    """A name with no sign-off: the sender's own, or one that heads a block of contact details."""
    own = _is_senders(block[0], sender)
    if not _is_name(block[0], any_case=own) or _INTRODUCES.search(above[-200:]):
        return 0
    height = 1 + _details(block[1:])
    titled = any(map(_TITLE.search, block[:height]))
    reachable = any(map(_CONTACT.search, block[:height]))
    if not above:  # it may be the answer to "who are you?"
        return height if own and titled else 0
    if own:
        ends = height == len(block) or _AFTERTHOUGHT.match(block[height])
        return height if titled or reachable or ends else 0
    full_name = len(_WORD.findall(_AFTER_NAME.split(block[0])[0])) > 1
    unsigned = not any(_is_senders(line, sender) or _SIGN_OFF.match(line) for line in block[height:])
    return height if apart and full_name and reachable and unsigned and (titled or not sender.name) else 0


def _details(lines: list[str]) -> int:
    """How many of these lines go on with a signature: titles, addresses and numbers."""
    height = _until(lines, _is_sentence)
    # A motto or office hours may stand between a job title and the last phone number.
    if any(map(_TITLE.search, lines[:height])):
        rest = lines[: _until(lines, _is_addressed)][: height + 6]
        contacts = [number for number, line in enumerate(rest) if _CONTACT.search(line) and not _is_sentence(line)]
        height = max([height - 1, *contacts]) + 1
    return height


def _is_addressed(line: str) -> bool:
    return line.endswith("?") or bool(_AFTERTHOUGHT.match(line))


def _until(lines: list[str], stops: Callable[[str], bool]) -> int:
    return next((number for number, line in enumerate(lines) if stops(line)), len(lines))


@lru_cache(maxsize=4 * _TALLEST)
def _is_sentence(line: str) -> bool:
    if len(line) > 600 or _AFTERTHOUGHT.match(line) or re.match(r"\d{1,2}[.:)] ", line):
        return True
    rest = _LABEL.sub("", _CONTACT.sub("", line))
    words = _WORD.findall(rest)
    lower = [word for word in words if word.islower() and word not in _JOINING_WORDS and len(word) > 2]
    # "ME" and "MI" before a ZIP code are states.
    spoken = not _SENTENCE_WORDS.isdisjoint(_WORD.findall(re.sub(r"\b[A-Z]{2},? \d{5}", "", rest).lower()))
    return spoken or "?" in rest or "$" in rest or len(lower) > 1 or (bool(lower) and rest.endswith((".", "!")))


def _is_name(line: str, *, any_case: bool = False) -> bool:
    if len(line) > 200:
        return False
    name = _AFTER_NAME.split(line.strip("-–—~*/_ "))[0]
    words = _WORD.findall(name)
    capitals = any_case or all(word[0].isupper() or word in _JOINING_WORDS for word in words)
    return 0 < len(words) < 6 and capitals and not re.search(r"[\d:@!]", name) and not _is_sentence(line)


def _is_senders(line: str, sender: Address) -> bool:
    """Whether the line opens with the sender's name, as their From header gives it."""
    known = _WORD.findall(_folded(f"{sender.name[:100]} {sender.mailbox}"))
    name = _AFTER_NAME.split(line[:100].strip("-–—~*/_ "))[0]
    words = _WORD.findall(_folded(name))
    if not words or words[0] not in known:
        return len(words) == 2 and sender.mailbox in {words[0][0] + words[1], words[0] + words[1]}
    # "Will do" from Will, and "Bill her" from Bill, are answers.
    return set(words) <= set(known) or (name.istitle() and not _is_sentence(name))


def _folded(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(each))
