"""What Clara does with each thing that a person asked: answer it, add it to a matter, or leave it for staff."""

from collections.abc import Sequence
from dataclasses import replace

from clara.decisions.actions import AddWords, Reopen, Skip, TakeBack, TellRole
from clara.decisions.person import answering, for_staff, homes, once_proven
from clara.decisions.person.answering import Answer, Held
from clara.decisions.person.exchange import Exchange, Unsettled
from clara.escalation import states
from clara.judges.readings import Ask, AskKind
from clara.records import Asker, Event, Fate, MatterKind, Purpose, Role, Stage, State, Urgency
from clara.templates.sentences import Line, say
from clara.text import wording

NOTHING_TO_DECIDE = (
    AskKind.THANKS,
    AskKind.PRAISE,
    AskKind.GREETING,
    AskKind.NEWS,
    AskKind.ABOUT_CLARA,
    AskKind.SOLICITATION,
)
_MAY_FOLLOW = (AskKind.QUESTION, AskKind.REQUEST, AskKind.RECORD, AskKind.STATUS, AskKind.SENSITIVE, AskKind.COMPLAINT)
WANTS_A_PERSON = (AskKind.HUMAN, AskKind.FOR_COLLEAGUE, AskKind.DELIVERY)


def take_each(exchange: Exchange, asks: Sequence[Ask]) -> None:
    asks = homes.take(exchange, asks)
    for ask in asks:
        if ask.kind is AskKind.MISSED:
            _missed(exchange, ask)
        elif ask.kind is AskKind.CLAIM and exchange.seen.person.stage is Stage.RESIDENT:
            continue
        elif ask.kind is AskKind.STATUS and exchange.waiting and not ask.same_as:
            for asker in [a for a in exchange.in_thread if a.matter.unanswered] or exchange.waiting:
                _chased(exchange, ask, asker)
        elif ask.kind is AskKind.WITHDRAW:
            _withdrawn(exchange, ask)
        elif ask.kind in NOTHING_TO_DECIDE:
            _nothing_to_decide(exchange, ask, alone=len(asks) == 1)
        else:
            _question(exchange, ask)
    message = exchange.seen.message
    junk = any(ask.kind is AskKind.SOLICITATION for ask in asks)
    if asks and message.files and not (exchange.unsettled or exchange.involved or message.hazards or junk):
        exchange.unsettled.append(Unsettled(Ask(AskKind.DOCUMENT, message.words)))  # a file is for somebody to read
    for_staff.ask(exchange)


def _own(exchange: Exchange, ask: Ask) -> Asker | None:
    """Them, in the matter of their own that this repeats."""
    seen = exchange.seen
    if matter := next((matter for matter in seen.own if matter.id == ask.same_as), None):
        return matter.asker(seen.person)
    if ask.kind is AskKind.HUMAN and not ask.same_as:
        return next((asker for asker in exchange.waiting if asker.matter.kind is MatterKind.HUMAN), None)
    return None


def _question(exchange: Exchange, ask: Ask) -> None:
    asker = _own(exchange, ask)
    if asker and asker.matter.unanswered and not once_proven.can_now_answer(exchange, ask, asker):
        _chased(exchange, ask, asker)
        return
    unheard = exchange.seen.message.no_reply
    outcome = None if unheard else answering.attempt(exchange.seen, ask, exchange.reading.language)
    if isinstance(outcome, Answer):
        if all(outcome.statement.text != answer.statement.text for answer in exchange.answers):
            exchange.answers.append(outcome)
        exchange.count(ask, Fate.ANSWERED, version_ids=[policy.version_id for policy in outcome.statement.policies])
        if ask.kind is AskKind.LOCKOUT and ask.urgency is Urgency.URGENT:  # they are still outside
            _ask_staff(exchange, replace(ask, policies=()))
    elif outcome is None and asker and states.can(asker.matter, Event.REOPENED):
        _reopen(exchange, ask, asker)
    elif outcome is None and not ask.same_as and (answered := _follows_an_answer(exchange, ask)):
        _reopen(exchange, ask, answered, None if "?" in ask.words else "added")
    else:
        _ask_staff(exchange, ask, outcome)


def _follows_an_answer(exchange: Exchange, ask: Ask) -> Asker | None:
    """Words that reply to a colleague's answer, and mean nothing without it, are for that colleague."""
    asker = next(iter(exchange.in_thread), None)
    if asker is None or asker.matter.hazard or not (asker.matter.in_hand or states.can(asker.matter, Event.REOPENED)):
        return None
    if asker.matter.kind is MatterKind.CLAIM and exchange.seen.person.stage is Stage.RESIDENT:
        return None
    matter = asker.matter
    if ask.kind in NOTHING_TO_DECIDE:  # "Friday, thanks" answers "Wednesday or Friday?"
        return asker if ask.may_enter is not None or "?" in matter.answer else None
    if ask.kind is AskKind.REPAIR:
        return asker if matter.kind is MatterKind.REPAIR and ask.urgency in (Urgency.NORMAL, matter.urgency) else None
    leans_on_it = ask.kind in _MAY_FOLLOW and not ask.general and ask.urgency is Urgency.NORMAL
    return asker if leans_on_it and ask.role in (Role.LEASING, matter.role) else None


