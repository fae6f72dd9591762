"""People to whom Clara sends nothing but safety instructions: after a lawyer's letter, or a colleague's HOLD."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation import states
from clara.records import Asker, Event, Matter, Person, Staff
from clara.records.names import parts
from clara.text import wording


def put(session: Session, matter: Matter, by: Staff | None = None, *, also_those_named: bool = False) -> None:
    """Put a matter's first asker on hold and, for a lawyer's letter, whoever on file it names."""
    first = matter.askers[0]
    people = [first.person.current, *(_named_in(session, first) if also_those_named else ())]
    for person in people:
        person.hold_matter_id = matter.id
    for asker in session.scalars(sa.select(Asker).where(Asker.person_id.in_(person.id for person in people))):
        asker.promise_at = None
    states.record(session, matter, Event.NOTED, "put on hold", by)


def over(session: Session, matter: Matter) -> list[Person]:
    """Who is on hold because of this matter, or is waiting on it."""
    its = session.scalars(sa.select(Person).filter_by(hold_matter_id=matter.id).order_by(Person.id))
    return list(dict.fromkeys([*(a.person.current for a in matter.askers if a.person.current.on_hold), *its]))


def lift(session: Session, matter: Matter, by: Staff) -> list[Person]:
    freed = over(session, matter)
    for person in freed:
        person.hold_matter_id = None
    if freed:
        states.record(session, matter, Event.NOTED, "released from hold", by)
    return freed


def _named_in(session: Session, asker: Asker) -> list[Person]:
    """Those on file whose first and last names stand together in the mail, in either order."""
    words = wording.key(f"{asker.message.subject} {asker.message.whole}").split()
    pairs = {frozenset((word, later)) for at, word in enumerate(words) for later in words[at + 1 : at + 3]}
    on_file = sa.select(Person.id, Person.name).where(Person.as_of.is_not(None), Person.merged_into_id.is_(None))
    here = on_file.filter_by(property_id=asker.matter.property_id) if asker.matter.property_id else on_file
    names = ((id_, wording.key(" ".join(parts(name))).split()) for id_, name in session.execute(here))
    return [
        session.get_one(Person, id_) for id_, name in names if len(name) > 1 and frozenset((name[0], name[-1])) in pairs
    ]
