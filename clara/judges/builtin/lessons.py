"""What an answer teaches: a rule for everyone, something to confirm first, or nothing."""

from pathlib import Path

from clara.guards import privacy
from clara.judges import trimming
from clara.judges.builtin import matching, questions, reply_parts
from clara.judges.builtin.reply_parts import BOOK
from clara.judges.commands import dates
from clara.judges.picture import ReplyPicture
from clara.judges.readings import Lesson, Scope
from clara.records.vocabulary import MatterKind
from clara.text import sentences, wording
from clara.text.classifier import Classifier, Odds, word_features
from clara.text.embedding import Embedder

JOINT = " => "  # between a question and its reply, as in `training/scopes`
STORED, OFFERED = 0.88, 0.25  # the least odds of being general at which a lesson is stored unasked, or offered
LONGEST_QUESTION = 300  # characters read
_MAY_TEACH = (MatterKind.QUESTION, MatterKind.REQUEST, MatterKind.PERSONAL)
ONLY_COURTESY = 0.7
NOTHING = (Scope.PERSONAL, None)


def _features(exchange: str) -> dict[str, float]:
    """The reply's words count once more beside the form of the question: "gas or charcoal" answers only an open one."""
    question, _, reply = exchange.rpartition(JOINT)
    form, said = "open" if BOOK.has("asks_openly", question) else "closed", word_features(reply)
    beside = {f"{form} {name}": value for name, value in said.items() if not name.startswith("~")}
    return said | beside | {f"asked {name}": value / 2 for name, value in word_features(question).items()}


SCOPES = Classifier(Path(__file__).parent / "weights" / "scopes.npz", _features)


def scope_odds(words: str, reply: str, embedder: Embedder | None) -> Odds:
    """How likely the reply is to be a rule for everyone, an answer for one person, or no answer to these words."""
    return SCOPES.odds(f"{words[-LONGEST_QUESTION:]}{JOINT}{reply}", embedder)


def taught(picture: ReplyPicture, relay: str, written: str, embedder: Embedder | None) -> tuple[Scope, Lesson | None]:
    """`written` is the whole reply, since what makes it an exception may stand in a part that is not relayed."""
    if picture.kind not in _MAY_TEACH or BOOK.has("exception", BOOK.without("no_exception", written)):
        return NOTHING
    answer = _without_courtesies(relay, picture, embedder)
    if not answer or privacy.personal_in(
        answer, name=picture.asker_name, unit=picture.asker_unit, question=picture.words
    ):
        return NOTHING
    general, question = _for_everyone(picture.words, answer, embedder), _question_for(answer, picture)
    # A personal story makes any answer look personal, so one that fits the bare question is at least offered.
    at_best = max(general, _for_everyone(picture.general, answer, embedder)) if picture.general else general
    least = OFFERED if picture.kind is MatterKind.QUESTION else STORED
    if question is None or (at_best < least and not privacy.holds_secret(picture.words, answer)):
        return NOTHING
    as_asked = not _is_narrowed(question, answer, picture, embedder)
    doubted = BOOK.has("passing", answer) or BOOK.has("of_one_case", answer) or BOOK.has("asks_of_one_case", question)
    plain = picture.general and as_asked and general >= STORED and not doubted
    return Scope.GENERAL if plain else Scope.DOUBTFUL, Lesson(
        question, answer, expires=dates.end_date(answer, picture.today)
    )


def _for_everyone(words: str, answer: str, embedder: Embedder | None) -> float:
    """The odds that it holds for everyone, given that it is an answer."""
    odds = scope_odds(words, answer, embedder)
    return odds["general"] / (odds["general"] + odds["personal"])


def _is_narrowed(question: str, answer: str, picture: ReplyPicture, embedder: Embedder | None) -> bool:
    """Whether the answer may rest on the asker's story: "I ride a motorcycle. How much is parking?"."""
    told = wording.subjects(questions.bare(picture.words)) - wording.subjects(f"{question} {picture.property_name}")
    if not told or embedder is None or told & wording.subjects(answer):
        return bool(told)
    story = (span.text for span in sentences.split(picture.words) if told & wording.subjects(span.text))
    return matching.bears(" ".join(story), question, embedder)


def _question_for(answer: str, picture: ReplyPicture) -> str | None:
    """What to store it under. With no question that anyone might ask, it must name its own subject."""
    if picture.general and not privacy.unfit_to_repeat(picture.general, answer):
        return picture.general
    who = {"name": picture.asker_name, "unit": picture.asker_unit, "property_name": picture.property_name}
    if len(sentences.split(picture.words)) == 1 and (general := questions.general(picture.words, **who)):
        return general
    return answer if wording.related(answer, picture.words) and len(wording.subjects(answer)) > 2 else None


def _without_courtesies(relay: str, picture: ReplyPicture, embedder: Embedder | None) -> str:
    """The next asker needs no "Hi Dana" and no "Sorry for the wait"."""
    text = (
        trimming.after("greets_them", relay, picture.asker_name)
        if trimming.greets(relay, picture.asker_name)
        else relay
    )
    found = [reply_parts.part(span, embedder) for span in sentences.split(text or "")]
    courtesies = [(each.span.start, each.span.end) for each in found if each.odds["warmth"] >= ONLY_COURTESY]
    return trimming.cut(text or "", courtesies)
