"""Mends slips of the finger, and leaves every real word alone: "cart" is no slip for "card"."""

import re
from collections.abc import Iterator
from functools import cache
from string import ascii_lowercase

from clara.judgment.catalogue.lexicon import lexicon, stem
from clara.judgment.catalogue.listing import topics
from clara.judgment.embedding import Embedder
from clara.judgment.wording import key
from clara.records.vocabulary import Language

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUND_ALIKE = ("aeiouy", "csz", "ck")


def respell(text: str, language: Language, embedder: Embedder | None, expected: frozenset[str] = frozenset()) -> str:
    """`expected` holds the words of the policies, which a slip most likely meant."""
    if embedder is None:
        return text
    common = _common(language)

    def mend(found: re.Match[str]) -> str:
        word = key(found[0])
        if word in common or word in expected or embedder.knows(word) or embedder.knows(word.removesuffix("s")):
            return found[0]
        # The model's vocabulary cannot tell a real Spanish word from a slip.
        if language == "es" and len(word) < 7:
            return found[0]
        near = list(_one_slip_from(word))
        return next((meant for known in (expected, common) for meant in near if meant in known), found[0])

    return re.sub(r"(?<![\w'’])[^\W\d_]{3,20}(?![\w'’])", mend, text)


def _one_slip_from(word: str) -> Iterator[str]:
    """The likelier slips first."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    yield from (left + right[1] + right[0] + right[2:] for left, right in cuts if len(right) > 1)
    yield from (left + letter + right for left, right in cuts[1:] for letter in ascii_lowercase)
    yield from (left + right[1:] for left, right in cuts[1:-1] if len(word) > 4)
    yield from (left + letter + right[1:] for left, right in cuts[1:-1] for letter in _mistaken_for(right[0]))


def _mistaken_for(letter: str) -> str:
    beside = (row[max(row.index(letter) - 1, 0) : row.index(letter) + 2] for row in _KEYBOARD if letter in row)
    return "".join([*beside, *(sounds for sounds in _SOUND_ALIKE if letter in sounds)])


@cache
def _common(language: Language) -> frozenset[str]:
    asked = key(" ".join(topic.question for topic in topics())).split()
    words = {*asked, *lexicon("en").words, *lexicon(language).words, *lexicon(language).markers}
    return frozenset(words | {f"{word}s" for word in words if len(word) > 2 and stem(word) == stem(f"{word}s")})
