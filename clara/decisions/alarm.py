"""Decides on a message that reports an emergency. This runs ahead of the message's own turn.

A plain sign pages without asking any judge. A resemblance pages too, unless Claude clears it within ten seconds.
"""

import textwrap

from clara import clock
from clara.decisions.actions import Action, ClearAlarm, File, NotePerson, ReportEmergency, TellRole
from clara.decisions.snapshots import AlarmSnapshot
from clara.guards import life_safety
from clara.judges import commands, responders
from clara.judges.readings import Judge
from clara.outbox.routing import BY_PHONE
from clara.records import Channel, Hazard, Message, MessageKind, Property, Purpose, WakeKind
from clara.templates.sentences import say
from clara.text import embedding
from clara.text.spanish import language_of

FITS_A_PAGE = 600  # characters
PASSAGE = 200
TIME_TO_CLEAR = 10  # seconds


def decide(seen: AlarmSnapshot, judge: Judge) -> list[Action]:
    message, heard = seen.message, [Hazard(hazard) for hazard in seen.message.hazards]
    known, place = _in_hand(seen)
    if not heard or _is_no_news(seen, heard, known):
        return []
    unsure = seen.wake.kind is WakeKind.RESEMBLANCE
    if unsure and _is_cleared(message, judge):
        return [ClearAlarm(message)]
    place, words = place or seen.place, report_in(message)
    actions: list[Action] = [File(message, place)]
    if message.mass_mail or (seen.answered and message.kind is MessageKind.AUTO_REPLY):
        # A newsletter may tell of a fire elsewhere. Staff see it once, however many copies come.
        if any(copy.subject == message.subject for copy in seen.copies):
            return actions
        subject = say("page.notice_subject", hazard=heard[0], message=message)
        return [
            *actions,
            TellRole(None, place, Purpose.ALERT, say("page.notice", message=message, words=words), subject),
        ]
    if person := message.person and message.person.current:
        actions.append(NotePerson(person, language_of(message.words[:2000], person.language)))
    return [*actions, ReportEmergency(message, place, heard, words, unsure)]


def _is_cleared(message: Message, judge: Judge) -> bool:
    """The time counts from the message's arrival, so a backlog of such alarms never waits longer than one."""
    left = TIME_TO_CLEAR - max(0, (clock.now() - message.at).total_seconds())
    words = "\n\n".join(filter(None, (message.subject, message.text, message.enclosed, message.trimmed)))
    return left >= 1 and message.channel is not Channel.CALL and judge.look_again(words, left).harmless


def report_in(message: Message) -> str:
    """The words for a page. In a long message, the passages that tell of danger come first."""
    trimmed = message.trimmed
    parts = [message.words, message.forwarded_text, life_safety.hazard_in(trimmed) and trimmed]
    words = "\n\n".join(part for part in parts if part) or message.subject
    if len(words) <= FITS_A_PAGE:
        return words
    lines = [piece for line in words.splitlines() for piece in textwrap.wrap(line, PASSAGE)]
    return "\n…\n".join(filter(None, [_alarming(lines), words]))


def _alarming(lines: list[str]) -> str:
    """The first few lines in which the rules hear a hazard, found by halving. Empty if only the classifier does."""
    if not life_safety.hazard_in("\n".join(lines)):
        return ""
    if len(lines) <= 2:
        return next((line for line in lines if life_safety.hazard_in(line)), " ".join(lines))
    middle = len(lines) // 2  # the halves share it, since a sentence may run over two lines
    return _alarming(lines[: middle + 1]) or _alarming(lines[middle:])


def _in_hand(seen: AlarmSnapshot) -> tuple[set[Hazard], Property | None]:
    """The emergencies that the message may be speaking of and, for a colleague's, where they are."""
    about = seen.about
    places = [matter.place for matter in about] if seen.message.staff else []
    if seen.message.staff and seen.message.channel in BY_PHONE:  # with no thread, only their words tell
        about = [m for m in seen.texted_about if m.unanswered and (not seen.named or m.place in seen.named)]
        places = list(seen.named) or list({matter.place for matter in about if matter.place})
    return {matter.hazard for matter in about if matter.hazard}, places[0] if len(places) == 1 else None


def _is_no_news(seen: AlarmSnapshot, heard: list[Hazard], known: set[Hazard]) -> bool:
    message = seen.message
    if message.direct or (seen.from_her_address and message.person is None):
        return True  # the office is writing to somebody about it
    if message.kind is not MessageKind.MESSAGE:
        return bool(known)  # a machine echoes Clara's own words
    if message.staff and commands.consists_of("help", message.words):
        return True  # they want the list of what Clara can do
    if message.staff and known:  # "The fire department is here" reports no second emergency
        return known.issuperset(heard) or responders.takes_it_on(message.text, embedding.shared())
    return False
