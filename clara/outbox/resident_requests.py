"""A repair's request to the property-management system, as an outbox row: queueing it, its last look, its parcel.

The row names no person and no colleague, so it is in nobody's thread and counts towards nobody's cap.
"""

import re
from datetime import timedelta

from sqlalchemy.orm import Session

from clara import clock
from clara.outbox.couriers import Parcel, Tenancy
from clara.outbox.recheck import Stop, Wait
from clara.records import Audience, Channel, Matter, MatterKind, Message, Outgoing, Person, Purpose, Urgency, tokens
from clara.records.arrival import Proof
from clara.records.resident_requests import LEASE, ResidentRequest
from clara.runtime import Clara
from clara.teaching import audiences
from clara.templates.sentences import render, say

SYSTEM = "Buildium"
GIVE_UP_AFTER = timedelta(hours=4)  # staff count on it being there, so they must hear the same day that it is not
_IDS = re.compile(rf"{LEASE}([0-9]{{1,10}}) ([0-9]{{1,10}})")


def queue(clara: Clara, session: Session, matter: Matter) -> None:
    """Add a request for a new matter, if writing is on and it is the repair of a proven resident with a lease."""
    may_write = clara.settings.buildium_write and not clara.settings.buildium_mistake
    if not (may_write and matter.kind is MatterKind.REPAIR and matter.place):
        return
    person, message = matter.askers[0].person.current, matter.askers[0].message
    ids = _IDS.fullmatch(f"{person.household} {person.pms_id}")
    lives_here = Audience.RESIDENTS in audiences.open_to(person, matter.place, message.channel)
    if not (ids and lives_here and _is_their_own(matter, person, message)) or person.on_hold:
        return
    token = tokens.new()
    row = Outgoing(
        token=token,
        purpose=Purpose.RESIDENT_REQUEST,
        channel=Channel.PMS,
        to=SYSTEM,
        subject=render(say("resident_request.title", matter=matter), "staff"),
        text=render(say("resident_request.description", matter=matter, token=token), "staff"),
        property_id=matter.place.id,
        matter_id=matter.id,
        matter_ids=[matter.id],
    )
    session.add(
        ResidentRequest(outgoing=row, matter=matter, person_id=person.id, lease_id=int(ids[1]), tenant_id=int(ids[2]))
    )


def look(session: Session, row: Outgoing) -> Wait | Stop | None:
    matter, now = session.get_one(Matter, row.matter_id), clock.now()
    if not matter.unanswered:
        return Stop("the matter moved on before it left")
    if row.attempts and now - row.at > GIVE_UP_AFTER:
        return Stop(row.why or f"{SYSTEM} did not answer.", lost=True)
    if matter.place and matter.place.is_off:
        return Wait(f"{matter.place.name} is paused.", now + timedelta(minutes=1))
    return None


def parcel(session: Session, row: Outgoing) -> Parcel:
    request = session.get_one(ResidentRequest, row.id)
    return Parcel(
        row.token,
        sender="",
        sender_name="Clara",
        to=row.to,
        subject=row.subject,
        text=row.text,
        urgent=request.matter.urgency is not Urgency.NORMAL,
        tenancy=Tenancy(request.lease_id, request.tenant_id, request.matter.may_enter),
    )


def _is_their_own(matter: Matter, person: Person, message: Message) -> bool:
    """A request lets a worker into the lease's home, so it must be the resident's own word, and about no other unit."""
    in_doubt = message.proof is Proof.FAILED or message.is_lead
    return not in_doubt and _bare(matter.stated_unit) in ("", _bare(person.unit))


def _bare(unit: str) -> str:
    return "".join(filter(str.isalnum, unit)).casefold()
