"""A colleague's own signature, learned from the way their mails end."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from clara.mailbox.reading.closings import SIGN_OFF, WORD, is_name
from clara.mailbox.reading.phrases import Phrases

_DECISION_WORDS = Phrases("signatures").words("decision_words")
_TALLEST = 30


def learn_signature(earlier: Sequence[str]) -> str:
    """The closing lines that a colleague's recent mails share, under messages that differ.

    The order of the lines does not matter, so each text may be an arrival's `text` followed by its
    `trimmed`. That keeps a signature learned once it is being cut.
    """
    mails = [_written(text) for text in earlier]
    seen = Counter(line for lines in mails for line in set(lines))
    closings: dict[str, list[str]] = {}
    for lines in mails:
        closing = list(takewhile(lambda line: seen[line] > 1, reversed(lines[1:][-_TALLEST:])))[::-1]
        message = " ".join(lines[: len(lines) - len(closing)])
        if not message.endswith((",", ":")):  # under a greeting stands the answer itself
            closings[message.casefold()] = [line for line in closing if not _decides(line)]
    shared = Counter(line for closing in closings.values() for line in set(closing))
    signature: list[str] = []
    for line in max(closings.values(), key=lambda closing: sum(shared[line] for line in closing), default=[]):
        # Above the name, only a line that ends nearly every mail is a motto and not a frequent answer.
        signed = signature or is_name(line) or SIGN_OFF.match(line)
        if shared[line] >= (max(2, len(mails) / 3) if signed else max(3, len(mails) * 0.75)):
            signature.append(line)
    return "\n".join(signature)


def learned_lines(lines: list[str], signature: str) -> set[int]:
    """The numbers of the lines that are this signature's, provided that half of it is there."""
    wanted = set(_written(signature))
    last = {words: number for number, line in enumerate(lines) if (words := " ".join(line.split())) in wanted}
    return set(last.values()) if 2 * len(last) >= len(wanted) else set()


def _written(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def _decides(line: str) -> bool:
    return "$" in line or not _DECISION_WORDS.isdisjoint(WORD.findall(line.lower()))
