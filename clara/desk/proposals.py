"""Giving Clara documents, and deciding what she proposes from them and from old mail."""

from collections.abc import Sequence
from datetime import date

import sqlalchemy as sa
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from clara import documents
from clara.admin import proposals
from clara.desk import access, asking, showing
from clara.desk.context import me, reading, running
from clara.errors import ClaraError
from clara.judges import catalogue
from clara.judges.readings import Lesson
from clara.records import Audience, PolicyVersion, Property, Standing
from clara.teaching import approving
from clara.teaching.proposing import Outcome

blueprint = Blueprint("proposals", __name__, url_prefix="/proposals")

MOST_FILES = 10
Report = tuple[str, Outcome | None, list[str]]  # a file's name, what came of it, and notes or the refusal


def count_at(place: Property) -> int:
    query = sa.select(sa.func.count(PolicyVersion.id)).filter_by(property_id=place.id, standing=Standing.PROPOSED)
    return reading().scalar(query) or 0


@blueprint.get("")
def index() -> str:
    place = access.place_or_first(asking.number("property"))
    return _page(place) if place else render_template("policy/nowhere.html")


@blueprint.post("")
def upload() -> ResponseReturnValue:
    """The report is too long for a cookie, so there is no redirect. Sending a file twice proposes nothing twice."""
    access.require(me().manages)
    place = access.place(asking.number("property"))
    files = [(file.filename, file) for file in request.files.getlist("file") if file.filename]
    if not 0 < len(files) <= MOST_FILES:
        flash(f"Choose from 1 to {MOST_FILES} files.", "error")
        return _page(place), 400
    reports: list[Report] = []
    for filename, file in files:
        name, content = filename.replace("\0", "")[-200:], file.read(documents.MAX_BYTES + 1)
        try:
            reports.append((name, *proposals.import_document(running(), place, name, content)))
        except ClaraError as refusal:
            reports.append((name, None, [str(refusal)]))
    return _page(place, reports)


@blueprint.post("/all")
def approve_all() -> ResponseReturnValue:
    """Only those that were there when the page was drawn."""
    access.require(me().manages)
    place, newest = access.place(asking.number("property")), asking.number("newest") or 0
    ids = [each.id for each in approving.waiting(reading(), [place.id]) if approving.is_ready(each)]
    done = proposals.approve(running(), [id_ for id_ in ids if id_ <= newest], me(), only_ready=True)
    flash(f"Approved {len(done.live):,}. Clara answers from them now." if done.live else "Nothing was left to approve.")
    if done.refused:
        flash(f"Set apart {len(done.refused):,}, since things have changed. Each says why.", "error")
    return redirect(url_for(".index", property=place.id), 303)


@blueprint.post("/<int:version_id>")
def decide(version_id: int) -> ResponseReturnValue:
    access.require(me().manages)
    version = access.found(PolicyVersion, version_id)
    with running().db.exclusive(f"deciding-{version.property_id}"):  # a double click's second half waits, and is stale
        reading().refresh(version)
        if version.standing is not Standing.PROPOSED:
            flash("That one has been decided already.")
        elif asking.text("seal") != approving.seal(version):
            flash(f"That one has changed since the page was drawn, so look at it again. {version.why}", "error")
        else:
            try:
                _decide(version)
            except ClaraError as refusal:
                flash(str(refusal), "error")
    where = {"show": asking.text("show") or None, "page": asking.number("page")}
    return redirect(url_for(".index", property=version.property_id, **where), 303)  # type: ignore[arg-type]


def _decide(version: PolicyVersion) -> None:
    match asking.text("action"):
        case "reject":
            proposals.reject(running(), [version.id], me())
            flash(f"Rejected “{showing.shorten(version.question, 80)}”")
            return
        case "approve":
            done = proposals.approve(running(), [version.id], me())
        case "edit":
            done = proposals.edit_and_approve(running(), version.id, _edited(), me())
        case _:
            abort(400)
    for each in done.live:
        flash(f"Approved “{showing.shorten(each.question, 80)}”")
    for each in done.refused:
        flash(f"Not approved: it is under Set apart. {showing.shorten(each.why, 400)}", "error")


def _edited() -> Lesson:
    try:
        audience = Audience(asking.text("audience"))
        expires = date.fromisoformat(asking.text("expires")) if asking.text("expires") else None
    except ValueError:
        raise ClaraError("Check who may hear it, and its last day.") from None
    return Lesson(asking.text("question"), asking.text("text"), audience, expires)


def _page(place: Property, reports: Sequence[Report] = ()) -> str:
    waiting = approving.waiting(reading(), [place.id])
    order = {topic.name: number for number, topic in enumerate(catalogue.topics())}
    tabs: dict[str, list[PolicyVersion]] = {"ready": [], "changed": [], "apart": []}
    for each in sorted(waiting, key=lambda each: (order.get(each.topic, len(order)), each.topic)):
        tabs["apart" if each.apart else "changed" if each.would_replace_id else "ready"].append(each)
    show = asking.text("show") if tabs.get(asking.text("show")) else next((tab for tab in tabs if tabs[tab]), "ready")
    page = asking.page_among(tabs[show])
    if not page.rows:  # its last proposal has just been decided
        page = asking.Page(tabs[show][: asking.PAGE_SIZE], 1, len(tabs[show]) > asking.PAGE_SIZE)
    return render_template(
        "policy/proposals.html",
        place=place,
        page=page,
        show=show,
        counts={tab: len(rows) for tab, rows in tabs.items() if rows},
        newest=waiting[-1].id if waiting else 0,
        reports=reports,
        seal=approving.seal,
        megabytes=documents.MAX_BYTES // 2**20,
    )
