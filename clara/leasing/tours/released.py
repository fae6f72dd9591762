"""Which of a colleague's words to a person may settle a tour, whether Clara passes them on or they send their own."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.escalation import owners, visitors
from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer, TourWords
from clara.judges.commands.tours import BOOK, LONGEST, names_a_tour, names_an_hour
from clara.leasing import leads
from clara.leasing.tours import bookings
from clara.records import Matter, MatterKind, Message, Person, Property, Purpose, Role, Staff, Stage, Tour
from clara.records.people import identities

MOST_REFERENCES = 20
_MAY_ASK_FOR_ONE = (MatterKind.QUESTION, MatterKind.REQUEST, MatterKind.PERSONAL, MatterKind.HUMAN, MatterKind.DIRECT)


class OwnMail(NamedTuple):
    person: Person
    author: Staff
    asked: Message | None  # the person's latest in its thread
    tour: Tour | None  # that they have already


def mark(session: Session, draft: Draft) -> None:
    """Have the words that Clara passes on read once they have really gone."""
    person, proposal = draft.to, draft.proposal
    if draft.purpose not in (Purpose.RELEASE, Purpose.RELAY) or not (draft.statements and draft.matters):
        return
    matter, said = draft.matters[0], draft.statements[0]
    if not isinstance(person, Person) or person.stage is Stage.VENDOR or matter.kind not in _MAY_ASK_FOR_ONE:
        return
    asker = matter.asker(person)
    if asker is None or said.policies:
        return
    named = names_a_tour(said.question, said.text, asker.words, asker.message.subject)
    timed = names_an_hour(f"{asker.message.words}\n\n{said.text}") and _is_shopping(session, person)
    if named or timed or (matter.place and bookings.upcoming(session, person, matter.place)):
        author_id = proposal.author_id if proposal and proposal.author_id else matter.owner.id
        words = TourWords(text=said.text, author_id=author_id, not_in_the_chat=visitors.withholds(draft))
        words.question = "" if asker.added or said.question in asker.message.words else said.question
        draft.offer = Offer(tour_words=words)


def _is_shopping(session: Session, person: Person) -> bool:
    lead = leads.lead_of(session, person) if person.stage is Stage.PROSPECT else None
    return bool(lead and lead.shopping_since)


def in_their_own_mail(session: Session, message: Message, place: Property, about: Sequence[Matter]) -> OwnMail | None:
    """None unless it is a colleague's mail, seen in the Sent folder or by Cc, that is about a tour."""
    if not (message.direct and message.person) or place.is_off or message.person.current.on_hold:
        return None
    person = message.person.current
    tour = next(iter(bookings.upcoming(session, person, place)), None)
    if not (tour or person.stage in bookings.MAY_RENT):
        return None
    # It may answer their mail, or Clara's request about it.
    on_matters = [asker.message.id for matter in about if (asker := matter.asker(person))]
    in_thread = Message.mail_id.in_(message.references[:MOST_REFERENCES]) | Message.id.in_(on_matters)
    theirs = sa.select(Message).where(Message.person_id.in_(identities(person.id)), ~Message.direct, in_thread)
    thread = session.scalars(theirs.order_by(Message.id.desc())).all()
    # Any new address counts as a prospect's, so a "visit" that nobody asked for may be a plumber's.
    unasked = BOOK.has("only_a_tour", f"{message.subject}.\n\n{message.text[:LONGEST]}")
    if not (unasked or any(names_a_tour(each.subject, each.words) for each in thread)):
        return None
    author = message.staff or (tour.host if tour else owners.first(session, place, Role.LEASING))
    return OwnMail(person, author, next(iter(thread), None), tour) if author.may_see(place.id) else None
