"""A person's report of an outage, or question about one. Whatever is their own is left to be decided as ever."""

from collections.abc import Sequence
from dataclasses import replace

from clara.decisions.actions import AddWords, TellRole
from clara.decisions.outages.actions import JoinOutage
from clara.decisions.person.exchange import Exchange
from clara.guards import privacy
from clara.judges import outages
from clara.judges.builtin import details
from clara.judges.readings import Ask, AskKind
from clara.records import Asker, Audience, Channel, Fate, Matter, Purpose, Role, Service, Stage, Urgency
from clara.repairs.outages import KnownOutage
from clara.teaching import audiences
from clara.templates.sentences import say
from clara.text import wording

_COURTESIES = (AskKind.THANKS, AskKind.GREETING, AskKind.PRAISE)
# What a report may be taken for. Any other kind of ask is never part of one.
_MAY_REPORT = (
    *(AskKind.REPAIR, AskKind.QUESTION, AskKind.REQUEST, AskKind.COMPLAINT, AskKind.STATUS, AskKind.MISSED),
    *(AskKind.NEWS, AskKind.CLAIM, AskKind.WITHDRAW),
)


def take(exchange: Exchange, asks: list[Ask]) -> list[Ask]:
    """Deal with what is about an outage, and return the rest."""
    joined = _set_crowds_aside(exchange, asks)
    rest = _hear(exchange, asks, joined)
    hidden = {asker.matter.id for asker in joined}
    rest = [replace(ask, same_as=None) if ask.same_as in hidden else ask for ask in rest]
    answered = exchange.answered
    if exchange.seen.announced:
        return [_for_a_person(ask) for ask in rest]
    if answered and answered.matter_id in hidden and answered.purpose is Purpose.RELAY:
        exchange.context = exchange.context or [say("why.follows", text=answered.text)]
        if "?" in answered.text and all(ask.kind in _COURTESIES for ask in rest):
            return [Ask(AskKind.REQUEST, ask.words, role=Role.MAINTENANCE) for ask in rest[:1]]  # "Yes" answers it
    return rest


def count_too(exchange: Exchange) -> None:
    """An alarm has been raised over their message. If it also reports an outage, they are to hear its news."""
    seen = exchange.seen
    if seen.place and names_one(exchange):
        report = exchange.judge.read_outage_report(_words(exchange)[: outages.LONGEST], None)
        known = seen.outages.get(report.service) if report.service else None
        if report.service and known and known.matter_id and report.says in ("out", "asks"):
            ask = Ask(AskKind.REPAIR, seen.message.words)
            _join(exchange, report.service, ask)


def names_one(exchange: Exchange) -> bool:
    """Whether the message names a service that others have reported to be out."""
    return not exchange.seen.outages.keys().isdisjoint(outages.services_in(_words(exchange)[: outages.LONGEST]))


def _words(exchange: Exchange) -> str:
    message = exchange.seen.message
    return message.text if message.answers_id else f"{message.subject}\n\n{message.text}".strip()


def _set_crowds_aside(exchange: Exchange, asks: Sequence[Ask]) -> list[Asker]:
    """Hide shared outages from the rest of the decision, since words added there go unread. Return those joined."""
    seen = exchange.seen
    about_entry = exchange.answered_about_entry() or any(ask.may_enter is not None for ask in asks)

    def is_shared(matter: Matter) -> bool:
        was_asked = about_entry and matter in seen.about and matter.first_person is seen.person
        return bool(matter.service) and len(matter.askers) > 1 and not was_asked

    home = seen.repairs
    if shared := [
        matter for matter in dict.fromkeys([*seen.own, *home.theirs, home.quoted]) if matter and is_shared(matter)
    ]:
        theirs = [matter for matter in home.theirs if matter not in shared]
        ids = {matter.id for matter in shared}
        exchange.seen = replace(
            seen,
            own=[matter for matter in seen.own if matter not in shared],
            about=[matter for matter in seen.about if matter not in shared],
            repairs=replace(home, theirs=theirs, quoted=None if home.quoted in shared else home.quoted),
            picture=replace(seen.picture, matters=tuple(m for m in seen.picture.matters if m.id not in ids)),
        )
        for cached in ("waiting", "in_thread"):
            vars(exchange).pop(cached, None)
    return [asker for matter in shared if matter.place is seen.place and (asker := matter.asker(seen.person))]


