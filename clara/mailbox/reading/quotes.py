"""Where the sender stops and the quoted or forwarded mail begins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from clara.mailbox.reading.headers import ADDRESS
from clara.mailbox.reading.phrases import Phrases

_PHRASES = Phrases("quotes")
_FIELDS = {label: name for name, labels in _PHRASES.table("labels").items() for label in labels}
_TAGS = r"(?:\[[^\]]{1,30}\] ?|\*{0,3}external\*{0,3}:? ){0,3}"
REPLY_SUBJECT = _PHRASES.pattern(_TAGS + r"%reply_subject%(?:\[\d+\])? ?:")
FORWARD_SUBJECT = _PHRASES.pattern(_TAGS + r"%forward_subject% ?: ?")

_DASHES = r"[-_=*#—\s]{0,60}+"
_FORWARDED = _PHRASES.pattern(rf"{_DASHES}%forwarded%(?::|\s?-{{2,}}+|$) ?")
_ORIGINAL = _PHRASES.pattern(rf"[-_=*#—]{{2}}{_DASHES}%original%{_DASHES}")
_OPENS = _PHRASES.pattern(rf"{_DASHES}(?:%opens%[\s,]|\d)")
_WROTE = _PHRASES.pattern(r"%wrote%(?:[^:\n]{0,100}>)? ?(?P<colon>[:：]|-{2,})?$")
_DATED_ADDRESS = re.compile(r"(?:\w{2,10}, )?\d[^<>]{6,150}<\s?[^<>\s]{3,200}\s?>:?")
_TIME = re.compile(r"\d:\d\d")
_NOTES_TIME = re.compile(r"(?: on )?\d{1,4}[/.-]\d\d?[/.-]\d{2,4} \d\d?:\d\d(?::\d\d)?(?: [AP]M)?(?: [A-Z]{3})?$")
_NOTES_PREAMBLE = 4  # lines: the time, and "Please respond to" with an address
_YEAR_THEN_NAME = re.compile(r"\b20\d\d, [A-Z]")
_LABEL = re.compile(r"\*{0,2}([^\W\d][\w -]{0,15}?) ?\*{0,2}[:：]\*{0,2}\s*")
_RUN_TOGETHER = re.compile(r"(?=(?:To|Para|C[Cc]|Date|Fecha|Sent|Enviado|Subject|Asunto): )")
_MARKS = re.compile(r" {0,3}(?:[A-Z]{1,3}(?=>(?: |$)))?((?:> ?)++)")
RULE = re.compile(r"\s*+[-_=*—~]{2,}+\s*+")
_LONGEST_INTRODUCTION = 400
_WRAPS_AFTER = 55


class Line(NamedTuple):
    depth: int  # how many quote marks stood before it
    text: str


@dataclass(frozen=True)
class Introduction:
    """The lines that a mail program writes above the mail it quotes."""

    start: int
    end: int
    fields: dict[str, str] = field(default_factory=dict)
    forwards: bool = False


def lines_of(text: str) -> list[Line]:
    raw = text.split("\n")
    # A few programs quote with a bar. A table has bars too, but more than one to a line.
    barred = sum(line.startswith("|") and line.count("|") == 1 for line in raw) > 2
    lines = []
    for line in raw:
        if marks := _MARKS.match(line):
            lines.append(Line(marks[1].count(">"), line[marks.end() :]))
        else:
            lines.append(Line(1, line[1:]) if barred and line.startswith("|") else Line(0, line))
    return lines


def introductions(lines: Sequence[Line], *, replying: bool) -> Iterator[Introduction]:
    at = 0
    while at < len(lines):
        found = lines[at].text.strip() and (
            _separator(lines, at)
            or _header_block(lines, at)
            or _notes_block(lines, at)
            or _attribution(lines, at, replying)
        )
        if found:
            yield found
        at = found.end if found else at + 1


def _separator(lines: Sequence[Line], at: int) -> Introduction | None:
    """`--- Original Message ---` or `Begin forwarded message:`, with any header block below it."""
    text = lines[at].text.strip()
    forwards = _FORWARDED.match(text)
    separator = forwards or _ORIGINAL.match(text)
    if not separator:
        return None
    if rest := text[separator.end() : 2_000]:  # Yahoo and Samsung run the whole header into this line
        fields = _fields([Line(0, piece) for piece in _RUN_TOGETHER.split(rest)], 0)[0]
        return Introduction(at, at + 1, fields, bool(forwards)) if "from" in fields else None
    below = next_written(lines, at + 1)
    fields, end = _fields(lines, below)
    if not fields and below < len(lines) and (notes := _notes_block(lines, below)):
        fields, end = notes.fields, notes.end
    return Introduction(at, end if fields else at + 1, fields, bool(forwards))


def _header_block(lines: Sequence[Line], at: int) -> Introduction | None:
    if not _label(lines[at].text):
        return None
    fields, end = _fields(lines, at)
    # "From: March 1 / To: August 31" is somebody's answer.
    signs = [
        "subject" in fields,
        "to" in fields,
        "@" in fields.get("from", ""),
        any(character.isdigit() for character in fields.get("date", "")),
    ]
    if "from" not in fields or sum(signs) < (2 if _TIME.search(fields.get("date", "")) else 3):
        return None
    return Introduction(at, end, fields)


def _notes_block(lines: Sequence[Line], at: int) -> Introduction | None:
    """Lotus Notes writes the sender and the time with no labels, and may put each other value under its label."""
    sender = lines[at].text.strip()
    below = lines[at + 1].text.strip() if at + 1 < len(lines) else ""
    beside = _NOTES_TIME.search(sender[-40:])
    if len(sender) > _LONGEST_INTRODUCTION or not (beside or _NOTES_TIME.fullmatch(below)):
        return None
    fields, name = {"from": sender.removesuffix(beside[0]) if beside else sender}, ""
    for number, line in enumerate(lines[at + 1 : at + 20], at + 1):
        text = line.text.strip()[:1_000]
        if label := _label(text) or (_label(f"{text}:") if len(text) > 1 else None):
            name, text = label
        if name and text:
            fields.setdefault(name, text)
        if "subject" in fields:
            return Introduction(at, number + 1, fields) if "to" in fields else None
        if text and not name and number > at + _NOTES_PREAMBLE:
            break
    return None


def _fields(lines: Sequence[Line], at: int) -> tuple[dict[str, str], int]:
    fields: dict[str, str] = {}
    unlabelled: list[str] = []
    name, end = "", at
    for number, line in enumerate(lines[at : at + 20], at):
        text = line.text.strip()[:1_000]
        if label := _label(text):
            if label[0] in fields and label[0] != "other":
                break
            if unlabelled:  # a long value was wrapped
                fields[name] = " ".join([fields[name], *unlabelled])
            name, end, unlabelled = label[0], number + 1, []
            fields[name] = label[1]
        elif not name:
            break
        elif not text and {"subject", "from", "to"} <= fields.keys():
            if len(unlabelled) == 1 and len(fields[name]) > _WRAPS_AFTER:
                fields[name], end = f"{fields[name]} {unlabelled[0]}", number
            break
        elif text:
            if not lines[number - 1].text.strip() or len(unlabelled) > 3:
                break
            unlabelled.append(text)
    return fields, end


def _label(text: str) -> tuple[str, str] | None:
    text = text.lstrip()
    label = _LABEL.match(text)
    name = label and _FIELDS.get(label[1].lower())
    return (name, text[label.end() :]) if label and name else None


def _attribution(lines: Sequence[Line], at: int, replying: bool) -> Introduction | None:
    """`On <date>, <person> wrote:`, which may be wrapped over several lines."""
    text = lines[at].text.strip()
    opens = _OPENS.match(text)
    for end in range(at + 1, min(at + (6 if opens else 1), len(lines)) + 1):
        if end > at + 1:
            more = lines[end - 1].text.strip()
            # A finished sentence is the sender's own, and so is one that a fresh "On ..." follows.
            if (_finished(text) and not more.startswith("<")) or (
                _OPENS.match(more) and len(more) > 25 and not more[0].isdigit()
            ):
                return None
            if not lines[end - 2].text.strip() and more[:1] not in "<":
                return None
            if end == at + 2 and text[0].isdigit() and not _TIME.search(text):
                return None
            text = f"{text} {'>' * (text.count('<') > text.count('>') and lines[end - 1].depth > 0)}{more}"
        if len(text) > _LONGEST_INTRODUCTION:
            return None
        if _attributes(text.strip(), bool(opens), replying, lines, at, end):
            return Introduction(at, end, {"from": text} if "@" in text else {})
    return None


def _finished(text: str) -> bool:
    return text.endswith((".", "!", "?")) and not text.lower().endswith(("m.", "jr.", "inc."))


def _attributes(text: str, opens: bool, replying: bool, lines: Sequence[Line], at: int, end: int) -> bool:
    wrote = _WROTE.search(text[-130:])
    if not wrote and not ("@" in text and _DATED_ADDRESS.fullmatch(text)):
        return False
    below = next_written(lines, end)
    marked = below < len(lines) and lines[below].depth > lines[at].depth
    address, timed = bool(ADDRESS.search(text)), bool(_TIME.search(text))
    if not wrote:
        return replying and (marked or (timed and text.endswith(":")))
    if marked or lines[at].depth:
        return replying or address or timed
    # With no marks below, "On March 3 your manager wrote:" may be a renter telling her story.
    if replying and wrote["colon"]:
        return address or (opens and (timed or bool(_YEAR_THEN_NAME.search(text))))
    return opens and address and timed


def next_written(lines: Sequence[Line], at: int) -> int:
    """The first line from here that is not blank, looking a short way."""
    ahead = range(at, min(at + 12, len(lines)))
    return next((number for number in ahead if lines[number].text.strip()), len(lines))
