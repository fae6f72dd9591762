"""A draft becomes outbox rows: one for each way that it should travel, worded and threaded."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation import visitors
from clara.escalation.drafts import Draft
from clara.judges import trimming
from clara.outbox import copies, hidden_balances, routing, text_length
from clara.outbox.routing import Route
from clara.records import (
    Attachment,
    Channel,
    Delivery,
    Message,
    MessageKind,
    Outgoing,
    Person,
    Purpose,
    Staff,
    files,
    tokens,
)
from clara.records.outbox import GONE_OR_GOING
from clara.runtime import Clara
from clara.templates.sentences import Book, Line, entries, render, say

_REPLY_PREFIX = re.compile(r"^(\s*(re|fwd?|rv)\s*:\s*)+", re.IGNORECASE)
_A_COLLEAGUES = (Purpose.RELEASE, Purpose.RELAY, Purpose.ANNOUNCEMENT)


def rows_for(clara: Clara, session: Session, draft: Draft) -> list[Outgoing]:
    to = draft.to
    if isinstance(to, Staff):
        rows = _rows(clara, draft, routing.to_staff(clara, session, draft, to))
        return [worded for row in rows for worded in _to_staff(clara, session, draft, to, row)]
    rows = _rows(clara, draft, routing.to_person(clara, session, draft, to))
    return [worded for row in rows for worded in _to_person(clara, session, draft, to, row)]


def carries_token(row: Outgoing) -> bool:
    return row.channel is Channel.EMAIL and row.staff_id is not None and row.purpose is not Purpose.SIGN_IN


def as_sent(row: Outgoing) -> str:
    return f"{row.text}\n{render(say('frame.reference', token=row.token), 'staff')}" if carries_token(row) else row.text


def _paragraphs(lines: Sequence[Line], word: Callable[[Line], str]) -> list[str]:
    parts: list[str] = []
    for line in lines:
        parts.append(f"{parts.pop()} {word(line)}" if parts and line.values.get("runs_on") else word(line))
    return parts


def _to_person(clara: Clara, session: Session, draft: Draft, person: Person, row: Outgoing) -> list[Outgoing]:
    row.person, row.person_id = person, person.id
    office = draft.place.name if draft.place else clara.company.name
    in_public = row.channel is Channel.CHAT and visitors.is_unproven(person)
    word = partial(
        _word,
        row.channel,
        person.language,
        person=person,
        place=draft.place,
        office=office,
        in_public=in_public,
        matters=draft.matters,
    )

    forms = (policy.form_id for statement in draft.statements for policy in statement.policies)
    row.file_ids = [*row.file_ids, *dict.fromkeys(files.of_form(id_) for id_ in forms if id_)]
    lines = draft.lines
    if in_public and visitors.withholds(draft):
        lines, row.file_ids = [say("not_in_the_chat")], []
        row.asks_for_email |= not person.stated_email
    parts = _paragraphs(lines, word)
    words, first_text = "\n\n".join(parts), row.channel is Channel.TEXT and not _was_texted(session, row.to)
    from_the_team = draft.purpose in _A_COLLEAGUES and bool(draft.statements) and lines is draft.lines
    signed = from_the_team and row.channel is Channel.EMAIL  # its signature says who Clara is
    if first_text or not (person.introduced or signed or row.channel is Channel.CALL):  # a call's greeting has said it
        # In an emergency, what to do comes first.
        parts.insert(len(parts) if draft.purpose is Purpose.SAFETY else 0, word(say("introduction")))
    if row.channel is Channel.TEXT:
        links = f"{clara.settings.base_url}/texted/{row.token}"
        parts += [word(say("phone.file", url=f"{links}/{number}")) for number in range(1, len(row.file_ids) + 1)]
        parts += [word(say("phone.how_to_stop"))] * (first_text and not routing.overrides_stop(row))
    frame = {"first_name": person.first_name, "from_the_team": from_the_team}
    greeted = from_the_team and trimming.greets(parts[0], person.name)
    row.text = word(say(f"frame.{row.channel}", body="\n\n".join(parts), greeted=greeted, **frame))
    if row.channel is Channel.TEXT:
        return _as_texts(clara, session, draft, row, words)
    if row.channel is Channel.EMAIL:
        row.to, row.cc = copies.recipients(clara, session, draft, person, row)
        row.subject = word(draft.subject or say("subject"))
        if not draft.subject and (theirs := _their_mail(session, draft, person)):
            _reply_to(row, theirs)
    return [row]


def _to_staff(clara: Clara, session: Session, draft: Draft, staff: Staff, row: Outgoing) -> list[Outgoing]:
    row.staff, row.staff_id = staff, staff.id
    word = partial(_word, row.channel, "staff", company=clara.company.name, base_url=clara.settings.base_url)
    all_may_see = all(reader.sees_balances for reader in (staff, *draft.cc))
    if not all_may_see and any(matter.is_repair for matter in draft.matters):
        sent_in = session.scalars(sa.select(Attachment).where(Attachment.id.in_(row.file_ids))) if row.file_ids else ()
        ledgers = {file.id for file in sent_in if hidden_balances.may_be_a_ledger(session, file)}
        row.file_ids = [id_ for id_ in row.file_ids if id_ not in ledgers]

    def shown(line: Line) -> str:
        return word(line) if all_may_see else hidden_balances.hide_in_mail(draft, line, word(line))

    lines = draft.lines
    if draft.as_text and row.also_mailed:
        lines, row.offer = [draft.as_text], {}  # SEND acts only on words that were shown
    words = "\n\n".join(map(shown, lines))
    row.text = word(say(f"frame.{row.channel}", body=words, matters=draft.matters))
    if row.channel is not Channel.EMAIL:
        return _as_texts(clara, session, draft, row, words) if row.channel is Channel.TEXT else [row]
    row.cc = [colleague.email for colleague in draft.cc]
    usual = say("subject.matter", matter=draft.matters[0]) if draft.matters else say("subject.plain")
    row.subject = shown(draft.subject or usual)
    if draft.subject:
        return [row]
    if draft.replies_to and draft.replies_to.channel is Channel.EMAIL:
        _reply_to(row, draft.replies_to)
    elif draft.matters and (earlier := _earlier_mail(session, row)):
        row.subject = f"Re: {row.subject}"
        row.references, row.thread = [*earlier.references, earlier.mail_id], earlier.thread
    return [row]


def _word(channel: Channel, book: Book, line: Line, **context: object) -> str:
    """In the channel's own wording, where the sentence has one."""
    own = f"by_{channel}.{line.template}"
    return render(Line(own, line.values) if own in entries(book) else line, book, channel=channel, **context)


