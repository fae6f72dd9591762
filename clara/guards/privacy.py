"""Finds what must not become policy: anything that ties a text to one person, and door codes or passwords."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from clara.guards.secrets import holds_secret, without_keypad_codes
from clara.text.phrasebook import bare

__all__ = ["holds_secret", "names_in", "personal_in", "unfit_to_repeat"]

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


_PERSONAL = _whole("|".join(_WORDS["personal"]))
_IMPERSONAL = _whole(_WORDS["impersonal"])
_LINK, _PHONE, _CODE_LIKE = (re.compile(_WORDS[name]) for name in ("link", "phone", "code_like"))
_AROUND_A_WORD = '.,;:!?¿¡()<>[]"“”'
_EVERYDAY_NAMES = frozenset(_WORDS["everyday_names"].split())
_NOT_NAMES = frozenset(_WORDS["not_names"].split())


def personal_in(text: str, *, name: str = "", unit: str = "", question: str = "") -> str | None:
    """The first thing found that ties the text to one person: a name, a unit, a balance, he or she.

    `question` is what the text answers, which may show that its "#7391" is a code and not a unit.
    """
    text = _IMPERSONAL.sub("", " ".join(text.split()))
    if found := next(names_in(text, name), None):
        return found
    # A unit called "A" or "2" cannot be told from an article or a count unless it is labelled as a unit.
    number = re.sub(r"(?i)^(?:unit|apt\.?|apartment)?\s*#?", "", unit.strip())
    if number:
        distinct = len(number) > 2 or (len(number) == 2 and not number.isdigit())
        pattern = _WORDS["own_unit"].replace("{unit}", re.escape(number))
        if own := _whole(pattern if distinct else rf"(?:unit|apt\.?|#) ?{pattern}").search(text):
            return own[0]
    return match[0] if (match := _PERSONAL.search(without_keypad_codes(question, text))) else None


def unfit_to_repeat(question: str, answer: str = "") -> str | None:
    """What keeps an outsider's question from being shown to other renters, as a policy's question is.

    That is a link, an email address or a phone number which the answer does not give too, or a code or password.
    """
    vouched_for = set(_contacts_in(answer))
    if contact := next((each for each in _contacts_in(question) if each not in vouched_for), None):
        return contact
    guessed = _CODE_LIKE.search(question)
    return guessed[0] if guessed and holds_secret("", question) and guessed[0] not in answer else None


def _contacts_in(text: str) -> Iterator[str]:
    words = (word.strip(_AROUND_A_WORD) for word in bare(text).casefold().split())
    yield from (word for word in words if _LINK.search(word))
    yield from _PHONE.findall(bare(text))


def names_in(text: str, name: str) -> Iterator[str]:
    """Each place where the text uses a part of this name, as written there."""
    parts = set(re.findall(r"[^\W\d_]{2,}", bare(re.sub("['’]", " ", name.split("@")[0].casefold())))) - _NOT_NAMES
    for word in re.finditer(r"[^\W\d_]+", text):
        plain = bare(word[0].casefold())
        if plain not in parts:
            continue
        before = text[max(0, word.start() - 3) : word.start()].rstrip()
        capitalised = word[0][0].isupper() and before[-1:] not in ("", ".", "!", "?")
        if plain not in _EVERYDAY_NAMES or capitalised or text.startswith(("'s", "’s"), word.end()):
            yield word[0]
