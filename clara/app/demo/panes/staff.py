"""A colleague's inbox, where Clara's requests arrive and are replied to."""

from collections.abc import Iterator
from contextlib import contextmanager
from email.headerregistry import Address

import sqlalchemy as sa
from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from clara.app.demo.tour import SUGGESTED, tour
from clara.desk import asking
from clara.desk.context import reading
from clara.records import Role, Staff

blueprint = Blueprint("staff", __name__, url_prefix="/staff")


def draw() -> str:
    chosen = _chosen()
    mails = tour().post.inbox_of(chosen.email)
    suggest = tour().next_step() == "reply" and mails and SUGGESTED["question"] in mails[0].text
    draft = SUGGESTED["answer"] if suggest else ""
    return render_template("demo/staff.html", colleagues=_colleagues(), chosen=chosen, mails=mails, draft=draft)


@blueprint.post("")
def choose() -> ResponseReturnValue:
    tour().showing["staff"] = asking.text("who")
    return _back()


@blueprint.post("/reply")
def reply() -> ResponseReturnValue:
    post, colleague = tour().post, _colleagues().get(asking.text("who")) or abort(404)
    mail = post.find(asking.text("mail")) or abort(404)
    with following():
        post.reply(Address(colleague.name, addr_spec=colleague.email), mail, asking.text("text"))
    return _back()


@contextmanager
def following() -> Iterator[None]:
    """Turn to whoever gets mail during the block, unless the colleague on show gets some too."""
    post = tour().post
    before = {mail.id for mail in post.delivered()}
    yield
    readers = {address for mail in post.delivered() if mail.id not in before for address in mail.readers}
    written_to = [address for address in (_chosen().email, *_colleagues()) if address in readers]
    if written_to:
        tour().showing["staff"] = written_to[0]


def _colleagues() -> dict[str, Staff]:
    active = sa.select(Staff).filter_by(active=True).order_by(Staff.role == Role.ADMIN, Staff.id)
    return {colleague.email: colleague for colleague in reading().scalars(active)}


def _chosen() -> Staff:
    colleagues = _colleagues()
    return colleagues.get(tour().showing.get("staff", "")) or next(iter(colleagues.values()))


def _back() -> ResponseReturnValue:
    return redirect(url_for("demo.index", _anchor="staff"), 303)
