"""Handles a message that many strangers have sent in the same words, so that the copies make no more work than one."""

from clara.decisions.actions import Action, Skip, TellRole
from clara.decisions.outages import reports
from clara.decisions.person import asks as each_ask
from clara.decisions.person import for_staff, homes
from clara.decisions.person.exchange import Exchange
from clara.decisions.repeats import Copy
from clara.judges.readings import Ask, AskKind
from clara.records import Purpose, Role, Urgency
from clara.templates.sentences import say

A_COPY = "it is a copy of what other unknown senders have sent"


def is_spare(exchange: Exchange, copy: Copy, *, foreign: bool) -> bool:
    """Whether to treat a message as just one more copy.

    Not if policy answers it, nor if it is short and pressing: many people may be reporting the same trouble. Nor,
    whatever its length, if it is about an outage: neighbours pass one wording round.
    """
    asks, wanted = exchange.reading.asks, _wanted(exchange)
    pressing = foreign or any(a.kind in (AskKind.REPAIR, AskKind.CLAIM) or a.urgency is Urgency.URGENT for a in asks)
    answerable = bool(wanted) and not foreign and all(ask.policies for ask in wanted)
    answerable = answerable or (not (foreign or copy.long) and homes.settle_all(exchange, wanted))
    return not (answerable or (wanted and reports.names_one(exchange)) or (pressing and not copy.long))


def decide(exchange: Exchange, copy: Copy, *, foreign: bool) -> list[Action]:
    message, place, wanted = exchange.seen.message, exchange.seen.place, _wanted(exchange)
    known = all(ask.policies or for_staff.others_matter(exchange, ask) for ask in wanted)
    if wanted and known and copy.exact and not copy.long:
        # A crowd with one question waits on one matter and gets its answer. A responder gets nothing to answer.
        exchange.promises = any(ask.policies for ask in wanted)
        each_ask.take_each(exchange, wanted)
        return exchange.with_reply() if exchange.promises else exchange.actions
    # Only a long text, word for word, is surely not a person's. Any other is a line in one list.
    if not (wanted or foreign) or (copy.long and copy.exact):
        return [*exchange.actions, Skip(message, A_COPY, show=False)]
    role = wanted[0].role if wanted and place else Role.ADMIN
    line = say("automatic.copy", message=message)
    return [*exchange.actions, Skip(message, A_COPY), TellRole(role, place, Purpose.LIST_ITEM, line)]


def _wanted(exchange: Exchange) -> list[Ask]:
    return [ask for ask in exchange.reading.asks if ask.kind not in each_ask.NOTHING_TO_DECIDE]
