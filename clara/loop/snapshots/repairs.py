"""The repairs that a person's message may be about, and those that a colleague's text may."""

from collections.abc import Sequence
from datetime import date

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.decisions.repairs import HomeRepairs
from clara.decisions.staff import fixed_forms
from clara.loop.snapshots import rows
from clara.records import UNANSWERED, Asker, Matter, MatterKind, Message, Outgoing, Person, Property, Stage, State
from clara.records.outbox import GONE
from clara.records.people import WorkOrder
from clara.repairs import references, work_orders
from clara.teaching import audiences


def of_their_home(
    session: Session, message: Message, place: Property | None, own: Sequence[Matter], today: date
) -> HomeRepairs:
    assert message.person
    person = message.person.current
    if place is None:
        return HomeRepairs()
    found = [matter for matter in own if matter.place is place]
    lives_here = person.stage is Stage.RESIDENT and person.property_id == place.id
    if proven_resident := lives_here and audiences.is_proven(person, message.channel):
        found += rows.matters(session, session.scalars(_of_the_household(person, place)).all())
    theirs = [matter for matter in dict.fromkeys(found) if matter.is_repair]
    numbers = references.quoted_in(f"{message.words}\n{'' if message.answers_id else message.subject}")
    quoted = [
        matter for matter in theirs if matter.id in numbers and (numbers[matter.id] or person.unit != str(matter.id))
    ]
    others = rows.matters(session, [number for number, is_called_so in numbers.items() if is_called_so][:1])
    quoted += [matter for matter in others if matter.is_repair and matter.place is place and matter.unanswered]
    visits = _visits_ahead(session, person, today) if theirs and proven_resident and person.unit else []
    return HomeRepairs(theirs, next(iter(quoted), None), visits)


def _visits_ahead(session: Session, resident: Person, today: date) -> list[str]:
    orders = sa.select(WorkOrder).filter_by(property_id=resident.property_id, unit=resident.unit)
    ahead = session.scalars(orders.where(WorkOrder.scheduled >= today))
    return [order.description for order in ahead if work_orders.is_open(order)]


def _of_the_household(person: Person, place: Property) -> sa.Select[int]:
    shared = [
        column == value for column, value in ((Person.household, person.household), (Person.unit, person.unit)) if value
    ]
    members = (
        sa.select(Person.id).filter_by(property_id=place.id, stage=Stage.RESIDENT).where(sa.or_(sa.false(), *shared))
    )
    reported = sa.select(Asker.matter_id).where(Asker.person_id.in_(members))
    here = sa.select(Matter.id).filter_by(property_id=place.id, kind=MatterKind.REPAIR)
    return here.where(Matter.state != State.CLOSED, Matter.id.in_(reported)).order_by(Matter.id)


def mailed_about(session: Session, text: Message) -> dict[int, Outgoing]:
    """Clara's last mail to a colleague about each open repair that their text numbers, or says DONE of.

    An ordinary repair is never texted, and whoever has just fixed it is holding a phone.
    """
    assert text.staff
    numbers = list(references.quoted_in(text.text))
    if not (numbers or fixed_forms.is_done(text.text, text.staff.name)):
        return {}
    theirs = sa.select(Matter.id).filter_by(kind=MatterKind.REPAIR).where(Matter.state.in_(UNANSWERED))
    theirs = theirs.where(Matter.id.in_(numbers) if numbers else Matter.owner_id == text.staff_id)
    sent = sa.select(Outgoing).filter_by(staff_id=text.staff_id).where(GONE, Outgoing.matter_id.in_(theirs))
    return {row.matter_ids[0]: row for row in session.scalars(sent.order_by(Outgoing.id)) if len(row.matter_ids) == 1}
