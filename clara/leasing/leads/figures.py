"""Leads to tours, for the scorecard."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.records import Lead, Person, Tour, TourState


@dataclass(frozen=True)
class LeadsToTours:
    leads: int
    with_a_tour: int

    @property
    def share(self) -> float | None:
        return self.with_a_tour / self.leads if self.leads else None


def leads_to_tours(session: Session, property_ids: Collection[int | None], since: datetime) -> LeadsToTours:
    """Those who began to shop at these properties since then, and how many have a tour that was not cancelled."""
    kept = sa.func.coalesce(Person.merged_into_id, Person.id)
    guests = sa.select(kept).join_from(Tour, Person).where(Tour.state != TourState.CANCELLED, Tour.booked_at >= since)
    their_ids = sa.select(Person.id).where(kept.in_(guests))
    toured = sa.select(Lead.first_id).where(Lead.person_id.in_(their_ids))
    counts = sa.select(sa.func.count(), sa.func.count().filter(Lead.first_id.in_(toured))).select_from(Lead)
    here = Lead.property_id.in_([id_ for id_ in property_ids if id_])
    return LeadsToTours(*session.execute(counts.where(here, Lead.shopping_since >= since)).one())
