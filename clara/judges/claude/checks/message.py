"""Checks Claude's reading of a message, and the answers that it composed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from clara.guards import fair_housing, grounding, privacy
from clara.guards.screening import Lawfulness
from clara.judges import catalogue
from clara.judges.claude.checks import quotes
from clara.judges.claude.schemas import Answers, HeardAsk, HeardMessage, Verdicts
from clara.judges.picture import Picture
from clara.judges.readings import Ask, AskKind, MessageReading
from clara.records.vocabulary import MatterKind, Role, Urgency
from clara.text import wording

MOST_ASKS = 20
MOST_POLICIES = 3
LONGEST_GENERAL = 300
_MAY_BE_SETTLED = (AskKind.QUESTION, AskKind.LOCKOUT)
_OWN_RECORD = (AskKind.RECORD, AskKind.STATUS)
_READ_BY_NOBODY = (
    AskKind.THANKS,
    AskKind.GREETING,
    AskKind.PRAISE,
    AskKind.NEWS,
    AskKind.SOLICITATION,
    AskKind.WITHDRAW,
)


def reading(heard: HeardMessage, picture: Picture, read: str, unread: str) -> MessageReading:
    """`unread` is the end of a message too long to send. It goes to staff."""
    asks = list(dict.fromkeys(_ask(each, picture, read) for each in heard.asks))
    if not 0 < len(asks) <= MOST_ASKS:
        asks = [Ask(AskKind.QUESTION, read.strip())]
    if unread.strip():
        asks.append(Ask(AskKind.QUESTION, unread.strip()))
    return MessageReading(heard.language, tuple(asks), heard.hazard, heard.stage, _draft(heard.draft, picture, read))


def composed(asks: Sequence[Ask], answers: Answers, picture: Picture) -> tuple[Ask, ...]:
    """An ask that the composer finds unsettled goes to staff. One with a figure from no source is quoted."""
    by_number = {answer.number: answer for answer in answers.answers}

    def worded(number: int, ask: Ask) -> Ask:
        if not ask.policies or number not in by_number:
            return ask
        if not by_number[number].settled:
            return replace(ask, policies=(), suggestions=ask.policies)
        text = by_number[number].text.strip()
        sources = [words for p in picture.policies if p.id in ask.policies for words in (p.answer, p.question)]
        return ask if grounding.ungrounded(text, sources) else replace(ask, answer=text)

    return tuple(worded(number, ask) for number, ask in enumerate(asks, 1))


def faithful_only(asks: Sequence[Ask], verdicts: Verdicts | None) -> tuple[Ask, ...]:
    """Without a verdict for it, a wording is dropped, and its policies are quoted."""
    found = verdicts.verdicts if verdicts else []
    passed = {each.number for each in found} - {each.number for each in found if not each.faithful}
    return tuple(ask if number in passed else replace(ask, answer="") for number, ask in enumerate(asks, 1))


def _ask(heard: HeardAsk, picture: Picture, text: str) -> Ask:
    words, repair = quotes.own(heard.words, text), heard.kind is AskKind.REPAIR
    urgency = Urgency.URGENT if heard.urgent or (repair and heard.habitability) else Urgency.NORMAL
    role, habitability = (Role.MAINTENANCE, heard.habitability) if repair else (Role(heard.role), None)
    if not words:  # nothing that rests on words they never wrote can stand, so a person reads what they did write
        kind = AskKind.QUESTION if heard.kind in _READ_BY_NOBODY else heard.kind
        return Ask(kind, text.strip(), role=role, urgency=urgency, habitability=habitability)
    policies = _settling(heard.settled_by, picture) if heard.kind in _MAY_BE_SETTLED else ()
    general = _general(heard.general, picture, text) if heard.kind is AskKind.QUESTION else None
    return Ask(
        heard.kind,
        words,
        general=general,
        topic=heard.topic if any(topic.name == heard.topic for topic in catalogue.topics()) else None,
        role=role,
        urgency=urgency,
        habitability=habitability,
        policies=policies,
        suggestions=() if policies else _known([*heard.settled_by, *heard.close], picture),
        same_as=_repeated(heard.same_as, general, picture),
        record=heard.record if heard.kind in _OWN_RECORD and heard.record in picture.record else None,
        may_enter=heard.may_enter,
        unit=quotes.own(heard.unit, text).rstrip(".?!"),
    )


def _draft(draft: str, picture: Picture, text: str) -> str:
    """A colleague reads it before it goes, but a hurried SEND must not release a secret or an invented figure."""
    sources = [text, *picture.record.values(), *(policy.answer for policy in picture.policies if not policy.expired)]
    # The guard takes the hour in "at 4 works" for a count, so the writer's own bare numbers pass as they are.
    unfit = draft and (
        set(grounding.ungrounded(draft, sources)) - set(wording.key(text).split())
        or privacy.holds_secret(text, draft)
        or fair_housing.screen(text, draft, picture.state).verdict is not Lawfulness.CLEAR
    )
    return "" if unfit else draft.strip()


def _settling(ids: Sequence[int], picture: Picture) -> tuple[int, ...]:
    """All or none: an answer that needed a policy which is not there is not whole without it."""
    live = {policy.id for policy in picture.policies if not policy.expired}
    chosen = tuple(dict.fromkeys(ids))
    return chosen if live.issuperset(chosen) and len(chosen) <= MOST_POLICIES else ()


def _known(ids: Iterable[int], picture: Picture) -> tuple[int, ...]:
    known = {policy.id for policy in picture.policies}
    return tuple(id_ for id_ in dict.fromkeys(ids) if id_ in known)[:MOST_POLICIES]


def _general(general: str | None, picture: Picture, text: str) -> str | None:
    general = " ".join((general or "").split())
    unfit = (
        not 0 < len(general) <= LONGEST_GENERAL
        or privacy.personal_in(general, name=picture.name, unit=picture.unit)
        or privacy.unfit_to_repeat(general)
        or grounding.ungrounded(general, [text, *(said.text for said in picture.thread)])
    )
    return None if unfit else general


def _repeated(id_: int | None, general: str | None, picture: Picture) -> int | None:
    """Only a general question may join someone else's matter, since its answer will reach them both."""
    matter = next((matter for matter in picture.matters if matter.id == id_), None)
    return id_ if matter and (matter.own or (general and matter.kind is MatterKind.QUESTION)) else None
