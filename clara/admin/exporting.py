"""The records as rows, CSV and JSON Lines. Everything streams, so the size of the company does not matter."""

import csv
import heapq
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from decimal import Decimal
from itertools import chain
from operator import itemgetter
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session, selectinload

from clara.errors import ClaraError
from clara.escalation import sisters
from clara.records import (
    Asker,
    Matter,
    Message,
    Outgoing,
    Person,
    Policy,
    PolicyVersion,
    Property,
    Purpose,
    Standing,
    Tour,
    Unit,
    tokens,
)

Row = dict[str, Any]
Record = TypeVar("Record", Matter, Policy, Person, Unit, Tour)

FIELDS = {
    "matters": (
        *("id", "property", "people", "question", "state", "urgency", "owner", "opened_at"),
        *("kind", "first_reply_at", "breached_at", "answer", "answered_by", "settled_part", "draft"),
    ),
    "policies": (
        *("id", "property", "question", "answer", "status", "taught_by", "taught_at", "matter"),
        *("audience", "expires", "uses", "source", "why"),
    ),
    "people": (
        *("id", "name", "email", "phone", "property", "unit", "stage", "pms_id", "household", "application_status"),
        *("blockers", "move_in", "lease_end", "balance", "as_of", "other_emails", "other_phones", "source"),
        "hold_matter",
    ),
    "messages": (
        *("id", "at", "direction", "channel", "kind", "property", "person", "matter"),
        *("from", "to", "cc", "subject", "text", "state", "why", "reply_to", "forwarded_text", "unseen_quote"),
    ),
    "units": ("unit", "property", "beds", "baths", "sqft", "rent", "fees", "available_on", "status", "as_of"),
    "tours": ("id", "property", "person", "starts_at", "host", "state", "ends_at", "booked_at"),
}

_BATCH = 1000
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]|[\t\r]")
_KEYS_TO_THE_DESK = (Purpose.SIGN_IN, Purpose.PROOF_LINK)
_SECRET_LINK = re.compile(r"(?<=/)(sign-in|proof|prove)/[\w.-]{16,}")  # as a reply may quote one


def rows(session: Session, kind: str, property_ids: Collection[int] | None = None) -> Iterator[Row]:
    """Plain JSON values, oldest first. With `property_ids`, only what belongs to one of those properties."""
    readers = {"matters": _matters, "policies": _policies, "people": _people, "messages": _messages}
    readers |= {"units": _units, "tours": _tours}
    if kind not in readers:
        raise ClaraError(f'Clara cannot export "{kind}": choose {", ".join(readers)}.')
    return ({name: _plain(row[name]) for name in FIELDS[kind]} for row in readers[kind](session, property_ids))


def as_json_lines(rows: Iterable[Row]) -> Iterator[str]:
    return (json.dumps(row) + "\n" for row in rows)


def as_csv(kind: str, rows: Iterable[Row]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line)
    for cells in chain([FIELDS[kind]], ([_cell(row[name]) for name in FIELDS[kind]] for row in rows)):
        writer.writerow(cells)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running people's words. An import takes it off again."""
    if isinstance(value, list):
        # With no semicolon, an import would split a lone item at its commas.
        value = "; ".join(value) + (";" if len(value) == 1 and "," in value[0] else "")
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _plain(value: object) -> object:
    match value:
        case date():
            return value.isoformat()
        case Decimal():
            return float(value)
        case str():
            return _SECRET_LINK.sub(r"\1/[secret]", tokens.PATTERN.sub("[token]", value))
        case list():
            return [_plain(item) for item in value]
    return value


def _each(session: Session, table: type[Record], ids: Collection[int] | None, *loads: Any) -> Iterator[Record]:
    query = sa.select(table).where(_at(table, ids)).order_by(table.id).options(selectinload(table.place), *loads)
    return iter(session.scalars(query.execution_options(yield_per=_BATCH)))


def _at(table: Any, ids: Collection[int] | None) -> Any:
    return sa.true() if ids is None else table.property_id.in_(ids)


def _own(record: object, kind: str) -> Row:
    """Those of the export's fields that the record holds under the same name."""
    return {name: getattr(record, name, None) for name in FIELDS[kind]}


