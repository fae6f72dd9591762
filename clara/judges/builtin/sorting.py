"""What kind of thing a mail is, and each of its sentences. The labels are those of `training/messages`."""

import re
from dataclasses import dataclass
from pathlib import Path

from clara.judges.builtin.details import BOOK
from clara.judges.readings import AskKind
from clara.records.vocabulary import Role
from clara.text import sentences
from clara.text.classifier import Classifier, Odds
from clara.text.embedding import Embedder
from clara.text.sentences import Span

MESSAGES = Classifier(Path(__file__).parent / "weights" / "messages.npz")

LIKELY = 0.5  # the least odds at which a kind is taken
SURE = 0.8  # at which a second kind is split off, or something happens that no colleague sees
GRIEVANCES = (AskKind.SENSITIVE, AskKind.COMPLAINT)

# What nobody need act on, with what it is when it makes up the whole mail.
IDLE = {
    "courtesy": AskKind.GREETING,
    "greeting": AskKind.GREETING,
    "thanks": AskKind.THANKS,
    "praise": AskKind.PRAISE,
    "fyi": AskKind.NEWS,
    "background": AskKind.QUESTION,
}
WANTED = {
    "question": (AskKind.QUESTION, Role.LEASING),
    "request": (AskKind.REQUEST, Role.LEASING),
    "billing": (AskKind.REQUEST, Role.ACCOUNTING),
    "repair": (AskKind.REPAIR, Role.MAINTENANCE),
    "unfit": (AskKind.REPAIR, Role.MAINTENANCE),
    "lockout": (AskKind.LOCKOUT, Role.MAINTENANCE),
    "delivery": (AskKind.DELIVERY, Role.LEASING),
    "complaint": (AskKind.COMPLAINT, Role.MANAGER),
    "neighbours": (AskKind.COMPLAINT, Role.MANAGER),
    "negotiation": (AskKind.SENSITIVE, Role.MANAGER),
    "accommodation": (AskKind.SENSITIVE, Role.MANAGER),
    "protection": (AskKind.SENSITIVE, Role.MANAGER),
    "threat": (AskKind.SENSITIVE, Role.MANAGER),
    "human": (AskKind.HUMAN, Role.LEASING),
    "status": (AskKind.STATUS, Role.LEASING),
    "missed": (AskKind.MISSED, Role.LEASING),
    "withdraw": (AskKind.WITHDRAW, Role.LEASING),
    "robot": (AskKind.ABOUT_CLARA, Role.LEASING),
    "claim": (AskKind.CLAIM, Role.MANAGER),
    "vacate": (AskKind.LEASE_NOTICE, Role.LEASING),
    "renewal": (AskKind.LEASE_NOTICE, Role.LEASING),
    "document": (AskKind.DOCUMENT, Role.LEASING),
    # These are named as the topics of a record.
    "application": (AskKind.RECORD, Role.LEASING),
    "move_in": (AskKind.RECORD, Role.LEASING),
    "lease_end": (AskKind.RECORD, Role.LEASING),
    "balance": (AskKind.RECORD, Role.ACCOUNTING),
    "work_order": (AskKind.RECORD, Role.MAINTENANCE),
    "purchase_order": (AskKind.RECORD, Role.ACCOUNTING),
}
# What only a whole mail can be.
LETTERS = {
    "invoice": (AskKind.INVOICE, Role.ACCOUNTING),
    "official": (AskKind.OFFICIAL, Role.MANAGER),
    "lawyer": (AskKind.LEGAL, Role.MANAGER),
    "pitch": (AskKind.SOLICITATION, Role.LEASING),
    "automatic": (AskKind.SOLICITATION, Role.LEASING),
}

# Where a second thing starts in mid-sentence: "Is there a gym, and how much is parking?"
_ANOTHER = re.compile(
    r"(?<=\w\w)(?:,? (?:and|y) (?:also )?"
    r"(?=(?:how|what|whats|when|where|is there|are there|do you|can i|can we|cu[aá]nto|d[oó]nde)\b)"
    r"|(?:,| and| oh and)(?: also| btw) |; |, (?=¿))",
    re.IGNORECASE,
)
_PAUSE = re.compile(r", | (?=(?:but|pero) )")


@dataclass(frozen=True, eq=False)
class Part:
    """A sentence of a mail, or the whole of it, with how likely it is to be each kind of thing."""

    span: Span
    odds: Odds

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def idle(self) -> float:
        return sum(self.odds[label] for label in IDLE)

    @property
    def wanted(self) -> str:
        """What it most likely wants, if it wants anything."""
        return max(WANTED, key=self.weight_of)

    def chance(self, *kinds: AskKind) -> float:
        return sum(self.odds[label] for label, (kind, _) in (WANTED | LETTERS).items() if kind in kinds)

    def weight_of(self, label: str) -> tuple[float, float]:
        """Labels that end the same way count together, and then each by itself."""
        return sum(self.odds[other] for other in WANTED if WANTED[other] == WANTED[label]), self.odds[label]


def whole(text: str, embedder: Embedder | None) -> Part:
    return Part(Span(text, 0, len(text)), MESSAGES.odds(text, embedder))


def pieces(text: str) -> list[Span]:
    """Its sentences, parted where a second thing starts. Thanks are parted from what follows, which they would hide."""
    found = [piece for sentence in sentences.split(text) for piece in sentence.unlisted().split(_ANOTHER)]
    return [each for piece in found for each in (piece.split(_PAUSE) if BOOK.opens("thanks", piece.text) else [piece])]


def parts(spans: list[Span], embedder: Embedder | None) -> list[Part]:
    return [Part(span, MESSAGES.odds(span.text, embedder)) for span in spans]
