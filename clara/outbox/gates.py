"""The gates that a message passes on its way out. Each returns the rule that stops it, or None."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar, cast

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import owners
from clara.escalation.drafts import Draft
from clara.guards import fair_housing, grounding, law, promises
from clara.guards.screening import Lawfulness
from clara.outbox import loops, routing
from clara.records import Channel, Delivery, Mode, Outgoing, Person, Purpose, Staff
from clara.records.outbox import GONE_OR_GOING
from clara.records.people import why_suppressed
from clara.teaching import audiences

THREAD_CAP = 10
HOUR = timedelta(hours=1)
_SAME_WORDS = (
    sa.select(Outgoing.replies_to_id, Outgoing.matter_id)
    .filter_by(to=sa.bindparam("to"), purpose=sa.bindparam("purpose"), text=sa.bindparam("text"))
    .where(Outgoing.at > sa.bindparam("since"), Outgoing.at <= sa.bindparam("now"), GONE_OR_GOING)
)


@dataclass(frozen=True)
class Content:
    """What the gates that read a draft's words need. A decision can try these before it settles on an answer."""

    draft: Draft
    channel: Channel
    staff_names: Callable[[], list[str]]


@dataclass(frozen=True)
class Queued(Content):
    session: Session
    row: Outgoing


Gate = Callable[[Queued], str | None]
Passing = TypeVar("Passing", bound=Content)


def audience(content: Content) -> str | None:
    draft = content.draft
    if isinstance(draft.to, Staff):
        for staff in (draft.to, *draft.cc):
            if not staff.active or not all(staff.may_see(m.property_id) or staff is m.owner for m in draft.matters):
                return f"{staff.name} has no access to this property."
        return None
    for statement in draft.statements:
        if statement.from_record and not audiences.is_proven(draft.to, content.channel):
            return "A record is told only at the address on file."
        for policy in statement.policies:
            if draft.place is None or policy.property_id != draft.place.id:
                return "The policy belongs to another property."
            if policy.audience not in audiences.open_to(draft.to, draft.place, content.channel):
                return f"The policy is for {policy.audience} only."
    return None


def lawful(content: Content) -> str | None:
    draft = content.draft
    state = draft.place.state if draft.place else ""
    for statement in draft.statements:
        words = draft.replies_to.words if draft.replies_to else ""
        question = fair_housing.with_circumstances(statement.question, words)
        screening = fair_housing.screen(question, statement.text, state)
        if screening.verdict is Lawfulness.UNLAWFUL:
            return screening.reason
        if statement.policies:
            # A manager cleared a doubtful policy as the answer to its own question, and to no other.
            cleared = {f.rule for v in statement.policies for f in fair_housing.findings(v.question, v.answer, state)}
            for found in fair_housing.findings(question, statement.text, state):
                if found.rule not in cleared:
                    return found.reason
    return None


def grounded(content: Content) -> str | None:
    draft = content.draft
    for statement in draft.statements:
        if invented := grounding.ungrounded(statement.text, statement.basis):
            return f"No source has {', '.join(invented[:3])}."
    return None


def no_promise(content: Content) -> str | None:
    draft = content.draft
    for statement in draft.statements:
        if statement.text in statement.basis:
            continue
        if words := promises.for_someone_else(statement.text, statement.basis, content.staff_names()):
            return f'"{words}" speaks for someone else.'
    return None


def duplicate(queued: Queued) -> str | None:
    session, row = queued.session, queued.row
    if row.channel in (Channel.CHAT, Channel.CALL):
        return None  # somebody is there, waiting for a reply
    since = clock.now() - (HOUR / 12 if row.purpose is Purpose.SAFETY else HOUR)
    same = session.execute(
        _SAME_WORDS, {"to": row.to, "purpose": row.purpose, "text": row.text, "since": since, "now": clock.now()}
    ).all()
    if row.purpose not in (Purpose.STATUS, Purpose.SAFETY):  # whoever asks twice is answered twice
        same = [earlier for earlier in same if earlier == (row.replies_to_id, row.matter_id)]
    return "The same words have just gone to them." if same else None


