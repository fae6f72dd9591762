"""What staff ask and tell Clara outside any matter."""

import re
from collections.abc import Sequence
from dataclasses import replace

from clara.decisions import replacing
from clara.decisions.actions import (
    Action,
    Forget,
    ListOpenMatters,
    Pause,
    Resume,
    SetAway,
    ShowPolicies,
    ShowWhatWasTold,
    Skip,
    TakeForwarded,
    Teach,
    tell,
)
from clara.decisions.outages import announcing
from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import documents, fixed_forms, writing
from clara.escalation.drafts import Actor
from clara.escalation.offers import Proposal
from clara.escalation.unfinished import Unfinished
from clara.guards.screening import Lawfulness
from clara.judges import commands as fixed
from clara.judges import trimming
from clara.judges.commands import announcements
from clara.judges.picture import KnownPolicy, StaffPicture
from clara.judges.readings import Instruction, InstructionKind, Judge
from clara.records import Channel, Property
from clara.teaching.audiences import guarded, personal_in
from clara.templates.sentences import say
from clara.text import wording

_HEADED = re.compile(r"[^:\n]{1,60}:(?!\d)")  # "Remember for Juniper Court: ..."
_OF_THEMSELVES = re.compile(r"I\b[^,.;\n]{1,40}[.!]?(?:\s+\w+[,.!]?){0,2}", re.IGNORECASE)  # one clause, and a sign-off


def decide(seen: StaffSnapshot, judge: Judge, by: Actor) -> list[Action]:
    message = seen.message
    # The page may go only to others, and silence in a chat would read as a fault.
    raised = tell(by, None, say("colleague.emergency", place=message.place)) if _reports_in_chat(seen) else []
    if message.hazards and message.forwarded_from is None and not (is_instruction(seen) or _asks_for_help(seen)):
        return [*raised, *documents.left_unread(seen, by)]
    if seen.forwards_a_person:
        taken = say("reply.forwarded", address=message.forwarded_from, words=message.text)
        return [TakeForwarded(message, seen.place), *tell(by, None, taken)]

    words, places = fixed_forms.without_note(message.words), places_meant(seen)
    if _asks_for_help(seen) and not seen.only_copied:
        example = places[0].name if places else "your property"
        return [*raised, *tell(by, None, say("colleague.commands", example=example))]
    if (heard := _announcement(seen)) and not seen.only_copied:
        return [*raised, *announcing.begin(seen, judge, by, heard)]
    instruction = judge.read_instruction(picture_for(seen), words)
    if instruction.kind in (InstructionKind.UNKNOWN, InstructionKind.WRITE) and seen.only_copied:
        return [Skip(message, "a colleague's mail to someone else", show=False)]
    if seen.named and not places and instruction.kind is not InstructionKind.WRITE:
        return [*raised, *tell(by, None, say("reply.no_access"))]
    order = Unfinished(instruction=replace(instruction, calls=()), message_id=message.id)
    if documents.are_to_be_read(
        seen, instruction.kind, headed=_HEADED.match(words) is not None and is_instruction(seen)
    ):
        order = Unfinished(instruction=Instruction(InstructionKind.UNKNOWN), message_id=message.id, documents=True)
    return [*raised, *carry_out(seen, judge, by, order, places)]


def is_instruction(seen: StaffSnapshot) -> bool:
    """Whether it is in one of the documented phrasings, which mean the same wherever they are written."""
    if heard := _announcement(seen):
        return heard.of_residents or not any(matter.unanswered for matter in seen.texted)
    instruction = _phrased(seen)
    if instruction.kind is InstructionKind.WRITE:  # "Tell Dana yes" is the answer, if they were texted her question
        asking = {asker.person.current for matter in seen.texted if matter.unanswered for asker in matter.askers}
        people = writing.meant(seen, instruction.about)
        return bool(people) and asking.isdisjoint(people)
    return instruction.kind not in (InstructionKind.UNKNOWN, InstructionKind.THANKS)


def is_new_subject(seen: StaffSnapshot) -> bool:
    """Whether a reply to Clara's question about one instruction gives another, rather than words for a person."""
    kind = _phrased(seen).kind
    if _announcement(seen):
        return True
    if kind is InstructionKind.REMEMBER:
        return _HEADED.match(seen.message.words) is not None
    return kind not in (InstructionKind.UNKNOWN, InstructionKind.THANKS) or _asks_for_help(seen)


def may_name_a_person(seen: StaffSnapshot) -> str:
    """The part of the message that may say whom to write to. Claude may find that in any free wording."""
    if seen.about and seen.message.channel is Channel.EMAIL:
        return ""
    instruction = _phrased(seen)
    if instruction.kind is InstructionKind.WRITE:
        return instruction.about
    return seen.message.words if instruction.kind is InstructionKind.UNKNOWN else ""


def is_thanks(seen: StaffSnapshot) -> bool:
    return _phrased(seen).kind is InstructionKind.THANKS


def changes_the_subject(seen: StaffSnapshot) -> bool:
    """Whether a reply in a matter's thread is for Clara herself. Only what could not be an answer is taken so."""
    instruction, words = _phrased(seen), seen.message.words
    match instruction.kind:
        case _ if _reports_in_chat(seen):
            return True
        case _ if (heard := _announcement(seen)) and heard.of_residents and seen.staff and seen.staff.manages:
            return True
        case InstructionKind.UNKNOWN | InstructionKind.THANKS:
            return False
        case _ if seen.message.channel is Channel.CHAT:
            return True
        case InstructionKind.WRITE:
            return False
        case InstructionKind.REMEMBER | InstructionKind.FORGET:
            answers_it = any(matter.unanswered and wording.related(words, matter.question) for matter in seen.about)
            return _HEADED.match(words) is not None and not answers_it
        case InstructionKind.AWAY | InstructionKind.BACK:
            return _OF_THEMSELVES.fullmatch(words) is not None
        case InstructionKind.PAUSE | InstructionKind.RESUME:
            return bool(instruction.about)
    return True


