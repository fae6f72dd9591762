"""The fixed forms in a colleague's reply: the one-word commands, "note:", and a digest's numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from clara.repairs import references
from clara.text import wording

_NOTE = re.compile(r"(?:\b(?:please|side|internal|private|quick|staff) )?\b(?:notes?|nota) ?:", re.IGNORECASE)
_NUMBERS = r"\d{1,2}(?: (?:and |y )?\d{1,2}){0,9}"
_COMMAND = re.compile(
    rf"send (?:numbers? |options? )?(?P<numbers>{_NUMBERS})|send(?P<joined>\d)|(?P<bare>{_NUMBERS})"
    r"|(?P<word>send all|send|remember|replace|forget|close|ignore|spam|hold|release)(?: it| this)?"
)
_SHOUTED = re.compile(r"\s*(SEND|REPLACE|FORGET|CLOSE|HOLD|RELEASE)\b")
_SAME = {"ignore": "close", "spam": "close"}
_COURTESIES = frozenset({"thanks", "thank", "you", "thx", "please", "clara", "best", "kind", "regards", "cheers"})
_POSTSCRIPT = re.compile(r"^[^\w\n]*p\.? ?s\b", re.IGNORECASE | re.MULTILINE)
# "2: yes", "2. yes", "2) yes" and "2 - yes" start a line; "2: yes" may also follow another answer on its line.
_NUMBERED = re.compile(r"^[ \t]*#?(\d{1,3})(?: ?[:.)](?!\d)| -(?= ))|(?<=[ ;,])(\d{1,3}):(?= )", re.MULTILINE)
_DONE = re.compile(r"(?:(?:it s|its|this is|all|job) )?(?:done|fixed|finished|completed?|hecho)")
_DONE_BY_NUMBER = frozenset({"done", "and", "is", "are", "both"})
_DONE_BY_REFERENCE = _DONE_BY_NUMBER | {"hi", "hello", "mark", "as", "repair", "ref", "reference"}
_ITEM = re.compile(r"(?:^|\s)(\d{1,3})\. ")


@dataclass(frozen=True)
class Command:
    word: str  # "send", "send all", "remember", "replace", "forget", "close", "hold" or "release"
    numbers: tuple[int, ...] = ()


def without_note(text: str) -> str:
    note = _NOTE.search(text)
    return text[: note.start()].rstrip(" \t\n([-–—,;*") if note else text.strip()


def command_in(text: str, writer: str, *, listed: int = 0) -> Command | None:
    """The command, if it stands alone but for a courtesy, the writer's name or the signature that starts with it.

    Under a list of `listed` suggestions, their bare numbers mean SEND.
    """
    found = _COMMAND.fullmatch(" ".join(bare_words(text, writer)))
    text = _unsigned(text, writer)
    if found is None or "?" in text:
        return None
    if found["word"]:
        return Command(_SAME.get(found["word"], found["word"]))
    numbers = tuple(dict.fromkeys(map(int, re.findall(r"\d+", found[0]))))
    is_a_figure = found["bare"] and (re.search(r"[$%]|\d[-–/.:]\d", text) or not all(0 < n <= listed for n in numbers))
    return None if is_a_figure else Command("send", numbers)


def is_done(text: str, writer: str) -> bool:
    """DONE is a command only for a repair. To anything else it is an ordinary answer."""
    return "?" not in text and _DONE.fullmatch(" ".join(bare_words(text, writer))) is not None


def references_done(text: str, writer: str) -> list[int]:
    """The repairs in "DONE #12" or "#12 and #14 are fixed", if it says no more than that."""
    text = _unsigned(without_note(text), writer)
    numbers, words = list(references.quoted_in(text)), bare_words(text, writer)
    done = set(filter(_DONE.fullmatch, words))
    is_plain = done and set(words) <= {*_DONE_BY_REFERENCE, *done, *map(str, numbers)}
    return numbers if is_plain and not re.search(r"\?|\d ?[-–] ?#", text) else []


def opens_with_done(text: str) -> bool:
    return not text.isupper() and re.match(r"DONE(?:[.!\n]|$)", text) is not None


def bare_words(text: str, writer: str) -> list[str]:
    """Its words, without courtesies, the writer's name or the signature that starts with it."""
    aside = _COURTESIES | set(wording.key(writer).split())
    return [word for word in wording.key(_unsigned(text, writer)).split() if word not in aside]


def _unsigned(text: str, writer: str) -> str:
    signed = text.find(f"\n{writer}") if " " in writer else -1
    return text[:signed] if signed > 0 and not _POSTSCRIPT.search(text, signed) else text


def command_with_more(text: str) -> str | None:
    """The command that opens a reply which goes on: it has the first line to itself, or stands out in capitals."""
    found = _COMMAND.fullmatch(wording.key(text.strip().partition("\n")[0]))
    # "Remember:" may head what is to be remembered, and a number a list.
    if found and not found["bare"] and found["word"] != "remember":
        return found["word"] or "send"
    shouted = None if text.isupper() else _SHOUTED.match(text)
    return shouted[1].lower() if shouted else None


def may_be_a_command(text: str) -> bool:
    """Whether an answer could as well be meant for Clara: "2", or "send 1 and tell her hi"."""
    return re.match(r"(?:\d(?: (?:and )?\d){0,3}$|send \d\b)", wording.key(text)) is not None and not re.search(
        r"[$%]|\d[-–:]\d", text
    )


def by_number(text: str, inline: Sequence[Sequence[str]], questions: Sequence[str]) -> dict[int, str]:
    """A reply to a digest, split into its answers, by index. Empty if any of it cannot be placed for certain."""
    text, inline = without_note(text), _above_the_note(inline)
    marks: list[re.Match[str]] = []
    for mark in _NUMBERED.finditer(text):
        if mark[1] or (marks and int(marks[-1][1] or marks[-1][2]) < int(mark[2]) <= len(questions)):
            marks.append(mark)
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    answers = [(int(m[1] or m[2]), text[m.end() : end].strip(" \t\n;,")) for m, end in zip(marks, ends, strict=False)]
    answers = answers or [(number, "DONE") for number in _numbers_done(text)]
    answers = answers or [(_item_above(quoted, questions), words) for quoted, words in inline if quoted.strip()]
    numbers = [number for number, _ in answers]
    if len(set(numbers)) < len(numbers) or not all(0 < number <= len(questions) for number in numbers):
        return {}
    return {number - 1: words for number, words in answers}


def _numbers_done(text: str) -> list[int]:
    """Of "DONE 1, 3" or "1 and 3 done", alone in a reply."""
    words = bare_words(text, "")
    numbers = [word for word in words if word.isdecimal() and len(word) <= 3]
    is_plain = (
        "done" in words and set(words) <= {*_DONE_BY_NUMBER, *numbers} and not re.search(r"\?|\d ?[-–/] ?\d", text)
    )
    return list(map(int, numbers)) if is_plain else []


def _above_the_note(inline: Sequence[Sequence[str]]) -> list[tuple[str, str]]:
    kept = []
    for quoted, words in inline:
        kept.append((quoted, without_note(words)))
        if _NOTE.search(words):
            break
    return kept


def _item_above(quoted: str, questions: Sequence[str]) -> int:
    above = wording.key(quoted)
    ends = [above.rfind(wording.key(question)[:200][-40:]) for question in questions]
    numbered = [int(n) for n in _ITEM.findall(quoted) if 0 < int(n) <= len(ends) and ends[int(n) - 1] >= 0]
    if numbered:
        return numbered[-1]
    found = [number for number, end in enumerate(ends, 1) if end >= 0]
    return found[0] if len(found) == 1 else 0
