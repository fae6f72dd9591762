"""What an answer teaches: a rule for everyone, something to confirm first, or nothing."""

from clara.judgment import privacy
from clara.judgment.builtin.staff import clauses, dates, phrases
from clara.judgment.builtin.staff.remaining import questions, subjects
from clara.judgment.picture import ReplyPicture
from clara.judgment.readings import Lesson, Scope
from clara.records.vocabulary import Audience, MatterKind


def taught(answer: str, written: str, picture: ReplyPicture, *, partial: bool = False) -> tuple[Scope, Lesson | None]:
    """`written` is the whole reply, since "just this once" may stand in a part that is not relayed."""
    if picture.kind is not MatterKind.QUESTION or picture.general is None:
        return Scope.PERSONAL, None
    secret = privacy.holds_secret(f"{picture.words} {picture.general}", answer)
    expires = dates.last_day(answer, picture.today) if phrases.find("dated", answer) else None
    if phrases.find("exception", phrases.without("no_exception", written)) or _personal(answer, picture, secret):
        return Scope.PERSONAL, None
    if _leans_on_the_asker(answer, picture, picture.general):
        return Scope.PERSONAL, None
    lesson = Lesson(picture.general, answer, Audience.RESIDENTS if secret else Audience.PUBLIC, expires)
    off_subject = partial and not subjects(answer) & subjects(picture.general)
    if off_subject:
        return Scope.PERSONAL, None
    doubtful = secret or phrases.find("hedge", answer) or phrases.find("passing", answer)
    several = len(questions(picture.words)) > 1 and not partial and phrases.is_only("bare", answer)
    return (Scope.DOUBTFUL if doubtful or several else Scope.GENERAL), lesson


def _personal(answer: str, picture: ReplyPicture, secret: bool) -> bool:
    """Whether the answer is about one person, one unit or today."""
    rule = phrases.without("for_everyone", answer)
    return bool(
        privacy.personal_in(answer, name=picture.asker_name, unit=picture.asker_unit)
        or clauses.names_someone(answer, picture)
        or phrases.find("one_case", rule)
        or (not secret and phrases.find("bare_unit", answer))
    )


def _leans_on_the_asker(answer: str, picture: ReplyPicture, general: str) -> bool:
    """Whether the answer holds only beside the asker's own particulars, which the general wording drops."""
    if phrases.find("universal", answer):
        return False
    if phrases.find("asks_a_favour", picture.words) or phrases.find("asks_own_case", picture.words):
        return not phrases.find("rule_like", answer)
    if not phrases.is_only("bare", answer):
        return False
    return subjects(picture.words) != subjects(general) or not phrases.opens("closed_question", general)
