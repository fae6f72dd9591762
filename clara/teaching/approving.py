"""Approving and rejecting proposals. Each is named by its version's id, which is never used again."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa
from sqlalchemy.orm import Session, joinedload

from clara import clock
from clara.records import Apart, PolicyVersion, Staff, Standing
from clara.records.locks import lock
from clara.teaching import writer
from clara.teaching.setting_apart import Reason, because

_NEVER = (Apart.UNLAWFUL, Apart.ENDED)  # only an edit gets past these


@dataclass
class Approval:
    live: list[PolicyVersion] = field(default_factory=list)
    refused: list[PolicyVersion] = field(default_factory=list)  # still proposed; `why` says what holds each


def waiting(session: Session, property_ids: Collection[int] | None = None) -> Sequence[PolicyVersion]:
    """The proposals that nobody has decided, in the order of their documents."""
    query = sa.select(PolicyVersion).filter_by(standing=Standing.PROPOSED).order_by(PolicyVersion.id)
    if property_ids is not None:
        query = query.where(PolicyVersion.property_id.in_(property_ids))
    return session.scalars(query.options(joinedload(PolicyVersion.would_replace))).all()


def is_ready(version: PolicyVersion) -> bool:
    """Whether "approve all" takes it: no guard holds it, and it replaces nothing."""
    return version.standing is Standing.PROPOSED and not version.apart and not version.would_replace_id


def lock_for(session: Session, ids: Collection[int]) -> None:
    lock(session, set(session.scalars(sa.select(PolicyVersion.property_id).where(PolicyVersion.id.in_(ids)))))


def seal(version: PolicyVersion) -> str:
    """Changes with anything that an approver is shown, so that an old mail or page approves nothing unseen."""
    shown = (version.question, version.answer, version.audience, version.expires, version.why, version.would_replace_id)
    return hashlib.sha256("\0".join(map(str, shown)).encode()).hexdigest()[:12]


def approve(session: Session, ids: Collection[int], by: Staff | None, *, only_ready: bool = False) -> Approval:
    """Put proposals in force, under their properties' lock. Naming one overrules the reason that it was set apart for.

    `by` is None on the command line. What is not theirs to decide, or is decided already, is passed over.
    """
    done = Approval()
    for version in _theirs(session, ids, by):
        held = version.apart in _NEVER or (only_ready and not is_ready(version))
        if held or _has_been_overtaken(session, version):
            done.refused.append(version)
        else:
            if (other := version.would_replace) and other.standing is Standing.PROPOSED:
                writer.reject(other, by)  # two sources disagreed, and this one was chosen
                version.would_replace = None
            writer.approve(session, version, by)
            done.live.append(version)
    return done


def reject(session: Session, ids: Collection[int], by: Staff | None) -> list[PolicyVersion]:
    """Their passages are kept, so that the same document does not propose them again."""
    versions = _theirs(session, ids, by)
    for version in versions:
        writer.reject(version, by)
    return versions


def set_apart(version: PolicyVersion, reason: Reason | None) -> None:
    version.apart, version.why = (reason.apart, reason.why) if reason else (None, "")


def _theirs(session: Session, ids: Collection[int], by: Staff | None) -> list[PolicyVersion]:
    named = sa.select(PolicyVersion).filter_by(standing=Standing.PROPOSED).where(PolicyVersion.id.in_(ids))
    found = session.scalars(named.order_by(PolicyVersion.id).options(joinedload(PolicyVersion.policy)))
    return [version for version in found if by is None or (by.manages and by.may_see(version.property_id))]


def _has_been_overtaken(session: Session, version: PolicyVersion) -> bool:
    """Set it apart if its end date has passed, or if it would now replace an answer that its approver was not shown."""
    if version.expires < clock.now().astimezone(version.policy.place.zone).date():
        set_apart(version, because(Apart.ENDED))
        return True
    shown = version.would_replace
    if shown and shown.standing in (Standing.LIVE, Standing.PROPOSED):
        return False
    live = sa.select(PolicyVersion).filter_by(property_id=version.property_id, standing=Standing.LIVE)
    same = PolicyVersion.policy_id == shown.policy_id if shown else PolicyVersion.key == version.key
    now = next((v for v in session.scalars(live.where(same)) if shown or v.audience is version.audience), None)
    version.would_replace = now
    if rival := now or (shown if shown and shown.standing is Standing.RETIRED else None):
        set_apart(version, because(Apart.TAUGHT_SINCE, rival=rival))
    return rival is not None
