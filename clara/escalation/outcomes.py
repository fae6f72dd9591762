"""What follows for a matter when one of its messages is accepted, or will never arrive."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation import matters, owners, paging, states
from clara.escalation.drafts import Draft, to_staff
from clara.escalation.offers import Offer
from clara.escalation.requests import request
from clara.records import (
    UNDER_WAY,
    Channel,
    Event,
    Matter,
    MatterKind,
    Message,
    Outgoing,
    Property,
    Purpose,
    Role,
    State,
    WakeKind,
    wakes,
)
from clara.records.outbox import GONE_OR_GOING
from clara.templates.sentences import Line, say


def accepted(session: Session, row: Outgoing) -> None:
    words = row.offer.get("tour_words")
    if words and not (words.get("not_in_the_chat") and row.channel is Channel.CHAT):
        wakes.add_once(
            session, WakeKind.TOUR_WORDS, f"tour:{row.id}", lane=f"person:{row.person_id}", subject_id=row.id
        )
    if row.purpose is Purpose.RELEASE:
        for matter in matters_of(session, row):
            _resolve_if_sent(session, matter)


def lost(session: Session, row: Outgoing) -> list[Draft]:
    """Follow up on a message that bounced, was refused or had nowhere to go: try email, or tell staff."""
    if again := _by_email(session, row):
        return [again]
    if row.staff:
        return _colleague_unreached(session, row)
    if row.person is None or row.purpose is Purpose.PROOF_LINK or _reached_another_way(session, row):
        return []
    why = say("why.undelivered", row=row)
    if row.purpose is Purpose.ANSWER:
        return [reask(session, row, why)]
    if row.written_in_id and not row.matter_ids and (writer := session.get_one(Message, row.written_in_id).staff):
        return [Draft(Purpose.ALERT, writer, [why])]
    drafts = []
    for matter in matters_of(session, row):
        asker = matter.asker(row.person.current)
        if asker is None:
            continue
        if row.purpose is Purpose.RELEASE and not matter.unanswered:
            if len(matter.askers) > 1:
                drafts.append(request(session, matters.split_off(session, matter, [asker]), why))
                _resolve_if_sent(session, matter)
            elif states.can(matter, Event.REOPENED):
                drafts += matters.reopen(session, matter, "the answer did not arrive", why)
            else:
                drafts.append(reask(session, row, why))
        elif row.purpose is Purpose.SAFETY and matter.hazard and matter.unanswered:
            asker.reported = False  # the page says that the instructions did not arrive
            paging.soon(session, matter)
        elif row.purpose is Purpose.RELAY and matter.state is State.WAITING_ON_CUSTOMER:
            states.move(session, matter, Event.HANDED_BACK, "the question did not arrive")
            asker.promise_at = None
            drafts.append(request(session, matter, why))
        elif matter.unanswered and (asker.promise_at or row.purpose not in (Purpose.CHECK_IN, Purpose.STATUS)):
            asker.promise_at = None  # she cannot keep it, so the owner is told instead
            drafts.append(to_staff(matter.owner, matter, Purpose.ALERT, why))
    return drafts


def sending_again(session: Session, row: Outgoing) -> None:
    """A failed answer is being retried, so the matter that its failure reopened is answered once more."""
    for matter in matters_of(session, row) if row.purpose is Purpose.RELEASE else ():
        if matter.state is State.WAITING_ON_STAFF and matter.answer and matter.answer in row.text:
            states.move(session, matter, Event.ANSWERED, "sent again")


def reask(session: Session, row: Outgoing, why: Line) -> Draft:
    """Clara's own answer has failed somebody: put their question to staff."""
    assert row.person
    message = session.get_one(Message, row.replies_to_id)
    place = session.get(Property, row.property_id) if row.property_id else None
    matter = matters.open_matter(session, place, MatterKind.PERSONAL, Role.LEASING, message.words)
    matters.add_asker(session, matter, row.person, message, message.words)
    return request(session, matter, why)


def stuck(session: Session, row: Outgoing) -> list[Draft]:
    """Alert staff to a message that keeps failing to leave, so that they can reach its recipient another way."""
    waiting = matters_of(session, row)
    place = session.get(Property, row.property_id) if row.property_id else None
    staff = waiting[0].owner if waiting and row.person else owners.first(session, place, Role.ADMIN)
    line, subject = say("alert.stuck", row=row, matters=waiting), say("subject.stuck", row=row)
    return [Draft(Purpose.ALERT, staff, [line], place, subject=subject, about=row, as_text=subject)]


def matters_of(session: Session, row: Outgoing) -> list[Matter]:
    return [matter for id_ in row.matter_ids if (matter := session.get(Matter, id_))]


def _resolve_if_sent(session: Session, matter: Matter) -> None:
    unsent = (
        sa.select(Outgoing.id)
        .filter_by(matter_id=matter.id, purpose=Purpose.RELEASE)
        .where(Outgoing.state.in_(UNDER_WAY))
    )
    if matter.state is State.SENDING and session.scalar(unsent.limit(1)) is None:
        states.move(session, matter, Event.ACCEPTED)


def _by_email(session: Session, row: Outgoing) -> Draft | None:
    """What could not be texted, or was not heard on a call, goes to the email address on file."""
    reader = row.staff or (row.person and row.person.current)
    by_phone = row.channel in (Channel.TEXT, Channel.CALL)
    if not (by_phone and reader and reader.email) or row.also_mailed or row.confirms_stop:
        return None
    row.needs_look = False
    return Draft(
        row.purpose,
        reader,
        [say("same_words", text=row.whole_text or row.text)],
        session.get(Property, row.property_id) if row.property_id else None,
        matters_of(session, row),
        session.get(Message, row.replies_to_id) if row.replies_to_id else None,
        offer=Offer.model_validate(row.offer),
        file_ids=row.file_ids,
        about=row if row.person else None,
        address=reader.email,
    )


def _reached_another_way(session: Session, row: Outgoing) -> bool:
    """The same words went, or are going, by email or text. A chat may be closed, so it does not count."""
    twins = sa.select(Outgoing.id).filter_by(
        person_id=row.person_id, replies_to_id=row.replies_to_id, purpose=row.purpose
    )
    elsewhere = (
        Outgoing.channel.not_in((row.channel, Channel.CHAT)),
        GONE_OR_GOING,
        Outgoing.at >= row.at,
    )
    return session.scalar(twins.where(*elsewhere).limit(1)) is not None


def _colleague_unreached(session: Session, row: Outgoing) -> list[Draft]:
    if row.channel is not Channel.EMAIL or row.purpose not in (
        Purpose.REQUEST,
        Purpose.NAG,
        Purpose.PAGE,
        Purpose.LIST,
        Purpose.READ_BACK,
    ):
        return []
    why = say("why.bounced", staff=row.staff)
    theirs = [m for m in matters_of(session, row) if m.unanswered and m.owner is row.staff]
    theirs = [m for m in theirs if m.paging or not m.hazard]  # whoever has taken an emergency on keeps it
    return [draft for matter in theirs for draft in matters.pass_on(session, matter, why)]
