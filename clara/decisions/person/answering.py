"""Answering without staff: from policy or from the person's own record, and only what the gates let through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from clara.decisions.actions import KeepHeld
from clara.decisions.snapshots import PersonSnapshot
from clara.escalation.drafts import Draft, Statement
from clara.escalation.offers import Proposal
from clara.guards import privacy
from clara.judges.picture import KnownPolicy
from clara.judges.readings import Ask, AskKind, Scope
from clara.outbox import gates
from clara.records import Language, Mode, Purpose
from clara.teaching import from_record
from clara.templates.sentences import Line, render, say
from clara.text import wording


@dataclass(frozen=True)
class Answer:
    statement: Statement
    quoted: bool = False  # the policy's own words, rather than a reply worded for this person

    @property
    def loosely_matched(self) -> bool:
        asked = wording.key(self.statement.question)
        return self.quoted and any(wording.key(policy.question) not in asked for policy in self.statement.policies)

    def lines(self, *, alone: bool) -> list[Line]:
        if not self.quoted:
            return [say("answer", text=self.statement.text)]
        # A quote names its question wherever the reader could take it for the answer to another.
        named = self.loosely_matched or not alone
        return [say("quote", version=p, shown_question=named and _may_be_named(p)) for p in self.statement.policies]


def _may_be_named(policy: KnownPolicy) -> bool:
    return policy.question != policy.answer and not privacy.unfit_to_repeat(policy.question, policy.answer)


@dataclass(frozen=True)
class Held:
    record: KeepHeld
    proposal: Proposal | None = None  # when it only waits for a colleague's SEND


class _Listing(Statement):
    """Code worded it from the units' records, so it is its own source. Unlike a person's record, it is public."""

    @property
    def basis(self) -> list[str]:
        return [self.text]


def from_the_units(seen: PersonSnapshot, question: str, text: str) -> Answer | Held:
    answer = Answer(_Listing(question, text))
    if (held := _vet(seen, answer.statement, answer.lines(alone=True))) is None:
        return answer
    return Held(held, Proposal(text=text, from_the_units=True) if held.objection.gate is gates.mode else None)


def attempt(seen: PersonSnapshot, ask: Ask, language: Language) -> Answer | Held | None:
    answer = _from_record(seen, ask, language) or _from_policy(seen, ask, language)
    if answer is None:
        return None
    held = _vet(seen, answer.statement, answer.lines(alone=True))
    if held and ask.answer and held.objection.gate in (gates.grounded, gates.no_promise):
        return attempt(seen, replace(ask, answer=""), language)  # the policy's own words can still go
    if held is None:
        return answer
    if held.objection.gate is not gates.mode:
        return Held(held)
    version_ids = [policy.version_id for policy in answer.statement.policies]
    scope = Scope.GENERAL if version_ids else Scope.PERSONAL
    return Held(held, Proposal(text=answer.statement.text, version_ids=version_ids, scope=scope))


def tour(seen: PersonSnapshot, besides: Sequence[Answer]) -> Statement | None:
    """The property's way to book a tour, if it has one and they have not just been told."""
    policy = next((p for p in seen.picture.policies if not p.expired and wording.books_a_tour(p.question)), None)
    if policy is None or seen.place is None or seen.place.mode is not Mode.LIVE:
        return None
    statement = Statement(policy.question, policy.answer, [policy])
    told = any(policy in answer.statement.policies for answer in besides)
    return None if told or _vet(seen, statement, [say("tour", text=policy.answer)]) else statement


def _vet(seen: PersonSnapshot, statement: Statement, lines: list[Line]) -> KeepHeld | None:
    draft = Draft(Purpose.ANSWER, seen.person, lines, seen.place, (), seen.message, statements=[statement])
    objection = gates.vet(draft, seen.message.channel, [staff.name for staff in seen.team.everyone])
    return KeepHeld(draft, objection) if objection else None


def _from_record(seen: PersonSnapshot, ask: Ask, language: Language) -> Answer | None:
    if ask.record is None or ask.record not in seen.facts or ask.kind not in (AskKind.RECORD, AskKind.STATUS):
        return None
    if seen.message.is_lead:  # anybody can type an address into a form
        return None
    text = " ".join(render(line, language) for line in seen.facts[ask.record])
    return Answer(Statement(ask.words, text, from_record=True))


def _from_policy(seen: PersonSnapshot, ask: Ask, language: Language) -> Answer | None:
    live = {policy.id: policy for policy in seen.picture.policies if not policy.expired}
    if (
        ask.kind not in (AskKind.QUESTION, AskKind.RECORD, AskKind.LOCKOUT)
        or not ask.policies
        or not live.keys() >= set(ask.policies)
    ):
        return None
    policies = [live[id_] for id_ in ask.policies]
    if not ask.answer:
        policies = [from_record.in_language(policy, seen.place, language) for policy in policies]
    text = ask.answer or "\n".join(policy.answer for policy in policies)
    return Answer(Statement(ask.words, text, policies), quoted=not ask.answer)
