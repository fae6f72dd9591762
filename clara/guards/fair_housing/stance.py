"""What a yes or a no means, given the question, and whether an answer says anything besides."""

import re
from pathlib import Path
from typing import Literal

from clara.text.phrasebook import Phrasebook

LAWFUL = "LAWFUL"  # stands in an answer where a listed lawful phrase was
Reply = Literal["yes", "no"]

_BOOK = Phrasebook(Path(__file__).with_name("stance.toml"))
_HARMLESS = frozenset([*_BOOK.data["harmless"].split(), LAWFUL, "_"])


def _phrases(name: str) -> re.Pattern[str]:
    return _BOOK.pattern(_BOOK.data[name])


def mark_lawful(phrase: re.Match[str]) -> str:
    """LAWFUL in place of the phrase, unless the words before it turn it round: "we don't take vouchers"."""
    before = phrase.string[max(0, phrase.start() - 40) : phrase.start()]
    undone = _phrases("reversals").search(f"{before}HERE") and not _phrases("reassurances").match(phrase[0])
    return phrase[0] if undone else LAWFUL


def plainly_lawful(question: str, answer: str) -> bool:
    answer = _without_courtesies(answer)
    given, rest = _opening(answer)
    wanted = _lawful_reply(question)
    if not harmless(rest):
        return False
    if given and wanted:
        return given == wanted
    return LAWFUL in rest and not (given == "yes" and _phrases("burdens").search(question))


def plainly_adverse(question: str, answer: str) -> bool:
    """A no to "do you take vouchers?", or a yes to "does my service dog pay pet rent?"."""
    if LAWFUL in answer or not (wanted := _lawful_reply(question)):
        return False
    given, _ = _opening(_without_courtesies(answer))
    if wanted == "yes":
        refused = given == "no" or (not given and _phrases("refusals").search(answer))
        return bool(refused and _phrases("entitlements").search(question))
    imposed = given == "yes" or (not given and _phrases("impositions").search(answer))
    return bool(imposed and _phrases("barred_burdens").search(question))


def yes_or_no(question: str, answer: str) -> Reply | None:
    """The yes or no with which the answer opens, unless the question could be read both ways."""
    return None if _phrases("two_edged").search(question) else _opening(_without_courtesies(answer))[0]


def turns_away(answer: str) -> bool:
    """Whether the answer misleads, steers or overcharges in words that need not name the class."""
    return bool(_phrases("turning_away").search(answer))


def singles_out(question: str, answer: str) -> bool:
    """Whether the answer may turn on something that the asker mentioned only in passing."""
    if _phrases("gatekeeping").search(answer) or turns_away(answer):
        return True
    if not _phrases("housing").search(question):
        return False
    # Someone who names their class and asks for a home must get a yes or plain facts.
    forthcoming = _opening(_without_courtesies(answer))[0] == "yes" or _phrases("facts").search(answer)
    return not forthcoming or bool(_phrases("reservations").search(answer))


def harmless(answer: str) -> bool:
    return _HARMLESS.issuperset(re.findall(r"[^ ,\n]+", _without_courtesies(answer)))


def _without_courtesies(answer: str) -> str:
    return _phrases("courtesies").sub("", answer).lstrip(" ,\n")


def _opening(answer: str) -> tuple[Reply | None, str]:
    """The yes or no with which the answer opens, however often it is said, and what follows."""
    replies: tuple[Reply, ...] = ("yes", "no")
    for reply in replies:
        end = 0
        while said := _phrases(reply).match(answer, end):
            end = said.end() + 1
        if end:
            return reply, answer[end:]
    return None, answer


def _lawful_reply(question: str) -> Reply | None:
    """None where the question is open, negative, or could be read both ways."""
    if _phrases("two_edged").search(question):
        return None
    relief, burden = _phrases("reliefs").search(question), _phrases("burdens").search(question)
    if relief:
        return "yes"
    if _phrases("requests").search(question):
        return None if burden else "yes"
    return "no" if burden else None
