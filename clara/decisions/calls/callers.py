"""Something that a renter, an applicant or a vendor says on a call."""

from clara.decisions.actions import (
    Action,
    AllowTexts,
    DropPromisesIfUnreachable,
    File,
    LookBackLater,
    ReportEmergency,
    Skip,
)
from clara.decisions.calls import callbacks, messages, transfers
from clara.decisions.calls.conversation import spoken
from clara.decisions.calls.messages import Errand
from clara.decisions.person import message as from_person
from clara.decisions.person.exchange import Exchange
from clara.decisions.snapshots import PersonSnapshot
from clara.judges.readings import Ask, AskKind, Judge
from clara.records import MatterKind, Prompt, Role, Urgency
from clara.templates.sentences import Line, say
from clara.text import phone_words, wording

_GRIEVANCES = (AskKind.SENSITIVE, AskKind.COMPLAINT)
_PUT_THROUGH = (AskKind.DELIVERY, AskKind.HUMAN, *_GRIEVANCES)


def decide(seen: PersonSnapshot, judge: Judge) -> list[Action]:
    message = seen.message
    awaited = seen.answered.awaits if seen.answered and not seen.wake.cause else None
    paused = seen.is_off and not message.hazards
    if not paused and (actions := _without_the_judge(seen, awaited)):
        return [LookBackLater(message), File(message, seen.place), *actions]
    exchange = from_person.begin(seen, judge)
    actions = from_person.until_resumed(seen) if paused and not exchange.reading.hazard else _respond(exchange, awaited)
    return [LookBackLater(message), *actions, DropPromisesIfUnreachable(message)]


def _without_the_judge(seen: PersonSnapshot, awaited: Prompt | None) -> list[Action]:
    """An emergency does not wait for a model, and a yes, a no or a key press needs none."""
    assert seen.call
    message, place, text = seen.message, seen.place, seen.message.text
    yes, no = phone_words.says("yes", text), phone_words.says("no", text)
    if message.hazards:
        return [transfers.for_emergency(seen)]
    if awaited is Prompt.CONSENT and (yes or no):
        return callbacks.hear_consent(seen)
    if awaited is Prompt.NUMBER and callbacks.number_in(text):
        return callbacks.hear_number(seen)
    if awaited is Prompt.NUMBER and (no or text.isdigit()):
        return [spoken(message, place, say("call.call_again"), say("call.anything_else"))]
    if phone_words.says("farewell", text) or (no and awaited is not Prompt.ANSWER):
        return [messages.none_is_coming(seen.call.said), spoken(message, place, say("call.goodbye"), hangs_up=True)]
    if text == messages.OPERATOR:
        return transfers.for_errand(seen, Errand(kind=MatterKind.HUMAN, role=Role.LEASING))
    if (yes or text.isdigit()) and awaited in (None, Prompt.CONSENT):
        return [spoken(message, place, say("hello"))]
    return []


def _respond(exchange: Exchange, awaited: Prompt | None) -> list[Action]:
    seen, actions, asks = exchange.seen, exchange.actions, exchange.reading.asks
    message, place, kinds = seen.message, seen.place, {ask.kind for ask in asks}
    if exchange.reading.hazard:
        from_person.respond(exchange, again=bool(seen.wake.cause))
        report = next(action for action in exchange.actions if isinstance(action, ReportEmergency))
        return [*exchange.actions, transfers.for_emergency(seen, report)]
    if awaited is Prompt.CONSENT and phone_words.says("yes_and_more", message.text):
        actions.append(AllowTexts(message))
    if awaited is Prompt.PITCH:
        parting = spoken(message, place, say("call.kept"), say("call.goodbye"), hangs_up=True)
        return [*actions, Skip(message, "a sales call"), parting]
    if awaited in messages.DICTATION:
        messages.hear(exchange)
        if awaited is Prompt.LAST_MESSAGE:
            return [*actions, spoken(message, place, say("call.taken"), say("call.goodbye"), hangs_up=True)]
        return _ending_in_a_question(exchange)
    if kinds == {AskKind.SOLICITATION}:
        return [
            *actions,
            Skip(message, "a sales call"),
            spoken(message, place, say("call.not_for_me"), awaits=Prompt.PITCH),
        ]
    if AskKind.FOR_COLLEAGUE in kinds:
        return actions + _for_a_colleague(exchange)
    if wanted := next((ask for kind in _PUT_THROUGH for ask in asks if ask.kind is kind), None):
        return actions + transfers.for_errand(seen, _errand(wanted, asks))
    from_person.respond(exchange, again=bool(seen.wake.cause))
    return _ending_in_a_question(exchange)


def _errand(wanted: Ask, asks: tuple[Ask, ...]) -> Errand:
    pressing = next((ask for ask in asks if ask.urgency is Urgency.URGENT or ask.habitability), None)
    return Errand(
        kind=MatterKind.PERSONAL if wanted.kind in _GRIEVANCES else MatterKind.HUMAN,
        role=wanted.role,
        urgency=Urgency.URGENT if pressing or wanted.kind is AskKind.DELIVERY else Urgency.NORMAL,
        habitability=pressing.habitability if pressing else None,
        same_as=wanted.same_as,
    )


def _for_a_colleague(exchange: Exchange) -> list[Action]:
    """The message goes to the one whom they named. They are never told whether there is such a person."""
    seen, asks = exchange.seen, exchange.reading.asks
    words = set(wording.key(seen.message.text).split())
    named = [staff for staff in seen.team.present if wording.key(staff.first_name) in words]
    errand = _errand(next(ask for ask in asks if ask.kind is AskKind.FOR_COLLEAGUE), asks)
    only = named[0] if len(named) == 1 else None
    return messages.take(
        seen.message, seen.place, seen.own, errand, "call.by_name", named=only, awaits=Prompt.LAST_MESSAGE
    )


def _ending_in_a_question(exchange: Exchange) -> list[Action]:
    """A reply ends in exactly one question, so that the caller knows that it is their turn."""
    reply = exchange.reply()
    if reply is None:
        return exchange.actions
    draft = reply.draft
    asks = any(map(_is_a_question, draft.lines))
    callbacks.arrange(exchange, draft, may_ask=not asks)
    if asks:
        draft.lines.sort(key=_is_a_question)
        draft.awaits = Prompt.ANSWER
    elif draft.awaits is None:
        draft.lines.append(say("call.anything_else"))
    return [*exchange.actions, reply]


def _is_a_question(line: Line) -> bool:
    if line.template == "asked_repair":
        return bool(line.values["need_unit"] or line.values["need_permission"])
    return line.template in ("which_property", "hello")
