"""A chat visitor has proven their address, so Clara answers what she could not tell a stranger."""

from clara.decisions.actions import Action, MoveMatter, Say
from clara.decisions.person import answering
from clara.decisions.person.answering import Answer
from clara.decisions.person.exchange import Exchange
from clara.decisions.snapshots import PersonSnapshot
from clara.escalation.drafts import to_staff
from clara.judges.picture import Mail
from clara.judges.readings import Ask, AskKind, Judge, MessageReading
from clara.records import Asker, Channel, Event, MatterKind, Purpose, Stage, State
from clara.templates.sentences import say
from clara.text import own_address

_MAY_WAIT_ON_PROOF = (MatterKind.QUESTION, MatterKind.PERSONAL, MatterKind.CLAIM)
_NEED_NO_ANSWER = (AskKind.THANKS, AskKind.GREETING)


def decide(seen: PersonSnapshot, judge: Judge) -> list[Action]:
    """The message is their latest on a matter. What she still cannot answer stays with staff, and she says nothing."""
    exchange = Exchange(seen, judge, MessageReading(seen.picture.language, ()))
    if seen.is_off or seen.person.on_hold:
        return []
    for asker in exchange.waiting:
        if asker.message is seen.message and _waited_for_proof(asker):
            settled = _lives_there(seen, asker) if _is_a_claim(asker) else _answer(exchange, asker, judge)
            if settled and len(asker.matter.askers) == 1:
                exchange.actions += _settle(asker)
    return exchange.with_reply()


def can_now_answer(exchange: Exchange, ask: Ask, asker: Asker) -> bool:
    """For someone who asks again, while the matter is open for the sake of its other questions or askers."""
    seen, language = exchange.seen, exchange.reading.language
    return _waited_for_proof(asker) and isinstance(answering.attempt(seen, ask, language), Answer)


def _waited_for_proof(asker: Asker) -> bool:
    """Whether they asked as an unproven visitor, are now known, and no colleague has begun on it."""
    matter = asker.matter
    untouched = matter.state is State.WAITING_ON_STAFF and not matter.first_reply_at
    now_known = asker.person.channel is Channel.CHAT and asker.person.merged_into is not None
    return now_known and untouched and matter.kind in _MAY_WAIT_ON_PROOF


def _is_a_claim(asker: Asker) -> bool:
    return asker.matter.kind is MatterKind.CLAIM


def _lives_there(seen: PersonSnapshot, asker: Asker) -> bool:
    person, matter = seen.person, asker.matter
    same_home = person.property_id == matter.property_id and matter.stated_unit.lower() in ("", person.unit.lower())
    return person.stage is Stage.RESIDENT and same_home


def _answer(exchange: Exchange, asker: Asker, judge: Judge) -> bool:
    """Answer what can be answered. Return whether that is all that the matter holds."""
    seen, matter = exchange.seen, asker.matter
    first = matter.question if matter.settled_part and asker is matter.askers[0] else asker.words
    asks = [ask for words in (first, asker.added) if words for ask in _asks_in(seen, words, judge)]
    outcomes = [answering.attempt(seen, ask, exchange.reading.language) for ask in asks]
    answers = [outcome for outcome in outcomes if isinstance(outcome, Answer)]
    for answer in answers:
        if all(answer.statement.text != told.statement.text for told in exchange.answers):
            exchange.answers.append(answer)
    left = [ask for ask, outcome in zip(asks, outcomes, strict=True) if not isinstance(outcome, Answer)]
    return bool(answers) and all(ask.kind is AskKind.STATUS and ask.words in asker.added for ask in left)


def _asks_in(seen: PersonSnapshot, words: str, judge: Judge) -> list[Ask]:
    needless = (*_NEED_NO_ANSWER, *[AskKind.CLAIM] * (seen.person.stage is Stage.RESIDENT))
    if (given := own_address.given_in(words, prompted=True)) and given.address == seen.person.email:
        words = given.rest
    asks = judge.read_message(seen.picture, Mail(words)).asks if words else ()
    return [ask for ask in asks if ask.kind not in needless]


def _settle(asker: Asker) -> list[Action]:
    matter = asker.matter
    line = say("chat.settled_by_proof", person=asker.person.current, is_a_claim=_is_a_claim(asker))
    return [
        MoveMatter(matter, Event.SETTLED_ELSEWHERE, "they proved their address"),
        Say(to_staff(matter.owner, matter, Purpose.NOTE, line)),
    ]
