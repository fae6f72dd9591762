"""The last look before an approval, for what staff have taught meanwhile. Call outside any transaction."""

from collections.abc import Collection

import sqlalchemy as sa

from clara.judges.readings import Lesson
from clara.records import Apart, PolicyVersion, Standing
from clara.runtime import Clara
from clara.teaching import approving, proposing, setting_apart
from clara.teaching.recall import as_known


def overtaken_by_staff(clara: Clara, ids: Collection[int]) -> set[int]:
    """Set apart, and return, those that are at odds with something taught while they waited."""
    with clara.db.read() as session:
        named = [each for each in approving.waiting(session) if each.id in ids and not each.apart]
        taught = sa.select(PolicyVersion).filter_by(standing=Standing.LIVE, approved_at=None)
        newer = session.scalars(taught.where(PolicyVersion.id > named[0].id)).all() if named else []
    rivals = {}
    for property_id in {each.property_id for each in newer}:
        here = [each for each in named if each.property_id == property_id]
        by_id = {each.policy_id: each for each in newer if each.property_id == property_id}
        lessons = [Lesson(each.question, each.answer, each.audience) for each in here]
        compared = clara.judge.compare_all(lessons, tuple(map(as_known, by_id.values())))
        proposing.record_usage(clara, [call for found in compared for call in found.calls])
        for version, found in zip(here, compared, strict=True):
            for rival in (by_id[id_] for id_ in (*found.rivals, *found.replaces)):
                if rival.id > version.id and rival.policy_id != version.part_of_id:
                    rivals[version.id] = rival, rival.policy_id in found.replaces and rival.audience is version.audience
    if rivals:
        with clara.db.write() as session:
            approving.lock_for(session, rivals)
            for id_, (rival, same) in rivals.items():
                if (version := session.get_one(PolicyVersion, id_)).standing is Standing.PROPOSED:
                    approving.set_apart(version, setting_apart.because(Apart.TAUGHT_SINCE, rival=rival))
                    if same:
                        version.would_replace_id = rival.id
                    else:
                        version.rival_id = rival.id
    return set(rivals)
