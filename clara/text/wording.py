"""Plain comparisons of two texts, for where no judge is needed."""

import hashlib
import re
import tomllib
from functools import lru_cache
from importlib.resources import files

import snowballstemmer

from clara.text.phrasebook import bare

_WORDS = tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8"))
_FILLER = frozenset(_WORDS["filler"].split())
_ABOUT_A_MESSAGE = frozenset(_WORDS["about_a_message"].split())
_NEGATIONS = frozenset(_WORDS["negations"].split())
_ALL_OF_THEM = frozenset(_WORDS["all_of_them"].split())
_FILLED_IN = re.compile(r"[\d@]|://")
LONGEST_WORD = 40
SHORTEST_TEMPLATE = 8  # words; below this, two texts that differ in a number are two texts


def key(text: str) -> str:
    """The same for two texts that differ only in case, accents, spacing or punctuation."""
    return " ".join(re.findall(r"\w+", bare(text.casefold())))


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """The same for a word's plural and its -ing and -ed forms."""
    # A stemmer keeps its place in the word, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word[:LONGEST_WORD]))


def subjects(text: str) -> set[str]:
    """The stems of the words that say what a text is about."""
    return {stem(word) for word in key(text).split() if word not in _FILLER and len(word) > 1}


def related(one: str, other: str) -> bool:
    """Whether two texts share a word that says what they are about."""
    return bool(subjects(one) & subjects(other))


def without_greeting(text: str, name: str) -> str:
    """What a mail to a person says after "Hi Dana,"."""
    names = "|".join(map(re.escape, [*name.split(), "there", "all"]))
    opening = rf"\s*(?:(?:{_WORDS['greetings']})\b[ ,]*(?:(?:{names})\b ?)*|(?:(?:{names})\b ?)+(?=,))[\s,.!:;-]*"
    return re.sub(rf"\A{opening}", "", text, flags=re.IGNORECASE)


def denies(text: str) -> bool:
    return not _NEGATIONS.isdisjoint(key(text).split())


def asks_how_many(question: str) -> bool:
    return re.search(_WORDS["how_many"], key(question)) is not None


def has_figure(text: str) -> bool:
    return any(character.isdigit() for character in text)


def speaks_of_sending(text: str) -> bool:
    """Whether it is about a message ("don't send that") rather than being one."""
    return not _ABOUT_A_MESSAGE.isdisjoint(key(text).split())


@lru_cache(maxsize=4096)
def books_a_tour(question: str) -> bool:
    return re.search(_WORDS["books_a_tour"], key(question)) is not None


def fingerprint(text: str) -> str | None:
    """The same for texts that differ only in what a template fills in: numbers, links and addresses."""
    words = text[:4000].split()
    if len(words) >= SHORTEST_TEMPLATE:
        words = [word for word in words if not _FILLED_IN.search(word)]
    fixed = key(" ".join(words))
    return hashlib.sha256(fixed.encode()).hexdigest()[:32] if fixed else None


def speaks_of_all(text: str) -> bool:
    """Whether a lesson may be meant for more than one property."""
    return not _ALL_OF_THEM.isdisjoint(key(text).split())
