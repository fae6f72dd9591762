"""Divides a paragraph into rules: a sentence, with the conditions and exceptions that follow it."""

import re

from clara.documents.blocks import NUMBER, unnumbered
from clara.documents.words import listed
from clara.text import sentences
from clara.text.wording import has_figure, subjects

SHORT = 450  # characters
MOST_SENTENCES = 4
_BLANK = re.compile(r"(?<!_)_{3,}+")
_FILLED_BLANK = re.compile(r"(?<!_)_++ ?([$\w][^_\s]{0,20}) ?_++")


def split(text: str) -> list[str]:
    """Its sentences, but for signature lines and those whose point is a blank to fill in."""
    edges: list[list[int]] = []
    for span in sentences.split(text):
        opens = text[span.start - 1] == " " and not span.text[0].islower()
        before = text[max(edges[-1][0], edges[-1][1] - 12) : edges[-1][1]] if edges else ""
        if edges and (not opens or NUMBER.fullmatch(f"{before} ") or _is_abbreviated(before, span.text)):
            edges[-1][1] = span.end
        else:
            edges.append([span.start, span.end])
    found = (
        _FILLED_BLANK.sub(_filled, text[start:end]).strip("_ ") if _has_point(text[start:end]) else ""
        for start, end in edges
    )
    return [sentence for sentence in found if sentence]


def _is_abbreviated(before: str, after: str) -> bool:
    """As in "No. 5" and "Sat. 9 to 5"."""
    return after[0].isdigit() and len(before.rpartition(" ")[2]) <= 5


def _filled(blank: re.Match[str]) -> str:
    return blank[1] if has_figure(blank[1]) else blank[0]


def _has_point(sentence: str) -> bool:
    words = unnumbered(sentence)
    if not _BLANK.search(sentence):
        signs = len(words.split()) <= 6 and listed("signing").search(words) and not words.endswith(".")
        return not signs or has_figure(words)
    initialled = _BLANK.match(words) and not _BLANK.search(words.lstrip("_")) and len(words.split()) > 7
    return bool(initialled) or (has_figure(words) and not listed("signing").search(words) and len(words.split()) > 3)


def qualifies(sentence: str) -> bool:
    """Whether it limits or points at what came before, and so cannot stand alone."""
    opening = unnumbered(sentence).lstrip("(*† ")
    if sentence.startswith(("(", "*", "†")) and not NUMBER.match(sentence):
        return True
    if listed("points_back").match(opening) and not listed("points_nowhere").match(opening):
        return True
    return bool(listed("exception").match(opening) or listed("exempts").search(sentence))


def rules_of(text: str) -> tuple[list[str], list[str]]:
    """A passage's introduction, if it is a list, and its rules. An exception to them all makes them one."""
    if "\n" not in text:
        return [], [" ".join(rule) for rule in _rules(split(text))]
    opening: list[str] = []
    items: list[str] = []
    for line in text.split("\n"):
        marked = line.startswith("- ") or NUMBER.match(line)
        if items and (line.startswith(" ") or items[-1].endswith(":")):
            items[-1] += f"\n{line}"
        elif items and (not marked or qualifies(line.removeprefix("- "))):
            return [], [text]
        else:
            (items if marked else opening).append(line)
    return (opening, items) if items else ([], [text])


def _rules(found: list[str]) -> list[list[str]]:
    rules: list[list[str]] = []
    size = 0
    for sentence in found:
        goes_on = listed("goes_on").match(sentence) or len(sentence.split()) < 3
        if rules and (qualifies(sentence) or (goes_on and _may_lean(sentence, size)) or size < 8):
            rules[-1].append(sentence)
            size += len(sentence) + 1
        else:
            rules.append([sentence])
            size = len(sentence)
    return rules


def grouped(found: list[str], *, headed: bool) -> list[str]:
    """A paragraph's sentences in short groups, divided where the subject changes. Under a heading it seldom does."""
    one_subject = headed and len(found) <= MOST_SENTENCES and sum(map(len, found)) <= SHORT
    groups: list[list[str]] = []
    for rule in _rules(found):
        if groups and (one_subject or _belong_together(groups[-1], rule)):
            groups[-1] += rule
        else:
            groups.append(rule)
    return [" ".join(group) for group in groups]


def _may_lean(sentence: str, size: int) -> bool:
    """A condition may make a passage longer than a mere continuation may."""
    return size + len(sentence) <= (2 * SHORT if sentence.lower().startswith("if ") else SHORT)


def _belong_together(group: list[str], rule: list[str]) -> bool:
    both = [*group, *rule]
    if len(both) > MOST_SENTENCES or sum(map(len, both)) > SHORT:
        return False
    shared = subjects(" ".join(group)) & subjects(rule[0])
    return any(word.isalpha() and not listed("any_subject").fullmatch(word) for word in shared)
