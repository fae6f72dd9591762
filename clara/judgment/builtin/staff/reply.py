"""Reads a colleague's reply about one matter."""

from dataclasses import dataclass, replace

from clara.judgment import fair_housing
from clara.judgment.builtin.staff import allow_list, classifier, clauses, colleagues, lessons, phrases, trimming
from clara.judgment.builtin.staff.parts import Clause, Part
from clara.judgment.builtin.staff.remaining import subjects, unanswered
from clara.judgment.embedding import Embedder
from clara.judgment.picture import RecordTopic, ReplyPicture
from clara.judgment.readings import Lawfulness, ReplyKind, ReplyReading, Scope

LONGEST = 2000  # characters; a longer reply is read back whole

# When a reply does several of these, the first counts.
_OUTCOMES = (Part.HAND_BACK, Part.TAKEOVER, Part.HANDOVER, Part.HANDLED, Part.PROMISE, Part.QUESTION)


@dataclass(frozen=True)
class _Reply:
    picture: ReplyPicture
    embedder: Embedder | None
    written: str  # without the greeting and the sign-off
    said: list[Clause]

    def playing(self, *parts: Part) -> list[Clause]:
        return [clause for clause in self.said if clause.part in parts]

    def leaves(self, relay: str) -> str:
        put_off = self.playing(Part.PROMISE, Part.HANDOVER, Part.QUESTION)
        return unanswered(self.picture.words, relay, " ".join(clause.text for clause in put_off))


def read_reply(picture: ReplyPicture, text: str, embedder: Embedder | None) -> ReplyReading:
    """The text comes without its quote, its signature or anything after "note:"."""
    if len(text) > LONGEST:
        return ReplyReading(ReplyKind.ANSWER, relay=text.strip())
    picture = replace(picture, words=picture.words[:LONGEST])
    written = trimming.body(text, picture.writer)
    body = trimming.unsteered(written)
    if phrases.is_only("no_decision", body) and not phrases.find("takeover", body):
        # "Ok, just this once" is a yes, though nothing is left of it to send unseen.
        if phrases.find("once", written):
            return ReplyReading(ReplyKind.ANSWER, relay=written)
        return ReplyReading(ReplyKind.NO_DECISION)
    reply = _Reply(picture, embedder, written, clauses.split(body, picture, embedder))
    answer = _answer(reply)
    match kind := _kind(reply, answer):
        case ReplyKind.ANSWER:
            return _answered(reply, answer)
        case ReplyKind.HANDLED:
            return _handled(reply)
        case ReplyKind.QUESTION:
            return _question(reply)
        case ReplyKind.HANDOVER:
            return ReplyReading(kind, colleague=colleagues.named(reply.said, picture))
    return ReplyReading(kind)


def _answer(reply: _Reply) -> list[Clause]:
    """The clauses that are meant for the person."""
    remarks = reply.playing(Part.REMARK)
    kept = reply.playing(Part.ANSWER)
    if not kept and remarks:
        # What is said of the person is the answer when it is all there is.
        best = max(remarks, key=lambda clause: clause.odds.answer)
        kept = [c for c in remarks if c.sentence == best.sentence and (c is best or c.odds.aside < 0.5)]
    ruled = any(c.odds.rule > c.odds.case and not phrases.is_only("bare", c.text) for c in kept)
    kept += [c for c in remarks if c.odds.case > 0.6 and not ruled]
    kept += [c for c in remarks if phrases.find("favour", c.text) and c.odds.aside < 0.6]
    opening = reply.said[:1] if kept and phrases.is_only("assent", reply.said[0].text) else []
    return [clause for clause in reply.said if clause in kept or clause in opening]


def _kind(reply: _Reply, answer: list[Clause]) -> ReplyKind:
    outcome = next((part for part in _OUTCOMES if reply.playing(part)), None)
    if outcome and not _answers_all_the_same(reply, answer, outcome):
        return ReplyKind(outcome)
    if not outcome and phrases.find("not_yet", reply.written):
        return ReplyKind.PROMISE
    if outcome or any(clause.told for clause in answer) or phrases.find("amount", clauses.join(answer)):
        return ReplyKind.ANSWER
    if not phrases.is_only("bare", reply.written):
        odds = classifier.odds(reply.written, reply.embedder)
        likeliest = {
            ReplyKind.PROMISE: odds.promise,
            ReplyKind.HANDLED: odds.handled,
            ReplyKind.TAKEOVER: odds.takeover,
            ReplyKind.HANDOVER: odds.handover,
            ReplyKind.NO_DECISION: odds.no_decision,
        }
        kind = max(likeliest, key=likeliest.__getitem__)
        plain = any(c.odds.answer > 0.7 and not phrases.is_only("bare", c.text) for c in answer)
        if likeliest[kind] > 0.45 and odds.answer < 0.25 and not plain:
            return kind
    return ReplyKind.ANSWER if answer else ReplyKind.NO_DECISION


