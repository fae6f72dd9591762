"""Who a message is from. People match by hard keys only, and staff match first."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation import outcomes
from clara.leasing import leads
from clara.loop import proof
from clara.outbox import routing
from clara.records import (
    Channel,
    Contact,
    LeadEnd,
    Message,
    MessageKind,
    Outgoing,
    Person,
    Property,
    Stage,
    Suppression,
    names,
)
from clara.records.arrival import Arrival, Proof
from clara.records.office import staff_at
from clara.records.people import person_at
from clara.runtime import Clara
from clara.text.no_reply import takes_no_replies

_ADDRESS_FIELD = {Channel.EMAIL: "email", Channel.TEXT: "phone", Channel.CHAT: "chat_id"}


def identify(clara: Clara, session: Session, message: Message, arrival: Arrival) -> None:
    lead = arrival.lead
    visitor = arrival.channel is Channel.CHAT and arrival.proof is not Proof.VOUCHED
    staff = None if visitor or lead else staff_at(session, arrival.sender)
    if staff and not staff.active and arrival.channel in routing.BY_PHONE:
        staff = None  # numbers pass to other people
    written = arrival.kind is MessageKind.MESSAGE

    if staff or arrival.from_sent_folder:
        message.staff = staff
        if written and arrival.channel is Channel.EMAIL:
            _find_the_person_written_to(clara, session, message, arrival)
    elif address := lead.address if lead else arrival.sender:
        if is_ours(clara, session, address):
            return
        message.person = person_at(session, address)
        # A mail that a colleague forwarded has passed no door under its writer's address.
        message.no_reply = arrival.no_reply or (takes_no_replies(address) and not arrival.reply_to)
        if written:
            is_new = message.person is None
            person = message.person or meet(session, address, (lead.name if lead else arrival.sender_name))
            _heard_from(person, arrival, address)
            _note_the_lead(session, person, arrival, is_new=is_new)
            message.person = person
    if written and arrival.channel is Channel.EMAIL and not lead and not arrival.history:
        theirs = proof.is_proven(session, message, staff) if staff else arrival.proof is not Proof.FAILED
        if theirs:
            session.execute(sa.delete(Suppression).filter_by(address=arrival.sender))  # it is alive after all


def meet(session: Session, address: str, name: str = "") -> Person:
    name = names.in_order(" ".join(name.split())[:80])
    person = Person(name="" if "@" in name else name, contacts=[Contact(address=address)])
    session.add(person)
    return person


def sender_of(session: Session, message: Message) -> Person:
    """Who sent a message that was at first taken for a machine's, when nothing was noted of them."""
    person = message.person or person_at(session, message.sender) or meet(session, message.sender)
    if (field := _ADDRESS_FIELD.get(message.channel)) and not getattr(person, field):
        _writes_from(person, message.channel, message.sender)
    return person


def is_her_mailbox(clara: Clara, address: str) -> bool:
    local, at, domain = address.partition("@")
    return clara.company.address in (address, local.partition("+")[0] + at + domain)


def is_ours(clara: Clara, session: Session, address: str) -> bool:
    """Whether this is Clara's address or a property's, with or without a token after a plus."""
    local, at, domain = address.partition("@")
    plain = local.partition("+")[0] + at + domain
    if is_her_mailbox(clara, address):
        return True
    return (
        bool(at)
        and session.scalar(sa.select(Property.id).where(Property.email.in_({address, plain})).limit(1)) is not None
    )


def _heard_from(person: Person, arrival: Arrival, address: str) -> None:
    if arrival.channel is Channel.CALL:  # caller ID can be faked, so a call never changes where Clara writes
        person.channel = person.channel if person.id else Channel.CALL
        person.phone = person.phone or (address if routing.is_number(address) else "")
        return
    if arrival.lead and person.as_of and person.email:  # nor does an address that was typed into a form
        return
    if arrival.history and getattr(person, _ADDRESS_FIELD[arrival.channel]):
        return
    _writes_from(person, arrival.channel, address)
    if arrival.lead and not person.as_of:
        person.source = person.source or arrival.lead.source
        person.stated_phone = person.stated_phone or arrival.lead.phone


def _writes_from(person: Person, channel: Channel, address: str) -> None:
    setattr(person, _ADDRESS_FIELD[channel], address)
    person.channel = channel
    if channel is Channel.TEXT:
        person.may_text = True


def _note_the_lead(session: Session, person: Person, arrival: Arrival, *, is_new: bool) -> None:
    if not is_new and person.stage is not Stage.PROSPECT:
        return
    stated = (arrival.lead.stated_email, arrival.lead.phone) if arrival.lead else ()
    if arrival.history:
        leads.end(leads.enter(session, person, *stated), LeadEnd.EARLIER)
    elif arrival.lead:
        leads.enter(session, person, *stated)
    elif is_new and arrival.channel is not Channel.CHAT:
        leads.recognise(session, person, arrival.sender)


def _find_the_person_written_to(clara: Clara, session: Session, message: Message, arrival: Arrival) -> None:
    """Staff mail with an outsider among its recipients has reached that person without Clara."""
    recipients = (*arrival.to, *arrival.cc)[:20]
    ours = {address for address in recipients if _reaches_clara(clara, session, arrival, address)}
    if message.hazards and not message.answers_id and arrival.to and arrival.to[0] in ours:
        return  # a report to the office, whoever else is copied
    outside = [address for address in recipients if address not in ours and not staff_at(session, address)]
    people = [person for address in outside if (person := person_at(session, address))]
    # A reply to Clara that also copies a third party, say a contractor, is still a reply to Clara.
    answered = session.get(Outgoing, message.answers_id) if message.answers_id else None
    if answered and answered.staff_id and not ours.isdisjoint(arrival.to):
        askers = {asker.person.current for matter in outcomes.matters_of(session, answered) for asker in matter.askers}
        people = [person for person in people if person in askers]
    known = next(iter(people), None)
    if known is None and outside and (arrival.from_sent_folder or message.answers_id is None):
        known = meet(session, outside[0])
        known.email = outside[0]
    if known:
        message.person, message.direct = known, True
    elif outside:
        message.third_party = True


def _reaches_clara(clara: Clara, session: Session, arrival: Arrival, address: str) -> bool:
    """A mailbox has names that Clara was never told: its account, an alias, a list that it is on."""
    if is_ours(clara, session, address):
        return True
    in_house = address.rpartition("@")[2] == clara.company.address.rpartition("@")[2]
    maybe = not arrival.from_sent_folder and (address in arrival.delivered_to or in_house)
    return maybe and person_at(session, address) is None
