"""The earlier mail that a message quotes, and how much of it is news to Clara."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from clara.mailbox.reading import quotes
from clara.mailbox.reading.boilerplate import split_banners
from clara.mailbox.reading.earlier import Earlier
from clara.mailbox.reading.headers import Address
from clara.mailbox.reading.new_words import tidy
from clara.mailbox.reading.signatures import trim

LONGEST = 20_000  # characters
MOST_MAILS = 20

_PARAGRAPH_END = re.compile(r"\n{2,}")
_WORD = re.compile(r"\w")


def unseen_in(quoted: str, seen: Iterable[str]) -> str:
    """The quoted mails without the paragraphs that are in `seen`. One with nothing left loses its heading too."""
    earlier, kept = Earlier(seen), []
    for heading, text in islice(_mails(quoted), MOST_MAILS):
        # A server may have put a banner above Clara's mail, or a footer below it.
        words = tidy(trim(split_banners(text)[1], Address(), below_quote=True).text)
        if news := [each for each in _PARAGRAPH_END.split(words) if _WORD.search(earlier.taken_from(each))]:
            kept += [heading, *news]
    return tidy("\n\n".join(kept))


def _mails(quoted: str) -> Iterator[tuple[str, str]]:
    """Each quoted mail's heading and text, without quote marks."""
    lines = quotes.lines_of(quoted)

    def between(start: int, end: int) -> str:
        return "\n".join(line.text for line in lines[start:end] if not quotes.RULE.fullmatch(line.text))

    heading, start = "", 0
    for introduction in quotes.introductions(lines, replying=True):
        yield heading, between(start, introduction.start)
        heading, start = between(introduction.start, introduction.end), introduction.end
    yield heading, between(start, len(lines))
