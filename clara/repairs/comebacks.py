"""A resident comes back about a repair: nobody came, it is still broken, the day does not suit, or it is fixed."""

from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, follow_ups, matters, owners, states
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft, to_staff
from clara.escalation.requests import request
from clara.judges.readings import Ask
from clara.judges.repairs import MISSES, News
from clara.records import Asker, Event, Matter, Message, Purpose, State, Urgency
from clara.templates.sentences import say

MANAGER_HEARS_OF = 2  # misses


def take_back(session: Session, matter: Matter, message: Message, news: News, stated: Ask) -> list[Draft]:
    """The repair waits on the same colleague again, with their clock started afresh. The law's runs on."""
    asker, owner = _add(session, matter, message), matter.owner
    follow_ups.note_stated(matter, stated)
    matter.urgency = Urgency.URGENT if stated.urgency is Urgency.URGENT else matter.urgency
    matter.misses += news in MISSES
    why = [say(f"repair.back.{news}", matter=matter, asker=asker, words=message.words, was_done=not matter.unanswered)]
    states.move(session, matter, Event.VISIT_OFF if matter.unanswered else Event.REOPENED, news.replace("_", " "))
    matter.clock_from = matter.owned_since = clock.now()
    matter.breached_at, matter.proposal, matter.draft = None, None, ""
    if news in MISSES:
        matter.work_order = ""  # its closing can no longer be trusted to end the repair
    clocks.promise_tomorrow(session, asker)
    why += [say("repair.last_word", matter=matter)] * bool(matter.answer)
    if matters.cover(session, matter):
        why.append(say("why.cover", staff=owner))
    again = news in MISSES and matter.misses >= MANAGER_HEARS_OF
    cc = [manager] if again and (manager := owners.manager_over(session, matter)) else []
    why += [say("repair.missed_again", manager=manager, matter=matter) for manager in cc]
    return [request(session, matter, *why, cc=cc)]


def pass_along(session: Session, matter: Matter, message: Message) -> list[Draft]:
    """Show its owner the words of someone else in the home."""
    asker = _add(session, matter, message)
    why = say("repair.back.wrote", matter=matter, asker=asker, words=message.words)
    return [request(session, matter, why, purpose=Purpose.NOTE)]


def fixed(session: Session, matter: Matter, message: Message) -> list[Draft]:
    """Its owner hears at once only if they might yet go there for nothing."""
    asker, today = _add(session, matter, message), calendar_of(session, matter.place).today
    has_been = matter.state is State.SCHEDULED and matter.visit_on is not None and matter.visit_on < today
    matter.proposal, matter.draft = None, ""
    states.move(session, matter, Event.SETTLED_ELSEWHERE, "they say that it is fixed")
    states.record(session, matter, Event.REPAIRED)
    line = say("repair.back.fixed", matter=matter, asker=asker, words=message.words)
    return [to_staff(matter.owner, matter, Purpose.DAILY_LINE if has_been else Purpose.NOTE, line)]


def _add(session: Session, matter: Matter, message: Message) -> Asker:
    assert message.person
    if asker := matter.asker(message.person.current):
        matters.add_words(asker, message, message.words)
        return asker
    return matters.add_asker(session, matter, message.person.current, message, message.words)
