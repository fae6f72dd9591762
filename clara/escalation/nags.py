"""Reminding staff: one nag a day for normal matters, more often for urgent ones, and the manager on breach."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import clocks, matters, owners, paging, states
from clara.escalation.calendar import calendar_of
from clara.escalation.drafts import Draft
from clara.escalation.requests import request
from clara.records import Event, Matter, Outgoing, Property, Purpose, Staff, State, Urgency
from clara.records.matters import IN_HAND
from clara.templates.sentences import Line, say

# A repair that is in hand is asked after daily however urgent it was, unless the law's clock is running on it.
DAILY = ((Matter.state == State.WAITING_ON_STAFF) & (Matter.urgency == Urgency.NORMAL) & ~IN_HAND) | (
    IN_HAND & Matter.habitability.is_(None)
)


def nag(session: Session, staff: Staff) -> list[Draft]:
    """A colleague's daily mail: their normal matters that are due today, and the lines that were kept for it."""
    drafts = _about_matters(session, staff)
    kept = sa.select(Outgoing).filter_by(staff_id=staff.id, purpose=Purpose.DAILY_LINE)
    rows = session.scalars(kept.where(Outgoing.list_at.is_not(None)).order_by(Outgoing.id)).all()
    theirs = next((d for d in drafts if d.to is staff and d.purpose is Purpose.NAG and not d.cc), None)
    if not (theirs or any(row.list_at and row.list_at <= clock.now() for row in rows)):
        return drafts
    for row in rows:
        row.list_at = None
    notes = [
        row.text.removesuffix("Clara") for row in rows if row.property_id is None or staff.may_see(row.property_id)
    ]
    if notes and theirs:
        theirs.lines.append(say("daily.lines", staff=None, notes=notes))
    elif notes and staff.active:
        line, about = say("daily.lines", staff=staff, notes=notes), _may_be_replied_to(session, rows)
        drafts.append(Draft(Purpose.DAILY, staff, [line], matters=about, subject=say("daily.subject")))
    return drafts


def _may_be_replied_to(session: Session, lines: Sequence[Outgoing]) -> list[Matter]:
    """Their matters, if one is an open repair: "All fixed" may answer the latest mail that spoke of it."""
    ids = dict.fromkeys(line.matter_id for line in lines)
    about = [] if None in ids else [session.get_one(Matter, id_) for id_ in ids]
    return about if any(matter.is_repair and matter.unanswered for matter in about) else []


def _about_matters(session: Session, staff: Staff) -> list[Draft]:
    now = clock.now()
    drafts: list[Draft] = []
    due, later_today = [], []
    for matter in session.scalars(sa.select(Matter).where(DAILY, Matter.owner == staff).order_by(Matter.id)).all():
        calendar = calendar_of(session, matter.place)
        assert matter.due_at
        if is_paused(matter) or (staff.nagged_on == calendar.today and matter.due_at <= now):
            clocks.wind(session, matter)
        elif matter.due_at > now:
            if calendar.day_of(matter.due_at) == calendar.today:  # a property that opens later
                later_today.append(matter)
        elif (opening := calendar.next_open(now)) > now:
            matter.due_at = opening
        elif moved := _move_if_stuck(session, matter):
            drafts += moved
        else:
            due.append(matter)
    if not due:
        return drafts

    due += later_today
    staff.nagged_on = calendar_of(session, due[0].place).today
    breaches: dict[Staff, list[Matter]] = defaultdict(list)
    for matter in due:
        _remind(session, matter)
        if _unheard(session, matter) >= _limit(matter, "breach_days") and (manager := _breach(session, matter)):
            breaches[manager].append(matter)
    # A manager is copied only on what she may see. Otherwise she gets her own list.
    copied = [manager for manager in breaches if all(manager.may_see(matter.property_id) for matter in due)]
    why = [say("nag.copied", manager=m, matters=breaches[m], days=_longest(session, breaches[m])) for m in copied]
    drafts.append(listing(session, staff, due, *why, cc=copied))
    for manager, theirs in breaches.items():
        if manager not in copied:
            drafts.append(
                listing(session, manager, theirs, say("nag.breach", owner=staff, days=_longest(session, theirs)))
            )
    return drafts


def listing(session: Session, staff: Staff, waiting: list[Matter], *why: Line, cc: list[Staff] | None = None) -> Draft:
    """One matter goes in its own thread. Several make a numbered digest."""
    if len(waiting) == 1:
        asks = "repair.is_it_done" if waiting[0].in_hand and not waiting[0].proposal else "nag.one"
        opening = say(asks, staff=staff, days=_waited(session, waiting[0]))
        return request(session, waiting[0], opening, *why, to=staff, purpose=Purpose.NAG, cc=cc or ())
    lines = numbered(session, staff, waiting, *why)
    subject = say("subject.digest", count=len(waiting))
    return Draft(Purpose.NAG, staff, lines, matters=waiting, subject=subject, cc=cc or ())


