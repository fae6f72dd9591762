"""What must not become policy: anything that ties a text to one person, and anything that opens a door."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_SECRET = _WORDS["secret"]


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


_PERSONAL = _whole("|".join(_WORDS["personal"]))
_IMPERSONAL = _whole(_WORDS["impersonal"])
_EVERYDAY_NAMES = frozenset(_WORDS["everyday_names"].split())
_NOT_NAMES = frozenset(_WORDS["not_names"].split())

_SECRET_NAME = _whole(_SECRET["names"])
_PASSWORD = _whole(_SECRET["passwords"])
_HARMLESS = _whole(_SECRET["harmless"])
_ENTRANCE = _whole(_SECRET["entrances"])
_KEYING = _whole(_SECRET["keying"])
_HIDDEN_KEY = re.compile(_SECRET["hidden_key"], re.IGNORECASE)
_OTHER_FIGURES = re.compile(_SECRET["other_figures"], re.IGNORECASE)
_POINTERS = frozenset(_SECRET["pointers"].split())
_CODE = re.compile(r"\d(?:[ -]?\d){2}|[A-Za-z]{3}\d|\d[A-Za-z]\d|[A-Za-z]\d\d")
_STATED = re.compile(r"(?:\b(?:is|es|to|it['’]?s)\s|[:=])\s*(?:now\s|ahora\s)?[\"“']?([^\W\d]+)", re.I)


def personal_in(text: str, *, name: str = "", unit: str = "") -> str | None:
    """The first thing found that ties the text to one person: a name, a unit, a balance, he or she."""
    text = _IMPERSONAL.sub("", " ".join(text.split()))
    if found := next(names_in(text, name), None):
        return found
    # A unit called "A" or "2" cannot be told from an article or a count unless it is labelled as a unit.
    number = re.sub(r"(?i)^(?:unit|apt\.?|apartment)?\s*#?", "", unit.strip())
    if number:
        bare = len(number) > 2 or (len(number) == 2 and not number.isdigit())
        pattern = _WORDS["own_unit"].replace("{unit}", re.escape(number))
        if own := _whole(pattern if bare else rf"(?:unit|apt\.?|#) ?{pattern}").search(text):
            return own[0]
    return match[0] if (match := _PERSONAL.search(text)) else None


def names_in(text: str, name: str) -> Iterator[str]:
    """Each place where the text uses a part of this name, as written there."""
    parts = set(re.findall(r"[^\W\d_]{2,}", _plain(name.split("@")[0]))) - _NOT_NAMES
    for word in re.finditer(r"[^\W\d_]+", text):
        plain = _plain(word[0])
        if plain not in parts:
            continue
        before = text[max(0, word.start() - 3) : word.start()].rstrip()
        capitalised = word[0][0].isupper() and before[-1:] not in ("", ".", "!", "?")
        if plain not in _EVERYDAY_NAMES or capitalised or text.startswith(("'s", "’s"), word.end()):
            yield word[0]


def holds_secret(question: str, answer: str) -> bool:
    """Whether the answer gives an actual code or password, as opposed to saying how one is obtained."""
    question, answer = (_HARMLESS.sub("", " ".join(text.split())) for text in (question, answer))
    answer = _OTHER_FIGURES.sub(" ~ ", answer)
    both = f"{question} {answer}"
    if _HIDDEN_KEY.search(answer) or (_ENTRANCE.search(both) and _KEYING.search(answer)):
        return True
    if _SECRET_NAME.search(both) and _CODE.search(answer):
        return True
    if _ENTRANCE.search(question) and re.fullmatch(r"(?i)(?:it['’]?s )?\d{4,8}\W*", answer):
        return True
    values = [
        stated[1]
        for named in _PASSWORD.finditer(answer)
        if (stated := _STATED.search(re.split(r"[.!?] ", answer[named.end() : named.end() + 60])[0]))
    ]
    if _PASSWORD.search(question) and (stated := _STATED.match(answer)):
        values.append(stated[1])
    elif _PASSWORD.search(question) and len(answer.split()) <= 3:
        values += re.findall(r"[^\W\d]{4,}", answer.split(" ")[0])
    return any(value.lower() not in _POINTERS for value in values)


def _plain(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(c))
