"""A repair follows its work order in the PMS, where it is plain which that is."""

from collections import defaultdict
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation import nags
from clara.escalation.drafts import Draft
from clara.records import UNANSWERED, Matter, MatterKind, State, WorkOrder
from clara.repairs import progress
from clara.text import fixtures
from clara.text.phrasebook import Phrasebook

_STATUSES = Phrasebook(Path(__file__).with_suffix(".toml"))


def is_done(order: WorkOrder) -> bool:
    return _STATUSES.is_only("done", order.status) and bool(order.status.strip())


def is_open(order: WorkOrder) -> bool:
    return not (is_done(order) or _STATUSES.has("dropped", order.status))


def numbered(session: Session, matter: Matter, number: str) -> WorkOrder | None:
    """A colleague may write "WO-512" for what the PMS calls 512, or the other way round."""
    forms = [number.lower(), f"wo-{number.lower()}", f"wo{number.lower()}"]
    same = (
        sa.select(WorkOrder).filter_by(property_id=matter.property_id).where(sa.func.lower(WorkOrder.number).in_(forms))
    )
    return session.scalar(same.order_by(WorkOrder.id).limit(1))


def link(session: Session, matter: Matter, number: str) -> None:
    """One that is closed already is only being spoken of, and says nothing of this repair."""
    order = numbered(session, matter, number)
    if order is None or is_open(order):
        matter.work_order = number


def follow(session: Session) -> list[Draft]:
    """After work orders have been read: finish each repair whose own has closed, and take up a new day."""
    still_open = sa.select(Matter).filter_by(kind=MatterKind.REPAIR).where(Matter.state.in_(UNANSWERED))
    homes: defaultdict[tuple[int | None, str], list[Matter]] = defaultdict(list)
    for matter in session.scalars(still_open.order_by(Matter.id)).all():
        if matter.is_repair and matter.first_person and not nags.is_paused(matter):
            homes[matter.property_id, matter.first_person.unit].append(matter)
    drafts = []
    for (property_id, unit), repairs in homes.items():
        if unit:  # one home's work order says nothing of an outage that others share
            own = [matter for matter in repairs if not (matter.service and len(matter.askers) > 1)]
            _match(session, own, sa.select(WorkOrder).filter_by(property_id=property_id, unit=unit))
        for matter in repairs:
            if order := numbered(session, matter, matter.work_order) if matter.work_order else None:
                drafts += _take_up(session, matter, order)
    return drafts


def _match(session: Session, repairs: list[Matter], of_the_home: sa.Select[WorkOrder]) -> None:
    """A home's one open work order on a thing belongs to its one open repair of that thing."""
    unlinked = [matter for matter in repairs if not matter.work_order]
    orders = list(filter(is_open, session.scalars(of_the_home))) if unlinked else []
    for matter in unlinked:
        things = fixtures.named_in(matter.question)
        fitting = [order for order in orders if things & fixtures.named_in(order.description)]
        if len(fitting) == 1 and things <= fixtures.named_in(fitting[0].description):
            rivals = [other for other in repairs if fixtures.same(other.question, fitting[0].description)]
            matter.work_order = fitting[0].number if rivals == [matter] else ""


def _take_up(session: Session, matter: Matter, order: WorkOrder) -> list[Draft]:
    if is_done(order):
        return progress.finish(session, matter, f"work order {order.number} is {order.status}")
    # A report lags behind a colleague's word, so only a later day than any that was named is news.
    is_news = order.scheduled and not (matter.visit_on and order.scheduled <= matter.visit_on)
    stands = matter.state is State.SCHEDULED and matter.visit_on and matter.visit_on >= order.as_of
    if order.scheduled and is_news and not stands and is_open(order) and matter.state is not State.HUMAN_OWNED:
        return progress.schedule(session, matter, order.scheduled, cause=f"by work order {order.number}")
    return []
