"""A person says more about a matter: while it waits, or after its answer."""

from dataclasses import replace

from sqlalchemy.orm import Session

from clara.escalation import clocks, matters, paging, states
from clara.escalation.drafts import Draft, to_staff
from clara.escalation.requests import request
from clara.judges.readings import Ask, AskKind
from clara.records import Asker, Event, Matter, MatterKind, Message, Purpose, State, Urgency
from clara.templates.sentences import say


def add(session: Session, asker: Asker, message: Message, words: str, ask: Ask | None) -> list[Draft]:
    """Add an asker's follow-up to their matter. It waits for the next nag, unless the owner needs it now."""
    matter = asker.matter
    just_chasing = ask is not None and ask.kind is AskKind.STATUS
    matters.add_words(asker, message, words)
    later_asker = matter.kind is MatterKind.QUESTION and asker is not matter.askers[0]
    if later_asker and not just_chasing and (asker.added or message.files):
        # A request shows only the first asker, who also gets whatever is personal in its reply.
        matter = matters.split_off(session, matter, [asker])
    if ask:
        note_stated(matter, _as_far_as_theirs(ask, asker, message))
        if ask.urgency is Urgency.URGENT and matter.urgency is Urgency.NORMAL:
            matter.urgency, matter.in_hand_until = Urgency.URGENT, None
            clocks.wind(session, matter)

    pressing = matter.kind is not MatterKind.QUESTION or matter.urgency is not Urgency.NORMAL or message.files
    if matter.state is State.WAITING_ON_CUSTOMER and not just_chasing:
        states.move(session, matter, Event.PERSON_REPLIED)
        return [request(session, matter, *([] if matter.kind is MatterKind.UNPLACED else [say("why.person_replied")]))]
    if not asker.reported and matter.hazard:
        paging.soon(session, matter)
    elif not asker.reported and (matter.state is State.HUMAN_OWNED or (pressing and not just_chasing)):
        return [request(session, matter, say("why.wrote_again"), purpose=Purpose.NOTE)]
    return []


def reopen(session: Session, asker: Asker, message: Message, ask: Ask) -> list[Draft]:
    matter = asker.matter
    why = say("why.reopened", matter=matter)
    matters.add_words(asker, message, ask.words)
    if len(matter.askers) > 1:
        matter = matters.split_off(session, matter, [asker])
        drafts = [request(session, matter, why)]
    else:
        drafts = matters.reopen(session, matter, "they asked again", why)
    note_stated(matter, _as_far_as_theirs(ask, asker, message))
    matter.draft = matter.settled_part = ""
    matter.general = matter.key = None  # what comes next answers their follow-up, not the stored question
    clocks.promise_tomorrow(session, asker)
    return drafts


def take_back(session: Session, asker: Asker, message: Message) -> list[Draft]:
    """Their matter is over. Others who asked the same go on waiting, and then its owner need not hear of it."""
    matters.add_words(asker, message, message.words)
    others = len(asker.matter.askers) > 1
    was_shown = asker is asker.matter.askers[0]
    matter = matters.split_off(session, asker.matter, [asker]) if others and not was_shown else asker.matter
    drafts = matters.leave_with(session, matter)
    matter.proposal = None
    states.move(session, matter, Event.SETTLED_ELSEWHERE, "withdrawn")
    told = to_staff(matter.owner, matter, Purpose.NOTE, say("why.withdrawn", matter=matter, words=message.words))
    return [told, *drafts] if was_shown else drafts


def _as_far_as_theirs(ask: Ask, asker: Asker, message: Message) -> Ask:
    """Somebody who was only copied can neither move a repair to another home nor let anyone in."""
    copied = message.person and message.person.current is not asker.person.current
    return replace(ask, unit="", may_enter=None) if copied else ask


def note_stated(matter: Matter, ask: Ask) -> None:
    matter.stated_unit, matter.habitability = ask.unit or matter.stated_unit, ask.habitability or matter.habitability
    matter.may_enter = matter.may_enter if ask.may_enter is None else ask.may_enter
