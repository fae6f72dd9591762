"""A resident follows up on a repair, in its thread or afresh, on any channel."""

from collections.abc import Sequence
from dataclasses import replace

from clara.decisions.actions import Say
from clara.decisions.person.asks import NOTHING_TO_DECIDE, WANTS_A_PERSON
from clara.decisions.person.exchange import Exchange
from clara.decisions.repairs import MarkFixed, PassAlong, TakeRepairBack
from clara.escalation.drafts import to_asker
from clara.judges.picture import RecordTopic
from clara.judges.readings import Ask, AskKind
from clara.judges.repairs import MISSES, KnownRepair, News
from clara.records import Channel, Fate, Matter, Purpose, Role, State, Urgency
from clara.templates.sentences import say
from clara.text import fixtures

# Whatever else these say of a repair, they are also for somebody other than maintenance.
_STAND_ALONE = (*WANTS_A_PERSON, AskKind.LEGAL, AskKind.OFFICIAL, AskKind.ABOUT_CLARA, AskKind.CLAIM, AskKind.LOCKOUT)
_SEEN_BY_MAINTENANCE = (AskKind.REPAIR, AskKind.STATUS, AskKind.MISSED, AskKind.NEWS, AskKind.THANKS)


def take(exchange: Exchange, asks: list[Ask]) -> list[Ask]:
    """Act on what the message says of a repair under way, and return what else it asks."""
    seen, home = exchange.seen, exchange.seen.repairs
    on_record = RecordTopic.WORK_ORDER in seen.facts
    if not (home.theirs or home.quoted or on_record) or all(ask.kind in _STAND_ALONE for ask in asks):
        return asks
    known = [home.quoted] if home.quoted else list(home.theirs)
    reading = exchange.judge.read_repair_news([KnownRepair(m.id, m.question) for m in known], [a.words for a in asks])
    news = reading.news
    if news is None:
        return [ask for ask in asks if not _adds_to_one(exchange, ask)]
    rest = [ask for n, ask in enumerate(asks) if n in reading.besides or _stands_alone(ask)]
    said = [ask for ask in asks if ask not in rest]
    meant = _meant(exchange, [matter for matter in known if matter.id in reading.about or home.quoted], news)
    if not meant:
        return _with_no_matter(said, news, on_record) + rest
    if meant[0] not in home.theirs:
        return _of_someone_else(exchange, meant[0], news, said) + rest
    if news is News.FIXED:
        return _fixed(exchange, meant, asks, rest)
    stated = _as_one(seen.message.words, asks)
    if news is News.STATUS and stated.may_enter is None and (stated.urgency is Urgency.NORMAL or _were_urgent(meant)):
        return [left for matter in meant for left in _status(exchange, matter, stated)] + rest
    _come_back(exchange, meant[0], news, stated)
    return [ask for ask in rest if ask.kind not in _SEEN_BY_MAINTENANCE or _is_another_fault(ask, meant[0])]


def take_back_too(exchange: Exchange, asks: Sequence[Ask]) -> None:
    """ "It's still leaking" may have paged staff. Whatever they make of that, its repair is not done."""
    due = [matter for matter in exchange.seen.repairs.theirs if _was_due(exchange, matter)]
    words = exchange.seen.message.words
    if not due:
        return
    reading = exchange.judge.read_repair_news([KnownRepair(matter.id, matter.question) for matter in due], [words])
    if reading.news in MISSES and (meant := _meant(exchange, [m for m in due if m.id in reading.about], reading.news)):
        exchange.actions.append(TakeRepairBack(meant[0], exchange.seen.message, reading.news, _as_one(words, asks)))


def _stands_alone(ask: Ask) -> bool:
    return ask.kind in _STAND_ALONE or (ask.kind is AskKind.SENSITIVE and ask.role is not Role.MAINTENANCE)


def _is_another_fault(ask: Ask, matter: Matter) -> bool:
    return (
        ask.kind is AskKind.REPAIR
        and bool(fixtures.named_in(ask.words))
        and not fixtures.same(ask.words, matter.question)
    )


def _were_urgent(repairs: Sequence[Matter]) -> bool:
    return all(matter.urgency is Urgency.URGENT for matter in repairs)


