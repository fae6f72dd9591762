"""Turning what a colleague said into policy, and saying so in a receipt."""

from dataclasses import dataclass, field

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation import matters, states
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer, Proposal
from clara.escalation.requests import request
from clara.guards import fair_housing
from clara.guards.screening import Lawfulness, Screening, strictest
from clara.judges.readings import Lesson, Scope
from clara.records import Attachment, Event, Matter, MatterKind, Policy, PolicyVersion, Property, Role, Staff, Standing
from clara.records.office import properties_of
from clara.teaching import forms, from_record, writer
from clara.teaching.audiences import personal_in
from clara.templates.sentences import Line, say


@dataclass
class Learned:
    """What became of a lesson: a receipt's lines and offer, and any request to a manager."""

    lines: list[Line]
    offer: Offer = field(default_factory=Offer)
    versions: list[PolicyVersion] = field(default_factory=list)  # those now in force
    drafts: list[Draft] = field(default_factory=list)


def consider(session: Session, matter: Matter, proposal: Proposal, by: Staff) -> Learned:
    """Store a general answer, offer REMEMBER for a doubtful one, and let a personal one go."""
    place = matter.place
    if place and proposal.version_ids:
        return _confirm(session, matter, place, proposal, by)
    if place and proposal.lesson and proposal.scope is Scope.GENERAL:
        return store(session, place, proposal, by, matter)
    if place and proposal.lesson:
        line = say("receipt.may_remember", lesson=proposal.lesson, place=place)
        learned = Learned([line, *about_its_files(proposal)], offer_to_remember(session, place, proposal))
    else:
        learned = Learned([])
    if proposal.does == "correct" and not proposal.adds and (standing := policy_of(session, matter)):
        learned.lines.append(say("receipt.still_policy", version=standing))
        learned.offer.forget = [standing.id]
    return learned


def about_its_files(proposal: Proposal) -> list[Line]:
    """What REMEMBER would do with the files that came with a lesson."""
    if not (proposal.lesson and proposal.file_ids):
        return []
    return [say("form.may_keep" if proposal.form_name else "form.not_kept", proposal=proposal)]


def offer_to_remember(session: Session, place: Property, proposal: Proposal) -> Offer:
    assert proposal.lesson
    versions = writer.policy_for(session, place, proposal.lesson, [proposal.replaces]).versions
    return Offer(remember=proposal, in_place_of=next((v.id for v in versions if v.standing is Standing.LIVE), None))


def policy_of(session: Session, matter: Matter) -> PolicyVersion | None:
    """The policy in force that this matter taught, or was answered from."""
    version = session.get_one(Policy, matter.policy_id).current if matter.policy_id else None
    return version if version and version.standing is Standing.LIVE else None


def store(session: Session, place: Property, proposal: Proposal, by: Staff, matter: Matter | None = None) -> Learned:
    """Teach the proposal's lesson, and show all that it replaced or may have made out of date."""
    author = session.get_one(Staff, proposal.author_id or by.id)
    everywhere = proposal.everywhere and author.manages
    places = [place, *(p for p in properties_of(session, author) if p is not place)] if everywhere else [place]
    source = writer.Provenance(author, matter.id if matter else None, proposal.message_id, proposal.source)
    try:
        # A manager who settled a doubt did so under one state's law.
        versions = [
            _teach(session, each, proposal, source, cleared=by.manages and each.state == place.state) for each in places
        ]
    except writer.Personal as personal:
        return Learned([say("colleague.personal", found=str(personal))])
    session.flush()
    file = session.get(Attachment, proposal.file_ids[0]) if proposal.keeps_form else None
    if file and 0 < len(file.content) <= forms.MAX_BYTES:
        forms.attach(session, versions, file.name, file.content_type, file.content)

    live = [version for version in versions if version.standing is Standing.LIVE]
    learned = _shown(session, live, proposal) if live else Learned([])
    for version in (version for version in versions if version not in live):
        learned.lines.append(say("receipt.held", version=version))
        learned.drafts += review(session, version)
    if proposal.everywhere and not everywhere:
        learned.lines.append(say("receipt.only_here", place=place))
    if matter and versions[0] in live:
        matter.policy_id = versions[0].policy_id
        states.record(session, matter, Event.TAUGHT, by=author)
        if not proposal.remaining:
            _learn_wording(session, matter, versions[0])
    return learned


