"""Answering what is for rent, and for how much, from the units' records."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from clara.decisions.person import answering, for_staff, prospects
from clara.decisions.person.answering import Answer
from clara.decisions.person.exchange import Exchange, Unsettled
from clara.judges.commands import home_words
from clara.judges.commands.tours import names_a_tour
from clara.judges.picture import Mail
from clara.judges.readings import Ask, AskKind
from clara.judges.shopping import Criteria, HomesReading
from clara.leasing import homes
from clara.leasing.homes import Doubt, Stock
from clara.records import Fate, Mode, Stage, Urgency
from clara.templates.sentences import Line, render, say
from clara.text import wording

TOPIC = "availability"
_MAY_SETTLE = (AskKind.QUESTION, AskKind.REQUEST, AskKind.RECORD, AskKind.STATUS, AskKind.NEWS, AskKind.GREETING)
_MAY_ASK = (*_MAY_SETTLE, AskKind.SENSITIVE)  # who asks for an accommodation too hears of the same homes
_WANTS_SOMETHING = (AskKind.QUESTION, AskKind.REQUEST, AskKind.SENSITIVE, AskKind.REPAIR)


def take(exchange: Exchange, asks: Sequence[Ask]) -> Sequence[Ask]:
    """Deal with what a message asks about homes, or says of giving up the search. Return the other asks."""
    seen, message = exchange.seen, exchange.seen.message
    if not asks or message.hazards or exchange.reading.hazard or message.no_reply or message.chosen_policy:
        return asks
    if message.is_lead and not (message.text.strip() or message.files or message.answers_id):
        prospects.note(exchange, is_shopping=False)
        return _welcome(exchange, asks)
    reading = _read(exchange, asks)
    prospects.note(exchange, is_shopping=reading.wish is not None)
    if reading.wish is None or seen.shopping.stock is None:
        rest = prospects.hear_a_farewell(exchange, asks)
    else:
        rest = _answer(exchange, asks, reading, _with_the_listing(exchange, reading.wish), seen.shopping.stock)
    return rest or [Ask(AskKind.DOCUMENT, message.words)] * bool(message.files and not exchange.unsettled)


def settle_all(exchange: Exchange, asks: Sequence[Ask]) -> bool:
    """Whether these ask only what the records hold, so that a crowd who write the same is no spam."""
    reading = _read(exchange, asks)
    return reading.wish is not None and reading.left == dict.fromkeys(range(len(asks)), ())


def _read(exchange: Exchange, asks: Sequence[Ask]) -> HomesReading:
    seen, message, person = exchange.seen, exchange.seen.message, exchange.seen.person
    subject = "" if message.answers_id or message.is_lead else message.subject
    mail = Mail(message.text or subject, subject if message.text else "", message.enclosed)
    open_to_it = (
        any(ask.kind in _MAY_ASK and ask.record not in seen.facts for ask in asks) and person.stage is not Stage.VENDOR
    )
    if seen.shopping.stock is None or not open_to_it:
        return HomesReading()
    if not (home_words.may_be_about_homes(mail.words) or any(ask.topic == TOPIC for ask in asks)):
        return HomesReading()
    reading = exchange.judge.read_homes(seen.picture, mail, [ask.words for ask in asks])
    has_a_home = person.stage not in (Stage.PROSPECT, Stage.FORMER) or exchange.reading.stage is Stage.RESIDENT
    if (wish := reading.wish) and has_a_home:  # their "How much is the rent?" means their own
        of_their_own = any(homes.same_unit(name, person.unit) for name in wish.units)
        if of_their_own or not (wish.beds or wish.units or home_words.speaks_of_vacancy(mail.words)):
            return HomesReading()
    return reading


def _with_the_listing(exchange: Exchange, wish: Criteria) -> Criteria:
    """ "Is this still available?" means the unit whose listing they wrote from."""
    listed = home_words.unit_in(exchange.seen.message.relayed_property)
    return replace(wish, units=(listed,)) if listed and not (wish.units or wish.beds) else wish


def _from_the_records(exchange: Exchange, stock: Stock, wish: Criteria) -> Line | Doubt:
    assert exchange.seen.place
    return homes.answer(stock, wish, exchange.seen.place.state, exchange.seen.today)


def _welcome(exchange: Exchange, asks: Sequence[Ask]) -> Sequence[Ask]:
    """A lead that asks nothing hears what is free and how to see it. If the records cannot say, nobody is troubled."""
    seen, stock = exchange.seen, exchange.seen.shopping.stock
    if seen.place is None or seen.person.stage is not Stage.PROSPECT:
        return asks
    found = _from_the_records(exchange, stock, _with_the_listing(exchange, Criteria())) if stock else None
    if isinstance(found, Line):
        _tell(exchange, Ask(AskKind.QUESTION, seen.message.subject, topic=TOPIC), [say("homes.thanks"), found], [])
        for_staff.ask(exchange)
        exchange.asked = ["homes.asked"] * bool(exchange.asked)  # "I'm asking about that" would mean nothing
    else:
        exchange.remarks += [say("hello_lead"), *_how_to_tour(exchange)]
    return []


def _answer(
    exchange: Exchange, asks: Sequence[Ask], reading: HomesReading, wish: Criteria, stock: Stock
) -> Sequence[Ask]:
    about = {
        number: ask
        for number, ask in enumerate(asks)
        if number in reading.left
        and ask.kind in _MAY_SETTLE
        and ask.urgency is Urgency.NORMAL
        and ask.record not in exchange.seen.facts
    }
    if any(id_ in stock.taught_since for ask in about.values() for id_ in ask.policies):
        return asks  # a colleague's word is newer than the records
    others = [ask for number, ask in enumerate(asks) if number not in about]
    found = _from_the_records(exchange, stock, wish)
    if isinstance(found, Doubt):
        own = {matter.id for matter in exchange.seen.own}
        as_ever = [ask for ask in about.values() if ask.policies or ask.same_as in own]
        unsettled = [_as_a_question(ask) for ask in about.values() if ask not in as_ever]
        exchange.unsettled += [Unsettled(ask, why=[found.why] * (ask is unsettled[0])) for ask in unsettled]
        return [*as_ever, *others]
    for number, left in reading.left.items():
        if exchange.after_reply and number >= len(asks):  # their words about a tour are dealt with, not unheard
            left = tuple(words for words in left if not names_a_tour(words))
        if left and (number in about or number >= len(asks)):
            others += _read_afresh(exchange, about.get(number, Ask(AskKind.QUESTION, "")), " ".join(left))
    words = " ".join(ask.words for ask in about.values())
    for unsettled_words in chain(*reading.left.values()):
        words = words.replace(unsettled_words, "").strip()
    _tell(exchange, Ask(AskKind.QUESTION, words or exchange.seen.message.words, topic=TOPIC), [found], others)
    return others


def _as_a_question(ask: Ask) -> Ask:
    return replace(ask, kind=AskKind.REQUEST if ask.kind is AskKind.REQUEST else AskKind.QUESTION)


def _read_afresh(exchange: Exchange, ask: Ask, left: str) -> list[Ask]:
    """What the records cannot settle goes to policy, or else to staff."""
    stands_alone = left[0].isupper() or left[0] == "¿"
    condition = not stands_alone and home_words.is_a_condition(left)
    text = render(say("homes.condition", words=left.rstrip("?.! ")), exchange.reading.language) if condition else left
    afresh = exchange.judge.read_message(exchange.seen.picture, Mail(text)).asks
    if afresh and all(each.policies or (stands_alone and each.kind in _WANTS_SOMETHING) for each in afresh):
        return list(afresh)
    return [replace(_as_a_question(ask), words=left, general=None, policies=(), answer="", same_as=None)]


def _tell(exchange: Exchange, ask: Ask, lines: list[Line], others: Sequence[Ask]) -> None:
    seen, language = exchange.seen, exchange.reading.language
    assert seen.place
    lines = lines if others or exchange.remarks or exchange.unsettled else [*lines, *_how_to_tour(exchange)]
    text = "\n\n".join(render(line, language, office=seen.place.name) for line in lines)
    outcome = answering.from_the_units(seen, ask.words, text)
    if isinstance(outcome, Answer):
        exchange.answers.append(outcome)
        exchange.count(ask, Fate.ANSWERED)
        return
    # Beside a question for staff there is no SEND, so they are shown what she would have said.
    shown = [say("homes.would_say", text=text)] * any(not each.policies for each in others)
    exchange.unsettled.append(Unsettled(ask, outcome, shown))


def _how_to_tour(exchange: Exchange) -> list[Line]:
    """In her first reply to a prospect, unless the property has its own words for that."""
    seen = exchange.seen
    is_new = seen.person.stage is Stage.PROSPECT and not (seen.person.introduced or seen.shopping.has_a_tour)
    has_its_own = any(not policy.expired and wording.books_a_tour(policy.question) for policy in seen.picture.policies)
    return [say("homes.how_to_tour")] * (is_new and not (has_its_own and seen.place and seen.place.mode is Mode.LIVE))
