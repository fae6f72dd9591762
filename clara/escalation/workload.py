"""How much work Clara saves and how much she makes, counted in whole mails, for the scorecard and the weekly note.

A line of chat, a text or a call counts as a mail when it asks something, so that "hi" and "ok" flatter nobody.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import InstrumentedAttribute, Session, aliased

from clara.records import (
    Asker,
    Channel,
    Event,
    Fate,
    Matter,
    MatterEvent,
    Message,
    MessageKind,
    Outgoing,
    Purpose,
    Question,
    Wake,
    WakeKind,
    WakeState,
)
from clara.records.messages import BEFORE_CLARA
from clara.records.outbox import GONE

Scope = Collection[int | None] | None  # properties, where None stands for what has none yet; or else all
Condition = sa.ColumnElement[bool]

_NOT_COUNTED = (Purpose.NAG, Purpose.PAGE, Purpose.DAILY, Purpose.WEEKLY, Purpose.SIGN_IN)
_NO_MAIL = (Purpose.DAILY_LINE, Purpose.LIST_ITEM)
_IN_ORDER_WITHIN = timedelta(minutes=5)  # two processes may store messages slightly out of order

_FROM_OUTSIDE = Message.staff_id.is_(None) & ~Message.from_sent_folder & ~Message.direct
_SET_ASIDE = (Message.skipped != "") & Message.waits_for.is_(None)


@dataclass(frozen=True)
class Workload:
    """A share with nothing to be drawn from is None, never zero."""

    mails: int = 0  # from people, without spam and automatic mail
    alone: int = 0  # of those, the ones that opened, joined and added to no matter
    repeats: int = 0  # of those, the ones whose writer had to ask again
    mails_to_staff: int = 0
    replies: int = 0  # by colleagues, to a mail about a matter
    second_trips: int = 0  # of those, the ones that Clara came back about instead of acting

    def __add__(self, other: "Workload") -> "Workload":
        return Workload(**{name: number + getattr(other, name) for name, number in vars(self).items()})

    @property
    def share_alone(self) -> float | None:
        return self.alone / self.mails if self.mails else None

    @property
    def staff_mails_each(self) -> float | None:
        return self.mails_to_staff / self.mails if self.mails else None

    @property
    def share_of_second_trips(self) -> float | None:
        return self.second_trips / self.replies if self.replies else None


def by_property(session: Session, start: datetime, end: datetime, scope: Scope = None) -> dict[int | None, Workload]:
    came = _came_between(session, start, end)
    found: defaultdict[int | None, Workload] = defaultdict(Workload)
    for query in (_mails(came, scope), _mails_to_staff(start, end, scope), _replies(came, scope)):
        for row in session.execute(query).mappings():
            found[row["property_id"]] += Workload(**{name: row[name] for name in row if name != "property_id"})
    return dict(found)


def set_aside(session: Session, start: datetime, end: datetime, scope: Scope) -> Counter[str]:
    """The automatic mail and the spam that reached nobody, by sender."""
    theirs = sa.select(Message.sender, sa.func.count()).where(
        _came_between(session, start, end),
        _within(Message.property_id, scope),
        _FROM_OUTSIDE & _SET_ASIDE & (Message.skipped != BEFORE_CLARA) & (Message.channel == Channel.EMAIL),
        Message.kind.in_((MessageKind.MESSAGE, MessageKind.AUTO_REPLY, MessageKind.BULK)),
    )
    return Counter(dict(session.execute(theirs.group_by(Message.sender).order_by(Message.sender)).all()))


def _mails(came: Condition, scope: Scope) -> sa.Executable:
    counted = sa.select(
        Message.property_id,
        sa.func.count().label("mails"),
        sa.func.count().filter(~_needed_staff()).label("alone"),
        sa.func.count().filter(_asked(Question.fate == Fate.CHASED)).label("repeats"),
    )
    written = (Message.kind == MessageKind.MESSAGE) & _FROM_OUTSIDE & ~_SET_ASIDE
    is_a_mail = (Message.channel == Channel.EMAIL) | _asked()
    return counted.where(came, _within(Message.property_id, scope), written, is_a_mail).group_by(Message.property_id)


def _needed_staff() -> Condition:
    # An asker keeps only their latest message, so one that came before it and got no answer is taken as added too.
    meanwhile = (Asker.message_id > Message.id) & (Matter.opened_at <= Message.at) & ~_asked()
    added = sa.exists().where(
        Asker.person_id == Message.person_id, Matter.id == Asker.matter_id, (Asker.message_id == Message.id) | meanwhile
    )
    not_read = sa.select(Wake.subject_id).filter_by(kind=WakeKind.MESSAGE)
    return sa.or_(
        Message.skipped != "",
        Message.parked_in_id.is_not(None),
        _asked(Question.matter_id.is_not(None) | Question.fate.in_((Fate.ASKED, Fate.EMERGENCY))),
        sa.exists().where(Outgoing.replies_to_id == Message.id, Outgoing.matter_id.is_not(None)),
        added,
        Message.id.in_(not_read.where(Wake.state.in_((WakeState.PENDING, WakeState.FAILED)))),
    )


def _asked(*how: Condition) -> Condition:
    return sa.exists().where(Question.message_id == Message.id, *how).correlate(Message)


def _mails_to_staff(start: datetime, end: datetime, scope: Scope) -> sa.Executable:
    sent = sa.select(Outgoing.property_id, sa.func.count().label("mails_to_staff")).where(
        Outgoing.sent_at >= start,
        Outgoing.sent_at < end,
        _within(Outgoing.property_id, scope),
        GONE & Outgoing.staff_id.is_not(None) & (Outgoing.channel == Channel.EMAIL),
        Outgoing.purpose.not_in((*_NOT_COUNTED, *_NO_MAIL)),
    )
    return sent.group_by(Outgoing.property_id)


def _replies(came: Condition, scope: Scope) -> sa.Executable:
    """A reply to a read-back is the second trip itself, and is not counted again."""
    request, back = aliased(Outgoing), aliased(Outgoing)
    acted = sa.exists().where(
        MatterEvent.matter_id == Matter.id,
        MatterEvent.staff_id == Message.staff_id,
        MatterEvent.event != Event.ANSWER_HELD,
        MatterEvent.at.between(Message.at, back.at),
    )
    came_back = sa.exists().where(
        back.replies_to_id == Message.id,
        back.staff_id == Message.staff_id,
        (back.purpose == Purpose.READ_BACK) | ((back.purpose == Purpose.NOTE) & ~acted.correlate_except(MatterEvent)),
    )
    counted = sa.select(
        Matter.property_id, sa.func.count().label("replies"), sa.func.count().filter(came_back).label("second_trips")
    )
    return (
        counted.select_from(Message)
        .join(request, request.id == Message.answers_id)
        .join(Matter, Matter.id == sa.func.coalesce(Message.matter_id, request.matter_id))
        .where(came, _within(Matter.property_id, scope), Message.kind == MessageKind.MESSAGE, ~Message.direct)
        .where(request.staff_id.is_not(None), Message.staff_id.is_not(None), ~_SET_ASIDE)
        .where(request.purpose.not_in((Purpose.READ_BACK, Purpose.RECEIPT)))
        .group_by(Matter.property_id)
    )


def _came_between(session: Session, start: datetime, end: datetime) -> Condition:
    """A message's time has no index. A question's has, so the questions on either side give a range of ids."""
    before, after = start - _IN_ORDER_WITHIN, end + _IN_ORDER_WITHIN
    asked = sa.select(Question.message_id).limit(1)
    first = session.scalar(asked.where(Question.at < before).order_by(Question.at.desc())) or 0
    last = session.scalar(asked.join(Message).where(Question.at > after, Message.at > after).order_by(Question.at))
    last = last or session.scalar(sa.select(sa.func.max(Message.id))) or 0
    return Message.id.between(first, last) & (Message.at >= start) & (Message.at < end)


def _within(column: InstrumentedAttribute[int | None], scope: Scope) -> Condition:
    return sa.true() if scope is None else sa.func.coalesce(column, 0).in_([id_ or 0 for id_ in scope])
