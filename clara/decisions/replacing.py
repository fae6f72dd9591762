"""Which stored policies a lesson replaces, and which it may have made out of date."""

from collections.abc import Iterable

from clara.decisions.snapshots import Policies
from clara.escalation.offers import Proposal
from clara.judges.picture import KnownPolicy
from clara.judges.readings import Comparison, Judge
from clara.teaching.audiences import audience_of
from clara.text import wording


def matched(proposal: Proposal, judge: Judge, policies: Policies, here: int | None) -> Proposal:
    """The proposal, with what its lesson bears on at each property.

    A lesson replaces a policy only on the same question. One that it may have made untrue is a rival, which stays
    until a colleague says.
    """
    if (lesson := proposal.lesson) is None:
        return proposal
    reached = (policy for id_, known in policies.items() if id_ == here or proposal.everywhere for policy in known)
    alike = {
        policy.id: policy for policy in reached if policy.audience is audience_of(lesson) and not policy.record_topic
    }
    found = judge.compare(lesson, tuple(alike.values())) if alike else Comparison()
    same = {alike[id_].property_id: id_ for id_ in reversed(found.replaces)}  # the first at each property
    replaces = proposal.replaces or same.get(here or 0)
    rivals = [id_ for id_ in (*found.replaces, *found.rivals) if id_ != replaces and id_ not in same.values()]
    return proposal.model_copy(
        update={
            "replaces": replaces,
            "replaces_elsewhere": [id_ for property_id, id_ in same.items() if property_id != here],
            "rivals": [alike[id_].version_id for id_ in dict.fromkeys(rivals)],
        }
    )


def would_replace(proposal: Proposal, policies: Iterable[KnownPolicy]) -> KnownPolicy | None:
    assert proposal.lesson
    lesson, known = proposal.lesson, list(policies)
    asking = (
        p
        for p in known
        if wording.key(p.question) == wording.key(lesson.question) and p.audience is audience_of(lesson)
    )
    return next((policy for policy in known if policy.id == proposal.replaces), None) or next(asking, None)
