"""The turn for an action at the desk."""

from dataclasses import dataclass
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import decisions, elsewhere, lessons, matters, nags, outcomes, release, requests, states
from clara.escalation.drafts import Actor, Draft, Statement, to_asker
from clara.escalation.offers import Proposal
from clara.judgment import privacy
from clara.judgment.readings import Lawfulness, Lesson, Scope, Screening
from clara.loop import intake
from clara.loop.action import Action
from clara.loop.clara import Clara
from clara.loop.plan import Plan
from clara.records import (
    Audience,
    Channel,
    Delivery,
    Event,
    Matter,
    MatterKind,
    Message,
    Outgoing,
    PolicyVersion,
    Property,
    Purpose,
    Staff,
    Standing,
    Suppression,
    Wake,
    tokens,
)
from clara.teaching import capture
from clara.teaching.recall import recall
from clara.templates.sentences import render, say

Thing = TypeVar("Thing", Property, Outgoing, Message, Matter)


class Refusal(Exception):
    def __init__(self, template: str, **values: object) -> None:
        super().__init__(render(say(f"refusal.{template}", **values), "staff"))


def plan(clara: Clara, session: Session, wake: Wake) -> Plan:
    wake_id, action = wake.id, Action.model_validate(wake.payload)
    matter = session.get(Matter, action.matter_id) if action.matter_id else None
    row = session.get(Outgoing, action.outgoing_id) if action.outgoing_id else None
    place_id = matter.property_id if matter else row.property_id if row else action.property_id
    place = session.get(Property, place_id) if place_id else None
    question = action.question or (matter and (matter.general or matter.question)) or ""
    screening = (
        clara.judge.screen(question, action.text, place.state if place else "")
        if action.text
        else Screening(Lawfulness.CLEAR)
    )
    replaces = (
        clara.judge.same_question(question, recall(session, place, [action.audience]))
        if place and question and action.text
        else None
    )

    def act(session: Session) -> list[Draft]:
        try:
            with session.begin_nested():
                return Acting(session, action, session.get_one(Staff, action.staff_id), screening, replaces).run()
        except Refusal as refusal:
            session.get_one(Wake, wake_id).outcome = str(refusal)
            return []

    return Plan(act, None if action.everywhere or place is None else [place_id], screening.calls)


