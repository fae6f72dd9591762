"""The sender's new words: above the quote, below it, and inside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from clara.mailbox.reading import quotes
from clara.mailbox.reading.boilerplate import without_banners
from clara.mailbox.reading.headers import Address
from clara.mailbox.reading.phrases import Phrases
from clara.mailbox.reading.quotes import Line
from clara.mailbox.reading.signatures import trim
from clara.mailbox.reading.subtraction import Copy, Span, find_copy
from clara.records import tokens

_PHRASES = Phrases("quotes")
_POINTS_BELOW = _PHRASES.pattern("%points_below%")
_AFTER_QUESTION = _PHRASES.pattern(
    r"\?[\t\x20]{1,8}((?:[-–>\[]|%answer_opens%\b|(?-i:[A-ZÍ]{2}[^a-z\n?]{0,300}$))[^\n?]{0,300})$"
)
_ITEM = re.compile(r"^[ *]{0,8}\d{1,3}[.)] ", re.MULTILINE)
_TOKEN = re.compile(rf"(?:\bRef:\s{{0,3}}|\+)?{tokens.PATTERN.pattern}", re.IGNORECASE)


@dataclass(frozen=True)
class NewWords:
    text: str
    inline: tuple[tuple[str, str], ...] = ()
    trimmed: str = ""
    doubtful: bool = False


def new_words(body: str, sender: Address, *, replying: bool, sent: Sequence[str] = (), signature: str = "") -> NewWords:
    top, quote, typed = _divide(body, replying)
    top, quote, typed, doubtful = _look_inside(top, quote, typed, sent)
    above = trim(without_banners(top), sender, signature)
    # In a first mail, what looked like a quote may be the sender's own, so life safety should read it.
    texts, inline, cuts = [above.text], [], [above.cut, "" if replying else quote]
    doubtful |= above.doubtful
    last = 0
    for start, end in _merged(typed, quote):
        answer = trim(quote[start:end], sender, signature, below_quote=end >= len(quote.rstrip()))
        cuts.append(answer.cut)
        if words := tidy(answer.text):
            texts.append(words)
            inline.append((_just_above(quote[last:start]), words))
        last = end
    return NewWords(tidy("\n\n".join(texts)), tuple(inline), tidy("\n\n".join(cuts)), doubtful)


def tidy(text: str) -> str:
    lines = (line.rstrip() for line in scrubbed(text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def scrubbed(text: str) -> str:
    """A token is its holder's proof, so it must not travel on in anybody's words."""
    return _TOKEN.sub("", text) if tokens.PATTERN.search(text) else text


def _divide(body: str, replying: bool) -> tuple[str, str, list[Span]]:
    """The text above the quote; the newest quoted mail; and the lines in it that carry no quote mark.

    Older mail is left out: what others typed there is not this sender's.
    """
    lines, written = quotes.lines_of(body), body.split("\n")
    found = {each.start: each for each in quotes.introductions(lines, replying=replying)}
    marked = (number for number in range(len(lines)) if replying and _is_quoted(lines, number))
    start = min([*found, next(marked, len(lines))])
    kept: list[tuple[str, bool]] = []
    unmarked = older = False
    at = start
    while at < len(lines):
        line = lines[at]
        if introduction := found.get(at):
            older |= any(text.strip() and not own for text, own in kept)
            below = quotes.next_written(lines, introduction.end)
            unmarked |= not line.depth and not (below < len(lines) and lines[below].depth)
            at = introduction.end
            continue
        if not unmarked and not line.depth:
            kept.append((line.text, True))
        elif not older and line.depth <= 1:
            kept.append((line.text, False))
        elif kept and kept[-1][1]:
            kept.append(("…", False))
        at += 1
    offsets = [0, *accumulate(len(text) + 1 for text, _ in kept)]
    typed = [(offsets[n], offsets[n + 1] - 1) for n, (text, own) in enumerate(kept) if own and text.strip()]
    return "\n".join(written[:start]), "\n".join(text for text, _ in kept), typed


def _is_quoted(lines: Sequence[Line], at: int) -> bool:
    """A lone `>$50 needs my approval` means "more than"."""
    alone = not any(line.depth for line in [*lines[max(0, at - 1) : at], *lines[at + 1 : at + 2]])
    return bool(lines[at].depth) and not (alone and re.match(r"\$\d|\d+ ", lines[at].text))


def _look_inside(top: str, quote: str, typed: list[Span], sent: Sequence[str]) -> tuple[str, str, list[Span], bool]:
    """Use Clara's own text to find what the marks do not show. The last value says whether it is in doubt."""
    # A program that wraps a quoted line may leave its end unmarked, so those lines are compared too.
    copy = find_copy(quote, sent)
    if copy and copy.share >= 0.5:
        marked_only = find_copy(_blanked(quote, typed), sent) if typed else copy
        if marked_only and marked_only.share >= copy.share - 1e-9:
            copy = marked_only
        elif (
            copy.framed
            and copy.share > 0.9
            and all(end - start < 40 for start, end in typed if _hers(copy, start, end))
        ):
            typed = [span for span in typed if not _hers(copy, *span)]
        else:
            copy = marked_only or copy
        # Below her last line, an answer cannot be told from a footer that a server added.
        tail = trim(_blanked(quote, typed)[copy.end :], Address(), below_quote=True).text
        below = [(copy.end, len(quote))] if re.search(r"\w", tail) else []
        footer = bool(below) and bool(trim(top, Address()).text) and not _POINTS_BELOW.search(top)
        return top, quote, [*typed, *copy.typed, *below], copy.edited or footer
    copy = find_copy(top, sent)
    if copy and copy.framed and copy.share >= 0.6 and copy.end - copy.start > 60:
        spans = [(start - copy.start, end - copy.start) for start, end in [*copy.typed, (copy.end, len(top))]]
        return top[: copy.start], top[copy.start :], spans, copy.edited
    if not typed and quote.strip() and _POINTS_BELOW.search(top):
        return top, quote, _after_questions(quote), True
    return top, quote, typed, False


def _hers(copy: Copy, start: int, end: int) -> bool:
    inside = copy.start <= start and end <= copy.end + 1
    return inside and not any(low < end and start < high for low, high in copy.typed)


def _blanked(text: str, spans: list[Span]) -> str:
    pieces, last = [], 0
    for start, end in spans:
        pieces += [text[last:start], " " * (end - start)]
        last = end
    return "".join([*pieces, text[last:]])


def _after_questions(quote: str) -> list[Span]:
    """Without the original, only what reads like an answer at the end of a question's line."""
    spans, at = [], 0
    for line in quote.split("\n"):
        if answer := _AFTER_QUESTION.search(line[:1_000].rstrip()):
            spans.append((at + answer.start(1), at + answer.end(1)))
        at += len(line) + 1
    return spans


def _merged(spans: list[Span], text: str) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip():
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return merged


def _just_above(quoted: str) -> str:
    """The numbered item that an answer stands under, or else the last paragraph."""
    items = list(_ITEM.finditer(quoted))
    if items and not tokens.PATTERN.search(quoted, items[-1].start()):
        return tidy(quoted[items[-1].start() :])
    return tidy(quoted).rpartition("\n\n")[2].strip()
