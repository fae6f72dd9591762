"""The way in. A message and its wake are stored in one commit, before anything is decided."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session, object_session

from clara import clock
from clara.guards import life_safety
from clara.loop import identity, own_mail
from clara.loop.hazards import are_plain, reported_in
from clara.outbox import composing
from clara.records import (
    SENT,
    Attachment,
    Channel,
    Delivery,
    Hazard,
    Lead,
    Message,
    MessageKind,
    Outgoing,
    Reread,
    Wake,
    WakeKind,
)
from clara.records.arrival import Arrival, Proof
from clara.records.messages import BEFORE_CLARA
from clara.records.office import staff_at
from clara.runtime import Clara
from clara.text import embedding, wording

_STORED = sa.select(Message.id).filter_by(key=sa.bindparam("key"))
_LATEST_FROM_STAFF = (
    sa.select(Message.text, Message.trimmed)
    .filter_by(sender=sa.bindparam("sender"), channel=Channel.EMAIL, kind=MessageKind.MESSAGE)
    .where(Message.staff_id.is_not(None))
    .order_by(Message.id.desc())
    .limit(6)
)


def receive(clara: Clara, arrival: Arrival) -> int | None:
    """Store a message and its wake. Return its id, or None for a redelivery or a copy of Clara's own mail."""
    hazards = reported_in(arrival)
    try:
        message_id = _commit(clara, arrival, hazards)
    except sa.exc.IntegrityError:  # another process stored this message, or met this person, at the same moment
        message_id = _commit(clara, arrival, hazards)
    clara.nudge()
    return message_id


def _commit(clara: Clara, arrival: Arrival, hazards: Sequence[Hazard]) -> int | None:
    with clara.db.write() as session:
        message = store(clara, session, arrival, hazards)
        return message.id if message else None


def store(clara: Clara, session: Session, arrival: Arrival, hazards: Sequence[Hazard] = ()) -> Message | None:
    # A colleague's mail to Clara from the shared mailbox is seen twice, and only the Sent copy proves anything.
    key = f"sent:{arrival.key}" if arrival.from_sent_folder else arrival.key
    if session.scalar(_STORED, {"key": key}) or own_mail.is_hers(clara, session, arrival):
        return None
    if arrival.lead:
        arrival = replace(arrival, text=arrival.lead.text)
    if hazards and arrival.kind is MessageKind.UNREADABLE and arrival.sender:  # enough was read to act on
        arrival = replace(arrival, kind=MessageKind.MESSAGE, doubtful=True)
    answered = _answered(session, arrival)
    if arrival.lead and arrival.lead.address != arrival.sender and not answered:
        arrival = replace(arrival, references=())  # a site threads different people's leads together
    if hazards and answered and answered.matter_id and staff_at(session, arrival.sender):
        # A colleague's terse answer is not the kind of writing that the classifier knows.
        own_words = arrival.text if arrival.old_subject else f"{arrival.subject}\n\n{arrival.text}"
        hazards = hazards if arrival.forwarded else life_safety.hazards_in(own_words, None)
    message = Message(
        key=key,
        channel=arrival.channel,
        kind=arrival.kind,
        at=_when(arrival),
        sender=arrival.sender,
        proof=arrival.proof,
        to=list(arrival.to),
        cc=list(arrival.cc),
        reply_to=arrival.reply_to,
        subject=arrival.subject,
        text=arrival.text.replace("\0", ""),  # PostgreSQL stores no NUL
        fingerprint=wording.fingerprint(arrival.text),
        mail_id=arrival.message_id[:900],
        references=list(arrival.references[: own_mail.LATEST_REFERENCES]),
        hazards=list(hazards),
        html=arrival.html,
        raw=arrival.raw,
        property_id=arrival.property_id,
        needs_look=bool(arrival.reason and arrival.kind is MessageKind.MESSAGE),  # part of it was left behind
        answers_id=answered.id if answered else None,
        files=[Attachment(name=f.name, content_type=f.content_type, content=f.content) for f in arrival.files],
        **_findings(arrival),
    )
    identity.identify(clara, session, message, arrival)
    session.add(message)
    session.flush()
    if message.direct or message.third_party:  # an outsider has now seen any token that it quoted
        for row in own_mail.named(session, arrival.tokens, ()):
            row.exposed_by_id = message.id if row.exposed_by_id is None else row.exposed_by_id
    if arrival.history:
        message.skip(BEFORE_CLARA, show=False)
        return message
    if hazards:
        raise_alarm(session, message, plain=are_plain(arrival))
    session.add(Wake(kind=WakeKind.MESSAGE, lane=lane_of(message), subject_id=message.id))
    return message