def picture_for(seen: StaffSnapshot) -> StaffPicture:
    assert seen.staff
    return StaffPicture(seen.today, seen.staff.name, tuple(place.name for place in seen.theirs))


def places_meant(seen: StaffSnapshot) -> Sequence[Property]:
    """Those of the colleague's properties that they name, or else all of them."""
    return [place for place in seen.named if place in seen.theirs] if seen.named else seen.theirs


def on_the_subject(judge: Judge, subject: str, policies: tuple[KnownPolicy, ...]) -> list[KnownPolicy]:
    """The policies that are about this subject, best match first."""
    by_id = {policy.id: policy for policy in policies}
    close = (by_id[id_] for id_ in judge.closest(subject, policies))
    return [policy for policy in close if wording.related(subject, f"{policy.question} {policy.answer}")]


def _phrased(seen: StaffSnapshot) -> Instruction:
    if seen.message.staff is None:
        return Instruction(InstructionKind.UNKNOWN)
    return fixed.read_instruction(picture_for(seen), fixed_forms.without_note(seen.message.words))


def _announcement(seen: StaffSnapshot) -> announcements.Announcing | None:
    if seen.message.staff is None:
        return None
    return announcements.read(picture_for(seen), fixed_forms.without_note(seen.message.words))


def _asks_for_help(seen: StaffSnapshot) -> bool:
    assert seen.staff
    return fixed.consists_of("help", trimming.body(seen.message.words, seen.staff.name))


def _reports_in_chat(seen: StaffSnapshot) -> bool:
    message = seen.message
    return message.channel is Channel.CHAT and bool(message.hazards) and message.matter_id is not None


def carry_out(
    seen: StaffSnapshot, judge: Judge, by: Actor, order: Unfinished, places: Sequence[Property]
) -> list[Action]:
    """Do it, or ask the one thing that is missing."""
    if order.documents:
        return documents.read(by, order, places)
    instruction = order.instruction
    place, kind = places[0] if len(places) == 1 else None, instruction.kind
    known = tuple(policy for each in places for policy in seen.policies.get(each.id, ()))
    looks_up = kind in (InstructionKind.WHAT_IS_POLICY, InstructionKind.FORGET)
    close = on_the_subject(judge, instruction.about, known) if looks_up else []
    match kind:
        case InstructionKind.THANKS:
            return []
        case InstructionKind.WRITE:
            return writing.read_back(seen, judge, by, order, writing.meant(seen, instruction.about))
        case InstructionKind.WHATS_OPEN:
            return [ListOpenMatters(by, places, "colleague.open")]
        case InstructionKind.WHAT_WAS_TOLD:
            return [ShowWhatWasTold(by, places, instruction.about)]
        case InstructionKind.WHAT_IS_POLICY | InstructionKind.FORGET if kind is not InstructionKind.FORGET or not close:
            return [ShowPolicies(by, "colleague.policies", [policy.version_id for policy in close])]
        case InstructionKind.FORGET if len({policy.property_id for policy in close}) == 1:
            if wording.key(instruction.about) == wording.key(close[0].question):
                return [Forget([close[0].version_id], by)]
            return [ShowPolicies(by, "colleague.forget", [close[0].version_id], offers_forget=True)]
        case InstructionKind.AWAY if instruction.until:
            return [SetAway(by.staff, instruction.until, told=by)]
        case InstructionKind.AWAY:
            return tell(by, None, say("colleague.which_day"), offer=order)
        case InstructionKind.BACK:
            return [SetAway(by.staff, None), *tell(by, None, say("colleague.back"))]
        case InstructionKind.REMEMBER if instruction.lesson and (
            place or (places and instruction.everywhere and by.staff.manages)
        ):
            return _remember(seen, judge, by, order, places[0])
        case InstructionKind.PAUSE | InstructionKind.RESUME if not by.staff.manages:
            return tell(by, None, say("refusal.managers_only"))
        case InstructionKind.PAUSE if place:
            return [Pause([place]), *tell(by, None, say("colleague.paused", place=place))]
        case InstructionKind.RESUME if place:
            return [Resume([place], even_if_off=True), *tell(by, None, say("colleague.resumed", place=place))]
        case InstructionKind.REMEMBER | InstructionKind.FORGET | InstructionKind.PAUSE | InstructionKind.RESUME if (
            not place
        ):
            return tell(by, None, say("colleague.which_property", places=places), offer=order)
    return tell(by, None, say("colleague.help"))


def _remember(seen: StaffSnapshot, judge: Judge, by: Actor, order: Unfinished, place: Property) -> list[Action]:
    lesson, everywhere = order.instruction.lesson, order.instruction.everywhere
    assert lesson
    screening = judge.screen(lesson.question, lesson.answer, place.state)
    if screening.verdict is Lawfulness.UNLAWFUL:
        return tell(by, None, say("colleague.unlawful", reason=screening.reason))
    if personal := personal_in(lesson):
        return tell(by, None, say("colleague.personal", found=personal))
    doubt = screening.reason if screening.verdict is Lawfulness.UNSURE else ""
    proposal = Proposal(
        text=lesson.answer, lesson=guarded(lesson), everywhere=everywhere, message_id=order.message_id, unsettled=doubt
    )
    return [Teach(place, replacing.matched(proposal, judge, seen.policies, place.id), by)]
