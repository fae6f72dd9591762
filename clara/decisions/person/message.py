"""A person's whole message: whether it is new, continues an open matter, or must wait for its property."""

from collections.abc import Sequence
from dataclasses import replace

from clara.decisions import repeats
from clara.decisions.actions import (
    Action,
    AddWords,
    File,
    NotePerson,
    OpenMatter,
    PassToWriter,
    PlaceMatter,
    ReportEmergency,
    Say,
    Skip,
)
from clara.decisions.outages import reports
from clara.decisions.person import asks as each_ask
from clara.decisions.person import copies, emergencies, in_chat, once_proven, other_languages, repairs, writing_again
from clara.decisions.person.asks import NOTHING_TO_DECIDE, WANTS_A_PERSON
from clara.decisions.person.exchange import Exchange
from clara.decisions.snapshots import PersonSnapshot
from clara.decisions.tours import visitor as tours
from clara.escalation.drafts import to_staff
from clara.escalation.matters import PARKING
from clara.guards import life_safety
from clara.judges.picture import Mail
from clara.judges.readings import Ask, AskKind, Judge, MessageReading
from clara.records import (
    Asker,
    Awaited,
    Channel,
    Fate,
    Matter,
    MatterKind,
    Message,
    Purpose,
    Reread,
    Role,
    State,
    Urgency,
)
from clara.templates.sentences import say
from clara.text import sentences

PAUSED = "the property was paused"


def decide(seen: PersonSnapshot, judge: Judge) -> list[Action]:
    message, again = seen.message, seen.wake.cause == Reread.AGAIN
    if seen.wake.cause == Reread.CONFIRMED:
        return once_proven.decide(seen, judge)
    if not again and _is_a_stranger_answering_for_staff(seen):
        return _refuse_stranger(seen)
    exchange = begin(seen, judge)
    foreign = not (again or message.hazards) and other_languages.is_unread(message, exchange.reading)
    if seen.is_off and not (exchange.reading.hazard or foreign):  # a pause never silences an emergency
        emergency = _emergency_spoken_of(exchange, list(exchange.reading.asks))
        if emergency is None or message.hazards:
            return until_resumed(seen)
        emergencies.pass_on(exchange, emergency)
        return exchange.with_reply()
    copy = None if again or exchange.reading.hazard else repeats.copy_in(seen)
    if copy and copies.is_spare(exchange, copy, foreign=foreign):
        return copies.decide(exchange, copy, foreign=foreign)
    if foreign:
        other_languages.respond(exchange)
    else:
        respond(exchange, again=again)
    if not again:
        writing_again.count(exchange)
    return exchange.with_reply()


def begin(seen: PersonSnapshot, judge: Judge) -> Exchange:
    reading = _read(seen, judge)
    return Exchange(
        seen, judge, reading, [File(seen.message, seen.place), NotePerson(seen.person, reading.language, seen.place)]
    )


def mail_of(message: Message) -> Mail:
    """A subject is part of the message unless Clara has seen it before, or a listing site wrote it."""
    subject = "" if message.answers_id or message.is_lead else message.subject
    files, text = tuple(file.name for file in message.files), message.text.strip()
    return Mail(text or subject, subject if text else "", message.enclosed, files, message.no_reply)


def until_resumed(seen: PersonSnapshot) -> list[Action]:
    filed: list[Action] = [File(seen.message, seen.place)]
    return filed if seen.message.hazards else [*filed, Skip(seen.message, PAUSED, until=Awaited.RESUME)]


