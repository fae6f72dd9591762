"""Notes who is shopping for a home, and hears when they no longer are."""

from collections.abc import Sequence

from clara.decisions.actions import AddWords, TakeBack
from clara.decisions.leads import ENDS, EndLead, NoteLead
from clara.decisions.person.exchange import Exchange
from clara.judges.readings import Ask, AskKind
from clara.judges.shopping import Interest
from clara.records import Channel, MatterKind, Purpose, Stage, Urgency
from clara.records.arrival import WEB_FORM
from clara.templates.sentences import say
from clara.text import phone_words

_ONLY_SHOPPERS_ASK = ("availability", "specials", "tour_")  # the catalogue's topics, by how their names begin
_NOT_A_SHOPPERS = (AskKind.SOLICITATION, AskKind.INVOICE, AskKind.REPAIR, AskKind.CLAIM, AskKind.LEASE_NOTICE)
_GRIEVANCES = (AskKind.COMPLAINT, AskKind.MISSED, AskKind.HUMAN)
_MAY_BE_A_FAREWELL = (
    *(AskKind.QUESTION, AskKind.REQUEST, AskKind.WITHDRAW, AskKind.NEWS, AskKind.THANKS, AskKind.GREETING),
    *(AskKind.STATUS, AskKind.SOLICITATION, AskKind.LEASE_NOTICE, *_GRIEVANCES),
)
_ENDS_WITH_THEIR_SEARCH = (MatterKind.QUESTION, MatterKind.APPROVAL, MatterKind.REQUEST)


def note(exchange: Exchange, *, is_shopping: bool) -> None:
    """Make them a lead, if they have asked about homes or for a tour (`is_shopping`), or seem to want one."""
    seen, reading = exchange.seen, exchange.reading
    if seen.place is None or seen.person.stage is not Stage.PROSPECT or seen.message.no_reply:
        return
    if reading.stage not in (None, Stage.PROSPECT) or any(ask.kind in _NOT_A_SHOPPERS for ask in reading.asks):
        return
    from_a_listing = seen.message.is_lead and seen.person.source not in ("", WEB_FORM)
    by_topic = any((ask.topic or "").startswith(_ONLY_SHOPPERS_ASK) for ask in reading.asks)
    if is_shopping or from_a_listing or by_topic:
        exchange.actions.append(NoteLead(seen.person, seen.place))


def hear_a_farewell(exchange: Exchange, asks: Sequence[Ask]) -> Sequence[Ask]:
    """A no or an opt-out is honoured at once, and by itself needs no colleague. Return what is still to be taken."""
    seen, message = exchange.seen, exchange.seen.message
    unplain = [ask for ask in asks if ask.kind in _MAY_BE_A_FAREWELL and not ask.policies]
    if not (seen.shopping.is_a_lead and unplain and message.words):
        return asks
    heard = exchange.judge.read_interest(message.words)
    if heard.interest in (Interest.LOOKING, Interest.UNSURE):
        return asks
    exchange.actions.append(EndLead(seen.person, ENDS[heard.interest]))
    opted_out = heard.interest is Interest.OPTED_OUT
    exchange.promises &= not opted_out
    more = heard.says_more or message.files or message.enclosed or len(unplain) < len(asks)
    if more or heard.interest is Interest.APPLIED or _is_for_staff(exchange, asks, opted_out=opted_out):
        return asks
    for asker in exchange.waiting:
        if opted_out or asker.matter.kind not in _ENDS_WITH_THEIR_SEARCH:
            exchange.actions.append(AddWords(asker, message, message.words))
        else:
            exchange.actions.append(TakeBack(asker, message))
    if not (opted_out and message.channel is Channel.TEXT and phone_words.opts_out(message.text)):  # confirmed already
        exchange.remarks.append(say("homes.opted_out" if opted_out else "homes.farewell"))
    return []


def _is_for_staff(exchange: Exchange, asks: Sequence[Ask], *, opted_out: bool) -> bool:
    """A tour is for somebody to cancel. A no may be a grievance, or answer something other than a follow-up."""
    if exchange.seen.shopping.has_a_tour or any(ask.urgency is not Urgency.NORMAL for ask in asks):
        return True
    last = exchange.answered
    to_a_colleague = last is not None and last.purpose in (Purpose.RELEASE, Purpose.RELAY)
    to_a_follow_up = last is not None and last.purpose is Purpose.CHECK_IN and not last.matter_ids
    bare = phone_words.says("no", exchange.seen.message.words) and not to_a_follow_up
    return not opted_out and (to_a_colleague or bare or any(ask.kind in _GRIEVANCES for ask in asks))