def _hear(exchange: Exchange, asks: list[Ask], joined: Sequence[Asker]) -> list[Ask]:
    seen, words = exchange.seen, _words(exchange)
    in_hand = _in_hand(exchange, joined)
    if not _may_be_about_one(exchange, asks, in_hand):
        return asks
    report = exchange.judge.read_outage_report(words, in_hand or _the_only_one(exchange))
    if report.service is None or report.says == "nothing":
        return asks
    if not (in_hand or outages.services_in(words) or report.says == "out"):  # "Any idea when?" may ask anything
        return asks
    known = seen.outages.get(report.service, KnownOutage())
    mine = next((asker for asker in reversed(joined) if asker.matter.service is report.service), None)
    rest = _besides(asks, report.besides + report.remarks * (report.says == "back" or bool(seen.announced)))
    if report.says == "back":
        if mine:
            exchange.actions.append(AddWords(mine, seen.message, seen.message.words, quietly=True))
            exchange.remarks += [say("outage.glad")] * exchange.is_live
        return rest if mine else asks
    # Whoever replies to an announcement has read it.
    notice = known.notice if _may_hear(exchange, known.notice) and not seen.announced else ""
    alone = [matter for matter in seen.own if matter.service is report.service and matter.place is seen.place]
    if (alone and not notice and known.matter_id in (None, *(m.id for m in alone))) or (seen.announced and rest):
        return asks  # their own repair, like any other
    ask = _as_a_repair(exchange, asks)
    if seen.announced and report.says == "asks":
        return asks
    if known.matter_id:
        join = _join(exchange, report.service, ask)
        exchange.involved.append(join)
        exchange.count(ask, Fate.ANSWERED if notice else Fate.CHASED if mine else Fate.ASKED, join)
    elif notice:
        exchange.count(ask, Fate.ANSWERED)
    elif report.besides or not (report.says == "out" or mine or any(each.kind is AskKind.REPAIR for each in asks)):
        return asks  # with no outage known, "Is there wifi?" is a question like any other
    else:
        exchange.outage = report.service
        exchange.context = [say("outage.not_over")] * known.just_ended
        return [ask, *rest]
    if report.remarks and not seen.announced:
        remarked = say("outage.remarked", person=seen.person, words=" ".join(report.remarks))
        exchange.actions.append(TellRole(Role.MAINTENANCE, seen.place, Purpose.LIST_ITEM, remarked))
    line = "outage.notice" if notice else "outage.no_news" if mine and mine.matter.unanswered else "outage.joined"
    written = known.written if notice else None
    exchange.remarks.append(say(line, text=notice, written=written, today=seen.today, joined=bool(known.matter_id)))
    return rest


def _join(exchange: Exchange, service: Service, ask: Ask) -> JoinOutage:
    message, place, known = exchange.seen.message, exchange.seen.place, exchange.seen.outages[service]
    assert place and known.matter_id
    join = JoinOutage(
        message, known.matter_id, message.whole, False, place=place, service=service, known=known, ask=ask
    )
    exchange.actions.append(join)
    return join


def _in_hand(exchange: Exchange, joined: Sequence[Asker]) -> Service | None:
    """The outage that "Any news?" or "Still nothing" would mean."""
    answered = exchange.answered
    if in_thread := [asker for asker in joined if answered and asker.matter.id == answered.matter_id]:
        return in_thread[0].matter.service
    return joined[-1].matter.service if joined and not (exchange.waiting or exchange.in_thread) else None


def _the_only_one(exchange: Exchange) -> Service | None:
    """What "Nothing from any tap" is a report of, while just one service is out."""
    out = [service for service, known in exchange.seen.outages.items() if known.matter_id]
    return out[0] if len(out) == 1 and not exchange.in_thread else None


