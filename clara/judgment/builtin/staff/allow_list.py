"""Whether a relay may go with nobody looking. Whatever is not plainly fit is read back."""

from clara.judgment import fair_housing
from clara.judgment.builtin.staff import classifier, clauses, parts, phrases
from clara.judgment.builtin.staff.parts import Clause, Part
from clara.judgment.builtin.staff.remaining import questions, subjects
from clara.judgment.embedding import Embedder
from clara.judgment.picture import ReplyPicture
from clara.judgment.readings import Lawfulness
from clara.records.vocabulary import MatterKind

MOST_CHARACTERS = 360
MOST_SENTENCES = 4


def admits(answer: list[Clause], picture: ReplyPicture, embedder: Embedder | None) -> bool:
    relay = clauses.join(answer)
    if len(relay) > MOST_CHARACTERS or len({c.sentence for c in answer}) > MOST_SENTENCES:
        return False
    if any(c.doubted or c.part in (Part.REMARK, Part.ASIDE) for c in answer) or phrases.find("hedge", relay):
        return False
    if phrases.is_only("bare", relay):
        answers = _settles_by_itself(relay, picture.words)
    else:
        answers = phrases.is_only("concession", relay) or _reads_as_an_answer(relay, picture, embedder)
    return answers and _fit_to_read(relay, picture) and _plainly_lawful(relay, picture)


def admits_question(relay: str, picture: ReplyPicture) -> bool:
    both = f"{picture.words} {relay}"
    return (
        len(relay) <= MOST_CHARACTERS // 2
        and bool(phrases.find("asks_the_person", relay))
        and not phrases.find("asks_the_office", relay)
        and _fit_to_read(relay, picture)
        and not (fair_housing.protected_topic(both) or phrases.find("kind_of_people", both))
    )


def _settles_by_itself(yes_or_no: str, words: str) -> bool:
    """A bare yes settles one yes-or-no question. "No problem" may be only politeness."""
    asked = questions(words) or [words]
    return len(asked) == 1 and not phrases.find("open_question", asked[0]) and not phrases.is_only("assent", yes_or_no)


def _reads_as_an_answer(relay: str, picture: ReplyPicture, embedder: Embedder | None) -> bool:
    """Finding nothing wrong is not enough: something must show that these words answer this question."""
    odds = classifier.odds(relay, embedder)
    if odds.answer < 0.5:
        return False
    if phrases.opens("firm_start", relay) or phrases.find("amount", relay) or odds.case > 0.7:
        return True
    general = picture.kind is MatterKind.QUESTION
    if general and phrases.find("story", phrases.without("condition", relay)):
        return False
    if phrases.find("figure", relay) and (phrases.find("open_question", picture.words) or not general):
        return True
    if phrases.find("ruling", relay) or (subjects(relay) & subjects(picture.words) and odds.answer > 0.8):
        return True
    if phrases.opens("no", relay):
        return odds.rule > 0.7
    return odds.answer > 0.9 and len(phrases.words(relay)) > 3


def _fit_to_read(relay: str, picture: ReplyPicture) -> bool:
    unfit = phrases.find("gossip", relay) or phrases.find("office_talk", relay)
    return not unfit and not parts.speaks_of_someone(relay, picture)


def _plainly_lawful(relay: str, picture: ReplyPicture) -> bool:
    if fair_housing.screen(picture.words, relay, picture.state).verdict is not Lawfulness.CLEAR:
        return False
    both = f"{picture.words} {relay}"
    if not (fair_housing.protected_topic(both) or phrases.find("kind_of_people", both)):
        return True
    # The screen can miss a new wording, so here the answer must itself welcome or treat alike.
    welcoming, refusing = ("no", "yes") if phrases.find("asks_of_a_burden", picture.words) else ("yes", "no")
    rest = phrases.without("even_handed", relay)
    if phrases.opens(refusing, rest):
        return False
    if opening := phrases.opens(welcoming, rest):
        rest = rest[opening.end() :]
    return rest != relay and not phrases.find("restricting", rest)