@dataclass
class Acting:
    session: Session
    action: Action
    staff: Staff
    screening: Screening
    replaces: int | None

    def run(self) -> list[Draft]:
        action = self.action
        if action.name in ("teach", "retire"):
            return self._on_policy(self._allowed(self.session.get(Property, action.property_id or 0)))
        if action.name in ("mark_wrong", "retry", "dismiss") and action.outgoing_id:
            return self._on_sent(self._allowed(self.session.get(Outgoing, action.outgoing_id)))
        if action.name in ("real_message", "dismiss"):
            return self._on_skipped(self._allowed(self.session.get(Message, action.message_id or 0)))
        return self._on_matter(self._allowed(self.session.get(Matter, action.matter_id or 0)))

    def _allowed(self, thing: Thing | None) -> Thing:
        if thing is None or not self.staff.may_see(thing.id if isinstance(thing, Property) else thing.property_id):
            raise Refusal("no_access")
        return thing

    def _on_matter(self, matter: Matter) -> list[Draft]:
        session, action, by = self.session, self.action, Actor(self.staff)
        if action.version != matter.version:
            raise Refusal("stale")
        if action.name in ("answer", "approve", "write") and nags.is_paused(matter):
            raise Refusal("paused")
        match action.name:
            case "answer":
                return release.carry_out(session, matter, self._proposal(matter), by)
            case "write":
                return self._write(matter)
            case "hand_back":
                return matters.hand_back(session, matter, by)
            case "close" if states.can(matter, Event.CLOSED):
                states.move(session, matter, Event.CLOSED, "at the desk", self.staff)
                return []
            case _ if not matter.unanswered:
                raise Refusal("settled")
            case "approve" | "decline" if matter.kind in decisions.YES_OR_NO:
                self._require_manager()
                return decisions.decide(session, matter, action.name == "approve", by)
            case "approve" if proposal := requests.waiting_proposal(session, matter):
                if proposal.doubt:
                    self._require_manager()
                return release.carry_out(session, matter, proposal, by)
            case "take_over":
                return matters.take_over(session, matter, self.staff)
            case "reassign" if (owner := session.get(Staff, action.owner_id or 0)) and owner.may_see(
                matter.property_id
            ):
                why = say("why.handed_over", staff=self.staff, words=action.text)
                return matters.reassign(session, matter, owner, why, self.staff) if owner is not matter.owner else []
            case "place" if matter.place is None:
                return matters.place_at(
                    session, matter, self._allowed(session.get(Property, action.property_id or 0)), self.staff
                )
        raise Refusal("nothing")

    def _proposal(self, matter: Matter) -> Proposal:
        if not matter.askers or matter.kind in decisions.YES_OR_NO:
            raise Refusal("nobody" if not matter.askers else "nothing")
        proposal = Proposal(
            text=self._words(), author_id=self.staff.id, doubt=self._doubt(), to_all=matter.kind is MatterKind.EMERGENCY
        )
        question = self.action.question or matter.general
        if self.action.remember and question:
            proposal.lesson = self._lesson(question, matter.askers[0].person.name)
            proposal.scope, proposal.replaces, proposal.everywhere = (
                Scope.GENERAL,
                self.replaces,
                self.action.everywhere,
            )
            proposal.to_all = proposal.lesson.audience is Audience.PUBLIC
        if not matter.unanswered:
            proposal.does, proposal.replaces = "correct", matter.policy_id or self.replaces
        return proposal

    def _write(self, matter: Matter) -> list[Draft]:
        if not matter.askers:
            raise Refusal("nobody")
        asker, text = matter.askers[0], self._words()
        self._doubt()
        # Clara's outbox carries it, and shows it in the thread. This row is what the person's reply will answer.
        written = Message(
            key=f"desk:{tokens.new()}",
            channel=Channel.CHAT,
            sender=self.staff.email,
            text="",
            direct=True,
            staff=self.staff,
            matter_id=matter.id,
            property_id=matter.property_id,
        )
        self.session.add(written)
        self.session.flush()
        matter.version += 1
        states.record(self.session, matter, Event.NOTED, "wrote to them", self.staff)
        elsewhere.hold(self.session, asker.person.current)
        statements, extras = [Statement(matter.question, text)], {"written_in": written.id}
        return [to_asker(asker, Purpose.RELAY, say("team_writes", text=text), statements=statements, extras=extras)]

    def _on_policy(self, place: Property) -> list[Draft]:
        version = self.session.get(PolicyVersion, self.action.version_id or 0)
        if self.action.version_id and (version is None or version.property_id != place.id):
            raise Refusal("no_access")
        if version and version.standing is Standing.REPLACED:
            raise Refusal("stale")
        if self.action.name == "teach":
            question = self.action.question.strip() or (version.question if version else self._words())
            return self._teach(place, self._lesson(question), version.policy_id if version else self.replaces)
        if version is None:
            raise Refusal("nothing")
        capture.retire(version, self.staff)
        return []

    def _teach(self, place: Property, lesson: Lesson, replaces: int | None) -> list[Draft]:
        doubt = self._doubt() if self.staff.manages else ""  # anyone else's is held for the manager by the store
        if self.screening.verdict is Lawfulness.UNLAWFUL:
            raise Refusal("unlawful", reason=self.screening.reason)
        proposal = Proposal(
            text=lesson.answer, lesson=lesson, replaces=replaces, everywhere=self.action.everywhere, doubt=doubt
        )
        learned = lessons.store(self.session, place, proposal, self.staff)
        return learned.drafts + release.spread(self.session, learned.versions, self.staff)

    def _on_sent(self, row: Outgoing) -> list[Draft]:
        if self.action.name == "mark_wrong":
            return self._mark_wrong(row)
        if self.action.name == "retry":
            if row.state is not Delivery.FAILED or not row.to:
                raise Refusal("stale")
            if row.channel is Channel.EMAIL:  # a number that said STOP stays stopped
                self.session.execute(sa.delete(Suppression).filter_by(address=row.to))
            row.state, row.why, row.due_at, row.attempts, row.resent = Delivery.PENDING, "", clock.now(), 0, False
            outcomes.sending_again(self.session, row)
        row.needs_look = False
        return []

    def _mark_wrong(self, row: Outgoing) -> list[Draft]:
        """The policy that it used is corrected or retired, and the person's question goes back to staff."""
        if row.person is None or row.purpose not in (Purpose.ANSWER, Purpose.RELEASE):
            raise Refusal("nothing")
        if row.extras.get("marked_wrong"):
            raise Refusal("stale")
        row.extras = row.extras | {"marked_wrong": True}
        matter = next(iter(outcomes.matters_of(self.session, row)), None) if row.purpose is Purpose.RELEASE else None
        taught = sa.select(PolicyVersion).filter_by(matter_id=matter.id) if matter else None
        used = [self.session.get_one(PolicyVersion, id_) for id_ in row.version_ids[:1]] or (
            self.session.scalars(taught).all() if taught is not None else []
        )
        drafts = []
        for version in [v for v in used if v.standing is Standing.LIVE and v.property_id == row.property_id]:
            if self.action.text.strip():
                drafts += self._teach(
                    version.policy.place, Lesson(version.question, self._words(), version.audience), version.policy_id
                )
            else:
                capture.retire(version, self.staff)
        why = say("why.marked_wrong", staff=self.staff)
        if self.action.text.strip():
            assert row.replies_to_id
            matter = matter or outcomes.reask(self.session, row, why).matters[0]
            proposal = Proposal(
                text=self._words(), does="answer" if matter.unanswered else "correct", to_all=True, doubt=self._doubt()
            )
            return drafts + release.carry_out(self.session, matter, proposal, Actor(self.staff))
        if matter and states.can(matter, Event.REOPENED):
            return matters.reopen(self.session, matter, "marked wrong", why)
        return [] if matter and matter.unanswered else [outcomes.reask(self.session, row, why)]

    def _on_skipped(self, message: Message) -> list[Draft]:
        if self.action.name == "dismiss":
            message.needs_look = False
            return []
        if not message.skipped:
            raise Refusal("stale")
        if message.staff or message.direct or not message.sender or not message.words:
            raise Refusal("nothing")
        intake.read_as_real(self.session, message)
        return []

    def _words(self) -> str:
        if not self.action.text.strip():
            raise Refusal("empty")
        return self.action.text.strip()

    def _lesson(self, question: str, name: str = "") -> Lesson:
        answer = self._words()
        if name and (found := privacy.personal_in(f"{question}\n{answer}", name=name)):
            raise Refusal("personal", found=found)
        return lessons.guarded(Lesson(question, answer, self.action.audience, self.action.expires))

    def _doubt(self) -> str:
        """The screen's doubt, which a manager settles by acting. What it cannot clear stops anyone else."""
        if self.screening.verdict is Lawfulness.UNLAWFUL:
            raise Refusal("unlawful", reason=self.screening.reason)
        if self.screening.verdict is Lawfulness.UNSURE and not self.staff.manages:
            raise Refusal("manager_first", reason=self.screening.reason)
        return self.screening.reason if self.screening.verdict is Lawfulness.UNSURE else ""

    def _require_manager(self) -> None:
        if not self.staff.manages:
            raise Refusal("managers_only")
