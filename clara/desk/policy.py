"""What each property has taught: the list, one policy's history, teaching, and what is not covered yet."""

from datetime import timedelta
from functools import lru_cache

import sqlalchemy as sa
from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import joinedload

from clara.desk import access, asking, proposals, showing
from clara.desk.context import me, reading, running, staff_only
from clara.escalation.gaps import most_asked
from clara.judges import catalogue
from clara.judges.builtin import matching
from clara.judges.picture import KnownPolicy
from clara.judges.readings import Judge
from clara.records import Audience, Policy, PolicyVersion, Property, Standing
from clara.teaching.recall import recall
from clara.text import embedding

blueprint = staff_only("policy", "/policy")
blueprint.register_blueprint(proposals.blueprint)

SOON = timedelta(days=14)
ON_TOPIC = 0.25  # the least odds at which a policy covers a topic
MOST_GAPS = 15
_DONE = {"retire": "Retired. Clara will ask staff when this next comes up.", "undo": "The earlier answer is back."}


@blueprint.get("")
def index() -> str:
    if (place := _chosen()) is None:
        return render_template("policy/nowhere.html")
    version, today = PolicyVersion, showing.today(place.id)
    live = version.standing == Standing.LIVE
    tabs = {
        "live": live & (version.expires >= today),
        "expiring": live & (version.expires <= today + SOON),
        "held": version.standing == Standing.HELD,
        "retired": version.standing == Standing.RETIRED,
    }
    show = asking.text("show") if asking.text("show") in tabs else "live"
    scope = [version.property_id == place.id]
    if search := asking.text("q"):
        scope.append(asking.holds(search, version.question, version.answer))
    counts = reading().execute(sa.select(*(sa.func.count().filter(tab) for tab in tabs.values())).where(*scope)).one()
    query = sa.select(version).where(*scope, tabs[show]).options(*map(joinedload, (version.policy, version.taught_by)))
    page = asking.page_of(query.order_by(version.expires if show == "expiring" else version.id.desc(), version.id))
    counted = dict(zip(tabs, counts, strict=True)) | {"proposed": proposals.count_at(place)}
    return render_template("policy/index.html", place=place, page=page, show=show, counts=counted)


@blueprint.get("/<int:policy_id>")
def show(policy_id: int) -> str:
    policy = access.found(Policy, policy_id)
    history = sa.select(PolicyVersion).filter_by(policy_id=policy.id).options(joinedload(PolicyVersion.taught_by))
    versions = reading().scalars(history.order_by(PolicyVersion.id.desc()).limit(100)).all()
    return render_template("policy/show.html", policy=policy, place=policy.place, versions=versions)


@blueprint.post("/<int:policy_id>")
def change(policy_id: int) -> ResponseReturnValue:
    policy, version_id = access.found(Policy, policy_id), asking.number("version_id")
    if version_id not in {version.id for version in policy.versions}:
        abort(404)
    if (name := asking.text("action")) in _DONE:
        done = asking.perform(name, _DONE[name], property_id=policy.property_id, version_id=version_id)
    else:
        done = _teach(policy.place, version_id) is not None
    return redirect(url_for(".show", policy_id=policy_id), 303) if done else (show(policy_id), 409)


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    if (place := _chosen()) is None:
        return render_template("policy/nowhere.html")
    if request.method == "POST" and (version := _teach(place)):
        return redirect(url_for(".show", policy_id=version.policy_id), 303)
    return render_template("policy/new.html", place=place), 409 if request.method == "POST" else 200


@blueprint.route("/coverage", methods=["GET", "POST"])
def coverage() -> ResponseReturnValue:
    if (place := _chosen()) is None:
        return render_template("policy/nowhere.html")
    stages = list(dict.fromkeys(topic.stage for topic in catalogue.topics()))
    stage = asking.text("stage") if asking.text("stage") in stages else stages[0]
    if request.method == "POST" and _teach(place):
        return redirect(url_for(".coverage", property=place.id, stage=stage), 303)
    for_residents = stage in ("move_in", "resident")
    heard_by = [Audience.PUBLIC, Audience.RESIDENTS] if for_residents else [Audience.PUBLIC]
    policies = tuple(policy for policy in recall(reading(), place, heard_by) if not policy.expired)
    judge = running().judge
    covered = _covered(judge, judge.trouble(), stage, policies)  # type: ignore[arg-type]
    shown = {"covered": covered, "gaps": most_asked(reading(), [place], MOST_GAPS), "for_residents": for_residents}
    page = render_template("policy/coverage.html", place=place, stages=stages, stage=stage, **shown)
    return page, 409 if request.method == "POST" else 200


@lru_cache(maxsize=128)
def _covered(
    judge: Judge, _trouble: str | None, stage: str, policies: tuple[KnownPolicy, ...]
) -> dict[str, int | None]:
    """Each common question of a stage, and the policy on it. A judge in trouble finds less, so that is in the key."""
    by_id = {policy.id: policy for policy in policies}

    def policy_on(topic: catalogue.Topic) -> int | None:
        for id_ in judge.closest(topic.question, policies) if policies else ():  # no judge calls Claude for this
            likeliest, odds = matching.topic_of(by_id[id_].question, embedding.shared())
            if likeliest == topic and odds >= ON_TOPIC:
                return id_
        return None

    return {topic.question: policy_on(topic) for topic in catalogue.topics() if topic.stage == stage}


def _chosen() -> Property | None:
    return access.place_or_first(asking.number("property"))


def _teach(place: Property, version_id: int | None = None) -> PolicyVersion | None:
    """The version that the form made; None if it was refused."""
    mine = sa.select(PolicyVersion).filter_by(taught_by_id=me().id).order_by(PolicyVersion.id)
    newest = reading().scalar(sa.select(sa.func.max(PolicyVersion.id))) or 0
    if not asking.perform(
        "teach",
        "",
        property_id=place.id,
        version_id=version_id,
        question=asking.text("question"),
        text=asking.text("text"),
        audience=asking.text("audience") or Audience.PUBLIC,
        expires=asking.text("expires") or None,
        everywhere=bool(asking.text("everywhere")),
    ):
        return None
    made = reading().scalars(mine.where(PolicyVersion.id > newest)).all()
    for version in made:
        flash(_what_became_of(version, named=len(made) > 1))
    return next((version for version in reversed(made) if version.property_id == place.id), None)


def _what_became_of(version: PolicyVersion, *, named: bool) -> str:
    where = f"{version.policy.place.name}: " if named else ""
    if version.standing is Standing.HELD:
        return f"{where}Held for a manager, and answering nobody yet. {version.why}"
    replaced = version.replaced.answer if version.replaced and version.replaced.answer != version.answer else ""
    said = [
        f"{where}Clara knows it from now on.",
        replaced and f"It replaces “{showing.shorten(replaced, 200)}”",
        f"She also still has “{showing.shorten(version.rival.answer, 200)}”" if version.rival else "",
    ]
    return " ".join(filter(None, said))
