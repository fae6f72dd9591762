"""A message from a colleague: whether it is proven, and whether it is a command, a reply or an instruction."""

from collections.abc import Sequence
from dataclasses import replace

from clara.decisions.actions import Action, AskWhichOne, File, PlaceMatter, ReadAgain, Skip, UseOffer, tell
from clara.decisions.outages import news
from clara.decisions.person.message import PAUSED
from clara.decisions.repairs import AdvanceRepair
from clara.decisions.snapshots import StaffSnapshot
from clara.decisions.staff import (
    commands,
    documents,
    filling_gaps,
    fixed_forms,
    follow_ups,
    held_reads,
    instructions,
    mail_to_a_person,
    proof,
    replies,
    taking,
)
from clara.decisions.staff.fixed_forms import Command
from clara.decisions.staff.reply import Reply, hear
from clara.decisions.tours import colleague as about_tours
from clara.escalation import nags
from clara.escalation.drafts import Actor
from clara.judges import commands as fixed
from clara.judges.picture import RecordTopic
from clara.judges.readings import Judge, ReplyKind
from clara.judges.repairs import Progress, Work
from clara.records import Awaited, Channel, Matter, MatterKind, Message, Purpose, Reread, Staff
from clara.templates.sentences import Line, render, say
from clara.text import wording

PLACE_NAME_WORDS = 8


def decide(seen: StaffSnapshot, judge: Judge) -> list[Action]:
    message, staff, answered, about = seen.message, seen.staff, seen.answered, seen.about
    if staff and not staff.active:
        return [Skip(message, f"{staff.name} is no longer on the roster")]
    vouched = message.staff is None or proof.is_vouched(message)
    if message.direct:
        return mail_to_a_person.decide(seen, judge) if vouched else proof.ask_if_it_was_them(seen, about)
    if staff is None:
        return [Skip(message, "sent from the shared mailbox to a colleague", show=False)]

    by, text = Actor(staff, message), fixed_forms.without_note(message.text)
    command = _command_in(seen, text, staff)
    if seen.offer.confirms and not command and proof.says_yes(text):
        command = Command("send")
    if not (vouched or seen.proven):
        return proof.ask_if_it_was_them(seen, about, seen.doubted if command and command.word == "send" else None)
    if seen.said_done and vouched and not seen.only_copied:
        return _mark_done(seen, by)
    if handed_over := taking.decide(seen, text, by) or filling_gaps.decide(seen, judge, by):
        return handed_over
    if decided := held_reads.decide(seen, text, by):
        return decided
    if seen.offer.approve and not instructions.is_new_subject(seen) and (done := documents.approve(seen, text, by)):
        return done
    if (on_a_tour := about_tours.reply(seen, judge, by, text)) is not None:
        return on_a_tour
    if seen.unfinished:
        return follow_ups.decide(seen, judge, by)
    if answered and command and len(about) < 2:
        return _command(seen, by, command)
    if about and not instructions.changes_the_subject(seen):
        if (word := fixed_forms.command_with_more(text)) and len(about) == 1:
            alone = tell(by, about[0], say("command.alone", word=word), offer=seen.offer)
            return _if_allowed(seen, by, [(about[0], alone)])
        return _reply(seen, judge, by, vouched=vouched)
    if vouched:
        return instructions.decide(seen, judge, by)
    # A token reaches no further than the mail that carried it.
    if message.forwarded_from is None and instructions.is_thanks(seen):
        return []
    if seen.doubted and fixed.verdict(text) is False:
        return [Skip(message, "they say that the earlier mail was not theirs")]
    return proof.ask_if_it_was_them(seen, [])


def answers_in(message: Message, about: Sequence[Matter]) -> dict[int, str]:
    """What a reply says about each of the matters that it answers, by their place in the list."""
    if len(about) == 1:
        return {0: message.text}
    return fixed_forms.by_number(message.text, message.inline, [matter.question for matter in about])


def references_done(message: Message, about: Sequence[Matter]) -> list[int]:
    """Those in "DONE #12". In a reply about a matter, the number may be a unit, or a place in a list."""
    if message.staff is None or message.direct or message.enclosed or (about and message.channel is not Channel.CHAT):
        return []
    with_its_subject = "" if message.references else f"{message.subject}\n{message.text}"
    found = (fixed_forms.references_done(text, message.staff.name) for text in (with_its_subject, message.words))
    return next(filter(None, found), [])


def _mark_done(seen: StaffSnapshot, by: Actor) -> list[Action]:
    repairs = [matter for matter in seen.said_done.values() if matter and matter.is_repair]
    unknown = [f"#{number}" for number, matter in seen.said_done.items() if matter not in repairs]
    done = _if_allowed(seen, by, [(matter, [AdvanceRepair(matter, Progress(Work.DONE), by)]) for matter in repairs])
    return done + tell(by, None, say("repair.unknown", references=unknown)) * bool(unknown)


def _command_in(seen: StaffSnapshot, text: str, staff: Staff) -> Command | None:
    """A bare number picks a suggestion, unless the question asked for a number."""
    suggested = len(seen.about) == 1 and not wording.asks_how_many(seen.about[0].question)
    return fixed_forms.command_in(
        text, staff.name, listed=sum(bool(p.version_ids) for p in seen.offer.send) * suggested
    )


