"""Forms about a property's policies."""

from datetime import date

from clara.decisions.actions import Action, Forget, Teach
from clara.decisions.desk.submission import Refusal, Submission
from clara.records import PolicyVersion, Property, Standing


def decide(submission: Submission, place: Property) -> list[Action]:
    form, version = submission.form, submission.seen.version
    if form.version_id and (version is None or version.property_id != place.id):
        raise Refusal("no_access")
    if version and version.standing is Standing.REPLACED:
        raise Refusal("stale")
    if form.name == "teach":
        question = form.question.strip() or (version.question if version else submission.words())
        proposal = submission.screened(question, may_wait=True)
        expires, replaces = (last_day(version, submission.seen.today), version.policy_id) if version else (None, None)
        return [
            Teach(place, submission.teaching(proposal, question, expires=expires, replaces=replaces), submission.by)
        ]
    if version is None:
        raise Refusal("nothing")
    if form.name == "undo" and version.standing is not Standing.LIVE:
        raise Refusal("stale")
    return [Forget([version.id], submission.by, undo=form.name == "undo")]


def last_day(version: PolicyVersion, today: date) -> date | None:
    """The end date for a reworded policy: its present one, or None if that has passed."""
    return version.expires if version.expires >= today and not version.from_record else None
