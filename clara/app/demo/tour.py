"""The guided tour of the demo, not of a home: whose mail is on show, and which steps are done."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import cast

import sqlalchemy as sa
from flask import current_app

from clara import clock
from clara.app.demo.post import Post
from clara.app.demo.week import COMPANY
from clara.desk.context import reading
from clara.records import Fate, Matter, MatterKind, Outgoing, PolicyVersion, Purpose, Question

SUGGESTED = COMPANY["tour"]


@dataclass
class Tour:
    post: Post
    began: datetime = field(default_factory=clock.now)
    showing: dict[str, str] = field(default_factory=dict)  # whose mail each pane shows, by the pane's name
    played: Counter[str] = field(default_factory=Counter)  # how many steps of each journey

    def steps(self) -> dict[str, bool]:
        """Whether each step is done. It is read from the records, so the chat and the desk count too."""
        answered = sa.select(Question.version_ids).where(Question.at > self.began, Question.fate == Fate.ANSWERED)
        used = {version_id for version_ids in reading().scalars(answered) for version_id in version_ids}
        learned = {version.id for version in self.learned()}
        return {
            "ask": _exists(Matter.opened_at > self.began, Matter.kind == MatterKind.QUESTION),
            "reply": bool(learned),
            "again": bool(used & learned),
            "jump": _exists(Outgoing.at > self.began, Outgoing.purpose == Purpose.NAG),
        }

    def next_step(self) -> str | None:
        return next((step for step, done in self.steps().items() if not done), None)

    def learned(self) -> list[PolicyVersion]:
        since = sa.select(PolicyVersion).where(PolicyVersion.taught_at > self.began).order_by(PolicyVersion.id)
        return [version for version in reading().scalars(since.filter_by(document="")) if not version.from_record]


def tour() -> Tour:
    return cast(Tour, current_app.extensions["tour"])


def _exists(*conditions: sa.ColumnElement[bool]) -> bool:
    return bool(reading().scalar(sa.select(sa.exists().where(*conditions))))