def runaway(queued: Queued) -> str | None:
    """Stop an endless exchange with an auto-responder, even one that changes its address each time."""
    session, draft, row = queued.session, queued.draft, queued.row
    asked = draft.replies_to if row.channel in (Channel.EMAIL, Channel.TEXT) else None
    if asked and (asked.staff_id is None) == (row.staff_id is None) and loops.is_in_a_loop(session, asked, row):
        return "Something seems to answer whatever Clara sends, so she has stopped replying."
    if len(row.references) < 2 or row.staff_id or row.purpose is Purpose.SAFETY:
        return None
    now = clock.now()
    in_thread = sa.select(sa.func.count()).where(Outgoing.thread == row.thread, Outgoing.at.between(now - HOUR, now))
    count = session.scalar(in_thread.where(Outgoing.person_id.is_not(None))) or 0
    return f"Clara writes at most {THREAD_CAP} mails an hour in one thread." if count >= THREAD_CAP else None


def hold(queued: Queued) -> str | None:
    draft = queued.draft
    return "A colleague is talking to them." if isinstance(draft.to, Person) and draft.to.is_held() else None


def on_hold(queued: Queued) -> str | None:
    reader = queued.draft.to
    return "They are on hold." if isinstance(reader, Person) and reader.on_hold else None


def consent(queued: Queued) -> str | None:
    session, row = queued.session, queued.row
    if row.channel in (Channel.CHAT, Channel.CALL) or routing.overrides_stop(row):
        return None
    return why_suppressed(session, row.to)


def mode(content: Content) -> str | None:
    draft = content.draft
    if draft.place and draft.place.is_off and not any(matter.hazard for matter in draft.matters):
        return f"{draft.place.name} is paused."
    if draft.place and draft.place.mode is Mode.SUPERVISED and draft.purpose is Purpose.ANSWER:
        return f"{draft.place.name} is supervised: her own answers wait for SEND."
    return None


_CONTENT = (audience, lawful, grounded, no_promise, mode)
_HER_OWN: tuple[Gate, ...] = (duplicate, runaway, on_hold, consent, mode)
_A_COLLEAGUES: tuple[Gate, ...] = (audience, lawful, duplicate, on_hold, consent)
_TO_STAFF: tuple[Gate, ...] = (audience, duplicate, runaway)
BY_PURPOSE: dict[Purpose, tuple[Gate, ...]] = dict.fromkeys(Purpose, _TO_STAFF) | {
    Purpose.PAGE: (audience,),
    Purpose.SAFETY: (duplicate, runaway),
    Purpose.ANSWER: (audience, lawful, grounded, no_promise, *_HER_OWN),
    Purpose.ACKNOWLEDGEMENT: _HER_OWN,
    Purpose.STATUS: _HER_OWN,
    Purpose.RELEASE: _A_COLLEAGUES,
    Purpose.RELAY: _A_COLLEAGUES,
    Purpose.ANNOUNCEMENT: (*_A_COLLEAGUES, mode),
    Purpose.CHECK_IN: (duplicate, hold, on_hold, consent, mode),
    Purpose.PROOF_LINK: (duplicate, consent),
}


_STANDS_WHOEVER_ASKS = (audience.__name__, lawful.__name__, on_hold.__name__)


@dataclass(frozen=True)
class Objection:
    gate: Gate
    rule: str
    verdicts: list[dict[str, str]]


def vet(draft: Draft, channel: Channel, staff_names: list[str]) -> Objection | None:
    """Check one of Clara's own answers against the gates that read its words, before it is queued."""
    return _first_objection(Content(draft, channel, lambda: staff_names), _CONTENT, [])


def pass_through(session: Session, draft: Draft, row: Outgoing) -> Objection | None:
    """Run a row through its gates and record each verdict on it, up to the first gate that stops it."""

    def staff_names() -> list[str]:
        return [staff.name for staff in owners.team_at(session, draft.place).everyone]

    row.verdicts = []
    return _first_objection(
        Queued(draft, row.channel, staff_names, session, row), BY_PURPOSE[row.purpose], row.verdicts
    )


def may_be_sent_after_all(row: Outgoing) -> bool:
    """Whether a colleague may send a failed or held message. Nobody can if it is unlawful, or not for its reader."""
    stopped = row.state is Delivery.FAILED or (row.state is Delivery.HELD and row.held_by not in _STANDS_WHOEVER_ASKS)
    return stopped and bool(row.to) and row.channel in (Channel.EMAIL, Channel.TEXT)


def _first_objection(
    passing: Passing, gates: Sequence[Callable[[Passing], str | None]], verdicts: list[dict[str, str]]
) -> Objection | None:
    for gate in gates:
        rule = gate(passing)
        passed_under = f"law data {law.version()}" if gate is lawful else ""
        verdicts.append({"gate": gate.__name__, "verdict": "held" if rule else "passed", "rule": rule or passed_under})
        if rule:
            return Objection(cast(Gate, gate), rule, verdicts)
    return None
