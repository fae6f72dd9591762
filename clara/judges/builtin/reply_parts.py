"""What each sentence of a colleague's reply is. The labels are those of `training/replies`."""

import re
from dataclasses import dataclass
from pathlib import Path

from clara.text import phrasebook, sentences
from clara.text.classifier import Classifier, Odds
from clara.text.embedding import Embedder
from clara.text.phrasebook import Phrasebook
from clara.text.sentences import Span

BOOK = Phrasebook(Path(__file__).with_name("reply.toml"))
REPLIES = Classifier(Path(__file__).parent / "weights" / "replies.npz")
JOINT = re.compile(
    r"(?<!\d),(?= )|(?<=\d),(?= \D)|;|(?<!\d) [-–—]{1,2} | [-–—]{1,2} (?![\d$])|—|\.{2,4}| (?=\()"
    r"| (?=(?:but|btw|lol|though|tho|because|bc|since|pero|porque) )"
)
AFTER_A_RULE = 0.2  # the odds of being an aside at which a sentence is left out, if it follows a rule and is none
_SIGNATURE = re.compile(r"[-–—~ ]{0,4}(?:[A-ZÁ-Ú][\w'.&-]{0,30}[ ,|]{0,3}){1,6}(?:[\d() -]{7,15})?(?<![.])")


@dataclass(frozen=True)
class Part:
    span: Span
    odds: Odds

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def answers(self) -> float:
        return self.odds["rule"] + self.odds["case"] + self.odds["unequal"]

    @property
    def private(self) -> float:
        return self.odds["aside"]


def part(span: Span, embedder: Embedder | None) -> Part:
    return Part(span, REPLIES.odds(span.text, embedder))


def clauses(sentence: Part, embedder: Embedder | None) -> list[Part]:
    """Its clauses that are long enough to judge, if it has several."""
    found = sentence.span.split(JOINT)
    return [part(span, embedder) for span in found if len(span.text.split()) > 1] if len(found) > 1 else []


def unsigned(text: str) -> list[Span]:
    """Its sentences, but for any later one that is only a name or a title. Those are sent, and need no judging."""
    return [span for place, span in enumerate(sentences.split(text)) if not (place and _SIGNATURE.fullmatch(span.text))]


def asides(text: str, embedder: Embedder | None, least: float) -> list[Span]:
    """What is private with these odds: a sentence, or the end of one. So is all that follows "between us"."""
    confided = phrasebook.spans(BOOK.named["confiding"], text)
    found: list[Span] = []
    after_a_rule = False
    for span in unsigned(text):
        if confided and confided[0][0] < span.end:
            opening = next(each for each in span.split(JOINT) if confided[0][0] < each.end)
            start = opening.start if len(text[opening.start : confided[0][0]].split()) < 3 else confided[0][0]
            return [*found, Span(text, start, len(text))]
        sentence = part(span, embedder)
        inside = clauses(sentence, embedder)
        private = next((each for each in inside if each.private >= least), None)
        if after_a_rule and (private or sentence.private >= AFTER_A_RULE) and sentence.odds["rule"] < least:
            found.append(span)
        elif private:
            found.append(Span(text, private.span.start, span.end))
        elif sentence.private >= least and not any(each.answers >= least for each in inside):
            found.append(span)
        after_a_rule = after_a_rule or sentence.odds["rule"] >= least
    return found
