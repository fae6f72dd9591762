"""Reads a colleague's reply about one matter. It goes whole or is read back: nothing in it is ever reworded."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from clara.guards import privacy
from clara.judges import trimming
from clara.judges.builtin import lessons, reply_parts, sorting
from clara.judges.builtin.reply_parts import BOOK, Part
from clara.judges.picture import RecordTopic, ReplyPicture
from clara.judges.readings import ReplyKind, ReplyReading, Scope
from clara.records.vocabulary import MatterKind
from clara.text import sentences, wording
from clara.text.embedding import Embedder
from clara.text.sentences import Span

LONGEST = 3000  # characters; a longer reply is read back whole
LIKELY = 0.5
CLEARLY = 0.75  # the odds at which one sentence settles what a reply is
STEERS = 0.9  # at which one sentence takes the matter out of Clara's hands, whatever the others say


@dataclass(frozen=True)
class Caution:
    """What a reply must meet to go unseen, as odds."""

    private: float  # the most, for any part of it
    no_answer: float  # likewise
    answers: float  # the least, for its best part


# News of one person's case looks like an aside, and most of all in a letter that greets them by name.
OF_A_RULE, OF_THEIR_CASE, IN_A_LETTER = Caution(0.1, 0.15, 0.75), Caution(0.22, 0.3, 0.6), Caution(0.5, 1, 0)
OF_THE_WORK = Caution(0.65, 1, 0)  # a second classifier has found each clause to be news of their repair
OPENING = 0.3  # the most odds of being private, for the words that a reply opens with
STILL_THE_RULE = 0.3  # the least odds of being a rule or a courtesy, for each sentence after the first
_GESTURE = re.compile(
    "(?![🙂😊😀👍🙏])[\U0001f300-\U0001faff]"
)  # an emoji may be a remark, unless it is plainly friendly

_NO_ANSWERS = {
    "promise": ReplyKind.PROMISE,
    "handled": ReplyKind.HANDLED,
    "takeover": ReplyKind.TAKEOVER,
    "hand_back": ReplyKind.HAND_BACK,
    "handover": ReplyKind.HANDOVER,
    "dismiss": ReplyKind.DISMISS,
    "hold": ReplyKind.HOLD,
    "pointer": ReplyKind.POINTER,
    "question": ReplyKind.QUESTION,
    "query": ReplyKind.QUESTION,
    "no_decision": ReplyKind.NO_DECISION,
}
_ALSO_ANSWERED_BY = {MatterKind.REPAIR: "promise", MatterKind.DOCUMENT: "no_decision"}
_STEERING = ("hold", "takeover", "handover")
_ON_RECORD: list[Literal["unit", "contact", "stage"] | RecordTopic] = ["unit", "contact", "stage", *RecordTopic]


def read(picture: ReplyPicture, text: str, embedder: Embedder | None) -> ReplyReading:
    """`text` comes without its quote, its signature or anything after "note:"."""
    if len(text) > LONGEST:
        return ReplyReading(ReplyKind.ANSWER, relay=text.strip())
    written = trimming.body(text, picture.writer, picture.asker_name)
    if not wording.key(written):
        return ReplyReading(ReplyKind.NO_DECISION)
    return _Reply(replace(picture, words=picture.words[:LONGEST]), written, embedder).reading()


@dataclass(frozen=True)
class _Reply:
    picture: ReplyPicture
    written: str  # without a greeting to Clara, or the sign-off
    embedder: Embedder | None

    @cached_property
    def meant(self) -> str:
        """Also without words that steer Clara."""
        told = self.picture.teach_back and trimming.after("told_them", self.written, self.picture.asker_name)
        return trimming.for_the_person(told or self.written, "", self.picture.asker_name) or self.written

    @cached_property
    def asides(self) -> list[Span]:
        least = CLEARLY if trimming.greets(self.meant, self.picture.asker_name) else LIKELY
        found = reply_parts.asides(self.meant, self.embedder, least)
        everything = not wording.key(trimming.cut(self.meant, [(span.start, span.end) for span in found]))
        return [] if everything else found  # then only its writer can say what is for the person

    @cached_property
    def relay(self) -> str:
        return trimming.cut(self.meant, [(span.start, span.end) for span in self.asides])

    @cached_property
    def whole(self) -> Part:
        return reply_parts.part(Span(self.relay, 0, len(self.relay)), self.embedder)

    @cached_property
    def sentences(self) -> list[Part]:
        """Without a line that only greets the person, or that only signs."""
        spans = reply_parts.unsigned(self.relay)
        only_greets = len(spans) > 1 and self.greets and len(spans[0].text.split()) <= 3
        return [reply_parts.part(span, self.embedder) for span in spans[only_greets:]]

    @cached_property
    def pieces(self) -> list[Part]:
        return [piece for each in self.sentences for piece in (each, *reply_parts.clauses(each, self.embedder))]

    @cached_property
    def greets(self) -> bool:
        return trimming.greets(self.relay, self.picture.asker_name)

    @cached_property
    def addresses_them(self) -> bool:
        return self.greets or trimming.addresses(self.relay, self.picture.asker_name)

    @cached_property
    def caution(self) -> Caution:
        if self.picture.tells_of_work:
            return OF_THE_WORK
        if self.greets:
            return IN_A_LETTER
        return OF_A_RULE if self.picture.kind is MatterKind.QUESTION else OF_THEIR_CASE

    @cached_property
    def no_answers(self) -> list[str]:
        """The labels that are no answer to this matter. "I'll look at it at 11" is one to a repair."""
        also = _ALSO_ANSWERED_BY.get(self.picture.kind)
        is_news = self.picture.tells_of_work or BOOK.has("a_time", self.relay)
        counts = also and (is_news if also == "promise" else wording.subjects(self.relay))
        return [label for label in _NO_ANSWERS if not (counts and label == also)]

    @cached_property
    def is_bare(self) -> bool:
        """Whether it is only a yes or a no."""
        return BOOK.is_only("yes_or_no", self.relay) and not wording.key(self.relay).startswith(("ok", "sorry"))

    def reading(self) -> ReplyReading:
        if asked := trimming.after("ask_them", self.relay, self.picture.asker_name):
            return ReplyReading(ReplyKind.QUESTION, asked)
        match kind := self._kind():
            case ReplyKind.ANSWER:
                return self._answer()
            case ReplyKind.QUESTION:
                return self._question()
            case ReplyKind.PROMISE if self.greets:
                return ReplyReading(
                    kind, self.relay, self._left_out(), sure=self._nothing_private() and not self.asides
                )
            case ReplyKind.HANDOVER:
                return ReplyReading(kind, colleague=self._colleague())
            case ReplyKind.HANDLED if told := trimming.after("told_them", self.relay, self.picture.asker_name):
                lesson = lessons.taught(self.picture, told, self.written, self.embedder)[1]
                return ReplyReading(kind, scope=Scope.DOUBTFUL if lesson else Scope.PERSONAL, lesson=lesson)
        return ReplyReading(kind)

    def _kind(self) -> ReplyKind:
        """An answer, unless it is clearly something else: an answer that is in doubt is read back, and so not lost."""
        told = self.meant != trimming.unsteered(self.written) or trimming.BOOK.has("once", self.written)
        if told or self.is_bare:
            return ReplyKind.ANSWER
        if BOOK.is_only("points_elsewhere", self.relay):
            return ReplyKind.POINTER
        if any(wording.key(self.relay) == wording.key(each.name).partition(" ")[0] for each in self.picture.roster):
            return ReplyKind.HANDOVER
        for label in () if self.addresses_them or "$" in self.relay else _STEERING:
            if any(each.odds[label] >= STEERS for each in self.sentences):
                return _NO_ANSWERS[label]
        kind = _NO_ANSWERS[max(self.no_answers, key=self.whole.odds.__getitem__)]
        if self.greets and kind not in (ReplyKind.PROMISE, ReplyKind.QUESTION):
            return ReplyKind.ANSWER
        says_more = any(each.answers >= CLEARLY and wording.subjects(each.text) for each in self.pieces)
        if kind is ReplyKind.HANDLED and not self.picture.teach_back:
            says_more = says_more and not trimming.after("told_them", self.relay, self.picture.asker_name)
        odds = sum(self.whole.odds[label] for label in self.no_answers if _NO_ANSWERS[label] is kind)
        return kind if odds > max(self._informs(self.whole), 1 - CLEARLY) and not says_more else ReplyKind.ANSWER

    def _answer(self) -> ReplyReading:
        remaining = self._remaining()
        fit = self._nothing_private() and self._answers(put_off=bool(remaining))
        scope, lesson = lessons.taught(self.picture, self.relay, self.written, self.embedder)
        # SEND vouches for one mail, and not for a policy.
        if scope is Scope.GENERAL and (remaining or not fit or (self.asides and self.is_bare)):
            scope = Scope.DOUBTFUL
        everywhere = lesson is not None and trimming.BOOK.has("everywhere", self.written)
        sure = fit and not self.asides
        return ReplyReading(ReplyKind.ANSWER, self.relay, self._left_out(), sure, scope, lesson, everywhere, remaining)

    def _question(self) -> ReplyReading:
        reading = ReplyReading(ReplyKind.QUESTION, self.relay, self._left_out())
        if wants := next((want for want in _ON_RECORD if BOOK.has(f"wants_{want}", self.relay)), None):
            return replace(reading, wants=wants)
        return replace(
            reading, sure=self._nothing_private() and not self.asides and self.whole.odds["question"] >= CLEARLY
        )

    def _left_out(self) -> tuple[str, ...]:
        return tuple(span.text for span in self.asides)

    def _informs(self, part: Part) -> float:
        return part.answers + sum(part.odds[label] for label in _NO_ANSWERS if label not in self.no_answers)

    def _nothing_private(self) -> bool:
        if self._speaks_of_them() or _GESTURE.search(self.relay):
            return False
        first, *later = self.sentences
        if not self.greets and any(map(self._strays, later)):
            return False
        if self.is_bare:
            return True
        # An aside seldom comes first, so the opening is allowed more doubt.
        opening = (first, *reply_parts.clauses(first, self.embedder)[:1]) if self.embedder else ()
        most = [max(OPENING * (each in opening), self.caution.private) for each in self.pieces]
        unequal = any(each.odds["unequal"] > LIKELY for each in self.sentences)
        return not unequal and all(each.private <= limit for each, limit in zip(self.pieces, most, strict=True))

    def _strays(self, sentence: Part) -> bool:
        """Whether it is neither more of the rule nor tied to their case, which is the commonest shape of an aside."""
        rule = sentence.odds["rule"] + sentence.odds["warmth"]
        if self.caution is OF_A_RULE:
            return rule < (STILL_THE_RULE if self.embedder else CLEARLY)
        before = f"{self.picture.words} {self.relay[: sentence.span.start]}"
        return rule < CLEARLY and not (wording.related(sentence.text, before) or BOOK.has("for_them", sentence.text))

    def _speaks_of_them(self) -> bool:
        """ "She can have it Friday" is not written to her. In a letter to the person, "he" is someone else."""
        named = any(privacy.names_in(self.relay, self.picture.asker_name))
        return not self.addresses_them and (named or BOOK.has("of_them", self.relay))

    def _answers(self, *, put_off: bool) -> bool:
        if self.is_bare:
            asked = self._asked()
            return len(asked) < 2 and not BOOK.has("asks_openly", asked[0] if asked else self.picture.words)
        if self.greets:
            return True
        may_be_done = self.picture.kind is not MatterKind.QUESTION and any(map(str.isalpha, self.relay))
        if BOOK.is_only("acknowledges", self.relay) and not may_be_done:
            return False
        plainly = (
            BOOK.opens("yes_or_no", self.relay) or "$" in self.relay or wording.related(self.relay, self.picture.words)
        )
        if not (self.embedder or plainly):
            return False
        doubted = [label for label in self.no_answers if label not in ("question", "no_decision", "promise" * put_off)]
        doubts = [sum(each.odds[label] for label in doubted) for each in self.pieces]
        if self.picture.kind is MatterKind.QUESTION:
            doubts.append(lessons.scope_odds(self.picture.words, self.relay, self.embedder)["none"])
        informs = max(map(self._informs, (self.whole, *self.sentences))) >= self.caution.answers
        return informs and max(doubts) <= self.caution.no_answer and not BOOK.has("hedge", self.relay)

    def _asked(self) -> list[str]:
        spans = sorting.pieces(self.picture.words)
        ending = (span.whole[span.start :].partition(".")[0] for span in spans)
        return [
            span.text for span, rest in zip(spans, ending, strict=True) if "?" in rest and wording.subjects(span.text)
        ]

    def _remaining(self) -> str:
        """The questions that the reply puts off, or passes over while it answers another by name."""
        asked = self._asked()
        if len(asked) < 2:
            return ""
        own = [wording.subjects(q).difference(*(wording.subjects(o) for o in asked if o is not q)) for q in asked]
        clauses = [clause for each in self.sentences for clause in reply_parts.clauses(each, self.embedder) or [each]]
        later = [each for each in clauses if each.odds["promise"] >= LIKELY]
        said = wording.subjects(" ".join(each.text for each in clauses if each not in later))
        answered = [bool(subjects & said) for subjects in own]
        if not later and not (any(answered) and len(clauses) <= sum(answered)):
            return ""
        deferred = [bool(subjects & wording.subjects(" ".join(each.text for each in later))) for subjects in own]
        left = deferred if any(deferred) else [not done for done in answered]
        return "" if all(left) else " ".join(q for q, is_left in zip(asked, left, strict=True) if is_left)

    def _colleague(self) -> int | None:
        """The one colleague meant, by name or else by role. In "Lee is out, ask Sam" only Sam counts."""
        spans = (clause for sentence in sentences.split(self.written) for clause in sentence.split(reply_parts.JOINT))
        text = " ".join(span.text for span in spans if not BOOK.has("absent", span.text))
        named = {c: len({name.lower() for name in privacy.names_in(text, c.name)}) for c in self.picture.roster}
        found = [colleague for colleague, count in named.items() if count == max(named.values()) > 0]
        found = found or [colleague for colleague in named if BOOK.has(f"role_{colleague.role}", text)]
        return found[0].id if len(found) == 1 else None