def _matters(session: Session, ids: Collection[int] | None) -> Iterator[Row]:
    askers = selectinload(Matter.askers).joinedload(Asker.person).joinedload(Person.merged_into)
    for matter in _each(session, Matter, ids, askers, selectinload(Matter.owner), selectinload(Matter.answered_by)):
        addresses = (_address(asker.person.current) or _address(asker.person) for asker in matter.askers)
        yield _own(matter, "matters") | {
            "property": matter.place and matter.place.name,
            "people": list(dict.fromkeys(filter(None, addresses))),
            "owner": matter.owner.email,
            "answered_by": matter.answered_by and matter.answered_by.email,
        }


def _address(person: Person) -> str:
    """Never a chat visitor's id, which would open their chat."""
    return person.email or person.phone or person.stated_email or person.stated_phone


def _policies(session: Session, ids: Collection[int] | None) -> Iterator[Row]:
    for policy in _each(session, Policy, ids, selectinload(Policy.versions).joinedload(PolicyVersion.taught_by)):
        version = policy.current
        if version.standing in (Standing.REJECTED, Standing.WITHDRAWN) or version.from_record:
            continue
        teacher = version.taught_by or version.approved_by
        yield _own(version, "policies") | {
            "id": policy.id,
            "property": policy.place.name,
            "taught_by": teacher and teacher.email,
            "matter": version.matter_id,
            "uses": policy.uses,
        }


def _people(session: Session, ids: Collection[int] | None) -> Iterator[Row]:
    for person in _each(session, Person, ids, selectinload(Person.contacts)):
        if person.merged_into_id is None:
            known = dict.fromkeys(person.listed_addresses + sorted(contact.address for contact in person.contacts))
            others = [address for address in known if address not in (person.email, person.phone)]
            yield _own(person, "people") | {
                "property": person.place and person.place.name,
                "hold_matter": person.hold_matter_id,
                "other_emails": [address for address in others if "@" in address],
                "other_phones": [address for address in others if address.startswith("+")],
            }


def _units(session: Session, ids: Collection[int] | None) -> Iterator[Row]:
    for unit in _each(session, Unit, ids):
        yield _own(unit, "units") | {"unit": unit.name, "property": unit.place.name}


def _tours(session: Session, ids: Collection[int] | None) -> Iterator[Row]:
    guests = selectinload(Tour.person).joinedload(Person.merged_into)
    for tour in _each(session, Tour, ids, guests, selectinload(Tour.host)):
        guest = _address(tour.person.current) or _address(tour.person)
        yield _own(tour, "tours") | {"property": tour.place.name, "person": guest, "host": tour.host.email}


def _messages(session: Session, ids: Collection[int] | None) -> Iterator[Row]:
    return heapq.merge(_received(session, ids), _sent(session, ids), key=itemgetter("at"))


def _received(session: Session, ids: Collection[int] | None) -> Iterator[Row]:
    own = (Message.kind, Message.sender.label("from"), Message.direct, Message.skipped.label("why"))
    for row in _both_ways(session, Message, ids, *own, Message.reply_to, Message.forwarded_text, Message.unseen_quote):
        yield row | {
            "id": f"in-{row['id']}",
            "direction": "out" if row["direct"] else "in",  # a colleague's own message to a person
            "from": "" if row["channel"] == "chat" and "@" not in row["from"] else row["from"],
            "state": "seen" if row["direct"] else "received",
        }


def _sent(session: Session, ids: Collection[int] | None) -> Iterator[Row]:
    theirs = None if ids is None else set(session.scalars(sa.select(Property.name).where(Property.id.in_(ids))))
    for row in _both_ways(session, Outgoing, ids, Outgoing.purpose.label("kind"), Outgoing.state, Outgoing.why):
        row["text"] = row["text"] if theirs is None else sisters.without_suggestions(row["text"], but_from=theirs)
        yield row | {
            "id": f"out-{row['id']}",
            "direction": "out",
            "from": "Clara",
            **dict.fromkeys(("reply_to", "forwarded_text", "unseen_quote"), ""),
            "to": [] if row["channel"] == "chat" and "@" not in row["to"] else [row["to"]],
            "text": "" if row["kind"] in _KEYS_TO_THE_DESK else row["text"],
        }


def _both_ways(session: Session, table: Any, ids: Collection[int] | None, *own: Any) -> Iterator[Row]:
    named = (Property.name.label("property"), table.person_id.label("person"), table.matter_id.label("matter"))
    query = sa.select(table.id, table.at, table.channel, table.to, table.cc, table.subject, table.text, *named, *own)
    query = query.outerjoin_from(table, Property, Property.id == table.property_id).where(_at(table, ids))
    found = session.execute(query.order_by(table.at, table.id).execution_options(yield_per=_BATCH))
    return map(dict, found.mappings())
