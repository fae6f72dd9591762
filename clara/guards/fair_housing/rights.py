"""Judges an answer that touches a right which no policy can take away, such as ending a lease on military orders.

As with a protected class, a listed wording can show that an answer is unlawful, but its absence never clears one.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from clara.guards.fair_housing import stance
from clara.guards.fair_housing.verdicts import CLEAR, Law, breach, doubt
from clara.guards.law import Rule
from clara.guards.screening import Screening
from clara.text.phrasebook import Phrasebook

_BOOK = Phrasebook(Path(__file__).with_name("rights.toml"))
_phrases = _BOOK.pattern


class Right:
    def __init__(self, name: str, lists: dict[str, str]) -> None:
        self.name, self.topic, self._lists = name, lists.get("topic", ""), lists

    def named_in(self, text: str) -> bool:
        return self._has("named", text)

    def raised_in(self, text: str) -> bool:
        return self.named_in(text) and self._has("about", text, unlisted=True)

    def judge(self, question: str, answer: str, rule: Rule) -> Screening:
        asked = self.named_in(question)
        said = answer if asked else "\n".join(filter(self.named_in, answer.split("\n")))
        if stance.LAWFUL in self._pattern("exempts").sub(stance.mark_lawful, said):
            return CLEAR
        rest = self._pattern("honours").sub(stance.mark_lawful, said)
        keeps_to_it = _says_yes_or_no(question, answer, self._pattern("yes"), self._pattern("no")) if asked else None
        if self._has("denies", rest) or (keeps_to_it is False and stance.LAWFUL not in rest):
            plain = self._has("certain", f"{question}\n{answer}", unlisted=True) and not self._has("arguable", said)
            return breach(rule) if plain and not self._may_except_them(said) else doubt(rule, "unclear")
        honoured = keeps_to_it or stance.LAWFUL in rest
        narrowed = _phrases("{rider}").search(rest) or self._has("rider", rest)
        return CLEAR if honoured and not narrowed else doubt(rule, "unclear")

    def _may_except_them(self, said: str) -> bool:
        """Whether a denial may be the general rule, stated beside their exception: "$900. Orders change that"."""
        mentioned = self.named_in(said) and not self._has("includes_them", said, unlisted=True)
        return mentioned or self._has("contrast", said)

    def _has(self, name: str, text: str, *, unlisted: bool = False) -> bool:
        return bool(self._pattern(name).search(text)) if name in self._lists else unlisted

    def _pattern(self, name: str) -> re.Pattern[str]:
        return _phrases(self._lists.get(name, ""))


_RIGHTS = [Right(name, lists) for name, lists in _BOOK.data["rights"].items()]


def verdicts(question: str, answer: str, law: Law) -> Iterator[tuple[Right, Screening]]:
    """Each right that the two touch, and whether the answer keeps to it."""
    for right in _RIGHTS:
        if (rule := law.on(right.name)) and right.raised_in(f"{question}\n{answer}"):
            yield right, right.judge(question, answer, rule)


def raised_in(text: str) -> list[str]:
    return [right.name for right in _RIGHTS if right.raised_in(text)]


def named_in(text: str) -> bool:
    return any(right.named_in(text) for right in _RIGHTS)


def sets_aside(question: str, answer: str) -> bool:
    """Whether the answer says that something on the asker's record will not count."""
    lean = _lean_on_a_record(question, answer)
    said = lean or (lean is None and _phrases("{set_aside}").search(answer))
    return bool(said) and not _phrases("{rider}").search(answer)


def holds_against(question: str, answer: str) -> bool:
    return _lean_on_a_record(question, answer) is False


def _lean_on_a_record(question: str, answer: str) -> bool | None:
    return _says_yes_or_no(question, answer, _phrases("{may_apply}"), _phrases("{held_against}"))


def _says_yes_or_no(question: str, answer: str, yes: re.Pattern[str], no: re.Pattern[str]) -> bool | None:
    """Whether the answer's opening yes or no is in the asker's favour. None if it has none, or could be either."""
    given, wants_yes, wants_no = stance.yes_or_no(question, answer), yes.search(question), no.search(question)
    if given is None or bool(wants_yes) == bool(wants_no):
        return None
    return given == ("yes" if wants_yes else "no")