def _command(seen: StaffSnapshot, by: Actor, command: Command) -> list[Action]:
    assert seen.answered
    if not seen.about and seen.answered.staff_id != by.staff.id:
        return tell(by, None, say("command.nothing", word=command.word))
    if command.word == "send" and seen.doubted:
        return [UseOffer(seen.answered, "send"), ReadAgain(seen.doubted, Reread.CONFIRMED)]
    if not seen.about:
        return commands.obey(seen, command, None, by)
    matter = seen.about[0]
    return _if_allowed(seen, by, [(matter, commands.obey(seen, command, seen.in_hand[matter.id], by))])


def _reply(seen: StaffSnapshot, judge: Judge, by: Actor, *, vouched: bool) -> list[Action]:
    assert seen.answered
    parts = answers_in(seen.message, seen.about)
    if not parts:
        waiting = [matter for matter in seen.about if matter.unanswered and by.staff.may_see(matter.property_id)]
        return [AskWhichOne(waiting, by)] if waiting and not instructions.is_thanks(seen) else []
    teach_back, heard = seen.answered.purpose is Purpose.TEACH_BACK, []
    for index, words in sorted(parts.items()):
        in_hand, text = seen.in_hand[seen.about[index].id], fixed_forms.without_note(words)
        heard.append(_with_its_mail(seen, hear(judge, in_hand, by, text, seen.policies, teach_back=teach_back)))
    everywhere = by.staff.manages and any(reply.reading.everywhere for reply in heard)
    if not vouched and (everywhere or any(proof.is_closed(reply.matter, seen.message) for reply in heard)):
        return proof.ask_if_it_was_them(seen, seen.about)
    return _if_allowed(
        seen, by, [(reply.matter, news.decide(judge, reply) or _on_one_matter(seen, reply)) for reply in heard]
    )


def _with_its_mail(seen: StaffSnapshot, reply: Reply) -> Reply:
    assert seen.answered
    message, answered = seen.message, seen.answered
    copied = [staff for staff in seen.copied if staff is not reply.by.staff]
    has_aside = bool(copied) or fixed_forms.without_note(message.text) != message.text.strip()
    return replace(
        reply,
        answered=answered,
        added=[staff for staff in copied if staff.email not in (answered.to, *answered.cc)],
        file_ids=[file.id for file in message.files] if len(answered.matter_ids) == 1 else [],
        file_names=[file.name for file in message.files],
        # With a third party copied, the words may be meant for them.
        check_first=bool(message.doubtful or message.third_party or (message.files and has_aside)),
    )


def _on_one_matter(seen: StaffSnapshot, reply: Reply) -> list[Action]:
    matter = reply.matter
    if command := _command_in(seen, reply.text, reply.by.staff):  # one line of a reply to a digest
        return commands.obey(seen, command, reply.in_hand, reply.by)
    if matter.place is None and matter.unanswered and len(reply.text.split()) <= PLACE_NAME_WORDS:
        named = reply.in_hand.named
        if len(named) == 1:
            done = reply.tell(say("reply.handed_back", matter=matter)) if matter.kind is MatterKind.UNPLACED else []
            return [PlaceMatter(matter, named[0], reply.by.staff), *done]
    if reply.reading.kind is ReplyKind.QUESTION and matter.unanswered and (known := _from_the_record(reply)):
        return reply.tell(known)
    return replies.decide(reply)


def _from_the_record(reply: Reply) -> Line | None:
    """A colleague's question that Clara can answer without troubling the person."""
    matter, wants = reply.matter, reply.reading.wants
    if wants is RecordTopic.BALANCE and not reply.by.staff.sees_balances:
        return say("reply.no_balances", matter=matter)
    if wants is None or not matter.askers or matter.place is None:
        return None
    person = matter.askers[0].person.current
    fact = reply.in_hand.facts.get(wants, ()) if isinstance(wants, RecordTopic) else ()
    on_file = {"unit": person.unit, "contact": person.phone or person.stated_phone, "stage": person.as_of}
    if not fact and not on_file.get(wants):
        return None
    return say(
        "reply.from_the_record", matter=matter, person=person, fact=" ".join(render(line, "en") for line in fact)
    )


def _if_allowed(seen: StaffSnapshot, by: Actor, each: list[tuple[Matter, list[Action]]]) -> list[Action]:
    """The actions on each matter that this colleague may act on now. At a paused property they wait for Resume."""
    actions: list[Action] = []
    theirs = [matter for matter, _ in each if by.staff.may_see(matter.property_id) or by.staff is matter.owner]
    one_place = len({matter.place for matter in theirs}) == 1
    if theirs:
        actions.append(File(seen.message, theirs[0].place if one_place else None, theirs[0]))
    for matter, its_actions in each:
        if matter not in theirs:
            actions += tell(by, None, say("reply.no_access"))
        elif nags.is_paused(matter) and not (one_place and all(map(nags.is_paused, theirs))):
            # Reading the message again later would act on its other lines twice.
            actions += tell(by, matter, say("reply.paused_line", matter=matter))
        elif nags.is_paused(matter):
            actions.append(Skip(seen.message, PAUSED, show=False, until=Awaited.RESUME))
            actions += [] if seen.wake.cause == Reread.RESUMED else tell(by, matter, say("reply.paused", matter=matter))
        else:
            actions += its_actions
    return actions