def raise_alarm(session: Session, message: Message, *, plain: bool) -> None:
    kind = WakeKind.ALARM if plain else WakeKind.RESEMBLANCE
    session.add(Wake(kind=kind, lane=f"alarm:{message.id}", subject_id=message.id))


def look_for_a_resemblance(session: Session, message: Message) -> None:
    message.hazards = list(life_safety.hazards_in(message.words, embedding.shared(), by_words=True))
    if message.hazards:
        raise_alarm(session, message, plain=False)


def read_as_real(session: Session, message: Message) -> None:
    """An automatic mail turns out to need somebody. It goes through the loop as new."""
    message.kind = MessageKind.MESSAGE
    message.person = identity.sender_of(session, message)
    session.flush()
    read_again(session, message, Reread.AGAIN)


def read_again(session: Session, message: Message, why: Reread) -> None:
    message.skip("", show=False)
    if why is Reread.CONFIRMED:
        message.proof = Proof.VOUCHED  # by its writer
    session.add(Wake(kind=WakeKind.MESSAGE, lane=lane_of(message), subject_id=message.id, cause=why))


def lane_of(message: Message) -> str:
    if message.person_id:
        # Two sites may pass on one lead at the same moment, and the second must find the first answered.
        session = object_session(message) if message.is_lead else None
        lead = session.get(Lead, message.person_id) if session else None
        return f"person:{lead.first_id if lead else message.person_id}"
    return f"staff:{message.staff_id}" if message.staff_id else f"message:{message.id}"


def records_changed(session: Session) -> None:
    """Have the loop look again at who owns what, and at held policies."""
    session.add(Wake(kind=WakeKind.IMPORT, lane="records"))


def sent_texts(clara: Clara, tokens: Sequence[str], references: Sequence[str]) -> list[str]:
    """The exact text of the mails that a reply may be quoting."""
    with clara.db.read() as session:
        return [composing.as_sent(row) for row in own_mail.named(session, tokens, references)]


def earlier_texts(clara: Clara, address: str) -> list[str]:
    """A colleague's latest mails, from which their signature can be told."""
    with clara.db.read() as session:
        latest = session.execute(_LATEST_FROM_STAFF, {"sender": address})
        return [f"{text}\n{trimmed}".strip() for text, trimmed in latest]


def _when(arrival: Arrival) -> datetime:
    return min(arrival.written_at, clock.now()) if arrival.history and arrival.written_at else clock.now()


def _findings(arrival: Arrival) -> dict[str, object]:
    as_they_are = ("reason", "doubtful", "no_reply", "mass_mail", "from_sent_folder", "call", "chosen_policy")
    relay = arrival.lead or arrival.forwarded
    found: dict[str, object] = {name: getattr(arrival, name) for name in as_they_are} | {
        "tokens": list(arrival.tokens[: own_mail.LATEST_REFERENCES]),
        "inline": [list(pair) for pair in arrival.inline],
        "unseen_quote": arrival.unseen_quote.replace("\0", ""),
        "trimmed": arrival.trimmed[:2000].replace("\0", ""),
        "is_lead": arrival.lead is not None,
        "relayed_property": relay.place if relay else "",
    }
    if writer := arrival.forwarded:
        found |= {"forwarded_from": writer.address, "forwarded_name": writer.name, "forwarded_subject": writer.subject}
        found["forwarded_text"] = writer.text.replace("\0", "")
    if bounce := arrival.bounce:
        found |= {"bounced": list(bounce.addresses), "bounce_is_a_delay": not bounce.permanent}
        found |= {"bounce_reason": bounce.reason, "bounce_status": bounce.status}
    return found


def _answered(session: Session, arrival: Arrival) -> Outgoing | None:
    if invitation := own_mail.inviting(session, arrival):
        return invitation
    if arrival.channel is Channel.EMAIL:
        return next(iter(own_mail.named(session, arrival.tokens, arrival.references)), None)
    # A chat, a text and a call have no threads: each line follows the last that Clara said there.
    said = sa.select(Outgoing).filter_by(to=arrival.sender, channel=arrival.channel, held_by=None)
    said = said.filter_by(thread=arrival.call).where(Outgoing.state.in_((*SENT, Delivery.UNKNOWN)))
    if arrival.written_at:  # fetched late, and timed in whole seconds
        said = said.where(Outgoing.at <= arrival.written_at + timedelta(seconds=1))
    return session.scalar(said.order_by(Outgoing.id.desc()).limit(1))
