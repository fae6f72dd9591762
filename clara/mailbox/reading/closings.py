"""What one line near the end of a mail is: a name, a sign-off, a contact detail or a sentence."""

import re
import unicodedata
from functools import lru_cache

from clara.mailbox.reading.headers import ADDRESS, Address
from clara.mailbox.reading.phrases import Phrases

_PHRASES = Phrases("signatures")
SIGN_OFF = _PHRASES.pattern(r"(?:%sign_off%|%thanks%)(?:[,.!\s]{0,4}$|[,.!]? ?[-–—,] ?(?P<name>.{1,40})$)")
_TITLE = _PHRASES.pattern(r"\b%title%\b")
_TAGLINE = _PHRASES.pattern(r"\W{0,4}(?:please )?%tagline%")
_LABEL = _PHRASES.pattern(r"\b%contact_label%\b[.:]?")
AFTERTHOUGHT = _PHRASES.pattern(r"\W{0,3}%afterthought%")
_SENTENCE_WORDS = _PHRASES.words("sentence_words")
_JOINING_WORDS = _PHRASES.words("joining_words")
PHONE = re.compile(r"(?<![\w.])(?:\+\d{1,3}[ .-]?)?\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}\b|\+\d[\d ().-]{7,18}\d")
_CONTACT = re.compile(rf"{PHONE.pattern}|{ADDRESS.pattern}|<?(?:https?://|www\.)\S+")
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
AFTER_NAME = re.compile(r" ?[|,•·/] ?| [-–—] ")
_SMILE = re.compile(r"[:;]-?[)D]")


# Each line is asked about once for every line above it.
_remembered = lru_cache(maxsize=128)


@_remembered
def has_title(line: str) -> bool:
    return bool(_TITLE.search(line))


@_remembered
def has_contact(line: str) -> bool:
    return bool(_CONTACT.search(line))


@_remembered
def is_sentence(line: str) -> bool:
    if len(line) > 600 or AFTERTHOUGHT.match(line) or re.match(r"\d{1,2}[.:)] ", line):
        return True
    if _TAGLINE.match(line) and "?" not in line:
        return False
    rest = _LABEL.sub("", _CONTACT.sub("", line))
    words = WORD.findall(rest)
    lower = [word for word in words if word.islower() and word not in _JOINING_WORDS and len(word) > 2]
    # "ME" and "MI" before a ZIP code are states.
    spoken = not _SENTENCE_WORDS.isdisjoint(WORD.findall(re.sub(r"\b[A-Z]{2},? \d{5}", "", rest).lower()))
    return spoken or "?" in rest or "$" in rest or len(lower) > 1 or (bool(lower) and rest.endswith((".", "!")))


def is_name(line: str, *, any_case: bool = False) -> bool:
    if len(line) > 200:
        return False
    name = AFTER_NAME.split(_SMILE.sub("", line).strip("-–—~*/_ "))[0]
    words = WORD.findall(name)
    capitals = any_case or all(word[0].isupper() or word in _JOINING_WORDS for word in words)
    return 0 < len(words) < 6 and capitals and not re.search(r"[\d:@!]", name) and not is_sentence(line)


def is_senders(line: str, sender: Address) -> bool:
    """Whether the line opens with the sender's name, as their From header gives it."""
    known = WORD.findall(_folded(f"{sender.name[:100]} {sender.mailbox}"))
    name = AFTER_NAME.split(line[:100].strip("-–—~*/_ "))[0]
    words = WORD.findall(_folded(name))
    if not words or words[0] not in known:
        return len(words) == 2 and sender.mailbox in {words[0][0] + words[1], words[0] + words[1]}
    # "Will do" from Will, and "Bill her" from Bill, are answers.
    return set(words) <= set(known) or (name.istitle() and not is_sentence(name))


def _folded(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(each))
