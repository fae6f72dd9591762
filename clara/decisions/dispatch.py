"""Which decision a wake gets."""

from collections.abc import Callable

from clara.decisions import actions, alarm, automatic, consent, leads, repeats
from clara.decisions.actions import Action, File, Skip
from clara.decisions.calls import callers, events
from clara.decisions.calls import colleagues as calling_colleagues
from clara.decisions.desk import forms
from clara.decisions.outages.actions import GoOnAnnouncing
from clara.decisions.person import message as from_person
from clara.decisions.snapshots import (
    AlarmSnapshot,
    CallEventSnapshot,
    DeskSnapshot,
    MessageSnapshot,
    PersonSnapshot,
    Snapshot,
    StaffSnapshot,
    TourSnapshot,
    TourWordsSnapshot,
)
from clara.decisions.staff import message as from_staff
from clara.decisions.staff import texts as texting_colleagues
from clara.decisions.tours import colleague as about_tours
from clara.decisions.tours import turns as tours
from clara.judges.readings import Judge
from clara.outbox.receipts import Receipt
from clara.records import Channel, MessageKind, Reread, Wake, WakeKind

_CLOCKS: dict[WakeKind, Callable[[int], Action]] = {
    WakeKind.PAGE_DUE: actions.StrikeMatter,
    WakeKind.MATTER_DUE: actions.StrikeMatter,
    WakeKind.NAG_DUE: actions.Nag,
    WakeKind.LIST_DUE: actions.SendList,
    WakeKind.WEEKLY_DUE: actions.SendWeeklyNote,
    WakeKind.PROMISE_DUE: actions.KeepPromises,
    WakeKind.ANNOUNCEMENT_DUE: GoOnAnnouncing,
    WakeKind.STUCK: actions.AlertStuck,
    WakeKind.SET_ASIDE: actions.AlertSetAside,
}


def decide(seen: Snapshot, judge: Judge) -> list[Action]:
    match seen:
        case AlarmSnapshot():
            return alarm.decide(seen, judge)
        case MessageSnapshot():
            return _on_a_message(seen, judge)
        case DeskSnapshot():
            return forms.decide(seen, judge)
        case CallEventSnapshot():
            return events.decide(seen)
        case leads.FollowUpSnapshot():
            return leads.decide(seen, judge)
        case TourSnapshot():
            return tours.decide(seen)
        case TourWordsSnapshot():
            return tours.on_words_sent(seen, judge)
    return _on_a_wake(seen.wake)


def _on_a_wake(wake: Wake) -> list[Action]:
    if wake.kind in _CLOCKS and wake.subject_id:
        return [_CLOCKS[wake.kind](wake.subject_id)]
    match wake.kind:
        case WakeKind.IMPORT:
            return [actions.ReviewRecords()]
        case WakeKind.GO_LIVE:
            return [actions.ListUnanswered(wake.payload["property_ids"])]
        case WakeKind.DOCUMENTS if wake.subject_id:
            return [actions.ReadDocuments(wake.subject_id, **wake.payload)]
        case WakeKind.DELIVERY:
            return [actions.HearReceipt(Receipt(**wake.payload))]
        case WakeKind.OUTAGE:
            return [actions.AlertOutage(wake.cause)]
    return []  # its message is gone


def _on_a_message(seen: MessageSnapshot, judge: Judge) -> list[Action]:
    first_reading = not seen.wake.cause
    if seen.message.kind is not MessageKind.MESSAGE:
        return automatic.pass_on(seen, judge) or automatic.decide(seen)
    if first_reading and repeats.is_from_a_responder(seen) and not automatic.needs_somebody(seen, judge):
        return automatic.decide(seen, unmarked=True)
    if first_reading and seen.message.channel is Channel.TEXT:
        return consent.decide(seen, lambda: _by_sender(seen, judge))
    return _by_sender(seen, judge)


def _by_sender(seen: MessageSnapshot, judge: Judge) -> list[Action]:
    message = seen.message
    match seen:
        case StaffSnapshot() if listed := about_tours.listing(seen):
            return listed
        case StaffSnapshot() if message.channel is Channel.CALL:
            return calling_colleagues.decide(seen, judge)
        case StaffSnapshot() if message.channel is Channel.TEXT and not seen.wake.cause:
            return texting_colleagues.decide(seen)
        case StaffSnapshot():
            return from_staff.decide(seen, judge)
        case PersonSnapshot() if message.channel is Channel.CALL:
            return callers.decide(seen, judge)
        case PersonSnapshot() if seen.shopping.repeats and seen.wake.cause != Reread.AGAIN:
            return [File(message, seen.place), Skip(message, "it repeats a lead that Clara already has", show=False)]
        case PersonSnapshot():
            return from_person.decide(seen, judge)
    reason = "from Clara's own address" if message.sender else "it has no sender"
    return [Skip(message, reason, show=not message.sender)]
