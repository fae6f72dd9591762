"""What an answer teaches: a rule for everyone, something to confirm first, or nothing."""

import re

from clara.judgment import privacy
from clara.judgment.builtin.staff import classifier, clauses, dates, parts, phrases, trimming
from clara.judgment.builtin.staff.parts import Clause, Part
from clara.judgment.builtin.staff.remaining import questions, subjects
from clara.judgment.embedding import Embedder
from clara.judgment.picture import ReplyPicture
from clara.judgment.readings import Lesson, Scope
from clara.records.vocabulary import Audience, MatterKind

NOTHING = (Scope.PERSONAL, None)

# How like a rule an answer must be to be offered for REMEMBER, and to be stored unasked.
_OFFERED, _STORED = 0.55, 0.75


def taught(
    said: list[Clause], written: str, picture: ReplyPicture, embedder: Embedder | None
) -> tuple[Scope, Lesson | None]:
    """`written` is the whole reply, since "just this once" may stand in a part that is not relayed."""
    general = picture.general
    if picture.kind is not MatterKind.QUESTION or general is None or not said:
        return NOTHING
    if any(c.part is Part.ASIDE or (c.part is Part.REMARK and c is not said[0]) for c in said):
        return NOTHING
    if phrases.find("exception", phrases.without("no_exception", written)):
        return NOTHING
    if _of_one_case(_for_anyone(clauses.join(said)), picture, general):
        return NOTHING
    trusted = _trusted([c for c in said if c is said[0] or not phrases.is_only("superseded", c.text)])
    relay = clauses.join(trusted)
    answer = _for_anyone(relay)
    secret = privacy.holds_secret(f"{picture.words} {general}", answer)
    if _leans_on_the_asker(answer, picture.words, general):
        return NOTHING
    expires = dates.last_day(answer, picture.today) if phrases.find("dated", answer) else None
    bare = phrases.is_only("bare", answer)
    ruled = bare or secret or expires or phrases.find("says_it_is_a_rule", answer)
    likeness = 1.0 if ruled else _likeness_to_a_rule(answer, trusted, embedder)
    if likeness < _OFFERED:
        return NOTHING
    same = _asked_as(picture.words, general)
    doubts = (
        secret,
        answer != relay,
        bare and (trusted != said or not same or len(questions(picture.words)) > 1),
        likeness < _STORED,
        phrases.find("hedge", answer),
        phrases.find("passing", answer) and not expires,
    )
    if not same and not bare and (yes_or_no := phrases.opens("opening_yes_or_no", answer)):
        # "No, the limit is 50 lbs" would say the opposite under "Is there a weight limit?"
        answer = trimming.capitalised(answer[yes_or_no.end() :].lstrip())
    lesson = Lesson(general, answer, Audience.RESIDENTS if secret else Audience.PUBLIC, expires)
    return (Scope.DOUBTFUL if any(doubts) else Scope.GENERAL), lesson


def _trusted(said: list[Clause]) -> list[Clause]:
    """Without a doubted afterthought: it is read back with the relay, but must not reach the next asker."""
    start = next((index for index, c in enumerate(said) if not phrases.is_only("bare", c.text)), 0)
    return [
        c
        for index, c in enumerate(said)
        if not c.doubted
        or (index <= start and c.sentence == said[0].sentence)
        or (parts.qualifies(c.text) and not phrases.find("story", phrases.without("condition", c.text)))
    ]


def _likeness_to_a_rule(answer: str, said: list[Clause], embedder: Embedder | None) -> float:
    if any(map(_like_a_case, said)):
        return 0
    odds = classifier.odds(answer, embedder)
    # Whether an answer is lawful is the screen's to say, and an unequal rule is still a rule.
    return odds.rule + odds.unequal / 2 + (0.1 if phrases.find("ruling", answer) else 0)


def _like_a_case(clause: Clause) -> bool:
    marked = phrases.find("a_day", clause.text) or phrases.find("story", clause.text)
    return clause.odds.case > (clause.odds.rule if marked else 0.6) and not phrases.find("ruling", clause.text)


def _for_anyone(answer: str) -> str:
    """Gives "She needs a photo ID" as "You need a photo ID". What she is merely allowed stays hers."""
    if not phrases.find("duty", answer):
        return answer
    for pair in phrases.entries("as_anyone"):
        hers, anyones = pair.split(" -> ")
        answer = re.sub(rf"\b{hers}\b", anyones, answer.replace("’", "'"), flags=re.IGNORECASE)
    return re.sub(r"(^|[.!] )y(?=ou)", r"\1Y", answer)


def _of_one_case(answer: str, picture: ReplyPicture, general: str) -> bool:
    """Whether the answer is about one person, one unit or today."""
    return bool(
        privacy.personal_in(answer, name=picture.asker_name, unit=picture.asker_unit)
        or parts.names_someone(answer, picture)
        or phrases.find("about_now", answer)
        or phrases.find("one_case", phrases.without("for_everyone", answer))
        or (phrases.find("bare_unit", answer) and not privacy.holds_secret(f"{picture.words} {general}", answer))
    )


def _leans_on_the_asker(answer: str, words: str, general: str) -> bool:
    """Whether the answer holds only beside the asker's own particulars, which the general wording drops."""
    if phrases.find("universal", answer) or phrases.find("rule_like", answer):
        return False
    if phrases.find("asks_a_favour", words) or phrases.find("asks_own_case", words):
        return True
    if _figures(answer) & (_figures(words) - _figures(general)):
        return True
    particular = any(phrases.find("particulars", question) for question in questions(words) or [words])
    if phrases.is_only("bare", answer):
        return (
            not phrases.opens("closed_question", general)
            or (particular and words != general)
            or (bool(phrases.find("particulars", words)) and not _asked_as(words, general))
        )
    granted = phrases.opens("granting", answer) and not phrases.find("figure", answer)
    return bool(granted) and particular and not _asked_as(words, general)


def _asked_as(words: str, general: str) -> bool:
    """Whether a yes or no to the person's words is a yes or no to the general wording."""
    if words == general:
        return True
    closed = bool(phrases.opens("closed_question", general))
    return closed and any(subjects(asked) == subjects(general) for asked in questions(words))


def _figures(text: str) -> set[str]:
    return set(re.findall(r"\d+", text))