def respond(exchange: Exchange, *, again: bool) -> None:
    """Decide on a person's message. `again` is for one that was parked or skipped, and is now to be read as new."""
    seen, message, hazard = exchange.seen, exchange.seen.message, exchange.reading.hazard
    asks = _gathered(exchange.reading.asks, message)
    if hazard and not message.hazards:
        exchange.actions.append(ReportEmergency(message, seen.place, [hazard], message.words))
    if seen.is_off:
        return
    if seen.person.on_hold:
        if not (hazard or message.hazards):
            _tell_the_manager(exchange)
        return
    if hazard or message.hazards:  # staff have been paged with the whole message
        reports.count_too(exchange)
        if message.hazards:
            repairs.take_back_too(exchange, asks)
        asks = [rest for ask in _other_questions(asks) if (rest := _without_the_hazard(ask))]
    elif not again and seen.colleagues_mail:
        if not all(ask.kind is AskKind.THANKS for ask in asks):
            under_way = next((a.matter for a in exchange.waiting if a.matter.state is State.HUMAN_OWNED), None)
            exchange.actions.append(PassToWriter(message, seen.colleagues_mail, seen.place, under_way))
        return
    elif message.chosen_policy:
        in_chat.answer_chosen(exchange, asks)
        return
    elif not again and (emergency := _emergency_spoken_of(exchange, asks)):
        emergencies.pass_on(exchange, emergency)
        asks = _other_questions(asks)
    elif not again:
        heard = reports.take(exchange, tours.take(exchange, in_chat.hear(exchange, asks)))
        asks = repairs.take(exchange, heard)
        if asks == heard:
            asks = _hear_what_was_awaited(exchange, asks)
    elif any(asker.matter.kind is MatterKind.UNPLACED for asker in exchange.in_thread):
        asks = _besides_the_place(asks)
    else:
        asks = reports.take(exchange, tours.take(exchange, asks))

    if seen.place is None and any(ask.kind not in NOTHING_TO_DECIDE for ask in asks) and _may_ask_where(message, asks):
        _ask_which_property(exchange)
    else:
        each_ask.take_each(exchange, asks)


def _read(seen: PersonSnapshot, judge: Judge) -> MessageReading:
    message, language = seen.message, seen.picture.language
    if message.chosen_policy:
        return MessageReading(language, (Ask(AskKind.QUESTION, message.words, policies=(message.chosen_policy,)),))
    mail = mail_of(message)
    if (left := in_chat.left_to_read(seen)) is not None:
        return judge.read_message(seen.picture, replace(mail, text=left)) if left else MessageReading(language, ())
    if not mail.words.strip():
        return MessageReading(language, (Ask(AskKind.GREETING, ""),))
    return judge.read_message(seen.picture, mail)


def _is_a_stranger_answering_for_staff(seen: PersonSnapshot) -> bool:
    """Someone unknown replies to mail that went to a colleague: from a private address, or after a forward."""
    known = seen.person.as_of or seen.person.introduced or seen.message.hazards
    return bool(seen.answered and seen.answered.staff and seen.about and not known)


def _refuse_stranger(seen: PersonSnapshot) -> list[Action]:
    assert seen.answered and seen.answered.staff
    message, matter = seen.message, seen.about[0]
    actions: list[Action] = [
        File(message, matter.place),
        Skip(message, "it answers mail to staff, from an address that is not on the roster"),
    ]
    if seen.has_replied_before:  # their colleague was told then
        return actions
    line = say("reply.stranger", message=message, matter=matter)
    return [*actions, Say(to_staff(seen.answered.staff, matter, Purpose.NOTE, line))]


def _hear_what_was_awaited(exchange: Exchange, asks: list[Ask]) -> list[Ask]:
    """The message may continue an open matter rather than start one. Return what else it asks."""
    message, place = exchange.seen.message, exchange.seen.place
    unplaced = [asker for asker in exchange.waiting if asker.matter.place is None]
    if place and unplaced:
        for each in unplaced:
            if each.matter.kind not in PARKING:  # staff have it already, and need the apartment too
                exchange.actions.append(AddWords(each, message, message.words, quietly=True))
                exchange.remarks = [say("added")]
            exchange.actions.append(PlaceMatter(each.matter, place, asker=each))
        return _other_questions(asks) if exchange.remarks else _besides_the_place(asks)

    others = [ask for ask in _other_questions(asks) if "?" in ask.words]
    asker = _continued(exchange, asks, others)
    if asker is None:
        return asks
    exchange.add_to(asker, message.words, next((ask for ask in asks if ask.may_enter is not None or ask.unit), None))
    exchange.remarks.append(say("added"))
    return others


