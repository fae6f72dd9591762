"""The sender's new words: above the quote, below it, and inside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from clara.mailbox.reading import quotes
from clara.mailbox.reading.boilerplate import split_banners
from clara.mailbox.reading.headers import Address
from clara.mailbox.reading.inline import Reply, with_hidden_answers
from clara.mailbox.reading.quotes import Line
from clara.mailbox.reading.signatures import trim
from clara.mailbox.reading.subtraction import Span
from clara.records import tokens

_WRITTEN = re.compile(r"\S")
_ITEM = re.compile(r"^[ *]{0,8}\d{1,3}[.)] ", re.MULTILINE)
_TOKEN = re.compile(rf"(?:\bRef:\s{{0,3}}|\+)?{tokens.PATTERN.pattern}", re.IGNORECASE)


@dataclass(frozen=True)
class NewWords:
    text: str
    inline: tuple[tuple[str, str], ...] = ()
    trimmed: str = ""
    doubtful: bool = False
    quoted: str = ""  # all that stands from the first quoted mail on, with its marks


def new_words(body: str, sender: Address, *, replying: bool, sent: Sequence[str] = (), signature: str = "") -> NewWords:
    divided = _divide(body, replying)
    reply = with_hidden_answers(divided, sent)
    banners, top = split_banners(reply.top)
    quote, last, inline = reply.quote, 0, []
    pieces = [trim(top, sender, signature, first_mail=not replying)]
    for start, end in _merged(reply.typed, quote):
        pieces.append(trim(quote[start:end], sender, signature, below_quote=not _WRITTEN.search(quote, end)))
        if words := tidy(pieces[-1].text):
            inline.append((_just_above(quote[last:start]), words))
        last = end
    # In a first mail, what looked like a quote may be the sender's own, so life safety should read it.
    cuts = [banners, *(piece.cut for piece in pieces), "" if replying else quote]
    return NewWords(
        text=tidy("\n\n".join(piece.text for piece in pieces)),
        inline=tuple(inline),
        trimmed=tidy("\n\n".join(cuts)),
        doubtful=reply.doubtful or any(piece.doubtful for piece in pieces),
        quoted=tidy(body[len(divided.top) :]),
    )


def tidy(text: str) -> str:
    lines = (line.rstrip() for line in scrubbed(text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def scrubbed(text: str) -> str:
    """The text without Clara's tokens. A token proves who is replying, so it must never be passed on."""
    return _TOKEN.sub("", text) if tokens.PATTERN.search(text) else text


def _divide(body: str, replying: bool) -> Reply:
    """Mail older than the newest quoted one is left out: what others typed there is not this sender's."""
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
            older = older or any(text.strip() and not own for text, own in kept)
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
    return Reply("\n".join(written[:start]), "\n".join(text for text, _ in kept), typed)


def _is_quoted(lines: Sequence[Line], at: int) -> bool:
    """A lone `>$50 needs my approval` means "more than"."""
    alone = not any(line.depth for line in [*lines[max(0, at - 1) : at], *lines[at + 1 : at + 2]])
    return bool(lines[at].depth) and not (alone and re.match(r"\$\d|\d+ ", lines[at].text))


def _merged(spans: list[Span], text: str) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip():
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return merged


def _just_above(quoted: str) -> str:
    """The last paragraph, from its last numbered item if it has one."""
    paragraph = re.split(r"\n[^\S\n]*\n(?=\S)", quoted.rstrip()[-2_000:])[-1]
    items = [item.start() for item in _ITEM.finditer(paragraph)]
    return tidy(paragraph[items[-1] if items else 0 :])
