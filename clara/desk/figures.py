"""The scorecard's figures: what happened in a span of time, property by property."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from statistics import median

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation import workload
from clara.escalation.workload import Workload
from clara.records.matters import Event, Fate, Matter, MatterEvent, Question
from clara.records.outbox import Outgoing
from clara.records.usage import Usage
from clara.records.vocabulary import Stage

GOAL = 0.8  # of questions answered without staff
_COUNTED = (Event.OPENED, Event.BREACHED, Event.TAKEN_OVER, Event.REOPENED)


@dataclass
class Tally:
    """A figure with nothing to be drawn from is None, never zero."""

    work: Workload = field(default_factory=Workload)
    answered: Counter[Stage] = field(default_factory=Counter)
    asked: Counter[Stage] = field(default_factory=Counter)  # of staff
    happened: Counter[str] = field(default_factory=Counter)  # by event, and by any other fate of a question
    guards: Counter[str] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)  # seconds to each first reply by a colleague
    repairs: list[float] = field(default_factory=list)  # seconds from each repair's report to its being done

    def questions(self, stage: Stage | None = None) -> int:
        return self.answered[stage] + self.asked[stage] if stage else self.answered.total() + self.asked.total()

    def share(self, stage: Stage | None = None) -> float | None:
        answered = self.answered[stage] if stage else self.answered.total()
        return answered / self.questions(stage) if self.questions(stage) else None

    def wait(self) -> timedelta | None:
        return timedelta(seconds=median(self.waits)) if self.waits else None

    def time_to_done(self) -> timedelta | None:
        return timedelta(seconds=median(self.repairs)) if self.repairs else None

    def count(self, what: str) -> int | None:
        number = self.work.repeats if what == "repeats" else self.happened[what]
        return number if self.work.mails or self.happened or self.questions() or self.waits else None


def total(tallies: Iterable[Tally]) -> Tally:
    whole = Tally()
    for tally in tallies:
        whole.work += tally.work
        whole.answered.update(tally.answered)
        whole.asked.update(tally.asked)
        whole.happened.update(tally.happened)
        whole.guards.update(tally.guards)
        whole.waits += tally.waits
        whole.repairs += tally.repairs
    whole.waits.sort()  # a total that is kept then gives its median quickly
    return whole


def by_property(session: Session, start: datetime, end: datetime) -> dict[int | None, Tally]:
    """Everything counts when it happened, so the figures of a week that is over do not change."""
    tallies: defaultdict[int | None, Tally] = defaultdict(Tally)
    count = sa.func.count()
    for property_id, work in workload.by_property(session, start, end).items():
        tallies[property_id].work = work

    questions = (Question.property_id, Question.stage, Question.fate)
    asked = sa.select(*questions, count).where(Question.at >= start, Question.at < end)
    for property_id, stage, fate, number in session.execute(asked.group_by(*questions)):
        tally = tallies[property_id]
        if fate in (Fate.ANSWERED, Fate.ASKED):
            (tally.answered if fate is Fate.ANSWERED else tally.asked)[stage] = number
        else:
            tally.happened[fate] += number

    events = sa.select(Matter.property_id, MatterEvent.event, count).join(Matter.events)
    events = events.where(MatterEvent.event.in_(_COUNTED), MatterEvent.at >= start, MatterEvent.at < end)
    for property_id, event, number in session.execute(events.group_by(Matter.property_id, MatterEvent.event)):
        tallies[property_id].happened[event] = number

    held = sa.select(Outgoing.property_id, Outgoing.held_by, count)
    held = held.where(Outgoing.held_by > "", Outgoing.at >= start, Outgoing.at < end)
    for property_id, gate, number in session.execute(held.group_by(Outgoing.held_by, Outgoing.property_id)):
        tallies[property_id].guards[str(gate)] = number

    # A colleague's unlawful answer is stopped before it reaches the outbox.
    stopped = sa.select(Matter.property_id, count).join(Matter.events).where(MatterEvent.event == Event.ANSWER_HELD)
    stopped = stopped.where(MatterEvent.at >= start, MatterEvent.at < end)
    for property_id, number in session.execute(stopped.group_by(Matter.property_id)):
        tallies[property_id].guards["lawful"] += number

    replied = sa.select(Matter.property_id, Matter.opened_at, Matter.first_reply_at)
    replied = replied.where(Matter.first_reply_at >= start, Matter.first_reply_at < end)
    for property_id, opened_at, replied_at in session.execute(replied):
        assert replied_at
        tallies[property_id].waits.append((replied_at - opened_at).total_seconds())

    repaired = sa.select(Matter.property_id, Matter.opened_at, MatterEvent.at).join(Matter.events)
    repaired = repaired.where(MatterEvent.event == Event.REPAIRED, MatterEvent.at >= start, MatterEvent.at < end)
    for property_id, opened_at, done_at in session.execute(repaired):
        tallies[property_id].repairs.append((done_at - opened_at).total_seconds())
    return dict(tallies)


def model_use(session: Session, start: datetime, end: datetime) -> dict[str, Counter[str]]:
    """Requests to Claude and their tokens, by model."""
    measures = {
        "requests": sa.func.count(),
        "failed": sa.func.count().filter(Usage.outcome != "ok"),
        "input": sa.func.sum(Usage.input_tokens),
        "cached": sa.func.sum(Usage.cached_tokens),
        "output": sa.func.sum(Usage.output_tokens),
    }
    query = sa.select(Usage.model, *measures.values()).where(Usage.at >= start, Usage.at < end).group_by(Usage.model)
    return {model: Counter(dict(zip(measures, sums, strict=True))) for model, *sums in session.execute(query)}