def _tell_the_manager(exchange: Exchange) -> None:
    """Someone on hold gets no reply, so all that they write goes to a person. A repair still has its clocks."""
    seen, message = exchange.seen, exchange.seen.message
    repair = next((ask for ask in exchange.reading.asks if ask.kind is AskKind.REPAIR), None)
    asker = next((a for a in exchange.waiting if a.matter.id == seen.person.hold_matter_id), None)
    if asker and not repair:
        exchange.add_to(asker, message.whole)
        return
    kind, urgent = MatterKind.REPAIR if repair else MatterKind.PERSONAL, _cannot_wait(exchange.reading.asks)
    urgency = Urgency.URGENT if urgent else Urgency.NORMAL
    opening = OpenMatter(
        message, seen.place, kind, Role.MANAGER, message.whole, ask=repair, urgency=urgency, promise=False
    )
    exchange.actions.append(opening)
    exchange.count(Ask(AskKind.SENSITIVE, message.words), Fate.ASKED, opening)


def _ask_which_property(exchange: Exchange) -> None:
    message, parked = exchange.seen.message, State.WAITING_ON_CUSTOMER
    opening = OpenMatter(
        message, None, MatterKind.UNPLACED, Role.ADMIN, message.words, state=parked, why=None, promise=False
    )
    exchange.actions.append(opening)
    exchange.involved.append(opening)
    exchange.remarks.append(say("which_property", names=exchange.seen.property_names))


def _gathered(asks: Sequence[Ask], message: Message) -> list[Ask]:
    """Whoever asks for a person gets one, for the whole message. A lawyer's letter is never answered in part."""
    whole = next((ask for kind in (AskKind.LEGAL, *WANTS_A_PERSON) for ask in asks if ask.kind is kind), None)
    if whole is None:
        told = [ask for ask in asks if ask.kind in (AskKind.NEWS, AskKind.PRAISE)]
        rest = [ask for ask in asks if ask.kind not in (AskKind.THANKS, AskKind.GREETING) and ask not in told]
        as_one = [replace(first, words=" ".join(ask.words for ask in told)) for first in told[:1]]
        return [*rest, *as_one] or list(asks[:1])
    pressing = next((ask for ask in asks if ask.urgency is Urgency.URGENT), whole)
    about_her = [ask for ask in asks if ask.kind is AskKind.ABOUT_CLARA]
    one = Ask(
        whole.kind, message.words, role=pressing.role, urgency=pressing.urgency, habitability=pressing.habitability
    )
    return [*about_her, one]


def _other_questions(asks: Sequence[Ask]) -> list[Ask]:
    """Those that plainly stand by themselves, in a message that is mainly about something else."""
    return [
        a
        for a in asks
        if a.kind in (AskKind.QUESTION, AskKind.RECORD) and (a.policies or a.record or (a.topic and "?" in a.words))
    ]


def _without_the_hazard(ask: Ask) -> Ask | None:
    """A judge may take the report for the story behind a question that comes after it."""
    if not life_safety.hazard_in(ask.words):
        return ask
    rest = " ".join(span.text for span in sentences.split(ask.words) if not life_safety.hazard_in(span.text))
    return replace(ask, words=rest) if "?" in rest and not life_safety.hazard_in(rest) else None


def _emergency_spoken_of(exchange: Exchange, asks: list[Ask]) -> Matter | None:
    """The emergency of which it says more than thanks, a request for news or questions that stand by themselves."""
    emergency = None if exchange.seen.message.channel is Channel.CALL else emergencies.spoken_of(exchange)
    if emergency is None:
        return None
    by_themselves = _other_questions(asks)
    kinds = {ask.kind for ask in asks if ask not in by_themselves}
    # "It's back" may read as chasing, but a settled emergency has nothing to chase.
    no_news = {*NOTHING_TO_DECIDE, AskKind.STATUS} if emergency.unanswered else {AskKind.THANKS, AskKind.PRAISE}
    return emergency if kinds - no_news else None


