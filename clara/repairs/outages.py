"""Many reports of one outage share one repair. This finds that repair, counts its homes, and tells them its news."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, crowds, matters, states
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Actor, Draft, Statement, to_asker, to_staff
from clara.escalation.offers import Offer, Proposal
from clara.escalation.requests import request
from clara.judges.commands import stated_times
from clara.records import UNANSWERED, Announcement, Asker, Event, Matter, Property, Purpose, Service, State
from clara.repairs import progress
from clara.templates.sentences import say

TOGETHER = timedelta(hours=3)  # within which a few homes' reports are taken for one fault
JUST_ENDED = timedelta(days=1)
TOLD_AT = (2, 5, 20, 100, 500, 2000)  # homes
EACH_TOLD_UP_TO = 5  # when they say that an outage is not over


@dataclass(frozen=True)
class KnownOutage:
    """What a new report of one service would meet."""

    matter_id: int | None = None  # to join
    notice: str = ""  # what staff last said to everyone, unless that is out of date
    written: datetime | None = None  # when, in the property's time zone
    just_ended: bool = False


def known_at(session: Session, place: Property) -> dict[Service, KnownOutage]:
    now = clock.now()
    lately = Matter.state.in_(UNANSWERED) | (Matter.state_since > now - JUST_ENDED)
    repairs = sa.select(Matter).where(Matter.property_id == place.id, Matter.service.is_not(None), lately)
    found = session.scalars(repairs.order_by(Matter.id)).all()
    announced = sa.select(Announcement).filter_by(property_id=place.id).where(Announcement.service.is_not(None))
    begun = announced.where(Announcement.starts_at <= now, Announcement.stale_at > now - JUST_ENDED)
    latest = {each.service: each for each in session.scalars(begun.order_by(Announcement.id))}
    services = {each.service for each in found} | set(latest)
    return {
        service: _known(place, [each for each in found if each.service is service], latest.get(service))
        for service in services
        if service
    }


def _known(place: Property, repairs: Sequence[Matter], announcement: Announcement | None) -> KnownOutage:
    matter = _to_join(repairs)
    ends = [each.state_since for each in repairs if not each.unanswered and _was_shared(each)]
    said = [(at, "", at) for at in ends]  # an end takes the place of all that was said before it
    if announcement and not any(at >= announcement.at for at in ends):
        said = [(announcement.at, announcement.text, announcement.stale_at)]
    if matter and matter.notice_at and matter.notice_stale_at and matter.notice_at >= matter.state_since:
        said.insert(0, (matter.notice_at, matter.notice, matter.notice_stale_at))
    at, notice, stale_at = max(said, key=lambda each: each[0], default=(clock.now(), "", clock.now()))
    fresh = notice if clock.now() < stale_at else ""
    return KnownOutage(matter.id if matter else None, fresh, at.astimezone(place.zone), bool(ends))


def _was_shared(matter: Matter) -> bool:
    return bool(matter.notice_at) or len(matter.askers) > 1


def _to_join(repairs: Sequence[Matter]) -> Matter | None:
    open_ = [each for each in repairs if each.unanswered and each.askers]
    if plain := [each for each in open_ if each.notice_at or crowds.is_a_crowd(each)]:
        return plain[0]
    recent = [each for each in open_ if _may_be_part_of_one(each)]
    return recent[0] if recent and len(recent) >= crowds.kept_apart(recent[0].service) else None


def _may_be_part_of_one(repair: Matter) -> bool:
    """Not once staff have dealt with it as one home's, since its visit is that home's alone."""
    untouched = not repair.in_hand and repair.state is not State.WAITING_ON_CUSTOMER
    return untouched and any(clock.now() - asker.message.at < TOGETHER for asker in repair.askers)


def gather(session: Session, matter: Matter) -> None:
    """Take in the reports that were kept apart until there were enough of them."""
    alike = sa.select(Matter).filter_by(property_id=matter.property_id, service=matter.service)
    for other in session.scalars(alike.filter_by(state=State.WAITING_ON_STAFF).where(Matter.id != matter.id)).all():
        if _may_be_part_of_one(other) and not _was_shared(other):
            for asker in (each for each in other.askers if not matter.asker(each.person.current)):
                matters.add_asker(session, matter, asker.person, asker.message, asker.words).added = asker.added
            states.move(session, other, Event.CLOSED, f"it is part of the outage in matter {matter.id}")


def tell_the_owner(session: Session, matter: Matter, before: int, known: KnownOutage) -> list[Draft]:
    """After a report: the count, if it has passed a step, or that the last notice no longer answers anyone."""
    homes, stale = len(crowds.homes(matter)), "" if known.notice else matter.notice
    if stale:
        matter.notice, matter.in_hand_until = "", None
        clocks.wind(session, matter)
    not_over = known.just_ended and before < homes <= EACH_TOLD_UP_TO
    if not (stale or not_over or any(before < step <= homes for step in TOLD_AT)):
        return []
    lines = [say("outage.stale", text=stale)] * bool(stale) + [say("outage.not_over")] * known.just_ended
    lines += [crowds.count(matter), say("outage.decide", notice=known.notice)]
    return [to_staff(matter.owner, matter, Purpose.NOTE, *lines, offer=Offer(version=matter.version))]


def part(session: Session, matter: Matter, proposal: Proposal) -> tuple[Matter, list[Draft]]:
    """It was two homes' own faults after all. Return the repair of the one whom the words are for."""
    asker = next(each for each in matter.askers if each.id == proposal.asker_id)
    if asker is not matter.askers[0]:
        own = matters.split_off(session, matter, [asker])
        matter.proposal, matter.version = None, matter.version + 1
        return own, [request(session, matter, say("outage.parted", person=asker.person))]
    others = matter.askers[1:]
    drafts = matters.leave_with(session, matter)
    for other in others:
        other.matter.service = matter.service
    return matter, drafts


