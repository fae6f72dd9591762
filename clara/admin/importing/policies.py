"""The policies file. A row is taught once: after that, only a change in the file itself teaches it again."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import sqlalchemy as sa
from sqlalchemy.orm import Session, selectinload

from clara import clock
from clara.admin.importing import cells, dates
from clara.admin.importing.report import Report
from clara.admin.importing.rows import Entry, Row, is_blank, once_each
from clara.admin.importing.scope import Scope
from clara.guards import fair_housing, privacy
from clara.judges.readings import Lesson
from clara.records import NEVER_APPROVED, Apart, Audience, Policy, PolicyVersion, Property, Standing
from clara.teaching.approving import set_apart
from clara.teaching.audiences import audience_of, personal_in
from clara.teaching.setting_apart import because, unlawful
from clara.teaching.writer import Provenance, proposal, teach
from clara.text import wording

SOURCE = "A file of policies"


def read(row: Row, scope: Scope) -> Iterator[Entry]:
    question, answer = row.need("question", cells.text), row.need("answer", cells.prose)
    if not wording.key(question):
        raise row.refuse("question", "has no words: write it as a renter would ask it.")
    values = {"question": question, "answer": answer}
    values |= row.filled({"audience": cells.one_of(Audience), "expires": dates.day})
    status = row.filled({"status": partial(cells.choice, "status")}).get("status")  # from Clara's own export
    if status in ("retired", "proposed") or (status == "expired" and "expires" not in values):
        return
    named = [] if is_blank(row.cells.get("property", "")) else row.get("property", scope.several)
    for place in named or [scope.need_place(row)]:
        # Screened here, before the transaction, which every other turn must wait for.
        found = {"screening": fair_housing.screen(question, answer, place.state)}
        yield Entry(row, {"property": place, **values}, found)


def store(session: Session, entries: list[Entry], scope: Scope, report: Report) -> None:
    by_place = defaultdict(list)
    for entry in entries:
        by_place[entry.values["property"].id].append(entry)
    for property_id, own in by_place.items():
        _store_at(session, session.get_one(Property, property_id), own, report)


def _store_at(session: Session, place: Property, entries: list[Entry], report: Report) -> None:
    entries = list(once_each(entries, lambda v: (wording.key(v["question"]), v.get("audience")), "question"))
    keys = [wording.key(entry.values["question"]) for entry in entries]
    rows_asking, stored = Counter(keys), _by_question(session, place)
    claimed: dict[tuple[str, Audience], Row] = {}
    for entry, key in zip(entries, keys, strict=True):
        lesson = _lesson(entry)
        if (first := claimed.setdefault((key, lesson.audience), entry.row)) is not entry.row:
            raise entry.row.refuse("question", f"is also on {first.where.lower()}, for the same audience: keep one.")
        policy = _same_policy(stored[key], lesson, alone=rows_asking[key] == 1)
        if policy and "audience" not in entry.values and policy.current.audience is not Audience.PUBLIC:
            lesson = replace(lesson, audience=policy.current.audience)
        if policy and (known := _already_taught(policy, lesson, stated="audience" in entry.values)):
            report.unchanged += 1
            _explain(entry, place, known, report)
        elif personal := personal_in(lesson):
            _propose(session, place, entry, lesson, policy, personal, report)
        else:
            report.count(new=policy is None, changed=True)
            policy = policy or Policy(place=place, versions=[])
            version = teach(session, policy, lesson, Provenance(), screening=entry.found["screening"], personal=None)
            entry.found["taught"] = version
            _explain(entry, place, version, report)


def _propose(
    session: Session,
    place: Property,
    entry: Entry,
    lesson: Lesson,
    policy: Policy | None,
    personal: str,
    report: Report,
) -> None:
    """A row that seems to be about one person waits for a manager, since it may only name a colleague or a unit."""
    same = {"property_id": place.id, "key": wording.key(lesson.question), "source_words": lesson.answer}
    version = session.scalar(
        sa.select(PolicyVersion).filter_by(source=SOURCE, **same).order_by(PolicyVersion.id.desc())
    )
    undecided = version is not None and version.standing in NEVER_APPROVED
    report.count(new=not undecided, changed=False)
    if version is None or not undecided:
        version = proposal(place, lesson, SOURCE, lesson.answer)
        set_apart(version, unlawful(entry.found["screening"]) or because(Apart.PERSONAL, found=personal))
        version.would_replace = policy.current if policy and policy.current.standing is Standing.LIVE else None
        session.add(Policy(place=place, versions=[version]))
    next_step = " Reword it, or approve it on the desk." if version.standing is Standing.PROPOSED else ""
    report.warn(f"{entry.row.where} ({place.name}): answers nobody. {version.why}{next_step}")


def _lesson(entry: Entry) -> Lesson:
    values = entry.values
    lesson = Lesson(
        values["question"], values["answer"], values.get("audience", Audience.PUBLIC), values.get("expires")
    )
    return replace(lesson, audience=audience_of(lesson))


def _by_question(session: Session, place: Property) -> dict[str, list[Policy]]:
    """Under every wording that each has had, newest first: staff may have reworded what the file taught."""
    found = defaultdict(list)
    here = sa.select(Policy).where(Policy.property_id == place.id).order_by(Policy.id.desc())
    for policy in session.scalars(here.options(selectinload(Policy.versions))):
        for key in {version.key for version in policy.versions if version.standing not in NEVER_APPROVED}:
            found[key].append(policy)
    return found


def _same_policy(policies: list[Policy], lesson: Lesson, *, alone: bool) -> Policy | None:
    """Each audience may have its own answer. A question's only row also speaks for what a file taught another."""
    for_audience = [policy for policy in policies if policy.current.audience is lesson.audience]
    imported = [policy for policy in policies if any(map(_is_imported, policy.versions))]
    once_for_audience = [p for p in imported if any(v.audience is lesson.audience for v in p.versions)]
    same_answer = [policy for policy in policies if policy.current.answer == lesson.answer]
    options = [p for p in once_for_audience if p in for_audience] + for_audience
    if alone:
        options = once_for_audience + for_audience + same_answer + imported
    return next(iter(options), None)