def _answers_all_the_same(reply: _Reply, answer: list[Clause], outcome: Part) -> bool:
    """Whether a reply that also promises, asks or passes on holds an answer that must not be lost."""
    firm = [c for c in answer if c.part is Part.ANSWER and not phrases.find("hedge", c.text)]
    if not firm:
        return False
    if outcome is Part.HANDLED and reply.picture.teach_back:
        return any(c.told or c.odds.rule > 0.7 for c in firm)
    if any(c.told for c in firm) and outcome is not Part.TAKEOVER:
        return True
    if outcome in (Part.TAKEOVER, Part.HANDLED):
        # After an answer, "I called her" is more often a story than the end of the matter.
        return outcome is Part.HANDLED and _tells_a_story(reply, firm)
    solid = [c for c in firm if not c.doubted and not phrases.is_only("bare", c.text)]
    first = firm[0] is reply.said[0] and (phrases.opens("firm_start", firm[0].text) or firm[0].odds.answer > 0.85)
    stated = any(phrases.find("amount", c.text) for c in firm) or (first and solid and solid[0].odds.rule > 0.5)
    return bool(stated or reply.leaves(clauses.join(firm)))


def _tells_a_story(reply: _Reply, firm: list[Clause]) -> bool:
    opens_with_it = firm[0] is reply.said[0] and any(c.odds.rule > 0.7 and len(c.text) > 8 for c in firm)
    return opens_with_it and not any(phrases.find("settled", c.text) for c in reply.playing(Part.HANDLED))


def _answered(reply: _Reply, answer: list[Clause]) -> ReplyReading:
    picture = reply.picture
    if _unlawful(reply):
        # Cutting "say it's rented, vouchers are a pain" to its first half would hide it from the screen.
        return ReplyReading(ReplyKind.ANSWER, relay=reply.written)
    relay = clauses.join(answer)
    remaining = reply.leaves(relay)
    spared = [Part.FILLER, Part.HAND_BACK]
    spared += [Part.PROMISE] if remaining else []
    spared += [Part.HANDLED] if picture.teach_back else []
    cut = [clause for clause in reply.said if clause not in answer and clause.part not in spared]
    sure = not cut and allow_list.admits(answer, picture, reply.embedder)
    scope, lesson = lessons.taught(answer, reply.written, picture, reply.embedder)
    # "No, she doesn't qualify" leaves a "No" that is not the property's answer to everyone.
    beside = [c for c in cut if c.sentence == answer[-1].sentence]
    hers = any(c.odds.case > c.odds.aside for c in beside) or (beside and phrases.is_only("bare", relay))
    if hers or (remaining and not _answers_the_general(picture, relay, remaining)):
        scope, lesson = lessons.NOTHING
    # A teach-back is not read back, and a promise may yet change the answer: both need REMEMBER.
    if lesson and ((picture.teach_back and not sure) or any(c.part is Part.PROMISE for c in cut)):
        scope = Scope.DOUBTFUL
    everywhere = lesson is not None and bool(phrases.find("everywhere", reply.written))
    return ReplyReading(ReplyKind.ANSWER, relay, sure, scope, lesson, everywhere, remaining)


def _answers_the_general(picture: ReplyPicture, relay: str, remaining: str) -> bool:
    """An answer to one question must not be stored under the wording of the other, or of both."""
    return not subjects(picture.general or "") & (subjects(remaining) - subjects(relay))


def _unlawful(reply: _Reply) -> bool:
    words, state = reply.picture.words, reply.picture.state
    return bool(fair_housing.protected_topic(words)) and (
        fair_housing.screen(words, reply.written, state).verdict is Lawfulness.UNLAWFUL
    )


def _handled(reply: _Reply) -> ReplyReading:
    """Settled elsewhere. If the writer also says what they told the person, that may be worth keeping."""
    picture = replace(reply.picture, teach_back=True)
    retold = clauses.split(trimming.unsteered(reply.written), picture, reply.embedder)
    start = next((index for index, clause in enumerate(retold) if clause.told), len(retold))
    stated = [
        c
        for index, c in enumerate(retold)
        if c.part is Part.ANSWER and (index >= start or phrases.find("amount", c.text)) and not c.doubted
    ]
    _, lesson = lessons.taught(stated, reply.written, picture, reply.embedder)
    return ReplyReading(ReplyKind.HANDLED, scope=Scope.DOUBTFUL if lesson else Scope.PERSONAL, lesson=lesson)


def _question(reply: _Reply) -> ReplyReading:
    asked = reply.playing(Part.QUESTION)
    relay = clauses.join(asked)
    whole = reply.said == reply.playing(Part.QUESTION, Part.FILLER)
    marked = [c for c in asked if "?" in c.text or phrases.opens("question", c.text)]
    reading = ReplyReading(ReplyKind.QUESTION, relay)
    for want in ("unit", "contact", "stage", *RecordTopic):
        if all(phrases.find(f"wants_{want}", clause.text) for clause in marked):
            return replace(reading, wants=want)
    return replace(reading, sure=whole and marked == asked and allow_list.admits_question(relay, reply.picture))
