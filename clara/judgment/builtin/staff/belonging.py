"""Whether each clause is shown to belong to the answer. One that merely raises no alarm is not."""

from clara.judgment.builtin.staff import classifier, phrases
from clara.judgment.builtin.staff.parts import Clause
from clara.judgment.builtin.staff.remaining import subjects
from clara.judgment.embedding import Embedder
from clara.judgment.picture import ReplyPicture
from clara.records.vocabulary import MatterKind

_ITEM = 3  # words: "net 30", "glass top"
_RUN_ON = 11  # words with no pause, which may be two thoughts
_ONE_THOUGHT = 0.8
_LONGEST_TAIL = 6
_LIKE_AN_ASIDE = 0.7
_PLAINLY_A_RULE = 0.9


def strays(answer: list[Clause], picture: ReplyPicture, embedder: Embedder | None) -> list[Clause]:
    """The clauses that nothing ties to the question or to what was said before them."""
    found: list[Clause] = []
    before: list[Clause] = []
    for clause in answer:
        if phrases.is_only("bare_or_figure", clause.text) or phrases.is_only("concession", clause.text):
            fits = True
        else:
            fits = _follows(clause, before, picture) and not _trails_off(clause.text, picture, embedder)
        if not fits:
            found.append(clause)
        if not phrases.is_only("bare", clause.text):
            before.append(clause)
    return found


def is_an_item(clause: Clause) -> bool:
    """Short enough to be one entry of a list."""
    return len(clause.text.split()) <= _ITEM


def _follows(clause: Clause, before: list[Clause], picture: ReplyPicture) -> bool:
    text = clause.text
    stated = phrases.without("condition", text)
    volunteered = picture.kind is MatterKind.QUESTION and not phrases.find("fault", picture.words)
    if phrases.find("backstage", stated) or (volunteered and phrases.find("fault", stated)):
        return False
    fit = clause.odds.rule if picture.kind is MatterKind.QUESTION else clause.odds.answer
    if len(text.split()) > _RUN_ON and fit < _ONE_THOUGHT:
        return False
    if not before:
        return True
    earlier = " ".join(c.text for c in before)
    known = f"{picture.words} {earlier}"
    strange = len(classifier.strange_words(phrases.without_names(text), besides=known))
    if phrases.find("price", earlier) and phrases.find("price", text) and not phrases.find("tariff", text):
        return False  # a second price that is the price of nothing: what it costs us, or what we would take
    term = phrases.find("term", text) or phrases.opens("detail", text)
    if clause.sentence > before[-1].sentence:
        news = picture.kind is not MatterKind.QUESTION and clause.odds.answer > 0.8
        return strange <= 1 and bool(term or news or clause.odds.rule > _PLAINLY_A_RULE)
    if term:
        return strange <= 2
    if is_an_item(clause):
        return clause.odds.answer > (0.8 if strange else 0.5)
    on_the_subject = subjects(text) & subjects(known)
    return strange <= 1 and clause.odds.answer > (0.7 if on_the_subject and not strange else 0.85)


def _trails_off(text: str, picture: ReplyPicture, embedder: Embedder | None) -> bool:
    """Whether an aside follows the answer with no comma between them: "cats ok $30 what a weirdo"."""
    words = text.split()
    if len(words) > _RUN_ON:
        stretches = (" ".join(words[start : start + _LONGEST_TAIL]) for start in range(2, len(words) - _ITEM, 2))
        if any(classifier.odds(stretch, embedder).aside > _LIKE_AN_ASIDE for stretch in stretches):
            return True
    for start in range(max(2, len(words) - _LONGEST_TAIL), len(words) - 1):
        head, tail = " ".join(words[:start]), " ".join(words[start:])
        if phrases.opens("rate", tail):
            continue
        if not phrases.find("complete", head) or phrases.find("term", tail) or phrases.opens("detail", tail):
            continue
        strange = classifier.strange_words(phrases.without_names(tail), besides=picture.words)
        most = _LIKE_AN_ASIDE / 2 if phrases.find("price", words[start - 1]) else _LIKE_AN_ASIDE
        if len(strange) > 1 or (len(words) - start > 2 and classifier.odds(tail, embedder).aside > most):
            return True
    return False
