"""What an answer teaches: a rule for everyone, something to confirm first, or nothing."""

from pathlib import Path

from clara.guards import fair_housing, privacy
from clara.judges import trimming
from clara.judges.builtin import questions, reply_parts
from clara.judges.builtin.reply_parts import BOOK
from clara.judges.commands import dates
from clara.judges.picture import ReplyPicture
from clara.judges.readings import Lesson, Scope
from clara.records.vocabulary import MatterKind
from clara.text import sentences, wording
from clara.text.classifier import Classifier, word_features
from clara.text.embedding import Embedder

JOINT = " => "  # between a question and its reply, as in `training/scopes`
STORED, OFFERED = 0.85, 0.2  # the least odds of being general at which a lesson is stored unasked, or offered
ONLY_COURTESY = 0.7
NOTHING = (Scope.PERSONAL, None)


def _features(exchange: str) -> dict[str, float]:
    question, _, reply = exchange.rpartition(JOINT)
    return word_features(reply) | {f"asked {name}": value for name, value in word_features(question).items()}


SCOPES = Classifier(Path(__file__).parent / "weights" / "scopes.npz", _features)


def taught(picture: ReplyPicture, relay: str, written: str, embedder: Embedder | None) -> tuple[Scope, Lesson | None]:
    """`written` is the whole reply, since what makes it an exception may stand in a part that is not relayed."""
    # A question about one's own disability is a personal matter, but the law's answer to it is everyone's.
    of_rights = picture.kind is MatterKind.PERSONAL and fair_housing.protected_topic(relay)
    if not (picture.kind is MatterKind.QUESTION or of_rights) or BOOK.has(
        "exception", BOOK.without("no_exception", written)
    ):
        return NOTHING
    answer = _without_courtesies(relay, picture, embedder)
    if not answer or privacy.personal_in(answer, name=picture.asker_name, unit=picture.asker_unit):
        return NOTHING
    general = SCOPES.odds(f"{picture.words[-300:]}{JOINT}{answer}", embedder)["general"]
    # With no question to store it under, only an answer that names its own subject can stand.
    stands = picture.general or (wording.related(answer, picture.words) and len(wording.subjects(answer)) > 2)
    if general < OFFERED or not stands:
        return NOTHING
    expires = dates.end_date(answer, picture.today)
    like_a_rule = reply_parts.REPLIES.odds(answer, embedder)
    # A story may narrow a question: "I ride a motorcycle. How much is parking?"
    as_asked = wording.subjects(questions.bare(picture.words)) <= wording.subjects(
        f"{picture.general} {picture.property_name}"
    )
    plain = general >= STORED and like_a_rule["rule"] >= like_a_rule["case"] / 2 and not BOOK.has("passing", answer)
    scope = Scope.GENERAL if picture.general and as_asked and plain else Scope.DOUBTFUL
    return scope, Lesson(picture.general or answer, answer, expires=expires)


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