def _teach(
    session: Session, place: Property, proposal: Proposal, source: writer.Provenance, *, cleared: bool
) -> PolicyVersion:
    assert proposal.lesson
    lesson, doubt = proposal.lesson, proposal.doubt or proposal.unsettled
    by_the_judge = Screening(Lawfulness.UNSURE, reason=doubt) if doubt else Screening(Lawfulness.CLEAR)
    screening = strictest(fair_housing.screen(lesson.question, lesson.answer, place.state), by_the_judge)
    personal = None if proposal.version_ids else personal_in(lesson)  # else it renews what was stored before
    policy = writer.policy_for(session, place, lesson, [proposal.replaces, *proposal.replaces_elsewhere])
    settled = cleared and bool(proposal.doubt)
    return writer.teach(session, policy, lesson, source, screening=screening, personal=personal, cleared=settled)


def _shown(session: Session, live: list[PolicyVersion], proposal: Proposal) -> Learned:
    lines, several = [say("receipt.stored", versions=live)], len(live) > 1
    lines += [say("form.kept", version=version) for version in live[:1] if version.form]
    if replaced := [v.replaced for v in live if v.replaced and v.replaced.answer != v.answer]:
        lines.append(say("receipt.replaced", versions=replaced, several=several))
    rivals = [session.get_one(PolicyVersion, id_) for id_ in proposal.rivals]
    for version in live:
        writer.note_rival(version, rivals)
    if standing := [version.rival for version in live if version.rival]:
        lines.append(say("receipt.rivals", versions=standing, several=several))
    return Learned(lines, Offer(forget=[v.id for v in live], undo=True, replace=[v.id for v in standing]), live)


def forget(session: Session, versions: list[PolicyVersion], by: Staff, *, undo: bool) -> Learned:
    """Retire the versions that a colleague was shown, unless one has been replaced since."""
    shown = [version for version in versions if by.may_see(version.property_id)]
    newer = [version.policy.current for version in shown if version.standing is Standing.REPLACED]
    if newer := [version for version in newer if version.standing is Standing.LIVE]:
        return Learned([say("command.changed", version=newer[0])], Offer(forget=[version.id for version in newer]))
    back: list[PolicyVersion] = []
    for version in (version for version in shown if version.standing in (Standing.LIVE, Standing.HELD)):
        if undo and version.standing is Standing.LIVE:
            back += filter(None, [writer.undo(session, version, by)])
        else:
            writer.retire(version, by)
    for version in (version for version in back if version.from_record):  # the record may have changed meanwhile
        from_record.keep_in_step(session, version.policy.place)
    if back:
        return Learned([say("command.undone", versions=[version.policy.current for version in back])])
    return Learned([say("command.forgotten", versions=shown) if shown else say("command.nothing", word="forget")])


def review(session: Session, version: PolicyVersion) -> list[Draft]:
    """Ask the manager about a held policy, unless it is plainly unlawful: that is nobody's to clear."""
    place = version.policy.place
    if fair_housing.screen(version.question, version.answer, place.state).verdict is Lawfulness.UNLAWFUL:
        return []
    matter = matters.open_matter(
        session,
        place,
        MatterKind.SCREENING,
        Role.MANAGER,
        version.question,
        policy_id=version.policy_id,
        screened_version_id=version.id,
    )
    return [request(session, matter)]


def review_all(session: Session) -> list[Draft]:
    """Ask about each held policy that nobody has been asked about."""
    asked = set(session.scalars(sa.select(Matter.screened_version_id).filter_by(kind=MatterKind.SCREENING)))
    held = session.scalars(sa.select(PolicyVersion).filter_by(standing=Standing.HELD)).all()
    return [draft for version in held if version.id not in asked for draft in review(session, version)]


def _confirm(session: Session, matter: Matter, place: Property, proposal: Proposal, by: Staff) -> Learned:
    """A colleague sent a stored policy: it learns this wording, and lives again if it had expired."""
    versions = [session.get_one(PolicyVersion, id_) for id_ in proposal.version_ids]
    for version in versions:
        version.policy.uses += 1
    version, *others = versions
    if others:
        return Learned([])
    if version.status == "expired":
        lesson = Lesson(version.question, version.answer, version.audience)
        renewal = Proposal(text=version.answer, lesson=lesson, replaces=version.policy_id, version_ids=[version.id])
        return store(session, place, renewal, by, matter)
    matter.policy_id = version.policy_id
    if matter.kind is not MatterKind.QUESTION:
        return Learned([])
    _learn_wording(session, matter, version)
    return Learned([say("receipt.wording", version=version)], Offer(forget=[version.id]), [version])


def _learn_wording(session: Session, matter: Matter, version: PolicyVersion) -> None:
    if matter.askers and matter.kind in (MatterKind.QUESTION, MatterKind.APPROVAL):
        writer.add_wording(session, version, matter.question, matter.askers[0].person.id)
