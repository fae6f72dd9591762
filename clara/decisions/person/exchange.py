"""Collects the actions for one person's message, and all that Clara has to say into a single reply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from clara.decisions.actions import About, Action, AddWords, CountQuestion, OpenMatter, ReplyToSender
from clara.decisions.person import answering
from clara.decisions.person.answering import Answer, Held
from clara.decisions.snapshots import PersonSnapshot
from clara.escalation.drafts import Draft
from clara.guards.privacy import unfit_to_repeat
from clara.judges.readings import Ask, AskKind, Judge, MessageReading
from clara.outbox.copies import reached
from clara.records import Asker, Channel, Fate, Matter, MatterKind, Mode, Outgoing, Purpose, Service, Stage, Urgency
from clara.templates.sentences import Line, entries, say
from clara.text import phone_words

_NOT_ACKNOWLEDGED = ("asked_invoice", "asked_official")
_OF_THE_REST = ("asked", "asked_request", "asked_record", "asked_sensitive")  # they say "the rest", so they come last


@dataclass(frozen=True)
class Unsettled:
    """An ask that is left for staff."""

    ask: Ask
    held: Held | None = None  # Clara's own answer to it, which a gate stopped
    why: Sequence[Line] = ()  # shown above the request


@dataclass
class Exchange:
    seen: PersonSnapshot
    judge: Judge
    reading: MessageReading
    actions: list[Action] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    unsettled: list[Unsettled] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # the sentences that acknowledge what went to staff
    remarks: list[Line] = field(default_factory=list)
    involved: list[About] = field(default_factory=list)
    buttons: list[dict[str, Any]] = field(default_factory=list)
    after_reply: list[Action] = field(default_factory=list)  # they add to its draft, such as a tour's invitation
    context: list[Line] = field(default_factory=list)  # for staff, above any request that it makes
    outage: Service | None = None  # that its repair may be the first report of
    promises: bool = True  # that she will write again
    promised: bool = False  # her reply is to say so

    @property
    def is_live(self) -> bool:
        """Whether somebody is waiting there, so that silence would read as a fault."""
        return self.seen.message.channel in (Channel.CHAT, Channel.CALL)

    @cached_property
    def answered(self) -> Outgoing | None:
        """Clara's message to them that this one follows."""
        return self.seen.answered if reached(self.seen.answered, self.seen.message) else None

    @cached_property
    def waiting(self) -> list[Asker]:
        """This person's `Asker` row in each of their unanswered matters at this property, or at none yet."""
        here = (matter for matter in self.seen.own if matter.unanswered and matter.place in (self.seen.place, None))
        return [asker for matter in here if (asker := matter.asker(self.seen.person))]

    @cached_property
    def in_thread(self) -> list[Asker]:
        """The `Asker` row in each matter of the message that they reply to: their own, or theirs who copied them."""
        if self.answered is None or self.answered.person is None:
            return []
        return [asker for matter in self.seen.about if (asker := matter.asker(self.answered.person.current))]

    def add_to(self, asker: Asker, words: str, ask: Ask | None = None) -> None:
        self.actions.append(AddWords(asker, self.seen.message, words, ask))
        self.involved.append(asker)

    def note_asked(self, asks: Sequence[Ask], about: About, sentence: str, *, promised: bool = True) -> None:
        known = sentence in entries("en")
        self.asked += [sentence if known else "asked"] * (sentence not in self.asked)
        self.promised |= promised
        self.involved.append(about)
        for ask in asks:
            self.count(ask, Fate.ASKED, about)

    def count(self, ask: Ask, fate: Fate, about: About | None = None, version_ids: Sequence[int] = ()) -> None:
        person = self.seen.person
        stage = (person.stage is Stage.PROSPECT and not person.as_of and self.reading.stage) or person.stage
        self.actions.append(
            CountQuestion(
                self.seen.message, ask, stage, fate, judge=self.reading.judge, about=about, version_ids=version_ids
            )
        )

    def offer_buttons(self, ask: Ask) -> None:
        seen = self.seen
        live_chat = seen.message.channel is Channel.CHAT and seen.place and seen.place.mode is Mode.LIVE
        if live_chat and ask.kind is AskKind.QUESTION and not self.buttons:
            live = {policy.id: policy for policy in seen.picture.policies if not policy.expired}
            fit = (p for id_ in ask.suggestions if (p := live.get(id_)) and not unfit_to_repeat(p.question, p.answer))
            self.buttons = [{"id": policy.id, "question": policy.question} for policy in fit]

    def with_reply(self) -> list[Action]:
        reply = self.reply()
        return [*self.actions, reply, *self.after_reply] if reply else self.actions

    def reply(self) -> ReplyToSender | None:
        seen, person = self.seen, self.seen.person
        unanswered = not self.is_live and all(each in _NOT_ACKNOWLEDGED for each in self.asked or [""])
        if seen.message.no_reply or person.on_hold or "asked_legal" in self.asked or (unanswered and not self.answers):
            return None
        whole = len(self.answers) + len(self.asked) == 1
        lines = [line for answer in self.answers for line in answer.lines(alone=whole)]
        if any(answer.loosely_matched for answer in self.answers) and not self.asked:
            lines.append(say("if_not_that"))
        asked = sorted(dict.fromkeys(self.asked), key=_OF_THE_REST.__contains__)
        lines += [self._acknowledge(sentence, whole) for sentence in asked]
        if self.promised:
            urgent = any(
                isinstance(each, OpenMatter | Matter) and each.urgency is Urgency.URGENT for each in self.involved
            )
            lines.append(say("promise", urgent=urgent, runs_on=True))
        lines += self.remarks
        in_chat = self.promised and seen.message.channel is Channel.CHAT
        needs_address = in_chat and not (person.email or person.stated_email)
        lines += [say("ask_email")] * needs_address + [say("did_you_mean")] * bool(self.buttons)
        if not lines:
            return None

        statements = [answer.statement for answer in self.answers]
        if self._is_a_new_lead() and not self.after_reply and (tour := answering.tour(seen, besides=self.answers)):
            lines.append(say("tour", text=tour.text))
            statements.append(tour)
        only_status = not self.asked and self.involved
        purpose = Purpose.ANSWER if statements else Purpose.STATUS if only_status else Purpose.ACKNOWLEDGEMENT
        draft = Draft(purpose, person, lines, seen.place, (), seen.message, statements=statements)
        draft.asks_for_email, draft.did_you_mean = needs_address, self.buttons
        return ReplyToSender(draft, self.involved)

    def _acknowledge(self, sentence: str, whole: bool) -> Line:
        """She asks for the unit and for permission to enter only as a repair is opened, and so only once."""
        opens = any(isinstance(each, OpenMatter) and each.kind is MatterKind.REPAIR for each in self.involved)
        stated = [each.ask for each in self.actions if isinstance(each, OpenMatter | AddWords) and each.ask]
        stated += [ask for ask in self.reading.asks if ask.kind is AskKind.REPAIR]
        has_unit = not opens or self.seen.person.unit or any(ask.unit for ask in stated)
        has_said = not opens or any(ask.may_enter is not None for ask in stated)
        mail = {"files": [file.name for file in self.seen.message.files], "today": self.seen.today}
        matter = next((each for each in self.involved if isinstance(each, Matter)), None)
        return say(sentence, whole=whole, need_unit=not has_unit, need_permission=not has_said, matter=matter, **mail)

    def answered_about_entry(self) -> Asker | None:
        """The repair that a bare yes or no is about, since she asked whether staff may come in. It is no courtesy."""
        if not any(phone_words.says(word, self.seen.message.text) for word in ("yes", "no")):
            return None
        repairs = (a for a in self.in_thread if a.matter.unanswered and a.matter.kind is MatterKind.REPAIR)
        asked = self.answered is not None and self.answered.purpose is Purpose.ACKNOWLEDGEMENT
        # "OK" to news of a visit lets nobody in.
        return next((a for a in repairs if a.matter.may_enter is None and (asked or not a.matter.in_hand)), None)

    def _is_a_new_lead(self) -> bool:
        person = self.seen.person
        shopping = self.reading.stage is Stage.PROSPECT or self.seen.message.is_lead
        plain = all(ask.kind in (AskKind.QUESTION, AskKind.GREETING) for ask in self.reading.asks)
        return person.stage is Stage.PROSPECT and not person.introduced and shopping and plain
