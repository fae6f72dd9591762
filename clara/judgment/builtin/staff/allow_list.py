"""Whether a relay may go with nobody looking. Whatever is not plainly fit is read back."""

from clara.judgment import fair_housing
from clara.judgment.builtin.staff import clauses, phrases
from clara.judgment.builtin.staff.clauses import Clause, Part
from clara.judgment.embedding import Embedder
from clara.judgment.picture import ReplyPicture
from clara.judgment.readings import Lawfulness

MOST_WORDS = 60
MOST_SENTENCES = 4


def admits(answer: list[Clause], picture: ReplyPicture, embedder: Embedder | None) -> bool:
    relay = clauses.join(answer)
    return (
        len(phrases.words(relay)) <= MOST_WORDS
        and len({c.sentence for c in answer}) <= MOST_SENTENCES
        and all(c.part in (Part.ANSWER, Part.FILLER) for c in answer)
        and not phrases.find("hedge", relay)
        and _fit_to_read(relay, picture)
        and _plainly_lawful(relay, picture)
    )


def admits_question(relay: str, picture: ReplyPicture) -> bool:
    return (
        len(phrases.words(relay)) <= MOST_WORDS // 2
        and bool(phrases.find("asks_the_person", relay))
        and not phrases.find("asks_the_office", relay)
        and _fit_to_read(relay, picture)
        and not fair_housing.protected_topic(f"{picture.words} {relay}")
    )


def _fit_to_read(relay: str, picture: ReplyPicture) -> bool:
    unfit = any(phrases.find(name, relay) for name in ("remark", "gossip", "office_talk"))
    return not unfit and not clauses.names_someone(relay, picture)


def _plainly_lawful(relay: str, picture: ReplyPicture) -> bool:
    if fair_housing.screen(picture.words, relay, picture.state).verdict is not Lawfulness.CLEAR:
        return False
    both = f"{picture.words} {relay}"
    if not (fair_housing.protected_topic(both) or phrases.find("kind_of_people", both)):
        return True
    # The screen can miss a new wording, so here the answer must itself welcome or treat alike.
    rest = phrases.without("even_handed", relay)
    return rest != relay and not phrases.find("restricting", rest)
