"""What a property has taught, for one audience."""

from collections import defaultdict
from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.judgment.picture import KnownPolicy
from clara.records import Audience, PolicyVersion, Property, Standing, Wording


def recall(session: Session, place: Property, audiences: Collection[Audience]) -> tuple[KnownPolicy, ...]:
    today = clock.now().astimezone(place.zone).date()
    wordings = defaultdict(list)
    for policy_id, text in session.execute(
        sa.select(Wording.policy_id, Wording.text).where(Wording.property_id == place.id).order_by(Wording.id)
    ):
        wordings[policy_id].append(text)
    version = PolicyVersion
    rows = session.execute(
        sa.select(version.policy_id, version.id, version.question, version.answer, version.expires)
        .where(
            version.property_id == place.id,
            version.standing == Standing.LIVE,
            version.audience.in_(audiences),
        )
        .order_by(version.policy_id)
    )
    return tuple(
        KnownPolicy(policy_id, version_id, question, answer, tuple(wordings[policy_id]), expires < today)
        for policy_id, version_id, question, answer, expires in rows
    )


def edition(session: Session, property_id: int | None) -> tuple[int, ...]:
    """Changes whenever the property's live policies do."""
    live = (PolicyVersion.property_id == property_id) & (PolicyVersion.standing == Standing.LIVE)
    count, total = session.execute(sa.select(sa.func.count(), sa.func.sum(PolicyVersion.id)).where(live)).one()
    return count, total or 0
