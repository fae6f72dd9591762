"""What a text is found by, and what a search asks for. Both databases get the same terms: only letters and digits."""

import re
from collections.abc import Iterable
from itertools import pairwise

from clara.records import tokens
from clara.text import wording
from clara.text.phrasebook import bare

LONGEST_TEXT = 100_000
MOST_ASKED = 20
LONGEST_WORD = 40  # the secret of a link is longer, so it is never a term
LONGEST_TERM = 254  # an email address
_UNMARKED = str.maketrans("đłøı", "dloi")  # letters whose stroke is no accent to Unicode
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]++")  # Chinese and Japanese put no space between words
_PHONE = re.compile(r"(?<!\d)(?:\+?1[ .-]?)?\(?(\d{3})\)?[ .-]?(\d{3})[ .-]?(\d{4})(?!\d)")
_DIALLED = re.compile(r"\+[\d ().-]{7,30}")
_JOINT = re.compile(r"(?<=\d),(?=\d{3}\b)|(?<=\d)-(?=[a-z]\b)|(?<=\b[a-z])-(?=\d)")  # 1,875 and 3-B and B-3
_LABELS = frozenset(("unit", "apt", "apartment", "unidad", "matter"))


def asked(search: str) -> set[str]:
    """The words that a match must all have."""
    text = _plain(search)
    if _DIALLED.fullmatch(text) and not _PHONE.fullmatch(text):
        return {"".join(_WORD.findall(text))}
    pieces = _PHONE.sub(r" \1\2\3 ", text).split()
    words = [word for piece in pieces for word in _address(piece) or _WORD.findall(_JOINT.sub("", piece))]
    words = [word[: LONGEST_TERM + 1] for word in words[:MOST_ASKED]]  # PostgreSQL refuses a very long one
    numbered = {word for word, after in pairwise(words) if wording.has_figure(after)}
    return set(words) - (numbered & _LABELS)


def stems(words: Iterable[str]) -> set[str]:
    """So that "leak" finds "leaking"."""
    return {wording.stem(word) if word.isalpha() and len(word) <= LONGEST_WORD else word for word in words}


def of_text(text: str) -> set[str]:
    text = _plain(text[:LONGEST_TEXT])
    words = {word for word in _WORD.findall(f"{text} {_JOINT.sub('', text)}") if len(word) <= LONGEST_WORD}
    words.update(word for piece in text.split() for word in _address(piece))
    for area, exchange, line in _PHONE.findall(text):
        words |= {area + exchange + line, exchange + line, area, exchange, line}
    return stems(words)


def of_person(name: str, unit: str, addresses: Iterable[str]) -> set[str]:
    """The start of a name is enough, and so is the end of a phone number."""
    words = set(_WORD.findall(_plain(name)))
    found = {*_WORD.findall(_plain(unit)), *asked(unit), "".join(_WORD.findall(_plain(unit)))}
    for address in map(_plain, addresses):
        if "@" in address:
            words.update(_WORD.findall(address.partition("@")[0]))
            found.update(_WORD.findall(address), _address(address))
        elif digits := "".join(_WORD.findall(address)):
            found |= {digits[-10:-7], digits[-7:-4], *(digits[start:] for start in range(len(digits) - 3))}
    found |= {word[:end] for word in words for end in range(min(len(word), 2), min(len(word), LONGEST_WORD) + 1)}
    return {term for term in found if 0 < len(term) <= LONGEST_TERM}


def of_message(*texts: str, inline: Iterable[list[str]] = ()) -> str:
    """All the words of a message, as one text. Of replies typed inside a quote, only what was typed."""
    typed = (words for _, words in inline if not any(words in text for text in texts))
    return "\n\n".join(filter(None, (*texts, *typed)))


def _plain(text: str) -> str:
    return bare(tokens.PATTERN.sub(" ", text)).casefold().translate(_UNMARKED)


def _address(piece: str) -> list[str]:
    """A whole email address is one term, or it would match any text that has its parts."""
    is_one = (
        "@" in piece and len(piece) <= LONGEST_TERM and "." in piece.partition("@")[2].strip(".") and "/" not in piece
    )
    return ["".join(_WORD.findall(piece))] if is_one and _WORD.search(piece) else []
