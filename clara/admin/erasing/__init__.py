"""Removing one person from the records.

`whom` finds every identity behind an address, and `traces` is how a text gives them away. `their_matters` and
`their_mail` follow the records' own links, and `their_forms` looks inside documents. `sweep` then searches every table
for what no link leads to, and `compacting` rewrites the database's files.

Matters, messages and outbox rows are emptied, not deleted. Policies and digests still point at them, a message's key
keeps a rescan from importing it again, and SQLite would give a deleted row's id to somebody else.
"""

from contextlib import ExitStack
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.admin.erasing import compacting, sweep, their_forms, their_mail, their_matters, whom
from clara.admin.erasing.traces import Traces
from clara.admin.importing import erased, storing
from clara.db import Table
from clara.escalation.drafts import Draft
from clara.escalation.requests import request
from clara.leasing.tours import bookings
from clara.leasing.tours.notices import Notices
from clara.outbox import egress
from clara.records import Channel, Erasure, Key, KeyKind, Person, PmsRead, ReadState, SentForm, Tour, WorkOrder, locks
from clara.records.matters import ERASED
from clara.runtime import Clara


@dataclass(frozen=True)
class Erased:
    traces: Traces
    found: bool
    mail_ids: set[str]  # of every mail that was emptied, wholly or in part
    emergencies: list[int]  # matters that stay open, since the danger may remain
    retired: list[int]  # policies whose answer named them
    without_form: list[int]  # policies whose form named them
    form_unread: list[int]  # policies whose form could not be read
    compacted: bool = False  # else the worker is still to rewrite the database, whose unused space may hold a copy


def erase(clara: Clara, typed: str) -> Erased:
    with clara.db.read() as session:
        address = whom.address_in(clara, session, typed)
        # The long search holds no lock. The transaction looks only at what it found, and at what has come since.
        sought = whom.traces_of(session, address, whom.identities_at(session, address))
        forms = their_forms.search(session, sought)
        sought.files = list(forms.naming.values())
        suspects = sweep.search(session, sought)
        without_form, form_unread = (their_forms.policies_with(session, [*ids]) for ids in (forms.naming, forms.unread))
    with ExitStack() as stack:
        stack.enter_context(clara.db.exclusive(storing.LOCK))
        for channel in (Channel.PMS, Channel.EMAIL, Channel.TEXT):  # so that no courier holds a row; the slowest first
            stack.enter_context(clara.db.exclusive(f"deliver-{channel}"))
        session = stack.enter_context(clara.db.write())
        locks.lock(session, None)
        people = whom.identities_at(session, address)
        traces = whom.traces_of(session, address, people)
        traces.files = sought.files
        their_forms.remove(session, [*forms.naming])
        left = their_matters.leave(session, traces)
        mail = their_mail.empty(session, traces, left)
        _drop_held_reads(session, people)
        _clear_work_orders(session, people, traces)
        called_off = _call_off_tours(clara, session, traces)
        marks = erased.marks_of(people)
        _forget(session, people, traces)
        retired = sweep.retire_policies(session, traces, suspects)
        swept = sweep.redact(session, traces, suspects)
        if found := bool(people or mail.mail_ids or swept or forms.naming):
            session.add(Erasure(marks=marks, compact_at=clock.now() + compacting.AGAIN_AFTER))
        session.expire_all()
        owed = sorted(left.to_show_again | mail.to_show_again, key=lambda matter: matter.id)
        egress.send(clara, session, [*called_off, *(request(session, m) for m in owed if m.unanswered)])
    clara.nudge()
    return Erased(traces, found, mail.mail_ids, left.emergencies, retired, without_form, form_unread)


def _call_off_tours(clara: Clara, session: Session, traces: Traces) -> list[Draft]:
    """A host would wait for somebody whom Clara no longer knows, with their name still in the calendar."""
    ahead = sa.select(Tour).where(bookings.BOOKED, Tour.person_id.in_(traces.person_ids), Tour.ends_at > clock.now())
    return [draft for tour in session.scalars(ahead) for draft in Notices(tour, clara.company.address).of_erasure()]


def _drop_held_reads(session: Session, people: list[Person]) -> None:
    """A roll of their property may have their name in two cells, where no search would find it."""
    places = {person.property_id for person in people if person.as_of or person.listed_by}
    for read in session.scalars(sa.select(PmsRead).where(PmsRead.state.in_((ReadState.HELD, ReadState.ALLOWED)))):
        if places.intersection(read.property_ids):
            read.content, read.leaving_ids = b"", []


def _clear_work_orders(session: Session, people: list[Person], traces: Traces) -> None:
    """A vendor's name goes. So do a resident's words, which come back from the system as a repair's description."""
    as_vendor = {key.lower() for person in people if person.as_of for key in (person.name, person.pms_id) if key}
    session.execute(sa.update(WorkOrder).where(sa.func.lower(WorkOrder.vendor).in_(as_vendor)).values(vendor=""))
    for person in people:
        at_home = WorkOrder.property_id == person.property_id, WorkOrder.unit.in_((person.unit, ""))
        for order in session.scalars(sa.select(WorkOrder).where(*at_home)):
            if traces.quoted_in(order.description):
                order.description = ERASED


def _forget(session: Session, people: list[Person], traces: Traces) -> None:
    """Their record goes, with every row that still hangs on it."""
    session.execute(sa.delete(Key).where(Key.kind == KeyKind.CHAT_PROOF, Key.label.in_(traces.addresses)))
    session.execute(sa.delete(SentForm))  # each serves for a minute, and may quote them in part or in a URL
    session.flush()
    for table in reversed(Table.metadata.sorted_tables):
        for key in table.foreign_keys:
            if key.references(Person.__table__) and table is not Person.__table__:
                session.execute(sa.delete(table).where(key.parent.in_(traces.person_ids)))
    session.execute(sa.delete(Person).where(Person.id.in_(traces.person_ids)))
