"""What somebody typed into a copy of a mail whose exact text is known.

Words alone are compared, so rewrapping, quote marks and curled punctuation change nothing.
"""

import re
from bisect import bisect_left, insort
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from clara.records import tokens

Span = tuple[int, int]

_MOST_MAILS, _MOST_SENTENCES, _MOST_EDITED, _LONGEST = 8, 400, 6, 30_000
_WORD = re.compile(r"[^\W_]+|[\u2600-\u27bf\U0001f300-\U0001faff]")  # an emoji may be a whole answer
_SENTENCE_END = re.compile(r"\n|(?<=[^\W\d]{2}[.?!])\s")
_LINK = re.compile(r"<https?://[^<>\s]{1,2000}>")
_CLOSING = re.compile(r"""[.?!:;,"”’')\]>*…%/]*+""")
_OPENING = "\"“‘'([<*¿¡$#"


@dataclass(frozen=True)
class Copy:
    start: int
    end: int
    typed: list[Span]  # between its start and its end
    words: int  # how many of the known words are here
    share: float  # and what share of them that is
    framed: bool  # it has the known text's first sentence or its token, which no answer would repeat
    edited: bool  # something was typed in the middle of a sentence
    unmarked: bool = False  # parts of it stand on lines with no quote mark


def find_copy(text: str, known: Sequence[str]) -> Copy | None:
    """The fullest copy in `text` of any of the known mails."""
    if not known:
        return None
    text = _LINK.sub(lambda link: " " * len(link[0]), text[:_LONGEST])
    found = list(_WORD.finditer(text))
    words = [word[0].casefold() for word in found]
    mails = [_sentences(mail) for mail in known[:_MOST_MAILS]]
    placed, sentences = max(
        ((_place(sentences, words), sentences) for sentences in mails),
        key=lambda pair: sum(end - start for _, start, end in pair[0]),
    )
    if not placed:
        return None
    pieces = _place_edited(sentences, words, placed)
    runs = sorted([(start, end) for _, start, end in placed] + pieces)
    spans = [_with_punctuation(text, found[start].start(), found[end - 1].end()) for start, end in runs]
    gaps = [(before[1], after[0]) for before, after in pairwise(spans)]
    matched = sum(end - start for start, end in runs)
    return Copy(
        start=spans[0][0],
        end=spans[-1][1],
        typed=[gap for gap in gaps if _WORD.search(text, *gap)],
        words=matched,
        share=matched / sum(map(len, sentences)),
        framed=placed[0][0] == 0 or bool(tokens.PATTERN.search(text, spans[0][0], spans[-1][1])),
        edited=bool(pieces),
    )


def _sentences(mail: str) -> list[list[str]]:
    pieces = _SENTENCE_END.split(_LINK.sub("", mail[:_LONGEST]))
    sentences = ([word.casefold() for word in _WORD.findall(piece)] for piece in pieces)
    return [words for words in sentences if words][:_MOST_SENTENCES]


def _place(sentences: list[list[str]], words: list[str]) -> list[tuple[int, int, int]]:
    """(sentence, first word, end) for each whole sentence that is found in its proper order.

    The surest go first and fence in the others, so an answer that repeats a sentence is not taken for it.
    """
    text = f" {' '.join(words)} "
    offsets = [0, *accumulate(len(word) + 1 for word in words)]
    needles = [f" {' '.join(sentence)} " for sentence in sentences]
    placed: list[tuple[int, int, int]] = []
    for number in sorted(range(len(needles)), key=lambda n: (text.count(needles[n]) != 1, -len(needles[n]))):
        low, high = _fence(placed, number, len(words))
        at = text.find(needles[number], offsets[low], offsets[high] + 1)
        if at >= 0:
            start = bisect_left(offsets, at)
            insort(placed, (number, start, start + len(sentences[number])))
    return placed


def _fence(placed: list[tuple[int, int, int]], number: int, end: int) -> Span:
    after = bisect_left(placed, (number,))
    return placed[after - 1][2] if after else 0, placed[after][1] if after < len(placed) else end


def _place_edited(sentences: list[list[str]], words: list[str], placed: list[tuple[int, int, int]]) -> list[Span]:
    """The remains of sentences that were typed into or partly deleted."""
    whole = {number for number, _, _ in placed}
    pieces: list[Span] = []
    for number in [number for number in range(len(sentences)) if number not in whole][:_MOST_EDITED]:
        low, high = _fence(placed, number, len(words))
        low = max(low, pieces[-1][1]) if pieces else low
        sentence = sentences[number][:80]
        matcher = SequenceMatcher(None, sentence, words[low : min(high, low + 150)], autojunk=False)
        blocks = [block for block in matcher.get_matching_blocks() if block.size]
        if sum(block.size for block in blocks) >= max(3, 0.75 * len(sentence)):
            pieces += [(low + block.b, low + block.b + block.size) for block in blocks]
    return pieces


def _with_punctuation(text: str, start: int, end: int) -> Span:
    closing = _CLOSING.match(text, end)
    before = text[max(0, start - 8) : start]
    start -= len(before) - len(re.sub(r"(?<=\n)\s{0,8}[-*•] +$", "", before.rstrip(_OPENING)))
    return start, closing.end() if closing else end
