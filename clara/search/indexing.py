"""Brings the index up to date with the rows that the triggers have queued."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import sqlalchemy as sa

from clara.db import Database
from clara.records import Contact, Matter, Message, Outgoing, Person, Purpose
from clara.search import index, terms
from clara.search.index import Kind

BATCH = 300
_QUEUE = sa.table("search_queue", sa.column("id"), sa.column("kind"), sa.column("row_id"))
_NEXT = sa.select(_QUEUE).order_by(_QUEUE.c.id).limit(BATCH)
_ANY = sa.select(_QUEUE.c.id).limit(1)
_A_WHOLE_BATCH = _ANY.offset(BATCH - 1)
_NEVER_SHOWN = (Purpose.SIGN_IN, Purpose.PROOF_LINK)

Entries = Iterator[tuple[int, set[str], list[str]]]  # a row's id, its terms and its scopes
Batch = tuple[list[int], dict[tuple[Kind, int], list[str]]]  # the queue's ids, and the entries that they call for


def keep_up(db: Database) -> bool:
    """Index one batch, if a whole one waits. A search takes up whatever is left."""
    return _step(db, _A_WHOLE_BATCH)


def catch_up(db: Database) -> None:
    while _step(db, _ANY):
        pass


def fill(connection: sa.Connection) -> None:
    """Catch up inside the transaction of a migration or a restore."""
    while (batch := _read(connection))[0]:
        _store(connection, batch)


def purge(db: Database) -> None:
    """After an erasure: leave no word in the index's pages that has left the records."""
    catch_up(db)
    with db.exclusive("search"):
        index.rewrite(db)


def _step(db: Database, worth_it: sa.Select[int]) -> bool:
    with db.engine.connect() as connection:
        if connection.scalar(worth_it) is None:
            return False
    with db.exclusive("search") as reading:
        # The slow part holds no write lock. A row that changes meanwhile is queued again.
        if (batch := _read(reading.connection()))[0]:
            with db.write() as session:
                _store(session.connection(), batch)
    return True


def _read(connection: sa.Connection) -> Batch:
    queued = connection.execute(_NEXT).all()
    changed: dict[tuple[Kind, int], list[str]] = {(Kind(row.kind), row.row_id): [] for row in queued}
    readers = {Kind.MESSAGE: _messages, Kind.OUTGOING: _outgoing, Kind.MATTER: _matters, Kind.PERSON: _people}
    for kind, reader in readers.items():
        if ids := [id_ for its_kind, id_ in changed if its_kind is kind]:
            for id_, found, scopes in reader(connection, ids):
                changed[kind, id_] = index.entry(kind, found, scopes)
    return [row.id for row in queued], changed


def _store(connection: sa.Connection, batch: Batch) -> None:
    index.replace(connection, batch[1])
    connection.execute(sa.delete(_QUEUE).where(_QUEUE.c.id.in_(batch[0])))


# A migration runs these against the schema of its day, so each names the columns that it needs.


def _messages(connection: sa.Connection, ids: Collection[int]) -> Entries:
    said = (Message.subject, Message.text, Message.forwarded_text, Message.unseen_quote)
    query = sa.select(Message.id, Message.property_id, Message.sender, Message.inline, *said)
    for id_, property_id, sender, inline, *texts in connection.execute(query.where(Message.id.in_(ids))):
        address = sender if "@" in sender else ""  # a chat visitor's id would open their chat
        found = terms.of_text(terms.of_message(address, *texts, inline=inline))
        yield id_, found, [index.at_property(property_id)]


def _outgoing(connection: sa.Connection, ids: Collection[int]) -> Entries:
    query = sa.select(Outgoing.id, Outgoing.property_id, Outgoing.staff_id, Outgoing.subject, Outgoing.text)
    for row in connection.execute(query.where(Outgoing.id.in_(ids), Outgoing.purpose.not_in(_NEVER_SHOWN))):
        scopes = [index.at_property(row.property_id), *([index.for_staff(row.staff_id)] if row.staff_id else [])]
        yield row.id, terms.of_text(terms.of_message(row.subject, row.text)), scopes


def _matters(connection: sa.Connection, ids: Collection[int]) -> Entries:
    query = sa.select(Matter.id, Matter.property_id, Matter.stated_unit, Matter.question)
    for row in connection.execute(query.where(Matter.id.in_(ids))):
        yield row.id, terms.of_text(f"{row.stated_unit}\n{row.question}"), [index.at_property(row.property_id)]


def _people(connection: sa.Connection, ids: Collection[int]) -> Entries:
    contacts: dict[int, list[str]] = defaultdict(list)
    for address, id_ in connection.execute(
        sa.select(Contact.address, Contact.person_id).where(Contact.person_id.in_(ids))
    ):
        contacts[id_] += [address] if "@" in address or address.startswith("+") else []
    addresses = (Person.email, Person.phone, Person.stated_email, Person.stated_phone)
    query = sa.select(Person.id, Person.property_id, Person.name, Person.unit, *addresses)
    for id_, property_id, name, unit, *own in connection.execute(query.where(Person.id.in_(ids))):
        yield id_, terms.of_person(name, unit, [*own, *contacts[id_]]), [index.at_property(property_id)]