def _already_taught(policy: Policy, lesson: Lesson, *, stated: bool) -> PolicyVersion | None:
    """The version that makes this row old news: the file's own last word, or what staff have said since."""
    last_import = max((n for n, version in enumerate(policy.versions) if _is_imported(version)), default=0)
    same = [version for version in policy.versions[last_import:] if version.answer.split() == lesson.answer.split()]
    if not same:
        return None
    known = same[-1]
    new_audience = stated and all(version.audience is not lesson.audience for version in same)
    new_date = lesson.expires is not None and all(version.expires != lesson.expires for version in same)
    return None if known.standing is Standing.LIVE and (new_audience or new_date) else known


def _is_imported(version: PolicyVersion) -> bool:
    by_staff = version.taught_by_id or version.matter_id or version.message_id
    return not by_staff and version.source in ("", SOURCE)


def _explain(entry: Entry, place: Property, version: PolicyVersion, report: Report) -> None:
    """Say why a row answers nobody, or fewer people than its writer may think."""
    row = entry.row
    if version.standing is Standing.HELD:
        report.warn(f"{row.where} ({place.name}): held, and answers nobody. {version.why}")
        return
    if version.standing is Standing.RETIRED:
        note = "staff have retired this answer, and it stays retired."
    elif version.standing is Standing.REPLACED:
        note = "staff have taught a newer answer, which stays."
    elif version.expires < clock.now().astimezone(place.zone).date():
        note = f"expired on {version.expires}: give it a later date under expires."
    elif version.audience is Audience.RESIDENTS and entry.values.get("audience") is Audience.RESIDENTS:
        return
    elif version.audience is Audience.RESIDENTS and privacy.holds_secret(version.question, version.answer):
        note = "for residents only, since it gives a code, a password or where a key is kept."
    elif version.audience is Audience.RESIDENTS and not row.cells.get("audience"):
        note = "for residents only. If anyone may hear it, set its audience to public."
    else:
        return
    report.notes.append(f"{row.where} ({place.name}): {note}")
