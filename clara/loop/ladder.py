"""What Clara does with each thing that a person asked. One reply covers them all."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sqlalchemy.orm import Session

from clara.escalation import clocks, matters, states
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft
from clara.escalation.requests import request
from clara.judgment.picture import Picture
from clara.judgment.readings import Ask, AskKind, MessageReading
from clara.loop import picture as pictures
from clara.loop.answering import Answer, Answering, Held
from clara.loop.clara import Clara
from clara.records import (
    Asker,
    Channel,
    Event,
    Fate,
    Matter,
    MatterKind,
    Message,
    Mode,
    Outgoing,
    Person,
    Property,
    Purpose,
    Question,
    Role,
    Stage,
    State,
    Urgency,
)
from clara.templates.sentences import Line, say

NOTHING_TO_DECIDE = (AskKind.THANKS, AskKind.GREETING, AskKind.NOTICE, AskKind.SOLICITATION)
WANTS_A_PERSON = (AskKind.HUMAN, AskKind.FOR_COLLEAGUE, AskKind.DELIVERY)
MATTER_KINDS = dict.fromkeys(WANTS_A_PERSON, MatterKind.HUMAN) | {
    AskKind.QUESTION: MatterKind.QUESTION,
    AskKind.REPAIR: MatterKind.REPAIR,
    AskKind.CLAIM: MatterKind.CLAIM,
}
ACKNOWLEDGEMENTS = {
    MatterKind.PERSONAL: "asked_personal",
    MatterKind.HUMAN: "asked_human",
    MatterKind.CLAIM: "asked_claim",
}


@dataclass
class Ladder:
    clara: Clara
    session: Session
    message: Message
    person: Person
    place: Property | None
    picture: Picture
    reading: MessageReading

    answers: list[Answer] = field(default_factory=list)
    asked: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: list[Line] = field(default_factory=list)
    involved: list[Matter] = field(default_factory=list)
    to_staff: list[Draft] = field(default_factory=list)
    extras: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def answering(self) -> Answering:
        return Answering(self.clara, self.session, self.message, self.person, self.place, self.picture)

    @cached_property
    def answered(self) -> Outgoing | None:
        """Clara's message to them that this one follows."""
        row = self.session.get(Outgoing, self.message.answers_id) if self.message.answers_id else None
        return (
            row if row and row.person and (row.person.current is self.person or row.to == self.message.sender) else None
        )

    @cached_property
    def waiting(self) -> list[Asker]:
        """Their places in matters that have no answer yet."""
        here = (
            m for m in pictures.own_matters(self.session, self.person) if m.unanswered and m.place in (self.place, None)
        )
        return [asker for matter in here if (asker := matters.asker_in(matter, self.person))]

    @cached_property
    def in_thread(self) -> list[Asker]:
        """Their places in the matters that the answered message was about."""
        if self.answered is None or self.answered.person is None:
            return []
        about = (self.session.get_one(Matter, id_) for id_ in self.answered.matter_ids)
        return [asker for matter in about if (asker := matters.asker_in(matter, self.answered.person.current))]

    def climb(self, asks: Sequence[Ask]) -> None:
        for ask in asks:
            if ask.kind is AskKind.MISSED:
                self._missed(ask)
            elif ask.kind is AskKind.CLAIM and self.person.stage is Stage.RESIDENT:
                continue
            elif ask.kind is AskKind.STATUS and self.waiting and not ask.same_as:
                for asker in [a for a in self.in_thread if a.matter.unanswered] or self.waiting:
                    self._chased(ask, asker)
            elif ask.kind in NOTHING_TO_DECIDE:
                self._nothing_to_decide(ask, alone=len(asks) == 1)
            else:
                self._question(ask)

    def reply(self) -> list[Draft]:
        """The one reply to the person, then what staff are asked."""
        whole = len(self.answers) + sum(map(len, self.asked.values())) == 1
        lines = [line for answer in self.answers for line in answer.lines(alone=whole)]
        if any(answer.loosely_matched for answer in self.answers) and not self.asked:
            lines.append(say("if_not_that"))
        lines += [self._acknowledge(template, words, whole) for template, words in self.asked.items()]
        if self.asked:
            lines.append(say("promise"))
        lines += self.remarks
        if self.asked and self.message.channel is Channel.CHAT:
            if not (self.person.email or self.person.stated_email):
                self.extras["ask_email"] = True
            lines += [say(name) for name in ("did_you_mean", "ask_email") if name in self.extras]
        if not lines:
            return self.to_staff
        statements = [answer.statement for answer in self.answers]
        if self._is_a_new_lead() and (tour := self.answering.tour(besides=self.answers)):
            lines.append(say("tour", text=tour.text))
            statements.append(tour)
        only_status = not self.asked and self.involved
        purpose = Purpose.ANSWER if statements else Purpose.STATUS if only_status else Purpose.ACKNOWLEDGEMENT
        draft = Draft(purpose, self.person, lines, self.place, self.involved, self.message, statements=statements)
        draft.extras = self.extras
        return [draft, *self.to_staff]

    def add_to(self, asker: Asker, words: str, ask: Ask | None = None) -> None:
        """More words on an open matter. They wait for the next nag, unless its owner needs them now."""
        matter = asker.matter
        matters.add_words(asker, self.message, words)
        self.involved.append(matter)
        if ask:
            matters.note(matter, **{name: value for name, value in _stated(ask).items() if value is not None})
            if ask.urgency is Urgency.URGENT and matter.urgency is Urgency.NORMAL:
                matter.urgency = Urgency.URGENT
                clocks.wind(self.session, matter)
        just_chasing = ask is not None and ask.kind is AskKind.STATUS
        pressing = matter.kind is not MatterKind.QUESTION or matter.urgency is not Urgency.NORMAL or self.message.files
        if matter.state is State.WAITING_ON_CUSTOMER and not just_chasing:
            states.move(self.session, matter, Event.PERSON_REPLIED)
            self.to_staff.append(request(self.session, matter, say("why.person_replied")))
        elif not asker.reported and (matter.state is State.HUMAN_OWNED or (pressing and not just_chasing)):
            self.to_staff.append(request(self.session, matter, say("why.wrote_again"), purpose=Purpose.NOTE))

    def _question(self, ask: Ask) -> None:
        same = self.session.get(Matter, ask.same_as) if ask.same_as else None
        asker = same and matters.asker_in(same, self.person)
        if same and asker and same.unanswered:
            return self._chased(ask, asker)
        outcome = self.answering.attempt(ask)
        if isinstance(outcome, Answer):
            if all(outcome.statement.text != answer.statement.text for answer in self.answers):
                self.answers.append(outcome)
            self._count(ask, Fate.ANSWERED, version_ids=[version.id for version in outcome.statement.versions])
        elif same and asker and states.can(same, Event.REOPENED) and outcome is None:
            self._reopen(ask, asker)
        else:
            self._ask_staff(ask, same if same and same.state is State.WAITING_ON_STAFF else None, outcome)
        return None

    def _ask_staff(self, ask: Ask, same: Matter | None, held: Held | None = None, *why: Line) -> None:
        kind = MATTER_KINDS.get(ask.kind, MatterKind.PERSONAL)
        general = ask.general if kind is MatterKind.QUESTION else None
        words = self.message.words if len(self.reading.asks) == 1 and not why else ask.words
        if self.place and general and not same:  # it may have been opened while this message was being read
            same = next(iter(matters.asking_the_same(self.session, self.place, general)), None)
        if same and (asker := matters.asker_in(same, self.person)):
            return self._chased(ask, asker)
        joins = same is not None and same.kind is kind and held is None and ask.urgency is Urgency.NORMAL
        matter = same if same and joins else self._open(ask, kind, general, held)
        clocks.promise_tomorrow(self.session, matters.add_asker(self.session, matter, self.person, self.message, words))
        if not joins:
            self.to_staff.append(request(self.session, matter, *why))
        self._note_asked(ask, matter, "household_repair" if joins and kind is MatterKind.REPAIR else None)
        return self._offer_buttons(ask)

    def _open(self, ask: Ask, kind: MatterKind, general: str | None, held: Held | None) -> Matter:
        known = {policy.id: policy.version_id for policy in self.picture.policies}
        suggested = (*ask.policies, *ask.suggestions) if kind is MatterKind.QUESTION else ()
        detail = _stated(ask) | {
            "suggestions": [known[id_] for id_ in dict.fromkeys(suggested) if id_ in known][:3] or None
        }
        if held and held.proposal:
            kind, detail["proposal"] = MatterKind.APPROVAL, held.proposal.dump()
        elif held:
            detail["held"] = held.rule
        role = {MatterKind.CLAIM: Role.MANAGER, MatterKind.REPAIR: Role.MAINTENANCE}.get(kind, ask.role)
        urgency = Urgency.URGENT if ask.habitability or ask.kind is AskKind.DELIVERY else ask.urgency
        detail = {name: value for name, value in detail.items() if value is not None}
        return matters.open_matter(
            self.session, self.place, kind, role, ask.words, general=general, urgency=urgency, detail=detail
        )

    def _chased(self, ask: Ask, asker: Asker) -> None:
        matter = asker.matter
        if matter in self.involved:
            return matters.add_words(asker, self.message, ask.words)
        self.add_to(asker, ask.words, ask)
        day = asker.promise_at and calendar_of(self.session, self.place).day_of(asker.promise_at)
        self.remarks.append(say("status", matter=matter, question=asker.words, day=day))
        return self._count(ask, Fate.CHASED, matter)

    def _missed(self, ask: Ask) -> None:
        """They say that an answer missed. It goes to staff, with what it was that they had asked."""
        last = self.answered or self.answering.last_said()
        asker = next(iter(self.in_thread), None)
        if last and last.purpose is not Purpose.ANSWER and asker:
            if asker.matter.unanswered:
                return self._chased(ask, asker)
            if states.can(asker.matter, Event.REOPENED):
                return self._reopen(ask, asker)
        first = self.session.get(Message, last.replies_to_id) if last and last.replies_to_id else None
        words = f"{first.words}\n\n{self.message.words}" if first else self.message.words
        why = [say("why.missed", text=last.text)] if last else []
        return self._ask_staff(replace(ask, words=words), None, None, *why)

    def _reopen(self, ask: Ask, asker: Asker) -> None:
        matter = asker.matter
        why = say("why.reopened", matter=matter)
        matters.add_words(asker, self.message, ask.words)
        if len(matter.askers) > 1:
            matter = matters.split_off(self.session, matter, [asker])
            self.to_staff.append(request(self.session, matter, why))
        else:
            self.to_staff += matters.reopen(self.session, matter, "they asked again", why)
        matter.general = matter.key = None  # what comes next answers their follow-up, not the stored question
        clocks.promise_tomorrow(self.session, asker)
        self._note_asked(ask, matter, "asked_again" if ask.kind is AskKind.MISSED else None)

    def _nothing_to_decide(self, ask: Ask, *, alone: bool) -> None:
        live = self.message.channel in (Channel.CHAT, Channel.CALL)  # where silence reads as a fault
        asker = next((a for a in self.in_thread if a.matter.unanswered), None)
        if ask.kind is AskKind.NOTICE and asker:
            self.add_to(asker, ask.words, ask)
            self.remarks.append(say("added"))
        elif not alone:
            return
        elif self.message.files and ask.kind is not AskKind.SOLICITATION:  # a document is for somebody to read
            self._ask_staff(ask, None)
        elif ask.kind is AskKind.NOTICE:
            self.remarks.append(say("noted"))
        elif ask.kind is AskKind.GREETING:
            self.remarks.append(say("hello_lead" if "lead" in self.message.detail else "hello"))
        elif ask.kind is AskKind.SOLICITATION:
            self.message.skip("a sales pitch or an invoice")
            self.remarks += [say("not_for_me")] * live
        elif live:
            self.remarks.append(say("welcome"))

    def _note_asked(self, ask: Ask, matter: Matter, template: str | None) -> None:
        usual = "asked_repair" if matter.kind is MatterKind.REPAIR else ACKNOWLEDGEMENTS.get(matter.kind, "asked")
        self.asked[template or usual].append(ask.words)
        self.involved.append(matter)
        self._count(ask, Fate.ASKED, matter)

    def _acknowledge(self, template: str, words: list[str], whole: bool) -> Line:
        repairs = [matter.detail for matter in self.involved if matter.kind is MatterKind.REPAIR]
        return say(
            template,
            questions=words,
            whole=whole,
            need_unit=not self.person.unit and not any("unit" in detail for detail in repairs),
            need_permission=not any("may_enter" in detail for detail in repairs),
        )

    def _offer_buttons(self, ask: Ask) -> None:
        if self.message.channel is Channel.CHAT and self.place and self.place.mode is Mode.LIVE:
            live = {policy.id: policy.question for policy in self.picture.policies if not policy.expired}
            buttons = [{"id": id_, "question": live[id_]} for id_ in ask.suggestions if id_ in live]
            if buttons and ask.kind is AskKind.QUESTION:
                self.extras.setdefault("did_you_mean", buttons)

    def _is_a_new_lead(self) -> bool:
        shopping = self.reading.stage is Stage.PROSPECT or "lead" in self.message.detail
        plain = all(ask.kind in (AskKind.QUESTION, AskKind.GREETING) for ask in self.reading.asks)
        return self.person.stage is Stage.PROSPECT and not self.person.introduced and shopping and plain

    def _count(self, ask: Ask, fate: Fate, matter: Matter | None = None, version_ids: Sequence[int] = ()) -> None:
        unknown = self.person.stage is Stage.PROSPECT and not self.person.as_of
        self.session.add(
            Question(
                message_id=self.message.id,
                property_id=self.place.id if self.place else None,
                stage=(unknown and self.reading.stage) or self.person.stage,
                topic=ask.topic,
                words=ask.words,
                fate=fate,
                judge=self.reading.judge,
                matter=matter,
                version_ids=list(version_ids),
            )
        )


def _stated(ask: Ask) -> dict[str, Any]:
    return {"unit": ask.unit or None, "may_enter": ask.may_enter, "habitability": ask.habitability}