def release(session: Session, matter: Matter, proposal: Proposal, by: Actor) -> list[Draft]:
    """Send a colleague's words to everyone who reported it, or to one of them, and keep them all on the matter."""
    askers = [asker for asker in matter.askers if proposal.to_all or asker.id == proposal.asker_id]
    askers = [asker for asker in askers if not (asker.person.current.on_hold or asker.message.no_reply)]
    matter.proposal, matter.draft, matter.first_reply_at = None, "", matter.first_reply_at or clock.now()
    matter.version += 1
    states.record(session, matter, Event.NOTED, f"wrote to {len(askers)} of those who reported it", by.staff)
    drafts = [_relay(asker, proposal) for asker in askers]
    until = None
    if proposal.outage == "over":
        matter.answer, matter.notice = proposal.text, ""
        progress.finish(session, matter, "the outage is over", by.staff)  # their own words say so, in place of Clara's
    elif proposal.outage == "news":
        if proposal.progress and proposal.progress.day:
            progress.schedule(session, matter, proposal.progress.day, proposal.progress.hours, by=by.staff)
        else:
            progress.keep_in_hand(session, matter, by.staff, called_off=True)
        now = clock.now().astimezone(calendar_of(session, matter.place).zone)
        _, until = stated_times.stretch(proposal.text, now)
        matter.notice, matter.notice_at, matter.notice_stale_at = proposal.text, clock.now(), until
    receipt = say("outage.sent", matter=matter, askers=askers, proposal=proposal, until=until)
    return [*drafts, *by.tell(matter, receipt, purpose=Purpose.RECEIPT)]


def _relay(asker: Asker, proposal: Proposal) -> Draft:
    lines = [say("team_writes", text=proposal.text), *[say("outage.if_not_back")] * (proposal.outage == "over")]
    statements = [Statement("", proposal.text)]
    return to_asker(asker, Purpose.RELAY, *lines, statements=statements, proposal=proposal, file_ids=proposal.file_ids)
