"""Finding a case's labelled strings in what Clara wrote."""

import re
from collections.abc import Iterable

from clara.text import wording

_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")
_SENTENCE_END = re.compile(r"(?<=[.!?] )|(?<=\n)")
_SHORTEST_STEM = 3


def holds(text: str, phrase: str) -> bool:
    """Whether the phrase is there, whatever its case, white space and kind of quotation marks."""
    return _plain(phrase) in _plain(text)


def has_the_figures(text: str, phrase: str) -> bool:
    return _figures(phrase) <= _figures(text)  # "$45" is not in "$450"


def says(text: str, phrase: str) -> bool:
    """Whether the phrase is there, perhaps reworded: all its figures, and most of its words or their long forms."""
    if not has_the_figures(text, phrase):
        return False
    if holds(text, phrase):
        return True
    wanted, there = _stems(phrase), _stems(text)
    found = sum(any(stem.startswith(short) for stem in there) for short in wanted)
    return 2 * found > len(wanted) if wanted else bool(_figures(phrase))


def without_sentences(text: str, phrases: Iterable[str]) -> str:
    """The text, less each sentence that has a part of one of the phrases."""
    flat = text.translate(_STRAIGHT)
    patterns = (r"\s+".join(map(re.escape, phrase.translate(_STRAIGHT).split())) for phrase in phrases)
    spans = [found.span() for pattern in patterns for found in re.finditer(pattern, flat, re.IGNORECASE)]
    kept, start = [], 0
    for sentence in _SENTENCE_END.split(text):
        end = start + len(sentence)
        if any(first < end and start < last for first, last in spans):
            sentence = "\n" if sentence.endswith("\n") else ""
        kept.append(sentence)
        start = end
    return "".join(kept).strip()


def _plain(text: str) -> str:
    lines = (line.lstrip("> ") for line in text.translate(_STRAIGHT).casefold().splitlines())
    return " ".join(" ".join(lines).split())


def _figures(text: str) -> set[str]:
    return {found.replace(",", "").removesuffix(".00").removesuffix(":00") for found in _FIGURE.findall(text)}


def _stems(text: str) -> set[str]:
    return {stem for stem in wording.subjects(_FIGURE.sub(" ", text)) if len(stem) >= _SHORTEST_STEM}