def _may_be_about_one(exchange: Exchange, asks: Sequence[Ask], in_hand: Service | None) -> bool:
    """Only then is the judge asked."""
    seen, words = exchange.seen, _words(exchange)
    if seen.place is None or seen.message.channel is Channel.CALL or len(words) > outages.LONGEST:
        return False
    if seen.message.enclosed:
        return False
    if all(ask.kind in _COURTESIES for ask in asks):  # "Water's out, thanks" may have been read as thanks alone
        return bool(asks) and _the_only_one(exchange) is not None and not in_hand
    if not any(ask.kind in _MAY_REPORT for ask in asks):
        return False
    if in_hand or names_one(exchange):
        return True
    unsettled = seen.person.stage is Stage.RESIDENT and not any(ask.policies for ask in asks)
    repair = any(ask.kind is AskKind.REPAIR for ask in asks)
    return bool((repair or unsettled) and outages.services_in(words)) or (repair and bool(seen.outages))


def _besides(asks: Sequence[Ask], besides: Sequence[str]) -> list[Ask]:
    """The asks that are not the report. Words that the judge set apart get one, even if no ask had them."""
    rest, left = [], list(besides)
    for ask in (each for each in asks if each.kind not in _COURTESIES):
        own = [words for words in besides if _overlap(words, ask.words)]
        settled = (ask.policies or ask.record) and not outages.services_in(ask.words)
        if settled or ask.kind not in _MAY_REPORT:
            rest.append(ask)
        elif own:
            wanted = ask.kind in (AskKind.REPAIR, AskKind.QUESTION, AskKind.COMPLAINT, AskKind.CLAIM)
            rest.append(replace(ask, kind=ask.kind if wanted else AskKind.REQUEST, words=" ".join(own)))
        left = [words for words in left if words not in own]
    pressing = Urgency.URGENT if any(ask.urgency is Urgency.URGENT for ask in asks) else Urgency.NORMAL
    return rest + [Ask(AskKind.REQUEST, " ".join(left), role=Role.MAINTENANCE, urgency=pressing)] * bool(left)


def _overlap(one: str, other: str) -> bool:
    one, other = wording.key(one), wording.key(other)
    return bool(one and other) and (one in other or other in one)


def _as_a_repair(exchange: Exchange, asks: Sequence[Ask]) -> Ask:
    repair = next((ask for ask in asks if ask.kind is AskKind.REPAIR), None)
    stated = repair or next((ask for ask in asks if ask.kind in _MAY_REPORT), asks[0])
    return repair or Ask(
        AskKind.REPAIR,
        exchange.seen.message.words,
        role=Role.MAINTENANCE,
        urgency=stated.urgency,
        habitability=stated.habitability or details.habitability(_words(exchange)),
        unit=stated.unit,
    )


def _may_hear(exchange: Exchange, notice: str) -> bool:
    """A code or a password in it is only for a proven resident."""
    seen = exchange.seen
    assert seen.place
    resident = Audience.RESIDENTS in audiences.open_to(seen.person, seen.place, seen.message.channel)
    return bool(notice) and (resident or not (privacy.holds_secret("", notice) or privacy.personal_in(notice)))


def _for_a_person(ask: Ask) -> Ask:
    """A reply to an announcement leans on it, so its answer is no policy and is for nobody else."""
    if ask.kind in _COURTESIES:
        return replace(ask, kind=AskKind.THANKS)
    if ask.kind in (AskKind.NEWS, AskKind.STATUS, AskKind.MISSED, AskKind.WITHDRAW, AskKind.SOLICITATION):
        return replace(ask, kind=AskKind.REQUEST, role=Role.MANAGER, same_as=None)
    unsettled = ask.kind in (AskKind.QUESTION, AskKind.REQUEST) and not ask.policies
    return replace(ask, general=None, role=Role.MANAGER, same_as=None) if unsettled else ask
