"""The decision request: one matter, put to one colleague, small enough for a phone."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation import crowds, holds, sisters
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft, to_staff
from clara.escalation.offers import Offer, Proposal
from clara.guards import balances, fair_housing
from clara.guards.grounding.figures import Kind, figures
from clara.judges.readings import Scope
from clara.records import (
    Attachment,
    Audience,
    Matter,
    MatterKind,
    Person,
    PolicyVersion,
    Purpose,
    Staff,
    Standing,
    Urgency,
)
from clara.records.leasing import Unit
from clara.records.matters import LETTERS, PASSED_ON
from clara.templates.sentences import LONGEST_QUOTE, Line, say
from clara.text import wording

WHOLE_MAIL = "whole-message.txt"
MOST_DATES = 6


def request(
    session: Session,
    matter: Matter,
    *opening: Line,
    to: Staff | None = None,
    purpose: Purpose = Purpose.REQUEST,
    **more: Any,
) -> Draft:
    """Show the whole matter as it stands, after the lines that say why it is being shown."""
    staff = to or matter.owner
    offer, readers = Offer(version=matter.version), [staff, *more.get("cc", ())]
    lines = [
        *opening,
        say("request.asking", matter=matter, staff=None if opening else staff, **_about_the_mail(matter, readers)),
    ]
    if matter.hazard:
        shown = {"askers": matter.askers[:10], "reports": matter.reports, "unreached": {}}
        lines[-1] = say("page.reports", matter=matter, staff=None if opening else staff, **shown)
    if matter.kind is MatterKind.SCREENING:
        version = session.get_one(PolicyVersion, matter.screened_version_id)
        lines[-1] = say("request.screening", matter=matter, version=version)
    elif proposal := waiting_proposal(session, matter):
        offer.send = [proposal]
        lines.append(say("request.proposal", matter=matter, proposal=proposal))
    else:
        lines += _how_to_decide(session, matter)
        if matter.draft and matter.unanswered:
            offer.draft = Proposal(text=matter.draft)
            lines.append(say("request.draft", matter=matter))
        if versions := suggestions(session, matter):
            offer.send = [quoting(version) for version in versions]
            lines.append(say("request.suggestions", versions=versions))
        if purpose is not Purpose.NAG and (found := sisters.suggestion(session, matter, readers)):
            lines.append(say("sister.has", matter=matter, found=found))
    if held := holds.over(session, matter) if any(a.person.current.on_hold for a in matter.askers) else []:
        lines.append(say("hold.in_force", people=held))
    if matter.askers and matter.place:
        first = matter.askers[0]
        cautions = fair_housing.cautions(f"{first.message.words[:4000]}\n\n{first.words}", matter.place.state)
        lines[len(opening) + 1 : len(opening) + 1] = [say("request.caution", text=text) for text in cautions]
    for asker in () if matter.hazard else matter.askers:  # an emergency's news is for a page to tell
        asker.reported = True
    if matter.urgency is not Urgency.NORMAL:
        more.setdefault("as_text", say("text.request", matter=matter))
    if purpose is not Purpose.NAG and matter.askers:
        more.setdefault("file_ids", [file.id for file in matter.askers[0].message.files])
    return to_staff(staff, matter, purpose, *lines, offer=offer, **more)


def attach_if_long(session: Session, matter: Matter) -> None:
    """A request shows a long mail in part, so the whole goes with it as a file. A file cannot hide a balance."""
    asker = matter.askers[0]
    if len(asker.words) > LONGEST_QUOTE and (matter.owner.sees_balances or not balances.speaks_of_one(asker.words)):
        whole = Attachment(name=WHOLE_MAIL, content_type="text/plain", content=asker.words.encode(errors="replace"))
        asker.message.files += [whole] * all(file.name != WHOLE_MAIL for file in asker.message.files)
        session.flush()


def _about_the_mail(matter: Matter, readers: Sequence[Staff]) -> dict[str, object]:
    """Its subject, if that says more than its words do, and whether the readers may see a balance."""
    mail = matter.askers[0].message if matter.askers else None
    subject = mail.subject if mail and not mail.answers_id else ""
    says_more = mail and not wording.subjects(subject) <= wording.subjects(mail.words[:LONGEST_QUOTE])
    return {"subject": subject if says_more else "", "sees_balances": all(staff.sees_balances for staff in readers)}


def _how_to_decide(session: Session, matter: Matter) -> list[Line]:
    if matter.service and len(matter.askers) > 1:
        return [crowds.count(matter), say("outage.decide", notice="")]
    lines = []
    if matter.kind in LETTERS:
        words = matter.askers[0].words
        dates = dict.fromkeys(words[f.start : f.end] for f in figures(words[:20_000]) if f.kind is Kind.DATE)
        lines += [say("request.dates", dates=list(dates)[:MOST_DATES])] * bool(dates)
    if matter.askers and matter.askers[0].message.no_reply and matter.kind not in (*PASSED_ON, MatterKind.UNPLACED):
        return [*lines, say("request.decide.no_reply")]
    if matter.kind is MatterKind.REPAIR:
        today = calendar_of(session, matter.place).today
        return [say("request.decide.repair", matter=matter, today=today, unknown_unit=_is_unknown(session, matter))]
    return [*lines, say(f"request.decide.{matter.kind}", matter=matter)]


def _is_unknown(session: Session, repair: Matter) -> bool:
    """Whether the records have units at its property, and the one that was stated is none of them."""
    if not repair.stated_unit:
        return False
    lived_in = sa.select(Person.unit).where(Person.property_id == repair.property_id, Person.unit != "")
    known = session.scalars(sa.union(lived_in, sa.select(Unit.name).filter_by(property_id=repair.property_id))).all()
    return bool(known) and repair.stated_unit.casefold() not in map(str.casefold, known)


def waiting_proposal(session: Session, matter: Matter) -> Proposal | None:
    if matter.proposal is None:
        return None
    proposal = Proposal.model_validate(matter.proposal)
    return proposal if stands(session, proposal) else None


def stands(session: Session, proposal: Proposal) -> bool:
    """Whether the policies that it quotes are still in force."""
    return all(session.get_one(PolicyVersion, id_).standing is Standing.LIVE for id_ in proposal.version_ids)


def suggestions(session: Session, matter: Matter) -> list[PolicyVersion]:
    versions = (suggestion.version for suggestion in matter.suggestions)
    return [version for version in versions if version.standing is Standing.LIVE and _is_lawful_here(matter, version)]


def in_its_circumstances(matter: Matter) -> str:
    """A matter's question, with whatever else in the first asker's message bears on fair-housing law."""
    words = matter.askers[0].message.words if matter.askers else ""
    return fair_housing.with_circumstances(matter.question, words)


def _is_lawful_here(matter: Matter, version: PolicyVersion) -> bool:
    state = matter.place.state if matter.place else ""
    cleared = {found.rule for found in fair_housing.findings(version.question, version.answer, state)}
    return all(
        found.rule in cleared for found in fair_housing.findings(in_its_circumstances(matter), version.answer, state)
    )


def quoting(version: PolicyVersion) -> Proposal:
    public = version.audience is Audience.PUBLIC
    return Proposal(text=version.answer, version_ids=[version.id], scope=Scope.GENERAL, to_all=public)


def together(proposals: Sequence[Proposal]) -> Proposal:
    """Several stored answers as one."""
    joined = {
        "text": "\n\n".join(proposal.text for proposal in proposals),
        "version_ids": [id_ for proposal in proposals for id_ in proposal.version_ids],
        "to_all": all(proposal.to_all for proposal in proposals),
    }
    personal = any(proposal.scope is Scope.PERSONAL for proposal in proposals)
    return proposals[0].model_copy(update=joined | ({"scope": Scope.PERSONAL} if personal else {}))