def numbered(session: Session, greeting: Staff | None, waiting: list[Matter], *why: Line) -> list[Line]:
    items = [(matter, _waited(session, matter), calendar_of(session, matter.place).today) for matter in waiting]
    repairs = [say("repair.how", number=number) for number, matter in enumerate(waiting, 1) if matter.in_hand]
    return [say("nag.digest", staff=greeting, items=items), *why, say("nag.how"), *repairs[:1]]


def chase(session: Session, matter: Matter) -> list[Draft]:
    """Remind staff of an urgent matter, or page again about an emergency. These do not wait for the daily nag."""
    now = clock.now()
    waited = now - matter.clock_from
    if matter.urgency is Urgency.EMERGENCY:
        news = clocks.has_news(matter)
        if not news:
            _remind(session, matter)
        if waited >= clocks.PAGE_ADMINS_AFTER:
            _breach(session, matter)
        why = say("why.news") if news else say("nag.page", minutes=waited // timedelta(minutes=1))
        return paging.page(session, matter, why)

    severity = matter.habitability
    if not severity and (opening := calendar_of(session, matter.place).next_open(now)) > now:
        matter.due_at = opening
        return []
    if moved := _move_if_stuck(session, matter):
        return moved
    _remind(session, matter)
    lines, cc = [say("nag.urgent", staff=matter.owner, hours=waited // clocks.HOUR)], []
    if waited >= clocks.HOUR * _limit(matter, "urgent_breach_hours") and (manager := _breach(session, matter)):
        lines.append(say("nag.copied_urgent", manager=manager, hours=waited // clocks.HOUR))
        cc.append(manager)
    if duty := clocks.legal_duty(matter):
        elapsed = (now - matter.opened_at) // clocks.HOUR  # the law's clock does not pause
        lines.append(say("nag.habitability", duty=duty, elapsed=elapsed))
        if elapsed >= duty.hours:
            cc += owners.admins(session)
    cc = [staff for staff in owners.distinct(cc) if staff is not matter.owner]
    return [request(session, matter, *lines, purpose=Purpose.NAG, cc=cc)]


def watch_the_limit(session: Session, matter: Matter) -> list[Draft]:
    """Ask after a habitability repair that is in hand. From the law's limit on, the manager and the admins hear too."""
    matters.cover(session, matter)  # this mail shows a new owner all that its own would
    _remind(session, matter)
    lines, cc = [say("repair.has_it_begun", staff=matter.owner)], []
    if duty := clocks.legal_duty(matter):
        elapsed = (clock.now() - matter.opened_at) // clocks.HOUR
        lines.append(say("nag.habitability", duty=duty, elapsed=elapsed))
        if elapsed >= duty.hours:
            cc = [*filter(None, [_breach(session, matter)]), *owners.admins(session)]
    cc = [staff for staff in owners.distinct(cc) if staff is not matter.owner]
    return [request(session, matter, *lines, purpose=Purpose.NAG, cc=cc)]


def is_paused(matter: Matter) -> bool:
    return matter.place is not None and matter.place.is_off and matter.urgency is not Urgency.EMERGENCY


def _move_if_stuck(session: Session, matter: Matter) -> list[Draft]:
    if covered := matters.cover(session, matter):
        return covered
    days = min(calendar_of(session, matter.place).office_days_since(matter.owned_since), _unheard(session, matter))
    if days < _limit(matter, "pass_days") or not owners.following(session, matter):
        return []
    manager = _breach(session, matter)
    moved = matters.pass_on(session, matter, say("why.passed", staff=matter.owner, days=days))
    if manager and manager is not matter.owner:
        moved[0].cc = [manager]
    return moved


def _remind(session: Session, matter: Matter) -> None:
    matter.reminders += 1
    states.record(session, matter, Event.NAGGED)
    clocks.wind(session, matter)


def _breach(session: Session, matter: Matter) -> Staff | None:
    if matter.breached_at is None:
        matter.breached_at = clock.now()
        states.record(session, matter, Event.BREACHED)
    return owners.manager_over(session, matter)


def _waited(session: Session, matter: Matter) -> int:
    return calendar_of(session, matter.place).office_days_since(matter.clock_from)


def _unheard(session: Session, matter: Matter) -> int:
    """The office days that count against its owner. None do once a visit is named, or while a repair rests."""
    if matter.state is State.SCHEDULED:
        return 0
    return calendar_of(session, matter.place).office_days_since(matter.in_hand_until or matter.clock_from)


def _longest(session: Session, waiting: list[Matter]) -> int:
    return max(_unheard(session, matter) for matter in waiting)


def _limit(matter: Matter, name: str) -> int:
    """One of the property's clock settings, or its default for a matter that has no property."""
    return int(getattr(matter.place, name) if matter.place else Property.__table__.c[name].default.arg)
