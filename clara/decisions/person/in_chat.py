"""What happens only in the chat: a visitor gives their address, or tries one of the answers that Clara suggested."""

from pathlib import Path

from clara.decisions.actions import TakeBack
from clara.decisions.person import asks as each_ask
from clara.decisions.person.exchange import Exchange
from clara.decisions.snapshots import PersonSnapshot
from clara.judges.readings import Ask, AskKind
from clara.records import Asker, Channel, State
from clara.templates.sentences import say
from clara.text import own_address
from clara.text.phrasebook import Phrasebook

_BOOK = Phrasebook(Path(__file__).with_suffix(".toml"))


def left_to_read(seen: PersonSnapshot) -> str | None:
    """Their words without the address or the yes or no that `hear` deals with. None if there is neither."""
    text = seen.message.text
    if _was_asked_if_it_answered(seen) and (_is_a_plain("yes", text) or _is_a_plain("no", text)):
        return ""
    colleague_awaits = seen.colleagues_mail or any(m.state is State.WAITING_ON_CUSTOMER for m in seen.about)
    return given.rest if (given := _address_in(seen)) and not colleague_awaits else None


def answer_chosen(exchange: Exchange, asks: list[Ask]) -> None:
    """A suggestion only comes close to their question, so that stays open until they say otherwise."""
    each_ask.take_each(exchange, asks)
    if exchange.answers and (waiting := _waiting_in_thread(exchange)):
        exchange.involved += waiting
        exchange.remarks.append(say("did_that_answer"))


def hear(exchange: Exchange, asks: list[Ask]) -> list[Ask]:
    """Deal with an address, or a reply to "Did that answer your question?". Return what else they ask."""
    seen, text, waiting = exchange.seen, exchange.seen.message.text, _waiting_in_thread(exchange)
    if given := _address_in(seen):
        exchange.remarks.append(say("address_saved", address=given.address))
        exchange.involved += [] if asks else waiting  # so that their next line still follows on from the matter
        return asks
    if not (waiting and _was_asked_if_it_answered(seen)):
        return asks
    if _is_a_plain("yes", text) and len(waiting) == 1:
        exchange.actions.append(TakeBack(waiting[0], seen.message))
        exchange.remarks.append(say("withdrawn"))
        return []
    others = [ask for ask in asks if _stands_alone(ask)]
    if asks and others == asks:
        return asks
    if asks and any(ask.kind is not AskKind.THANKS for ask in asks):
        exchange.add_to(waiting[0], text)
    else:
        exchange.involved += waiting
    exchange.remarks.append(say("still_asking"))
    return others


def _address_in(seen: PersonSnapshot) -> own_address.Given | None:
    """The chat's page saves an address before the message is read, so only one that Clara holds counts."""
    given = own_address.given_in(seen.message.text, prompted=True) if seen.message.channel is Channel.CHAT else None
    return given if given and given.address == (seen.person.email or seen.person.stated_email) else None


def _was_asked_if_it_answered(seen: PersonSnapshot) -> bool:
    chose = seen.last_answer is seen.answered and seen.last_question and seen.last_question.chosen_policy
    return bool(chose) and any(m.state is State.WAITING_ON_STAFF and m.asker(seen.person) for m in seen.about)


def _waiting_in_thread(exchange: Exchange) -> list[Asker]:
    return [asker for asker in exchange.in_thread if asker.matter.state is State.WAITING_ON_STAFF]


def _is_a_plain(word: str, text: str) -> bool:
    return "?" not in text and _BOOK.has(word, text) and _BOOK.is_only(f"with_a_{word}", text)


def _stands_alone(ask: Ask) -> bool:
    """Whether it is something new, and not more about the question that is waiting."""
    if ask.kind in (AskKind.QUESTION, AskKind.REQUEST):
        return bool(ask.policies) or ("?" in ask.words and not _BOOK.opens("no", ask.words))
    return ask.kind not in (AskKind.MISSED, AskKind.NEWS, AskKind.THANKS)
