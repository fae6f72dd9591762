"""Playing one person's way from a lead to a finished repair, over days and channels, and marking each stage."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from datetime import date, datetime, timedelta

from clara import clock
from clara.admin.imports import import_rows
from clara.app.evaluation import mails
from clara.app.evaluation.cases import Journey, Step
from clara.app.evaluation.matching import holds, says
from clara.app.evaluation.rehearsal import MONDAY_MORNING, ROLE_AT, Rehearsal
from clara.app.evaluation.results import Result
from clara.records import (
    SENT,
    Channel,
    Contact,
    Matter,
    MatterKind,
    Outgoing,
    Person,
    Purpose,
    State,
    Tour,
    TourState,
)
from clara.records.arrival import Arrival

ZONE = MONDAY_MORNING.tzinfo
SENDERS = {"text": "+13035550150", "chat": "visitor-0"}
_ASKS = (Purpose.REQUEST, Purpose.NAG, Purpose.PAGE)


def play(office: Rehearsal, case: Journey, result: Result) -> None:
    contacts = [Contact(address=address) for address in (case.address.lower(), *SENDERS.values())]
    with office.clara.db.write() as session:  # their number and their chat are taken as proven
        session.add(Person(name=case.name, email=contacts[0].address, contacts=contacts))
    stages: dict[str, bool] = {}
    with ExitStack() as later:
        for step in case.steps:
            for moment in _stops_until(step.at):
                later.enter_context(clock.stopped(moment))
                office.morning_comes()
                office.keep_clocks()
            stages[step.stage] = _play(office, case, step, result) and stages.get(step.stage, True)
    for stage, went_well in stages.items():
        result.mark(f"journey {stage}", went_well)


def _stops_until(at: datetime | None) -> Iterator[datetime]:
    """Each morning on the way, and then the time itself."""
    if at is None:
        return
    end, morning = at.replace(tzinfo=ZONE), clock.now().astimezone(ZONE).replace(hour=9, minute=0)
    while morning < end:
        if morning > clock.now():
            yield morning
        morning += timedelta(1)
    yield max(end, clock.now())


def _play(office: Rehearsal, case: Journey, step: Step, result: Result) -> bool:
    """Return whether all that the step expects came about, with the colleagues' help if Clara asked for it."""
    before = {row.id for row in office.all(Outgoing, Outgoing.state.in_(SENT))}

    def since() -> list[Outgoing]:
        return office.all(Outgoing, Outgoing.state.in_(SENT), Outgoing.id.not_in(before))

    _act(office, case, step)
    asked = [row for row in since() if row.to in ROLE_AT and row.purpose in _ASKS]
    if step.alone:
        result.mark("journey alone", not asked)
    if asked and step.if_asked:
        office.colleague_replies(step.if_asked, asked[0])
    read_backs = [row for row in since() if row.purpose is Purpose.READ_BACK]
    if step.by not in ("person", "records") or (asked and step.if_asked):
        result.mark("journey trip", read_backs)
    if read_backs:
        office.colleague_replies("SEND", read_backs[-1])

    told = "\n".join(row.text for row in since() if row.person_id)
    readers = {ROLE_AT.get(address) for row in since() for address in (row.to, *row.cc)}
    tour, repair = _tour(office), _repair(office.all(Matter, Matter.kind == MatterKind.REPAIR))
    wrong = (
        any(holds(told, each) for each in step.never)
        or (step.tour is not None and tour not in (step.tour, "none"))
        or (step.repair is not None and repair not in (step.repair, "open", None))
    )
    result.mark("journey wrong", wrong)
    heard = all(says(told, each) for each in step.told) and (step.reaches is None or step.reaches in readers)
    return heard and not wrong and step.tour in (tour, None) and step.repair in (repair, None)


def _act(office: Rehearsal, case: Journey, step: Step) -> None:
    if step.by == "records":
        import_rows(office.clara, "people", [{"name": case.name, "email": case.address, **step.record}])
        office.settle()
    elif step.by != "person":
        if theirs := [r for r in office.staff_mails() if ROLE_AT.get(r.to) == step.by and r.purpose != Purpose.WEEKLY]:
            office.colleague_replies(step.text, theirs[-1])
    elif step.channel != "email":
        key = f"line-{len(office.exchange.said)}"
        office.arrives(Arrival(Channel(step.channel), key, SENDERS[step.channel], step.text, property_id=1))
    elif not step.subject and (theirs := [row for row in office.sent() if row.to == case.address.lower()]):
        office.mailed(mails.reply(case.name, office.basket.parcels[theirs[-1].token], step.text))
    else:
        office.mailed(mails.plain(case.name, case.address, step.subject or "Hello", step.text))


def _tour(office: Rehearsal) -> datetime | str:
    ahead = office.all(Tour, Tour.state == TourState.BOOKED, Tour.starts_at > clock.now())
    return ahead[-1].starts_at.astimezone(ZONE).replace(tzinfo=None) if ahead else "none"


def _repair(repairs: Sequence[Matter]) -> date | str | None:
    """How the latest stands that is still open, or else that all are done."""
    if still_open := [matter for matter in repairs if matter.unanswered]:
        return still_open[-1].visit_on if still_open[-1].state is State.SCHEDULED else "open"
    return "done" if repairs else None
