"""What each piece of news from a resident does to the repair that it is about."""

from collections.abc import Sequence
from dataclasses import replace

from clara.decisions.actions import Say
from clara.decisions.person.asks import NOTHING_TO_DECIDE, WANTS_A_PERSON
from clara.decisions.person.exchange import Exchange
from clara.decisions.repairs import MarkFixed, PassAlong, TakeRepairBack
from clara.escalation.drafts import to_asker
from clara.judges.picture import RecordTopic
from clara.judges.readings import Ask, AskKind
from clara.judges.repairs import News
from clara.records import Channel, Fate, Matter, Purpose, Role, State, Urgency
from clara.templates.sentences import say
from clara.text import fixtures

# Whatever else these say of a repair, they are also for somebody other than maintenance.
STAND_ALONE = (*WANTS_A_PERSON, AskKind.LEGAL, AskKind.OFFICIAL, AskKind.ABOUT_CLARA, AskKind.CLAIM, AskKind.LOCKOUT)
SEEN_BY_MAINTENANCE = (AskKind.REPAIR, AskKind.STATUS, AskKind.MISSED, AskKind.NEWS, AskKind.THANKS)


def with_no_matter(said: list[Ask], news: News, on_record: bool) -> list[Ask]:
    """The repair was arranged without Clara, or has long been closed."""
    if news is News.FIXED or not said or (news is News.STATUS and not on_record):
        return said
    whole = as_one(" ".join(ask.words for ask in said), said)
    return [replace(whole, kind=AskKind.RECORD, record=RecordTopic.WORK_ORDER) if news is News.STATUS else whole]


def of_someone_else(exchange: Exchange, matter: Matter, news: News, said: list[Ask]) -> list[Ask]:
    """A number proves nothing, so its status goes to whoever reported it, and any news is for staff to weigh."""
    if news is not News.STATUS or not matter.in_hand or not matter.askers or matter.askers[0].person.current.on_hold:
        return [as_one(exchange.seen.message.words, said)]
    exchange.actions.append(Say(to_asker(matter.askers[0], Purpose.RELAY, say("repair.status", matter=matter))))
    exchange.remarks.append(say("repair.status_sent"))
    return []


def fixed(exchange: Exchange, meant: list[Matter], asks: list[Ask], rest: list[Ask]) -> list[Ask]:
    """It ends only when it is plain which, and that nothing of it is left. Caller ID can be faked."""
    matter, message = meant[0], exchange.seen.message
    if not matter.unanswered:
        exchange.remarks += [say("welcome")] * exchange.is_live
        return rest
    in_part = any(ask.kind is AskKind.REPAIR and not is_another_fault(ask, matter) for ask in rest)
    named, reported = fixtures.named_in(message.words), fixtures.named_in(matter.question)
    if (
        len(meant) > 1
        or in_part
        or (named and len(reported - named) > 0 and len(reported) > 1)
        or message.channel is Channel.CALL
    ):
        for each in meant:
            add(exchange, each, as_one(message.words, asks))
        exchange.remarks.append(say("added"))
        return [ask for ask in rest if ask.kind not in SEEN_BY_MAINTENANCE]
    exchange.actions.append(MarkFixed(matter, message))
    exchange.remarks.append(say("repair.fixed", matter=matter))
    return [replace(ask, same_as=None) for ask in rest if ask.kind not in NOTHING_TO_DECIDE]


def status(exchange: Exchange, matter: Matter, stated: Ask) -> list[Ask]:
    """Answer from the matter. Return the question if their work order can say more."""
    seen, ask = exchange.seen, replace(stated, kind=AskKind.STATUS)
    if matter.state is State.SCHEDULED and matter.visit_on and matter.visit_on < seen.today:
        come_back(exchange, matter, News.STATUS, stated)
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


def come_back(exchange: Exchange, matter: Matter, news: News, stated: Ask) -> None:
    seen = exchange.seen
    is_ahead = matter.state is State.SCHEDULED and matter.visit_on is not None and matter.visit_on >= seen.today
    if news is News.OTHER_DAY:
        goes_back = matter.state is State.SCHEDULED or not matter.unanswered
    else:
        goes_back = was_due(exchange, matter) and not (news is News.STATUS and is_ahead)
    if goes_back:
        exchange.actions.append(TakeRepairBack(matter, seen.message, news, stated))
        exchange.note_asked([stated], matter, f"repair.{'status_late' if news is News.STATUS else news}")
        return
    add(exchange, matter, stated)
    if news is News.OTHER_DAY or matter.state is State.WAITING_ON_CUSTOMER:
        exchange.remarks.append(say("added"))
    else:
        exchange.remarks += [say("added")] * matter.in_hand
        _say_how_it_stands(exchange, matter)
    exchange.count(stated, Fate.CHASED, matter)


def add(exchange: Exchange, matter: Matter, stated: Ask) -> None:
    if asker := matter.asker(exchange.seen.person):
        exchange.add_to(asker, stated.words, stated)
    else:
        exchange.actions.append(PassAlong(matter, exchange.seen.message))
        exchange.involved.append(matter)


def _say_how_it_stands(exchange: Exchange, matter: Matter) -> None:
    asker = matter.asker(exchange.seen.person)
    day = asker and asker.promise_at and asker.promise_at.astimezone(exchange.seen.picture.now.tzinfo).date()
    exchange.remarks.append(say("status" if matter.unanswered else "repair.status", matter=matter, day=day))


def as_one(words: str, asks: Sequence[Ask]) -> Ask:
    own = [ask for ask in asks if ask.kind not in STAND_ALONE]
    habitability = min((ask.habitability for ask in own if ask.habitability), default=None)
    urgent = habitability or any(ask.urgency is Urgency.URGENT for ask in own)
    may_enter = next((ask.may_enter for ask in own if ask.may_enter is not None), None)
    urgency = Urgency.URGENT if urgent else Urgency.NORMAL
    return Ask(
        AskKind.REPAIR, words, role=Role.MAINTENANCE, urgency=urgency, habitability=habitability, may_enter=may_enter
    )


def was_due(exchange: Exchange, matter: Matter) -> bool:
    """Whether somebody should have been by now, or may have been today."""
    if matter.state is State.SCHEDULED:
        return matter.visit_on is not None and matter.visit_on <= exchange.seen.today
    return not matter.unanswered


def is_another_fault(ask: Ask, matter: Matter) -> bool:
    return (
        ask.kind is AskKind.REPAIR
        and bool(fixtures.named_in(ask.words))
        and not fixtures.same(ask.words, matter.question)
    )
