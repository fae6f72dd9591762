"""One form in hand: who sent it, what they typed, and whether that may be sent or kept."""

from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from clara.decisions import replacing
from clara.decisions.desk.form import Form
from clara.decisions.snapshots import DeskSnapshot
from clara.escalation.drafts import Actor
from clara.escalation.offers import Proposal
from clara.guards.screening import Lawfulness
from clara.judges.readings import Judge, Lesson
from clara.records import Audience, Matter, Message, Outgoing, Person, Property
from clara.teaching.audiences import guarded, personal_in
from clara.templates.sentences import render, say

Thing = TypeVar("Thing", Property, Outgoing, Message, Matter)


class Refusal(Exception):
    def __init__(self, template: str, **values: object) -> None:
        super().__init__(render(say(f"refusal.{template}", **values), "staff"))


@dataclass(frozen=True)
class Submission:
    seen: DeskSnapshot
    judge: Judge

    @property
    def form(self) -> Form:
        return self.seen.form

    @property
    def by(self) -> Actor:
        return Actor(self.seen.staff)

    def allowed(self, thing: Thing | None) -> Thing:
        if thing is None or not self.seen.staff.may_see(thing.id if isinstance(thing, Property) else thing.property_id):
            raise Refusal("no_access")
        return thing

    def require_manager(self) -> None:
        if not self.seen.staff.manages:
            raise Refusal("managers_only")

    def words(self) -> str:
        if not self.form.text.strip():
            raise Refusal("empty")
        return self.form.text.strip()

    def screened(self, question: str, *, may_wait: bool = False) -> Proposal:
        """The typed words, as an answer to this question. Only a manager who has been shown a doubt may settle it.

        With `may_wait`, anyone else's words are kept for a manager rather than refused.
        """
        place = self.seen.place
        screening = self.judge.screen(question, self.words(), place.state if place else "")
        proposal = Proposal(text=self.words(), author_id=self.seen.staff.id, everywhere=self.form.everywhere)
        if screening.verdict is Lawfulness.CLEAR:
            return proposal
        if screening.verdict is Lawfulness.UNLAWFUL:
            raise Refusal("unlawful", reason=screening.reason)
        proposal.doubt = screening.reason
        if not self.seen.staff.manages and may_wait:
            return proposal.unseen_by_a_manager()
        if not self.seen.staff.manages:
            raise Refusal("manager_first", reason=screening.reason)
        if not self.form.checked:
            raise Refusal("second_look", reason=screening.reason)
        return proposal

    def teaching(
        self,
        proposal: Proposal,
        question: str,
        *,
        audience: Audience | None = None,
        expires: date | None = None,
        replaces: int | None = None,
        asker: Person | None = None,
    ) -> Proposal:
        """The proposal with its words as a lesson, under the same checks as any other."""
        if self.form.expires and self.form.expires < self.seen.today:
            raise Refusal("past_date")
        lesson = Lesson(question, proposal.text, audience or self.form.audience, self.form.expires or expires)
        if found := personal_in(lesson, asker):
            raise Refusal("personal", found=found)
        taught = proposal.model_copy(update={"lesson": guarded(lesson), "replaces": replaces})
        here = self.seen.place.id if self.seen.place else None
        return replacing.matched(taught, self.judge, self.seen.policies, here)