def _besides_the_place(asks: list[Ask]) -> list[Ask]:
    """What a reply to "Which property is this about?" asks of its own."""
    return [
        ask
        for ask in asks
        if ask.kind not in (AskKind.MISSED, *NOTHING_TO_DECIDE)
        and (ask.kind is not AskKind.QUESTION or ask.policies or ask.general or "?" in ask.words)
    ]


def _continued(exchange: Exchange, asks: list[Ask], others: list[Ask]) -> Asker | None:
    if any(isinstance(each, Matter) for each in exchange.involved):  # a repair has taken the whole message
        return None
    if asked_about_entry := exchange.answered_about_entry():
        return asked_about_entry
    kinds = {ask.kind for ask in asks}
    hosts = [a for a in exchange.in_thread if a.matter.unanswered and a.person.current is not exchange.seen.person]
    if (
        hosts
        and kinds <= {AskKind.QUESTION, AskKind.NEWS, AskKind.REQUEST, AskKind.REPAIR, AskKind.WITHDRAW}
        and len(others) < len(asks)
    ):
        return hosts[0]  # they were copied on it
    if len(others) == len(asks) or kinds & {*WANTS_A_PERSON, AskKind.STATUS, AskKind.WITHDRAW, AskKind.ABOUT_CLARA}:
        return None
    was_asked = [asker for asker in exchange.in_thread if _awaits_their_reply(exchange, asker.matter)]
    if was_asked:  # even "thanks" may be the answer to a colleague's question, though never to "which property?"
        return None if kinds == {AskKind.THANKS} and was_asked[0].matter.kind is MatterKind.UNPLACED else was_asked[0]
    repairs = [a for a in exchange.in_thread if a.matter.unanswered and a.matter.kind is MatterKind.REPAIR]
    if repairs and kinds == {AskKind.LOCKOUT} and any(ask.may_enter is not None for ask in asks):
        return repairs[0]  # she had asked whether staff may come in, and the answer speaks of doors and keys
    if not kinds <= {AskKind.QUESTION, AskKind.REQUEST, AskKind.NEWS, AskKind.CLAIM, AskKind.DOCUMENT} or any(
        ask.policies for ask in asks
    ):
        return None
    # Words with no question of their own belong to what is in hand, and its owner sees them at once.
    in_hand = [a for a in exchange.in_thread if a.matter.unanswered and a.matter.kind is not MatterKind.QUESTION]
    in_hand += [asker for asker in exchange.waiting if asker.matter.state is State.WAITING_ON_CUSTOMER][-1:]
    stands_alone = any(ask.general and ask.may_enter is None for ask in asks)
    in_emergency = in_hand and in_hand[0].matter.kind is MatterKind.EMERGENCY
    return in_hand[0] if in_hand and (in_emergency or not stands_alone) else None


def _awaits_their_reply(exchange: Exchange, matter: Matter) -> bool:
    """A repair that is in hand does not wait for it, but the colleague who asked them something does."""
    asked = (
        exchange.answered is not None and exchange.answered.purpose is Purpose.RELAY and "?" in exchange.answered.text
    )
    return matter.state is State.WAITING_ON_CUSTOMER or (matter.in_hand and asked)


def _may_ask_where(message: Message, asks: Sequence[Ask]) -> bool:
    """A machine would not answer, and a court or a lawyer is not to be asked."""
    not_asked = (AskKind.LEGAL, AskKind.OFFICIAL, AskKind.INVOICE, AskKind.WITHDRAW)
    return not (message.no_reply or _cannot_wait(asks) or any(ask.kind in not_asked for ask in asks))


def _cannot_wait(asks: Sequence[Ask]) -> bool:
    return any(ask.kind in WANTS_A_PERSON or ask.urgency is Urgency.URGENT for ask in asks)
