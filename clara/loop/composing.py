"""A draft becomes outbox rows: one for each way that it should travel, worded and threaded."""

import re

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation.drafts import Draft
from clara.loop.clara import Clara
from clara.records import Channel, Delivery, Message, MessageKind, Outgoing, Person, Purpose, Staff, Suppression, tokens
from clara.templates.sentences import Line, render, say

PROMPTED = (Purpose.SAFETY, Purpose.ANSWER, Purpose.ACKNOWLEDGEMENT, Purpose.STATUS)
_REPLY_PREFIX = re.compile(r"^(\s*(re|fwd?|rv)\s*:\s*)+", re.IGNORECASE)
_A_NAME = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")

Route = tuple[Channel, str]


def rows_for(clara: Clara, session: Session, draft: Draft) -> list[Outgoing]:
    if isinstance(draft.to, Staff):
        return [_to_staff(clara, session, draft, draft.to, route) for route in _staff_routes(clara, draft, draft.to)]
    return [_to_person(clara, session, draft, draft.to, route) for route in _routes(clara, session, draft, draft.to)]


def carries_token(row: Outgoing) -> bool:
    return row.channel is Channel.EMAIL and row.staff_id is not None and row.purpose is not Purpose.SIGN_IN


def as_sent(row: Outgoing) -> str:
    return f"{row.text}\n{render(say('frame.reference', token=row.token), 'staff')}" if carries_token(row) else row.text


def _routes(clara: Clara, session: Session, draft: Draft, person: Person) -> list[Route]:
    """By the channel that they last used. What comes later also goes where they will find it."""
    if draft.address:
        return [(Channel.EMAIL, draft.address)]
    by_mail = (Channel.EMAIL, person.email or person.stated_email)
    now = draft.replies_to if draft.purpose in PROMPTED else None
    if now and now.channel is not Channel.EMAIL:
        return [(now.channel, now.sender)]
    if now or person.channel is Channel.EMAIL:
        return [by_mail]
    if person.channel is Channel.CHAT:
        return [(Channel.CHAT, person.chat_id), *([by_mail] if by_mail[1] else [])]
    can_text = clara.settings.phone_enabled and person.may_text and not session.get(Suppression, person.phone)
    return [(Channel.TEXT, person.phone) if can_text else by_mail]


def _staff_routes(clara: Clara, draft: Draft, staff: Staff) -> list[Route]:
    """Clara answers a colleague only at the roster's address or number, whatever a message says."""
    asked_by = draft.replies_to.channel if draft.replies_to and draft.replies_to.staff is staff else Channel.EMAIL
    if asked_by is not Channel.EMAIL:
        return [(asked_by, staff.email if asked_by is Channel.CHAT else staff.phone)]
    also_text = draft.as_text and staff.phone and clara.settings.phone_enabled
    return [(Channel.EMAIL, staff.email), *([(Channel.TEXT, staff.phone)] if also_text else [])]


def _to_person(clara: Clara, session: Session, draft: Draft, person: Person, route: Route) -> Outgoing:
    row = _row(clara, draft, route)
    row.person, row.person_id = person, person.id
    office = draft.place.name if draft.place else clara.company.name

    def word(line: Line) -> str:
        return render(line, person.language, person=person, place=draft.place, office=office, channel=row.channel)

    parts = list(map(word, draft.lines))
    if not person.introduced:  # in an emergency, what to do comes first
        parts.insert(len(parts) if draft.purpose is Purpose.SAFETY else 0, word(say("introduction")))
    name = _A_NAME.fullmatch(person.name.partition(" ")[0])
    row.text = word(say(f"frame.{row.channel}", body="\n\n".join(parts), first_name=name[0] if name else ""))
    if row.channel is Channel.EMAIL:
        row.subject = word(draft.subject or say("subject"))
        if not draft.subject and (theirs := _their_mail(session, draft, person)):
            _reply_to(row, theirs)
    return row


def _to_staff(clara: Clara, session: Session, draft: Draft, staff: Staff, route: Route) -> Outgoing:
    row = _row(clara, draft, route)
    row.staff, row.staff_id = staff, staff.id

    def word(line: Line) -> str:
        return render(line, "staff", company=clara.company.name, base_url=clara.settings.base_url)

    lines = [draft.as_text] if row.channel is Channel.TEXT and draft.as_text else draft.lines
    row.text = word(say(f"frame.{row.channel}", body="\n\n".join(map(word, lines))))
    if row.channel is not Channel.EMAIL:
        return row
    row.cc = [colleague.email for colleague in draft.cc]
    usual = say("subject.matter", matter=draft.matters[0]) if draft.matters else say("subject.plain")
    row.subject = word(draft.subject or usual)
    if draft.subject:
        return row
    if draft.replies_to and draft.replies_to.channel is Channel.EMAIL:
        _reply_to(row, draft.replies_to)
    elif draft.matters and (earlier := _earlier_mail(session, row)):
        row.subject = f"Re: {row.subject}"
        row.references, row.thread = [*earlier.references, earlier.mail_id], earlier.thread
    return row


def _row(clara: Clara, draft: Draft, route: Route) -> Outgoing:
    channel, to = route
    token = tokens.new()
    mail_id = f"<{token}@{clara.company.address.partition('@')[2]}>" if channel is Channel.EMAIL else ""
    return Outgoing(
        token=token,
        purpose=draft.purpose,
        channel=channel,
        state=Delivery.PENDING,
        at=clock.now(),
        to=to,
        mail_id=mail_id,
        thread=mail_id,
        references=[],
        file_ids=list(draft.file_ids),
        property_id=draft.place.id if draft.place else None,
        matter_id=draft.matters[0].id if draft.matters else None,
        matter_ids=[matter.id for matter in draft.matters],
        replies_to_id=draft.replies_to.id if draft.replies_to else None,
        offer=draft.offer.dump() if draft.offer else {},
        extras=draft.extras,
        version_ids=[version.id for statement in draft.statements for version in statement.versions],
    )


def _reply_to(row: Outgoing, message: Message) -> None:
    if subject := _REPLY_PREFIX.sub("", message.subject[:300]).strip():
        row.subject = f"Re: {subject}"
    if message.mail_id:
        row.references = [*reversed(message.references), message.mail_id]
        row.thread = row.references[0][:900]


def _their_mail(session: Session, draft: Draft, person: Person) -> Message | None:
    if draft.replies_to and draft.replies_to.channel is Channel.EMAIL:
        return draft.replies_to
    theirs = sa.select(Message).filter_by(person=person, channel=Channel.EMAIL, kind=MessageKind.MESSAGE, direct=False)
    return session.scalar(
        theirs.filter_by(property_id=draft.place and draft.place.id).order_by(Message.id.desc()).limit(1)
    )


def _earlier_mail(session: Session, row: Outgoing) -> Outgoing | None:
    """The first mail to this colleague about this matter alone."""
    about = sa.select(Outgoing).filter_by(matter_id=row.matter_id, staff_id=row.staff_id, channel=Channel.EMAIL)
    return next((r for r in session.scalars(about.order_by(Outgoing.id).limit(5)) if len(r.matter_ids) == 1), None)