def _ask_staff(exchange: Exchange, ask: Ask, held: Held | None = None, *why: Line) -> None:
    general, answered = ask.general if ask.kind is AskKind.QUESTION else None, exchange.answered
    for asker in exchange.waiting:
        same_question = general and asker.matter.key == wording.key(general)
        if same_question and asker.matter.state is State.WAITING_ON_STAFF:
            exchange.actions += [held.record] if held else []
            _chased(exchange, ask, asker)
            return
    if (
        not (why or general or exchange.unsettled)
        and answered
        and answered.purpose in (Purpose.ANSWER, Purpose.RELEASE)
    ):
        why = (say("why.follows", text=answered.text),)  # "Is it covered?" means nothing by itself
    exchange.unsettled.append(Unsettled(ask, held, why))


def _withdrawn(exchange: Exchange, ask: Ask) -> None:
    """ "Never mind" ends a matter only when it is plain which. Otherwise its owners are left to judge."""
    named = _own(exchange, ask)
    meant = [a for a in ([named] if named else exchange.in_thread or exchange.waiting) if a.matter.unanswered]
    of_an_answer = not (named or exchange.in_thread) and exchange.answered and exchange.answered.version_ids
    if (
        len(meant) == 1
        and not (of_an_answer or meant[0].matter.hazard)
        and meant[0].person.current is exchange.seen.person
    ):
        exchange.actions.append(TakeBack(meant[0], exchange.seen.message))
        exchange.remarks.append(say("withdrawn"))
    elif meant:
        for asker in meant:
            exchange.add_to(asker, ask.words, ask)
        exchange.remarks.append(say("added"))
    elif answered := next((a for a in exchange.in_thread if states.can(a.matter, Event.REOPENED)), None):
        _reopen(exchange, ask, answered, "added")  # somebody may be about to come
    elif exchange.is_live:
        exchange.remarks.append(say("no_problem"))
    else:
        exchange.unsettled.append(Unsettled(replace(ask, kind=AskKind.REQUEST)))  # of something that Clara never saw


def _chased(exchange: Exchange, ask: Ask, asker: Asker) -> None:
    if asker in exchange.involved or asker.matter in exchange.involved:
        exchange.actions.append(AddWords(asker, exchange.seen.message, ask.words, quietly=True))
        return
    exchange.add_to(asker, ask.words, ask)
    day = asker.promise_at and asker.promise_at.astimezone(exchange.seen.picture.now.tzinfo).date()
    exchange.remarks.append(say("status", matter=asker.matter, question=asker.words, day=day))
    exchange.count(ask, Fate.CHASED, asker)


def _missed(exchange: Exchange, ask: Ask) -> None:
    """They say that an answer missed. It goes to staff, with what it was that they had asked."""
    seen, asker = exchange.seen, next(iter(exchange.in_thread), None)
    last, from_staff = seen.last_answer, seen.last_answer and seen.last_answer.purpose is not Purpose.ANSWER
    if from_staff and asker and asker.matter.unanswered:
        _chased(exchange, ask, asker)
    elif from_staff and asker and states.can(asker.matter, Event.REOPENED):
        _reopen(exchange, ask, asker, "asked_again")
    else:
        words = "\n\n".join(each.words for each in (seen.last_question, seen.message) if each)
        why = [say("why.missed", text=last.text)] if last else []
        _ask_staff(exchange, replace(ask, words=words, same_as=None), None, *why)


def _reopen(exchange: Exchange, ask: Ask, asker: Asker, acknowledgement: str | None = None) -> None:
    if asker in exchange.involved or asker.matter in exchange.involved:  # by an earlier ask of this message
        exchange.actions.append(AddWords(asker, exchange.seen.message, ask.words, quietly=True))
        return
    if asker.matter.in_hand:  # it is still open
        exchange.add_to(asker, ask.words, ask)
        exchange.remarks.append(say("added"))
        exchange.count(ask, Fate.ASKED, asker)
        return
    exchange.actions.append(Reopen(asker, exchange.seen.message, ask))
    exchange.note_asked([ask], asker, acknowledgement or f"asked_{ask.kind}")


def _nothing_to_decide(exchange: Exchange, ask: Ask, *, alone: bool) -> None:
    seen, message, remarks = exchange.seen, exchange.seen.message, exchange.remarks
    asker = next((a for a in exchange.in_thread if a.matter.unanswered), None)
    if ask.kind is AskKind.ABOUT_CLARA:
        remarks.append(say("about_clara"))
    elif ask.kind is AskKind.NEWS and asker:
        exchange.add_to(asker, ask.words, ask)
        remarks.append(say("added"))
    elif answered := _follows_an_answer(exchange, ask):
        _reopen(exchange, ask, answered, "added")
    elif ask.kind is AskKind.SOLICITATION and alone:
        exchange.actions.append(Skip(message, "a sales pitch, or mail that needs nobody"))
        remarks += [say("not_for_me")] * exchange.is_live
    elif message.files or exchange.unsettled or (not alone and ask.kind not in (AskKind.NEWS, AskKind.PRAISE)):
        return  # staff read the whole mail, or it is only a courtesy
    elif ask.kind is AskKind.GREETING:
        remarks.append(say("hello_lead" if message.is_lead else "hello"))
    elif ask.kind is AskKind.THANKS:
        remarks += [say("welcome")] * exchange.is_live
    else:
        praise, line = ask.kind is AskKind.PRAISE, say("daily.wrote", person=seen.person, words=message.whole)
        exchange.actions.append(TellRole(Role.MANAGER if praise else ask.role, seen.place, Purpose.DAILY_LINE, line))
        thanked = (
            exchange.answered is not None and not exchange.answered.matter_ids and not exchange.answered.version_ids
        )
        remarks += [say("praised" if praise else "noted")] * (exchange.is_live or not thanked)