def _as_one(words: str, asks: Sequence[Ask]) -> Ask:
    own = [ask for ask in asks if ask.kind not in _STAND_ALONE]
    habitability = min((ask.habitability for ask in own if ask.habitability), default=None)
    urgent = habitability or any(ask.urgency is Urgency.URGENT for ask in own)
    may_enter = next((ask.may_enter for ask in own if ask.may_enter is not None), None)
    urgency = Urgency.URGENT if urgent else Urgency.NORMAL
    return Ask(
        AskKind.REPAIR, words, role=Role.MAINTENANCE, urgency=urgency, habitability=habitability, may_enter=may_enter
    )


def _meant(exchange: Exchange, possible: list[Matter], news: News) -> list[Matter]:
    """Those in its thread, else those that such news fits best, the latest first."""
    threaded = [matter for matter in possible if any(asker.matter is matter for asker in exchange.in_thread)]
    if news in (News.STATUS, News.FIXED):
        fitting = [matter for matter in possible if matter.unanswered]
    elif news is News.OTHER_DAY:
        fitting = [matter for matter in possible if matter.state is State.SCHEDULED]
    else:
        due = [matter for matter in possible if _was_due(exchange, matter)]
        fitting = [matter for matter in due if matter.unanswered and news is News.NO_SHOW] or due
    return sorted(threaded or fitting or possible, key=lambda matter: matter.state_since, reverse=True)


def _was_due(exchange: Exchange, matter: Matter) -> bool:
    """Whether somebody should have been by now, or may have been today."""
    if matter.state is State.SCHEDULED:
        return matter.visit_on is not None and matter.visit_on <= exchange.seen.today
    return not matter.unanswered


def _with_no_matter(said: list[Ask], news: News, on_record: bool) -> list[Ask]:
    """The repair was arranged without Clara, or has long been closed."""
    if news is News.FIXED or not said or (news is News.STATUS and not on_record):
        return said
    whole = _as_one(" ".join(ask.words for ask in said), said)
    return [replace(whole, kind=AskKind.RECORD, record=RecordTopic.WORK_ORDER) if news is News.STATUS else whole]


def _of_someone_else(exchange: Exchange, matter: Matter, news: News, said: list[Ask]) -> list[Ask]:
    """A number proves nothing, so its status goes to whoever reported it, and any news is for staff to weigh."""
    if news is not News.STATUS or not matter.in_hand or not matter.askers or matter.askers[0].person.current.on_hold:
        return [_as_one(exchange.seen.message.words, said)]
    exchange.actions.append(Say(to_asker(matter.askers[0], Purpose.RELAY, say("repair.status", matter=matter))))
    exchange.remarks.append(say("repair.status_sent"))
    return []


def _fixed(exchange: Exchange, meant: list[Matter], asks: list[Ask], rest: list[Ask]) -> list[Ask]:
    """It ends only when it is plain which, and that nothing of it is left. Caller ID can be faked."""
    matter, message = meant[0], exchange.seen.message
    if not matter.unanswered:
        exchange.remarks += [say("welcome")] * exchange.is_live
        return rest
    in_part = any(ask.kind is AskKind.REPAIR and not _is_another_fault(ask, matter) for ask in rest)
    named, reported = fixtures.named_in(message.words), fixtures.named_in(matter.question)
    if (
        len(meant) > 1
        or in_part
        or (named and len(reported - named) > 0 and len(reported) > 1)
        or message.channel is Channel.CALL
    ):
        for each in meant:
            _add(exchange, each, _as_one(message.words, asks))
        exchange.remarks.append(say("added"))
        return [ask for ask in rest if ask.kind not in _SEEN_BY_MAINTENANCE]
    exchange.actions.append(MarkFixed(matter, message))
    exchange.remarks.append(say("repair.fixed", matter=matter))
    return [replace(ask, same_as=None) for ask in rest if ask.kind not in NOTHING_TO_DECIDE]


