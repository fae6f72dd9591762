"""Takes off a colleague's reply what is addressed to Clara: a greeting, the sign-off, and words that steer her."""

import re
from collections.abc import Iterable
from pathlib import Path

from clara.guards import privacy
from clara.text import phrasebook, sentences, wording
from clara.text.phrasebook import Phrasebook

BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))
LONGEST_SIGN_OFF = 50  # characters
LONGEST_SIGNATURE = 8  # lines
_JOINTS = " \t\n,;:-–—"
_BEFORE_A_SIGN_OFF = re.compile(r"(?<=[.!?,]) | [-–—~]{1,3} ?| (?=(?i:thanks|thx|ty)\b)")
_CONTACT = re.compile(r"\d{3}[-.]\d{4}|\w@\w")


def for_the_person(text: str, writer: str, asker: str) -> str:
    """The reply as the person is to read it. Nothing is reworded."""
    meant = unsteered(body(text, writer, asker))
    relay = _without("tell_them", meant, asker)
    # In words to the person, "them" is someone else: "Call the gas company, and tell them your unit."
    of_others = BOOK.has("tell_others", meant) and not BOOK.opens("tell_them", _masked(meant, asker))
    return meant if of_others and addresses(relay, asker) else relay


def body(text: str, writer: str, asker: str = "") -> str:
    return _without("to_clara", _unsigned(text.strip(), writer), asker, capitalise=False)


def unsteered(text: str) -> str:
    """The text without directions to Clara, such as "just this once" and "for all my properties"."""
    return _without("correcting", _without("steering", text, capitalise=False))


def greets(text: str, asker: str) -> bool:
    """Whether it opens by addressing the person by name."""
    return BOOK.opens("greets_them", _masked(text[:200], asker))


def addresses(text: str, asker: str) -> bool:
    """Whether it speaks to the person anywhere: "you", or "Sorry, Greg"."""
    return BOOK.has("to_them", _masked(text, asker))


def after(name: str, text: str, asker: str) -> str | None:
    """What follows the first phrase of a list, such as "told her"."""
    found = phrasebook.spans(BOOK.named[name], _masked(text, asker))
    return capitalised(text[found[0][1] :].lstrip(_JOINTS + ".!")) if found else None


def cut(text: str, spans: Iterable[tuple[int, int]], *, capitalise: bool = True) -> str:
    """The text without these stretches, and without the punctuation that only joined them to the rest."""
    for start, end in reversed(_joined(text, spans)):
        before, rest = text[:start].rstrip(" \t"), text[end:].lstrip(" \t")
        if before.endswith("(") and rest.lstrip(".").startswith(")"):
            before, rest = before[:-1].rstrip(), rest.lstrip(".")[1:].lstrip(" ")
        if not before or before[-1] in ".!?\n":
            rest = rest.lstrip(_JOINTS.replace("\n", "") + ".!")
            rest = capitalised(rest) if capitalise else rest
        elif not rest or rest[0] in ".!,;\n" or text[end - 1] in ".!?":
            before = before.rstrip(_JOINTS + "(") + (text[end - 1] if text[end - 1] in ".!" else "")
        text = before + " " * bool(before and rest and before[-1] != "\n" and rest[0] not in ".!,;\n") + rest
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _joined(text: str, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """In order, and as one where they overlap or touch: cutting one of those would move the end of the other."""
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip(" \t,;:-–—("):
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined


def capitalised(text: str) -> str:
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if re.fullmatch(r"[a-zá-ú'’]+[,.!]?", first) else text


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(r"[\"“][^\"“”]*[\"”]", text) else text


def _without(name: str, text: str, asker: str = "", *, capitalise: bool = True) -> str:
    found = phrasebook.spans(BOOK.named[name], _masked(text, asker))
    rest = cut(text, found, capitalise=capitalise) if found else text
    return unquoted(rest) if found else rest


def _masked(text: str, asker: str) -> str:
    names = set(privacy.names_in(text, asker)) | set(asker.split()[:1])
    return re.sub(r"[^\W\d_]+", lambda word: "ø" * len(word[0]) if word[0] in names else word[0], text)


def _unsigned(text: str, writer: str) -> str:
    lines = text.split("\n")
    for number in range(max(0, len(lines) - LONGEST_SIGNATURE), len(lines)):
        if _signs(lines[number], writer, initials=number > 0) and all(
            _in_signature(later, writer) for later in lines[number + 1 :]
        ):
            text = "\n".join(lines[:number]).strip()
            break
    for joint in _BEFORE_A_SIGN_OFF.finditer(text, max(0, len(text) - LONGEST_SIGN_OFF)):
        # "Ask Sam, Maya" is signed, but "Jan 5, M" would only look so.
        if _signs(text[joint.end() :], writer, initials=joint[0] != " "):
            return text[: joint.start()].rstrip(_JOINTS)
    return text


def _signs(line: str, writer: str, *, initials: bool = True) -> bool:
    names, line = wording.key(writer).split(), line.strip()
    if initials and names:
        names += [names[0][0], names[-1][0], "".join(name[0] for name in names)]
    if len(line) > LONGEST_SIGN_OFF or not wording.key(line):
        return False
    rest = wording.key(BOOK.without("sign_off", line)).split()
    nicknamed = len(rest) == 1 and BOOK.has("sign_off", line) and re.search(r"[,-] ?[A-Z][a-z]+$", line)  # Thanks, Liz
    return bool(nicknamed or re.fullmatch(r"[-–—~]{1,3}[A-Z][A-Za-z]*", line)) or all(word in names for word in rest)


def _in_signature(line: str, writer: str) -> bool:
    titled = len(line.split()) <= 8 and all(word[0].isupper() for word in re.findall(r"[^\W\d]{4,}", line))
    fits = (titled or _CONTACT.search(line)) and "$" not in line and not sentences.BULLET.match(line)
    return _signs(line, writer) or (bool(fits) and len(line.split()) <= 8)
