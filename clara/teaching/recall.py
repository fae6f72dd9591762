"""What a property has taught, for one audience."""

from collections import defaultdict
from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.judges.picture import KnownPolicy
from clara.records import Audience, PolicyVersion, Property, Standing, Wording
from clara.records.policies import THE_RECORD

_HERE = sa.bindparam("property_id", type_=sa.Integer)
_LIVE = (PolicyVersion.property_id == _HERE) & (PolicyVersion.standing == Standing.LIVE)
_WORDINGS = sa.select(Wording.policy_id, Wording.text).where(Wording.property_id == _HERE).order_by(Wording.id)
_VERSIONS = (
    sa.select(
        PolicyVersion.policy_id,
        PolicyVersion.id,
        PolicyVersion.question,
        PolicyVersion.answer,
        PolicyVersion.expires,
        PolicyVersion.audience,
        PolicyVersion.form_id,
        sa.case((PolicyVersion.source == THE_RECORD, PolicyVersion.topic), else_=""),
    )
    .where(_LIVE)
    .order_by(PolicyVersion.policy_id)
)
_EDITION = sa.select(sa.func.count(), sa.func.sum(PolicyVersion.id)).where(_LIVE)


def recall(
    session: Session, place: Property, audiences: Collection[Audience] = tuple(Audience)
) -> tuple[KnownPolicy, ...]:
    today, here = clock.now().astimezone(place.zone).date(), {"property_id": place.id}
    rows = session.execute(_VERSIONS, here).all()
    wordings = defaultdict(list)
    for policy_id, text in session.execute(_WORDINGS, here) if rows else ():
        wordings[policy_id].append(text)
    return tuple(
        KnownPolicy(
            id_, version_id, question, answer, tuple(wordings[id_]), expires < today, audience, place.id, form_id, topic
        )
        for id_, version_id, question, answer, expires, audience, form_id, topic in rows
        if audience in audiences
    )


def as_known(version: PolicyVersion) -> KnownPolicy:
    words = version.question, version.answer
    return KnownPolicy(
        version.policy_id,
        version.id,
        *words,
        audience=version.audience,
        property_id=version.property_id,
        form_id=version.form_id,
    )


def edition(session: Session, property_id: int | None) -> tuple[int, int]:
    """A marker that changes whenever the property's live policies do, so that a turn can tell if it is out of date."""
    count, total = session.execute(_EDITION, {"property_id": property_id}).one()
    return count, total or 0


def edition_of(policies: Collection[KnownPolicy]) -> tuple[int, int]:
    return len(policies), sum(policy.version_id for policy in policies)
