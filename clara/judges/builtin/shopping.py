"""Reads what a person wants of a home, and whether they still want one. The labels are those of `training/shopping`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from clara.judges.builtin import sorting
from clara.judges.commands import home_words
from clara.judges.picture import Mail, Picture
from clara.judges.shopping import Criteria, HomesReading, Interest, InterestReading
from clara.text import phone_words, spanish, wording
from clara.text.classifier import Classifier, Odds, word_features
from clara.text.embedding import Embedder

LONGEST = 3000  # characters; a longer mail goes to staff whole
SURE = 0.6  # at which she acts on a clause
HARMLESS = 0.7  # at which a clause reaches nobody
MAY_BE = 0.3  # at which a clause is enough to keep her from following up
_ENDINGS = (Interest.OPTED_OUT, Interest.DECLINED, Interest.APPLIED)
# Where a writer turns from themselves to what they want, or back: "I have three kids, do you have a 2 bed?"
_TURN = re.compile(
    r"(?:,| and| but| so| y| pero) (?=(?:i|i['’]?m|we|we['’]re|my|do you|is|are|any|what|how|can|could|please"
    r"|looking|need|want|wondered|(?:was|were) wondering|tengo|tenemos|tienen|busco|necesito|hay)\b)"
    r"(?!i (?:are|were)\b)",  # "my partner and I are"
    re.IGNORECASE,
)
_HOUR = re.compile(r"\b\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)\b", re.IGNORECASE)
_FIGURE = re.compile(r"(?<![\w$,/])\d{2,4}(?![\w,/])")


def _alike(text: str) -> str:
    """Which unit or which hour it is must not matter, but "Is 204 free?" is not "Is 2pm free?"."""
    return _FIGURE.sub("204", _HOUR.sub("noon", text))


SHOPPING = Classifier(
    Path(__file__).parent / "weights" / "shopping.npz",
    lambda text: word_features(_alike(text)),
    lambda text: spanish.in_english(_alike(text)),
)


@dataclass(frozen=True)
class _Clause:
    text: str
    odds: Odds

    @property
    def asks(self) -> bool:
        """Whether it asks what is for rent, or for how much."""
        return self.describes and self.odds["homes"] >= self.odds["wish"]

    @property
    def describes(self) -> bool:
        """Whether it says anything of the home that they want."""
        return self.odds["homes"] + self.odds["wish"] >= SURE

    @property
    def is_idle(self) -> bool:
        return "?" not in self.text and sum(self.odds[each] for each in ("idle", "wish", "resident")) >= HARMLESS


def read_homes(picture: Picture, mail: Mail, asks: Sequence[str], embedder: Embedder | None) -> HomesReading:
    if mail.enclosed or len(mail.words) > LONGEST:
        return HomesReading()
    body, subject, today = _clauses(mail.text, embedder), _clauses(mail.subject, embedder), picture.now.date()
    by_subject = any(clause.asks for clause in subject) and all(c.is_idle or c.describes for c in body)
    if not (by_subject or any(clause.asks for clause in body)) or any(c.odds["trade"] >= SURE for c in body):
        return HomesReading()
    wishes = [home_words.Request(clause.text, today).wish for clause in body if clause.describes]
    wish = _together(wishes)
    if not (wish.beds or wish.units):
        wish = _together([*wishes, *(home_words.Request(c.text, today).wish for c in subject if c.describes)])

    def unsettled(clause: _Clause) -> str:
        if clause.describes:
            return home_words.Request(clause.text, today).unsettled(picture.property_name)
        return "" if clause.is_idle else clause.text

    left = {}
    for number, words in enumerate(asks):
        clauses = _clauses(words, embedder)
        if any(clause.describes for clause in clauses) or all(clause.is_idle for clause in clauses):
            left[number] = tuple(filter(None, map(unsettled, clauses)))
    # The first reading may have taken "It must have a balcony" for part of their story.
    unheard = [unsettled(c) for c in body if c.describes and not any(c.text in words for words in asks)]
    if any(unheard):
        left[len(asks)] = tuple(filter(None, unheard))
    return HomesReading(wish, left)


def may_be_a_shopper(text: str, embedder: Embedder | None) -> bool:
    """Whether a mail that reads like a pitch may ask what is for rent, and sells nothing."""
    clauses = _clauses(text, embedder) if len(text) <= LONGEST else []
    asks = any("?" in clause.text and clause.odds["homes"] >= SURE for clause in clauses)
    return asks and all(clause.odds["trade"] < SURE for clause in clauses)


def read_interest(text: str, embedder: Embedder | None) -> InterestReading:
    if len(text) > LONGEST:
        return InterestReading(Interest.OPTED_OUT if phone_words.opts_out(text) else Interest.UNSURE)
    clauses = _clauses(text, embedder)

    def ending(clause: _Clause) -> float:
        return 1 if phone_words.opts_out(clause.text) else sum(clause.odds[each] for each in _ENDINGS)

    sure = [clause for clause in clauses if ending(clause) >= SURE]
    if not sure:
        doubt = any(ending(c) >= MAY_BE or c.odds["trade"] + c.odds["resident"] >= SURE for c in clauses)
        return InterestReading(Interest.UNSURE if doubt else Interest.LOOKING)
    said = {_ENDINGS[0] if phone_words.opts_out(c.text) else max(_ENDINGS, key=c.odds.__getitem__) for c in sure}
    says_more = any(clause not in sure and not clause.is_idle for clause in clauses)
    return InterestReading(min(said, key=_ENDINGS.index), says_more)


def _clauses(text: str, embedder: Embedder | None) -> list[_Clause]:
    spans = (clause for piece in sorting.pieces(text) for clause in piece.split(_TURN))
    return [_Clause(span.text, SHOPPING.odds(span.text, embedder)) for span in spans if wording.key(span.text)]


def _together(wishes: Sequence[Criteria]) -> Criteria:
    return Criteria(
        beds=tuple(sorted({count for wish in wishes for count in wish.beds})),
        baths=min((wish.baths for wish in wishes if wish.baths), default=None),
        most_rent=max((wish.most_rent for wish in wishes if wish.most_rent), default=None),
        move_by=max((wish.move_by for wish in wishes if wish.move_by), default=None),
        units=tuple(dict.fromkeys(name for wish in wishes for name in wish.units)),
    )
