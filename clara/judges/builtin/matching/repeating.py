"""Whether two texts ask one question in nearly the same words."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path

from clara.text import spanish, wording
from clara.text.embedding import Embedder
from clara.text.phrasebook import Phrasebook, plain

BOOK = Phrasebook(Path(__file__).with_name("words.toml"))
WANTS = {name: BOOK.pattern(listed) for name, listed in BOOK.data["wants"].items()}
SYNONYMS = 0.9  # the least cosine: "bike" and "bicycle" reach it, "Saturday" and "Sunday" do not
MISSPELT = 0.8  # the least share of letters in common
LONGEST = 400  # characters; a longer text repeats only itself


def repeats(one: str, other: str, embedder: Embedder | None) -> bool:
    """Whether two texts ask the same question: they differ only in grammar, a synonym or a slip of the finger."""
    if wording.key(one) == wording.key(other):
        return bool(wording.key(one))
    if embedder is None or max(len(one), len(other)) > LONGEST:
        return False
    (wants, words), (other_wants, other_words) = terms(one), terms(other)
    if wants != other_wants or not words or not other_words:
        return False
    if _mine_and_yours(one, other):
        return False
    if "".join(words) == "".join(other_words):  # "car wash" and "carwash"
        return True
    if len(words) != len(other_words):
        return False
    if not (_order_matters(one) or _order_matters(other)):
        words, other_words = _unshared(words, other_words), _unshared(other_words, words)
    return len(words) == len(other_words) and all(
        same_word(word, twin, embedder) for word, twin in zip(words, other_words, strict=True)
    )


@lru_cache(maxsize=8192)
def terms(text: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """What kind of thing a question wants, and the rest of its words that matter, in order."""
    rest, wants = plain(spanish.in_english(text)), set()
    for name, pattern in WANTS.items():
        rest, found = pattern.subn("the", rest)
        wants |= {name} if found else set()
    words = re.findall(r"\w+", BOOK.named["empty"].sub("", rest))
    # "Where can I park?" wants a place, not leave, and "What does it cost?" only a price.
    return frozenset(wants - {"leave", "thing"} or wants), tuple(
        "not" if wording.denies(word) else word for word in words
    )


def same_word(one: str, other: str, embedder: Embedder) -> bool:
    if wording.stem(one) == wording.stem(other):
        return True
    if wording.has_figure(one + other):
        return False
    if embedder.knows(one) and embedder.knows(other):
        first, second = embedder.embed([one, other])
        return float(first @ second) >= SYNONYMS
    alike = one[0] == other[0] and abs(len(one) - len(other)) < 2  # "nonrefundable" is no slip for "refundable"
    return alike and SequenceMatcher(None, one, other).ratio() >= MISSPELT


def _order_matters(text: str) -> bool:
    """As in "from a studio to a loft", or "2 dogs and 1 cat"."""
    return BOOK.has("directed", text) or sum(map(wording.has_figure, text.split())) > 1


def _mine_and_yours(one: str, other: str) -> bool:
    return any(BOOK.has("mine", first) and BOOK.has("yours", second) for first, second in ((one, other), (other, one)))


def _unshared(words: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    stems = set(map(wording.stem, others))
    return tuple(word for word in words if wording.stem(word) not in stems)


def restates(new: str, old: str, embedder: Embedder | None) -> bool:
    """Whether two statements say the same but for a price, a time or a count."""
    one, other = (BOOK.named["value"].sub(_without_figures, plain(text)) for text in (new, old))
    return repeats(one, other, embedder)


def _without_figures(value: re.Match[str]) -> str:
    return re.sub(
        r"now |(?<!\d)\d[\d.,]*+(?:st|nd|rd|th| ?[ap]m)?", lambda found: "0" * found[0][0].isdigit(), value[0]
    )


def changes_one_thing(asked: str, question: str, answer: str, embedder: Embedder) -> bool:
    """Whether it is the policy's question but for a word or two on which the answer is silent.

    The sentence model takes "Are cats allowed?" and "Are dogs allowed?" for nearly the same.
    """
    (wants, words), (taught_wants, taught) = terms(asked), terms(question)
    said = wording.key(spanish.in_english(answer)).split()
    new = _unshared(words, taught)
    dropped = [word for word in _unshared(taught, words) if not wording.has_figure(word)]
    if len(new) > 2 or len(dropped) > (1 if new else 2):
        return False
    if not new:  # "the deposit" is not "the pet deposit", and "must I" is not "may I"
        turned = (words != taught and _order_matters(asked)) or _mine_and_yours(asked, question)
        return bool(dropped or turned or (wants ^ taught_wants) & {"duty", "favour"})
    unsaid = [word for word in new if wording.stem(word) not in map(wording.stem, (*said, *taught))]
    return any(not any(same_word(word, other, embedder) for other in dropped) for word in unsaid)
