"""The list of matters, one matter, and what staff do to it."""

import sqlalchemy as sa
from flask import abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import joinedload, selectinload

from clara.desk import access, asking, balances, first_run, timeline
from clara.desk.context import me, reading, staff_only
from clara.desk.searching import Search
from clara.escalation import holds, requests
from clara.records import UNANSWERED, Asker, Matter, PolicyVersion, Staff, State, Urgency
from clara.records.matters import SHARED
from clara.records.office import roster

blueprint = staff_only("matters")

OPEN = (*UNANSWERED, State.SENDING)
_WITH_NAMES = (joinedload(Matter.owner), selectinload(Matter.askers).joinedload(Asker.person))
NEEDIEST_FIRST = (
    (Matter.urgency == Urgency.EMERGENCY).desc(),
    (Matter.state == State.WAITING_ON_STAFF).desc(),
    (Matter.urgency == Urgency.URGENT).desc(),
    Matter.breached_at.is_not(None).desc(),
    Matter.opened_at,
    Matter.id,
)
_DONE = {
    "answer": "Your answer is with Clara. The thread shows when it has gone.",
    "write": "Your message is with Clara. The thread shows when it has gone.",
    "approve": "Approved.",
    "decline": "Declined.",
    "take_over": "This matter is yours. Clara will send nothing on it unasked.",
    "hand_back": "Handed back to Clara.",
    "reassign": "Reassigned.",
    "place": "The property is set.",
    "close": "Closed.",
    "done": "The repair is marked done.",
    "lift_hold": "The hold is lifted. What was held back has not been sent.",
}


@blueprint.get("/")
def index() -> str:
    typed = asking.text("q")
    show = asking.text("show") or ("all" if typed else "open")
    scope = [access.visible(Matter.property_id)]
    if property_id := asking.number("property"):
        scope.append(Matter.property_id == access.place(property_id).id)
    query = sa.select(Matter.id).where(*scope)
    if owner_id := asking.number("owner"):
        query = query.where(Matter.owner_id == owner_id)
    if search := Search(typed, property_id) if typed else None:
        query = query.where(Matter.id.in_(search.matter_ids()))
        query = query.order_by((Matter.id == search.number).desc()) if search.number else query

    is_open = Matter.state.in_(OPEN)
    tabs = {
        "open": is_open,
        "mine": is_open & (Matter.owner_id == me().id),
        "breached": Matter.state.in_(UNANSWERED) & Matter.breached_at.is_not(None),
    }
    if show in tabs:
        query = query.where(tabs[show]).order_by(*NEEDIEST_FIRST)
    else:
        query = query.where(~is_open if show == "done" else sa.true()).order_by(Matter.id.desc())
    counts = sa.select(*(sa.func.count().filter(tab) for tab in tabs.values())).where(is_open, *scope)
    owners = sa.select(Matter.owner_id).where(is_open, *scope)
    return render_template(
        "matters/index.html",
        page=page_of(query),
        show=show,
        search=search,
        lines=search.lines() if search and asking.page_number() == 1 else [],
        counts=dict(zip(tabs, reading().execute(counts).one(), strict=True)),
        owners=reading().execute(sa.select(Staff.id, Staff.name).where(Staff.id.in_(owners)).order_by("name")).all(),
        steps=first_run.steps(),
    )


def page_of(ids: sa.Select[int]) -> asking.Page[Matter]:
    """The database sorts bare ids, and only one page of matters is read whole."""
    page = asking.page_of(ids)
    rows = reading().scalars(sa.select(Matter).where(Matter.id.in_(page.rows)).options(*_WITH_NAMES))
    return asking.Page(sorted(rows, key=lambda matter: page.rows.index(matter.id)), page.number, page.more)


@blueprint.get("/matters/<int:matter_id>")
def show(matter_id: int) -> str:
    session, matter = reading(), access.found(Matter, matter_id)
    session.scalar(sa.select(Matter).filter_by(id=matter.id).options(*_WITH_NAMES))  # all its askers in one query
    screened, suggestions = matter.screened_version_id, requests.suggestions(session, matter)
    balances.showing(versions=suggestions)
    return render_template(
        "matters/show.html",
        matter=matter,
        timeline=timeline.of_matter(matter),
        proposal=requests.waiting_proposal(session, matter),
        suggestions=suggestions,
        shared_kinds=SHARED,
        held=any(asker.person.current.is_held() for asker in matter.askers),
        on_hold=holds.over(session, matter),
        screened=screened and session.get(PolicyVersion, screened),
        colleagues=[(staff.id, staff.name) for staff in roster(session, matter.property_id) if staff != matter.owner],
    )


@blueprint.post("/matters/<int:matter_id>")
def act(matter_id: int) -> ResponseReturnValue:
    matter, name = access.found(Matter, matter_id), asking.text("action")
    if name not in _DONE:
        abort(400, "That is not something that can be done to a matter.")
    done = asking.perform(
        name,
        _DONE[name],
        matter_id=matter.id,
        version=asking.number("version"),
        text=asking.text("text"),
        question=asking.text("question"),
        remember=bool(asking.text("remember")),
        version_id=asking.number("version_id"),
        asker_id=asking.number("asker_id"),
        owner_id=asking.number("owner_id"),
        property_id=access.place(asking.number("property_id")).id if name == "place" else None,
    )
    return redirect(url_for(".show", matter_id=matter_id), 303) if done else (show(matter_id), 409)
