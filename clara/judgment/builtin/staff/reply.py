"""Reads a colleague's reply about one matter."""

from dataclasses import replace

from clara.judgment import fair_housing
from clara.judgment.builtin.staff import allow_list, clauses, colleagues, lessons, phrases, trimming
from clara.judgment.builtin.staff.clauses import Clause, Part
from clara.judgment.builtin.staff.remaining import unanswered
from clara.judgment.embedding import Embedder
from clara.judgment.picture import RecordTopic, ReplyPicture
from clara.judgment.readings import Lawfulness, ReplyKind, ReplyReading, Scope

LONGEST = 4000  # characters; a longer reply is read back whole

_OUTCOMES = {
    Part.TAKEOVER: ReplyKind.TAKEOVER,
    Part.HANDOVER: ReplyKind.HANDOVER,
    Part.HANDLED: ReplyKind.HANDLED,
    Part.PROMISE: ReplyKind.PROMISE,
    Part.QUESTION: ReplyKind.QUESTION,
    Part.HAND_BACK: ReplyKind.HAND_BACK,
}


def read_reply(picture: ReplyPicture, text: str, embedder: Embedder | None) -> ReplyReading:
    """The text comes without its quote, its signature or anything after "note:"."""
    if len(text) > LONGEST:
        return ReplyReading(ReplyKind.ANSWER, relay=text.strip())
    written = trimming.body(text, picture.writer)
    body = trimming.unsteered(written)
    if _says_nothing(body, picture):
        return ReplyReading(ReplyKind.NO_DECISION)
    said = clauses.split(body, picture)
    answer = _answer(said, picture)
    outcome = next((kind for part, kind in _OUTCOMES.items() if any(c.part is part for c in said)), None)
    if outcome is ReplyKind.HANDLED and not (picture.teach_back and answer):
        return _handled(said, written, picture)
    if outcome is None or _answers_all_the_same(answer, said, picture):
        return _answered(answer, said, written, picture, embedder)
    if outcome is ReplyKind.QUESTION:
        return _question(said, picture)
    if outcome is ReplyKind.HANDOVER:
        return ReplyReading(outcome, colleague=colleagues.named(said, picture))
    return ReplyReading(outcome)


def _says_nothing(body: str, picture: ReplyPicture) -> bool:
    return phrases.is_only("no_decision", body) and not phrases.find("yes_or_no", body)


def _answer(said: list[Clause], picture: ReplyPicture) -> list[Clause]:
    """The clauses that are meant for the person."""
    parts = {Part.ANSWER}
    if not any(c.part is Part.ANSWER and not phrases.is_only("bare", c.text) for c in said):
        remarks = [c for c in said if c.part is Part.REMARK]
        # With nothing else but a yes or no, what is said of the person is the answer if it is all there is.
        if remarks and not any(c.part is Part.ANSWER for c in said):
            return [c for c in remarks if c.sentence == remarks[0].sentence or phrases.find("figure", c.text)]
    return [
        c
        for c in said
        if c.part in parts
        or (c.part is Part.REMARK and phrases.find("favour", c.text))
        or (c.part is Part.FILLER and phrases.is_only("assent", c.text) and c is said[0])
    ]


def _answers_all_the_same(answer: list[Clause], said: list[Clause], picture: ReplyPicture) -> bool:
    """Whether a reply that also promises, asks or passes on holds an answer that must not be lost."""
    if any(c.part is Part.TAKEOVER for c in said):
        return False
    firm = [c for c in answer if c.part is Part.ANSWER and not phrases.find("hedge", c.text)]
    if picture.teach_back or any(c.part is Part.HAND_BACK for c in said):
        return bool(firm)
    if any(c.told or phrases.find("amount", c.text) for c in firm):
        return True
    if firm and unanswered(picture.words, clauses.join(firm), _put_off(said)):
        return True
    return any(c.sentence == 0 and phrases.opens("firm_start", c.text) for c in firm) and len(firm) > 1


def _answered(
    answer: list[Clause], said: list[Clause], written: str, picture: ReplyPicture, embedder: Embedder | None
) -> ReplyReading:
    if not any(c.part is not Part.FILLER for c in answer):
        return ReplyReading(ReplyKind.NO_DECISION)
    if _unlawful(written, picture):
        # Cutting "tell her it's rented, vouchers are a pain" down to its first half would hide it from the screen.
        return ReplyReading(ReplyKind.ANSWER, relay=written)
    relay = clauses.join(answer)
    remaining = unanswered(picture.words, relay, _put_off(said))
    spared = (Part.FILLER, Part.HAND_BACK, *([Part.PROMISE] if remaining else []))
    spared += (Part.HANDLED,) if picture.teach_back else ()
    whole = all(c in answer or c.part in spared for c in said)
    scope, lesson = lessons.taught(relay, written, picture, partial=bool(remaining))
    return ReplyReading(
        ReplyKind.ANSWER,
        relay=relay,
        sure=whole and allow_list.admits(answer, picture, embedder),
        scope=scope,
        lesson=lesson,
        everywhere=lesson is not None and bool(phrases.find("everywhere", written)),
        remaining=remaining,
    )


def _put_off(said: list[Clause]) -> str:
    return " ".join(c.text for c in said if c.part in (Part.PROMISE, Part.HANDOVER, Part.QUESTION))


def _unlawful(written: str, picture: ReplyPicture) -> bool:
    return bool(fair_housing.protected_topic(picture.words)) and (
        fair_housing.screen(picture.words, written, picture.state).verdict is Lawfulness.UNLAWFUL
    )


def _handled(said: list[Clause], written: str, picture: ReplyPicture) -> ReplyReading:
    """Settled elsewhere. If the writer also says what they told the person, that may be worth keeping."""
    retold = clauses.split(trimming.unsteered(written), replace(picture, teach_back=True))
    start = next((index for index, c in enumerate(retold) if c.told), len(retold))
    stated = [c for c in retold[start:] if c.part is Part.ANSWER]
    lesson = lessons.taught(clauses.join(stated), written, picture)[1] if stated else None
    return ReplyReading(ReplyKind.HANDLED, scope=Scope.DOUBTFUL if lesson else Scope.PERSONAL, lesson=lesson)


def _question(said: list[Clause], picture: ReplyPicture) -> ReplyReading:
    asked = [c for c in said if c.part is Part.QUESTION]
    relay = clauses.join(asked)
    whole = all(c.part in (Part.QUESTION, Part.FILLER) for c in said)
    reading = ReplyReading(ReplyKind.QUESTION, relay, sure=whole and allow_list.admits_question(relay, picture))
    for want in ("unit", "contact", "stage", *RecordTopic):
        if all(phrases.find(f"wants_{want}", c.text) for c in asked):
            return replace(reading, wants=want)
    return reading
