"""A resident follows up on a repair, in its thread or afresh, on any channel."""

from collections.abc import Sequence
from datetime import timedelta

from clara.decisions.person import repair_news
from clara.decisions.person.exchange import Exchange
from clara.decisions.repairs import TakeRepairBack
from clara.judges.picture import RecordTopic
from clara.judges.readings import Ask, AskKind
from clara.judges.repairs import MISSES, KnownRepair, News
from clara.records import Channel, Fate, Matter, Purpose, Role, State, Urgency
from clara.templates.sentences import say
from clara.text import fixtures

RECENT = timedelta(hours=2)


def take(exchange: Exchange, asks: list[Ask]) -> list[Ask]:
    """Act on what the message says of a repair under way, and return what else it asks."""
    seen, home = exchange.seen, exchange.seen.repairs
    on_record = RecordTopic.WORK_ORDER in seen.facts
    if not (home.theirs or home.quoted or on_record) or all(map(_is_surely_apart, asks)):
        return asks
    is_plain = _is_plainly_of_a_repair(exchange)
    if not is_plain and _answers_something_else(exchange):
        return asks
    known = [home.quoted] if home.quoted else list(home.theirs)
    reading = exchange.judge.read_repair_news([KnownRepair(m.id, m.question) for m in known], [a.words for a in asks])
    news = reading.news
    if news is None:
        return [ask for ask in asks if not _adds_to_one(exchange, ask)]
    if news in (News.STATUS, News.FIXED) and not is_plain and any(not a.matter.is_repair for a in exchange.waiting):
        return asks
    rest = [ask for n, ask in enumerate(asks) if n in reading.besides or _stands_alone(ask)]
    said = [ask for ask in asks if ask not in rest]
    meant = _meant(exchange, [matter for matter in known if matter.id in reading.about or home.quoted], news)
    if not meant:
        return repair_news.with_no_matter(said, news, on_record) + rest
    if meant[0] not in home.theirs:
        return repair_news.of_someone_else(exchange, meant[0], news, said) + rest
    if news is News.FIXED:
        return repair_news.fixed(exchange, meant, asks, rest)
    stated = repair_news.as_one(seen.message.words, asks)
    if news is News.STATUS and stated.may_enter is None and (stated.urgency is Urgency.NORMAL or _were_urgent(meant)):
        rest = [ask for ask in rest if ask.kind is not AskKind.STATUS or ask.same_as not in (None, *reading.about)]
        return [left for matter in meant for left in repair_news.status(exchange, matter, stated)][:1] + rest
    repair_news.come_back(exchange, meant[0], news, stated)
    return [
        ask
        for ask in rest
        if ask.kind not in repair_news.SEEN_BY_MAINTENANCE or repair_news.is_another_fault(ask, meant[0])
    ]


def take_back_too(exchange: Exchange, asks: Sequence[Ask]) -> None:
    """ "It's still leaking" may have paged staff. Whatever they make of that, its repair is not done."""
    due = [matter for matter in exchange.seen.repairs.theirs if repair_news.was_due(exchange, matter)]
    words = exchange.seen.message.words
    if not due:
        return
    reading = exchange.judge.read_repair_news([KnownRepair(matter.id, matter.question) for matter in due], [words])
    if reading.news in MISSES and (meant := _meant(exchange, [m for m in due if m.id in reading.about], reading.news)):
        exchange.actions.append(
            TakeRepairBack(meant[0], exchange.seen.message, reading.news, repair_news.as_one(words, asks))
        )


def _stands_alone(ask: Ask) -> bool:
    """A dispute does, though it may also say that nobody came."""
    return _is_surely_apart(ask) or (ask.kind is AskKind.SENSITIVE and ask.role is not Role.MAINTENANCE)


def _is_surely_apart(ask: Ask) -> bool:
    is_answered = (ask.kind is AskKind.QUESTION and ask.policies) or ask.record not in (None, RecordTopic.WORK_ORDER)
    return bool(is_answered) or ask.kind in (*repair_news.STAND_ALONE, AskKind.LEASE_NOTICE)


def _is_plainly_of_a_repair(exchange: Exchange) -> bool:
    in_its_thread = any(asker.matter.is_repair for asker in exchange.in_thread)
    return (
        in_its_thread or bool(exchange.seen.repairs.quoted) or fixtures.speaks_of_a_repair(exchange.seen.message.whole)
    )


def _answers_something_else(exchange: Exchange) -> bool:
    """ "That works now" may answer anything. Texts have no threads, so only a recent one counts."""
    last, message = exchange.answered, exchange.seen.message
    if last is None or not (last.matter_ids or last.purpose is Purpose.ANSWER):
        return False
    return message.channel is Channel.EMAIL or message.at - last.at < RECENT


def _were_urgent(repairs: Sequence[Matter]) -> bool:
    return all(matter.urgency is Urgency.URGENT for matter in repairs)


def _meant(exchange: Exchange, possible: list[Matter], news: News) -> list[Matter]:
    """Those in its thread, else those that such news fits best, the latest first."""
    threaded = [matter for matter in possible if any(asker.matter is matter for asker in exchange.in_thread)]
    if news in (News.STATUS, News.FIXED):
        fitting = [matter for matter in possible if matter.unanswered]
    elif news is News.OTHER_DAY:
        fitting = [matter for matter in possible if matter.state is State.SCHEDULED]
    else:
        due = [matter for matter in possible if repair_news.was_due(exchange, matter)]
        fitting = [matter for matter in due if matter.unanswered and news is News.NO_SHOW] or due
    return sorted(threaded or fitting or possible, key=lambda matter: matter.state_since, reverse=True)


def _adds_to_one(exchange: Exchange, ask: Ask) -> bool:
    """Take up words that give their repair's reference, and a housemate's report of what is already in hand."""
    seen, home = exchange.seen, exchange.seen.repairs
    quoted = home.quoted if home.quoted in home.theirs else None
    leans_on_it = ask.kind in (*repair_news.SEEN_BY_MAINTENANCE, AskKind.REQUEST, AskKind.QUESTION, AskKind.RECORD)
    if quoted and quoted.unanswered and leans_on_it and not (ask.policies or ask.record or ask.kind is AskKind.THANKS):
        if repair_news.is_another_fault(ask, quoted) or ("?" in ask.words and ask.general and ask.topic):
            return False
        if not exchange.remarks:
            repair_news.add(exchange, quoted, repair_news.as_one(seen.message.words, exchange.reading.asks))
            exchange.remarks.append(say("added"))
        return True
    if ask.kind is not AskKind.REPAIR or ask.urgency is not Urgency.NORMAL or ask.habitability:
        return False
    things = fixtures.named_in(ask.words)
    for matter in home.theirs:
        if matter.in_hand and not matter.asker(seen.person) and things and things <= fixtures.named_in(matter.question):
            repair_news.add(exchange, matter, ask)
            exchange.remarks += [say("household_repair"), say("repair.status", matter=matter, runs_on=True)]
            exchange.count(ask, Fate.ASKED, matter)
            return True
    return False
