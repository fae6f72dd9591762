"""Mail that no person wrote, or that Clara could not read. It is never answered, and never counts as a decision."""

from dataclasses import replace
from datetime import date, timedelta

from clara import clock
from clara.decisions.actions import (
    Action,
    AlertUnreadable,
    File,
    HearBounce,
    Say,
    SayNoDecision,
    SetAway,
    Skip,
    TakeAsReal,
    TellRole,
)
from clara.decisions.person.asks import NOTHING_TO_DECIDE
from clara.decisions.person.message import mail_of
from clara.decisions.snapshots import MessageSnapshot, PersonSnapshot
from clara.escalation.drafts import Draft, to_staff
from clara.escalation.offers import Offer
from clara.judges import responders
from clara.judges.picture import Picture
from clara.judges.readings import AskKind, Judge
from clara.records import Awaited, Channel, MessageKind, Purpose, Role, Staff, State
from clara.records.messages import BY_A_LIST
from clara.templates.sentences import say
from clara.text import embedding

USUAL_ABSENCE = timedelta(days=7)  # when an out-of-office names no day
READS_AS_AUTOMATIC = "it reads like an automatic reply"
_OF_AN_INSTITUTION = (AskKind.INVOICE, AskKind.OFFICIAL, AskKind.LEGAL)
_NO_RESPONDERS = (AskKind.REPAIR, AskKind.LOCKOUT, AskKind.SENSITIVE, AskKind.COMPLAINT)


def pass_on(seen: MessageSnapshot, judge: Judge) -> list[Action]:
    """A machine may bring a court's notice, an invoice or a resident's request. Such a mail is read as any other."""
    message = seen.message
    from_outside = message.sender and not (message.staff or message.direct or message.from_sent_folder)
    same = (message.sender, message.subject, message.text)  # with a file, the same words may cover another notice
    again = not message.files and any((copy.sender, copy.subject, copy.text) == same for copy in seen.copies)
    if message.kind is not MessageKind.BULK or not from_outside or again or message.hazards or not message.words:
        return []
    if message.reason == BY_A_LIST:
        return []
    reading = judge.read_message(Picture(clock.now(), message.channel), replace(mail_of(message), by_a_machine=True))
    if not reading.hazard and all(ask.kind in NOTHING_TO_DECIDE for ask in reading.asks):
        return []
    relays_a_person = any(ask.kind not in _OF_AN_INSTITUTION for ask in reading.asks)
    return [TakeAsReal(message, by_a_machine=True, holds_a_persons_words=relays_a_person)]


def needs_somebody(seen: MessageSnapshot, judge: Judge) -> bool:
    """Whether an outsider's words, which read like a responder's, ask or report something all the same."""
    if not isinstance(seen, PersonSnapshot):
        return False
    if "?" in seen.message.text:
        return True
    reading = judge.read_message(seen.picture, mail_of(seen.message))
    return bool(reading.hazard) or any(ask.kind in _NO_RESPONDERS for ask in reading.asks)


def decide(seen: MessageSnapshot, *, unmarked: bool = False) -> list[Action]:
    """Skip an automatic or unreadable mail. `unmarked` is for an auto-reply known by its words, not its headers."""
    message, staff = seen.message, seen.message.staff
    kind = MessageKind.AUTO_REPLY if unmarked else message.kind
    reason = READS_AS_AUTOMATIC if unmarked else message.reason or kind.replace("_", " ")
    # What a person may have written after all is put before staff, once. The rest is only on record.
    may_be_a_person = kind in (MessageKind.UNREADABLE, MessageKind.BULK, MessageKind.AUTO_REPLY)
    show = may_be_a_person and not (staff or message.direct or seen.copies)
    show &= not (kind is MessageKind.AUTO_REPLY and seen.answered and seen.answered.announcement_id)
    until = Awaited.CONFIRMATION if unmarked and staff else None
    actions: list[Action] = [File(message, seen.place), Skip(message, reason, show=show, until=until)]

    answers_their_mail = staff is not None and seen.answered is not None and seen.answered.staff_id == staff.id
    match kind:
        case MessageKind.BOUNCE:
            actions.append(HearBounce(message, seen.answered))
        case MessageKind.UNREADABLE:
            actions.append(AlertUnreadable(message))
        case MessageKind.AUTO_REPLY if staff and (back_on := _absence_in(seen)):
            actions += _away(staff, back_on, seen.today)
        case MessageKind.AUTO_REPLY if staff and unmarked and answers_their_mail:
            actions += _ask_if_they_wrote_it(seen, staff)
        case MessageKind.AUTO_REPLY if unmarked and show:  # the desk may go unwatched
            line = say("automatic.unanswered", person=message.person, words=message.text)
            actions.append(TellRole(Role.LEASING, seen.place, Purpose.DAILY_LINE, line))
        case MessageKind.REACTION if staff and answers_their_mail:
            for matter in (matter for matter in seen.about[:1] if matter.state is State.WAITING_ON_STAFF):
                line = say("page.goes_on" if matter.paging else "reply.no_decision", matter=matter)
                actions.append(SayNoDecision(to_staff(staff, matter, Purpose.NOTE, line)))
    return actions


def _absence_in(seen: MessageSnapshot) -> date | None:
    """The day on which a colleague is back, if this is their out-of-office. Anyone can forge one, so it needs proof."""
    message = seen.message
    words = f"{message.subject}\n{message.text}"
    if message.direct or message.channel is not Channel.EMAIL or not seen.proven:
        return None
    if not responders.is_away(words, embedding.shared()):
        return None
    return responders.away_until(words, seen.today) or seen.today + USUAL_ABSENCE


def _away(staff: Staff, back_on: date, today: date) -> list[Action]:
    """Exchange answers each sender once for each absence, so this one reply stands for every later mail too."""
    if back_on <= today or (staff.back_on and staff.back_on > today):
        return []
    told = Draft(Purpose.NOTE, staff, [say("automatic.away", day=back_on)], subject=say("automatic.away_subject"))
    return [SetAway(staff, back_on, say("why.out_of_office", staff=staff)), Say(told)]


def _ask_if_they_wrote_it(seen: MessageSnapshot, staff: Staff) -> list[Action]:
    """A person's answer can read like a machine's. She asks once for each such text, so a responder hears no more."""
    asked_before = any(copy.skipped and copy.staff_id == staff.id for copy in seen.copies)
    if asked_before or not seen.proven or not any(matter.unanswered for matter in seen.about):
        return []
    line = say("automatic.was_it_you", text=seen.message.text, paging=any(matter.paging for matter in seen.about))
    return [
        Say(Draft(Purpose.READ_BACK, staff, [line], offer=Offer(confirms=seen.message.id), replies_to=seen.message))
    ]
