"""The questions that people ask and no policy answers, by how often they were asked."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation.offers import Gap
from clara.judges.builtin import matching
from clara.records import Audience, Matter, MatterKind, Property, Question
from clara.teaching import from_record
from clara.teaching.recall import recall
from clara.text import embedding

COUNTED_FOR = timedelta(days=90)


def most_asked(session: Session, places: Sequence[Property], most: int) -> list[Gap]:
    by_id = {place.id: place for place in places}
    still_open = (gap for gap in _untaught(session, by_id) if not _is_answered(session, by_id[gap.property_id], gap))
    return list(islice(still_open, most))


def _untaught(session: Session, places: dict[int, Property]) -> Iterator[Gap]:
    """Questions on one topic count as one, under their commonest wording. That wording names nobody."""
    asked = session.execute(
        sa.select(Matter.property_id, Question.topic, Matter.key, Matter.general)
        .join_from(Question, Matter)
        .where(Question.property_id.in_(places), Question.at > clock.now() - COUNTED_FOR)
        .where(Matter.kind == MatterKind.QUESTION, Matter.policy_id.is_(None))
        .order_by(Question.id.desc())
    )
    wordings: dict[tuple[int, str | None], Counter[str]] = defaultdict(Counter)
    for property_id, topic, key, general in asked:
        if general and property_id is not None and property_id in places:
            wordings[property_id, topic or key][general] += 1
    for (property_id, _), counts in sorted(wordings.items(), key=lambda each: -each[1].total()):
        question, name = counts.most_common(1)[0][0], places[property_id].name
        yield Gap(property_id=property_id, place_name=name, question=question, times=counts.total())


def _is_answered(session: Session, place: Property, gap: Gap) -> bool:
    policies = from_record.unless_taught(recall(session, place, [Audience.PUBLIC, Audience.RESIDENTS]))
    index = matching.index_of(policies, embedding.shared(), None)
    return any(not policy.expired for policy in index.settling(gap.question))
