"""`clara import history`, from the mailbox to proposals. Call it outside any transaction."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.admin.history import merging, threads
from clara.admin.history.lessons import Found, Reader
from clara.admin.history.renters import Renters
from clara.admin.proposals import property_named
from clara.errors import ClaraError
from clara.judges.proposed import Progress
from clara.judges.readings import Judge
from clara.loop.metering import Metered
from clara.mailbox import earlier
from clara.records import Person, Property, Staff, StaffAlias, Stage, Standing
from clara.runtime import Clara
from clara.teaching import proposing
from clara.teaching.proposing import Excerpt, Outcome
from clara.text import wording

USUAL_REACH = timedelta(days=730)


@dataclass
class Imported:
    since: date
    mailbox: earlier.Earlier
    answered: int = 0
    without_a_question: int = 0
    unplaced: int = 0
    elsewhere: int = 0  # about another property than the one named
    not_general: int = 0
    merged: int = 0
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # by the property's name


def import_history(
    clara: Clara,
    since: date | None = None,
    property_name: str | None = None,
    *,
    dry_run: bool = False,
    progress: Callable[[str, str], Progress] = lambda step, things: lambda done, of: None,
) -> Imported:
    """With a property's name, other properties are left out, and what names none is set apart under this one."""
    with clara.db.read() as session:
        first = session.scalar(sa.select(Property).order_by(Property.id).limit(1))
    if first is None:
        raise ClaraError("There is no property yet: import the properties first.")
    chosen = property_named(clara, property_name) if property_name else None
    since = since or (clock.now() - USUAL_REACH).date()
    mailbox = earlier.read(clara, datetime.combine(since, time(), first.zone), progress("Reading", "mails"))
    metered = Metered(clara.judge)
    with clara.db.read() as session:
        answered, alone = threads.answered(clara, session, mailbox.mails)
        reader = _reader(session, metered.judge, answered)

    result, tell = Imported(since, mailbox, len(answered), alone), progress("Judging", "threads")
    found: dict[int, list[Found]] = defaultdict(list)
    places: dict[int, Property] = {}
    try:
        for done, thread in enumerate(reversed(answered), 1):
            if (place := thread.place or chosen) is None:
                result.unplaced += 1
            elif chosen and place.id != chosen.id:
                result.elsewhere += 1
            elif lesson := reader.lesson_in(thread, place):
                found[place.id].append(lesson)
                places[place.id] = place
            else:
                result.not_general += 1
            tell(done, len(answered))
        for place in sorted(places.values(), key=lambda each: each.name):
            excerpts = merging.merged(metered.judge, found[place.id])
            result.merged += len(found[place.id]) - len(excerpts)
            new = _not_yet_proposed(clara, place, excerpts)
            outcome = proposing.propose(clara, place, new, dry_run=dry_run, progress=progress(place.name, "answers"))
            outcome.known += len(excerpts) - len(new)
            result.outcomes[place.name] = outcome
    finally:
        proposing.record_usage(clara, metered.calls)
    return result


def _reader(session: Session, judge: Judge, answered: Sequence[threads.Thread]) -> Reader:
    colleagues = {each.email: each.name for each in session.scalars(sa.select(Staff))}
    colleagues |= dict(session.execute(sa.select(StaffAlias.address, Staff.name).join(Staff)).all())
    places = session.execute(sa.select(Property.name, Property.address, Property.email, Property.phone))
    of_the_office = [*colleagues, *colleagues.values(), *(each for row in places for each in row if each)]
    on_file = session.scalars(sa.select(Person).where(Person.stage != Stage.VENDOR, Person.as_of.is_not(None))).all()
    names = [*(each.name for each in on_file), *(each.name for each in answered)]
    addresses = [*(f"{each.email} {each.phone}" for each in on_file), *(each.address for each in answered)]
    return Reader(judge, colleagues, Renters(names, addresses, of_the_office))


def _not_yet_proposed(clara: Clara, place: Property, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    """Known by the mail that they came from, since Claude may word the same answer differently each time."""
    before = defaultdict(list)
    with clara.db.read() as session:
        for version in proposing.stored_at(session, place.id):
            if version.standing is not Standing.WITHDRAWN:
                before[version.source].append(version.source_words)
    return [
        each
        for each in excerpts
        if not any(
            each.passage.text == words or wording.related(each.passage.text, words) for words in before[each.source]
        )
    ]