def _status(exchange: Exchange, matter: Matter, stated: Ask) -> list[Ask]:
    """Answer from the matter. Return the question if their work order can say more."""
    seen, ask = exchange.seen, replace(stated, kind=AskKind.STATUS)
    if matter.state is State.SCHEDULED and matter.visit_on and matter.visit_on < seen.today:
        _come_back(exchange, matter, News.STATUS, stated)
        return []
    on_record = any(fixtures.same(matter.question, each) for each in seen.repairs.visits_on_record)
    if (
        matter.state is State.WAITING_ON_STAFF
        and on_record
        and not matter.visit_on
        and RecordTopic.WORK_ORDER in seen.facts
    ):
        return [replace(ask, kind=AskKind.RECORD, record=RecordTopic.WORK_ORDER)]
    asker = matter.asker(seen.person)
    if asker and matter.unanswered and not matter.in_hand:
        exchange.add_to(asker, ask.words, ask)
    elif matter.unanswered:
        exchange.involved.append(matter)
    _say_how_it_stands(exchange, matter)
    answered = matter.in_hand or not matter.unanswered
    exchange.count(ask, Fate.ANSWERED if answered else Fate.CHASED, None if answered else matter)
    return []


def _come_back(exchange: Exchange, matter: Matter, news: News, stated: Ask) -> None:
    seen = exchange.seen
    is_ahead = matter.state is State.SCHEDULED and matter.visit_on is not None and matter.visit_on >= seen.today
    if news is News.OTHER_DAY:
        goes_back = matter.state is State.SCHEDULED or not matter.unanswered
    else:
        goes_back = _was_due(exchange, matter) and not (news is News.STATUS and is_ahead)
    if goes_back:
        exchange.actions.append(TakeRepairBack(matter, seen.message, news, stated))
        exchange.note_asked([stated], matter, f"repair.{'status_late' if news is News.STATUS else news}")
        return
    _add(exchange, matter, stated)
    if news is News.OTHER_DAY or matter.state is State.WAITING_ON_CUSTOMER:
        exchange.remarks.append(say("added"))
    else:
        exchange.remarks += [say("added")] * matter.in_hand
        _say_how_it_stands(exchange, matter)
    exchange.count(stated, Fate.CHASED, matter)


def _add(exchange: Exchange, matter: Matter, stated: Ask) -> None:
    if asker := matter.asker(exchange.seen.person):
        exchange.add_to(asker, stated.words, stated)
    else:
        exchange.actions.append(PassAlong(matter, exchange.seen.message))
        exchange.involved.append(matter)


def _say_how_it_stands(exchange: Exchange, matter: Matter) -> None:
    asker = matter.asker(exchange.seen.person)
    day = asker and asker.promise_at and asker.promise_at.astimezone(exchange.seen.picture.now.tzinfo).date()
    exchange.remarks.append(say("status" if matter.unanswered else "repair.status", matter=matter, day=day))


def _adds_to_one(exchange: Exchange, ask: Ask) -> bool:
    """Take up words that give their repair's reference, and a housemate's report of what is already in hand."""
    seen, home = exchange.seen, exchange.seen.repairs
    quoted = home.quoted if home.quoted in home.theirs else None
    leans_on_it = ask.kind in (*_SEEN_BY_MAINTENANCE, AskKind.REQUEST, AskKind.QUESTION, AskKind.RECORD)
    if quoted and quoted.unanswered and leans_on_it and not (ask.policies or ask.record or ask.kind is AskKind.THANKS):
        if _is_another_fault(ask, quoted) or ("?" in ask.words and ask.general and ask.topic):
            return False
        if not exchange.remarks:
            _add(exchange, quoted, _as_one(seen.message.words, exchange.reading.asks))
            exchange.remarks.append(say("added"))
        return True
    if ask.kind is not AskKind.REPAIR or ask.urgency is not Urgency.NORMAL or ask.habitability:
        return False
    things = fixtures.named_in(ask.words)
    for matter in home.theirs:
        if matter.in_hand and not matter.asker(seen.person) and things and things <= fixtures.named_in(matter.question):
            _add(exchange, matter, ask)
            exchange.remarks += [say("household_repair"), say("repair.status", matter=matter, runs_on=True)]
            exchange.count(ask, Fate.ASKED, matter)
            return True
    return False