def _as_texts(clara: Clara, session: Session, draft: Draft, row: Outgoing, words: str) -> list[Outgoing]:
    """One row a text. Each keeps the whole of the words, to go by email should it fail."""
    row.sender_number, row.whole_text = routing.our_number(clara, session, draft, row.to), words
    row.text, *rest = text_length.parts(text_length.compact(row.text))
    rows = [row]
    for text in rest:
        more = _row(clara, draft, (row.channel, row.to))
        more.text, more.offer, more.also_mailed = text, row.offer, row.also_mailed
        more.sender_number, more.whole_text = row.sender_number, words
        more.person, more.person_id, more.staff, more.staff_id = row.person, row.person_id, row.staff, row.staff_id
        rows.append(more)
    return rows


def _was_texted(session: Session, number: str) -> bool:
    earlier = sa.select(Outgoing.id).filter_by(to=number, channel=Channel.TEXT)
    return session.scalar(earlier.where(GONE_OR_GOING).limit(1)) is not None


def _rows(clara: Clara, draft: Draft, routes: list[Route]) -> list[Outgoing]:
    rows = [_row(clara, draft, route) for route in routes]
    for row in rows:
        if row.channel is Channel.TEXT and any(other.channel is Channel.EMAIL for other in rows):
            row.also_mailed = True
    return rows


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
        due_at=draft.not_before or clock.now(),
        to=to,
        mail_id=mail_id,
        thread=draft.replies_to.call if draft.replies_to and channel is Channel.CALL else mail_id,
        references=[],
        file_ids=list(draft.file_ids),
        property_id=draft.place.id if draft.place else None,
        matter_id=draft.matters[0].id if draft.matters else None,
        matter_ids=[matter.id for matter in draft.matters],
        replies_to_id=draft.replies_to.id if draft.replies_to else None,
        offer=draft.offer.dump() if draft.offer else {},
        invitation=draft.invitation if channel is Channel.EMAIL else "",
        written_in_id=draft.written_in_id,
        announcement_id=draft.announcement_id,
        has_news=draft.has_news,
        confirms_stop=draft.confirms_stop,
        also_mailed=False,
        asks_for_email=draft.asks_for_email,
        did_you_mean=draft.did_you_mean,
        awaits=draft.awaits,
        callback_arranged=draft.callback_arranged,
        hangs_up=draft.hangs_up,
        transfer=draft.transfer,
        version_ids=[policy.version_id for statement in draft.statements for policy in statement.policies],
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
    about = about.where(Outgoing.state != Delivery.DROPPED)
    return next((r for r in session.scalars(about.order_by(Outgoing.id).limit(5)) if len(r.matter_ids) == 1), None)
