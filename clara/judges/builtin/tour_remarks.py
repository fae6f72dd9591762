"""Cuts a text into remarks, and says what each does about a tour. The labels are those of `training/tours`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from pathlib import Path

from clara.judges.builtin import sorting
from clara.judges.commands import times
from clara.judges.commands.tours import BOOK
from clara.judges.tours import When
from clara.text.classifier import Classifier, Odds
from clara.text.embedding import Embedder

TOURS = Classifier(Path(__file__).parent / "weights" / "tours.npz")
ANY_TIME = "thursday at 3"  # every time reads so to the classifier, which is to learn only the words around it
WILLING = ("wants", "proposes", "agrees", "confirms", "moves")

_MARK = re.compile("\0(\\d{1,3})\0")
_JOINT = re.compile(r"[,;:] | - | (?=(?:but|so|and|because|since|pero|asi que|porque|y) )")


@dataclass(frozen=True)
class Remark:
    """One clause. A time is taken only on the word of its own clause."""

    sentence: str  # the one that it is part of, as it was written
    text: str  # simplified, with ANY_TIME for each time
    odds: Odds
    free: Sequence[When]  # named with no "not" beside them
    ruled_out: Sequence[When]
    hedged: bool
    negated: bool

    @property
    def label(self) -> str:
        best = max(self.odds, key=self.odds.__getitem__)
        return max(WILLING, key=self.odds.__getitem__) if self.chance(*WILLING) > self.odds[best] else best

    def chance(self, *labels: str) -> float:
        return sum(self.odds[label] for label in labels)


def remarks_in(text: str, now: datetime, offered: Sequence[datetime], embedder: Embedder | None) -> Iterator[Remark]:
    for piece in sorting.pieces(text):
        simple = times.simplified(piece.text.replace("\0", ""))
        named = times.named_in(simple, now, offered)
        hedged = BOOK.has("hedges", BOOK.without("only_polite", simple)) or len(piece.text) > times.LONGEST
        clauses = _clauses(_marked(simple, named))
        for at, clause in enumerate(clauses):
            words = _MARK.sub(ANY_TIME, clause)
            negated = BOOK.has("negates", words)
            # "Tuesday at 2, I'm afraid, won't work"
            after = takewhile(lambda later: not _MARK.search(later), clauses[at + 1 :])
            found = list(_times(clause, named, negated=negated or BOOK.has("negates", ", ".join(after))))
            free, ruled_out = ([when for when, is_free in found if is_free is which] for which in (True, False))
            yield Remark(piece.text, words, TOURS.odds(words, embedder), free, ruled_out, hedged, negated)


def _marked(text: str, named: Sequence[times.Named]) -> str:
    """The text with each time's number in place of its words."""
    for number, each in reversed(list(enumerate(named))):
        for start, end in reversed(each.spans[1:]):
            text = text[:start].rstrip(", ") + text[end:]
        start, end = each.spans[0]
        text = f"{text[:start]}\0{number}\0{text[end:]}"
    return text


def _clauses(marked: str) -> list[str]:
    """A clause that only lists a time stays with its neighbour, whose "not" may be meant for it too."""
    clauses: list[str] = []
    for clause in _JOINT.split(marked):
        if clauses and (_only_lists(clause) or _only_lists(clauses[-1])):
            clauses[-1] += f", {clause}"
        else:
            clauses.append(clause)
    return clauses


def _only_lists(clause: str) -> bool:
    return BOOK.is_only("fillers", _MARK.sub("", clause))


def _times(clause: str, named: Sequence[times.Named], *, negated: bool) -> Iterator[tuple[When, bool]]:
    shifted = BOOK.has("shifts", _MARK.sub(ANY_TIME, clause))
    for mark in _MARK.finditer(clause):
        when = named[int(mark[1])].when
        given_up = BOOK.has("gives_up", " ".join(clause[: mark.start()].split()[-3:]).rpartition("\0")[2])
        yield replace(when, doubtful=when.doubtful or shifted), not (negated or given_up)
