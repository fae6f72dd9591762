"""The snapshot for a colleague's message."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.decisions.snapshots import MatterInHand, MessageSnapshot, Policies, StaffSnapshot
from clara.decisions.staff import instructions
from clara.decisions.staff.message import answers_in, references_done
from clara.escalation.owners import team_at
from clara.loop import identity, which_property
from clara.loop.snapshots import record_facts, repairs, rows, sisters, tours
from clara.loop.snapshots.instructions import added_to
from clara.records import SENT, Awaited, Channel, Delivery, Matter, Message, Outgoing, Policy, Property, Staff
from clara.records.office import properties_of, staff_at
from clara.runtime import Clara
from clara.teaching.recall import recall
from clara.text import wording

MOST_PROPERTIES_SEARCHED = 10  # for a policy, when they name none
TEXTS_COUNT_FOR = timedelta(days=14)
WAITS_FOR_A_NUMBER = timedelta(hours=1)


def read(clara: Clara, session: Session, base: MessageSnapshot) -> StaffSnapshot:
    message, answered = base.message, base.answered
    about = base.about if answered and (answered.staff_id or not message.direct) else []
    staff = message.staff or (about[0].owner if about else None)
    others = [address for address in (*message.to, *message.cc)[:20] if not identity.is_her_mailbox(clara, address)]
    confirms = session.get(Message, answered.offer["confirms"]) if answered and "confirms" in answered.offer else None
    numbers = references_done(message, base.about)
    done = {matter.id: matter for matter in rows.matters(session, numbers)}
    seen = StaffSnapshot(
        **vars(replace(base, about=about)),
        staff=staff,
        theirs=properties_of(session, staff) if staff else (),
        offered_at=session.get(Property, answered.property_id) if answered and answered.property_id else None,
        prompt=session.get(Message, answered.replies_to_id) if answered and answered.replies_to_id else None,
        doubted=confirms if confirms and confirms.waits_for is Awaited.CONFIRMATION else None,
        copied=list(dict.fromkeys(filter(None, (staff_at(session, address) for address in others)))),
        only_copied=bool(message.to and message.cc)
        and not any(identity.is_ours(clara, session, to) for to in message.to),
        forwards_a_person=bool(message.forwarded_from) and not staff_at(session, message.forwarded_from or ""),
        texted=texted(session, message),
        said_done={number: done.get(number) for number in numbers},
        unnumbered=_unnumbered(session, message),
        tour_words=tours.of_their_own_mail(clara, session, base),
        **tours.for_a_colleague(clara, session, answered),
    )
    seen = added_to(session, seen)
    words = _words_by_matter(session, seen)
    places = [*(matter.place for matter in words), seen.offered_at]
    if staff and not message.direct and (not about or instructions.changes_the_subject(seen)):
        seen = replace(seen, named=seen.named or which_property.named_in(session, message.words))
        if message.files and not (seen.named or seen.unfinished):
            seen = replace(seen, named=which_property.named_in(session, message.subject))
        places += instructions.places_meant(seen)[:MOST_PROPERTIES_SEARCHED]
    policies = policies_at(session, places, staff if wording.speaks_of_all(message.words) else None)
    in_hand = {matter.id: matter_in_hand(session, matter, policies, its_words) for matter, its_words in words.items()}
    for matter, its_words in words.items() if message.staff and not message.direct else ():
        found = sisters.pointed_at(session, matter, its_words, seen.theirs)
        in_hand[matter.id] = replace(in_hand[matter.id], at_a_sister=found)
    touched = [matter.property_id for matter in (*about, *words, *done.values())]
    touched += [seen.tour.property_id] if seen.tour else []
    locks = [*base.locks, *touched] if base.locks else None
    return replace(seen, locks=locks, policies=policies, in_hand=in_hand)


def policies_at(session: Session, places: Iterable[Property | None], or_all_of: Staff | None = None) -> Policies:
    everywhere = properties_of(session, or_all_of) if or_all_of and or_all_of.manages else []
    return {place.id: recall(session, place) for place in dict.fromkeys([*places, *everywhere]) if place}


def matter_in_hand(session: Session, matter: Matter, policies: Policies, words: str = "") -> MatterInHand:
    team, person = team_at(session, matter.place), matter.first_person
    return MatterInHand(
        matter,
        team,
        team.today,
        policies.get(matter.property_id or 0, ()),
        taught=session.get_one(Policy, matter.policy_id).current if matter.policy_id else None,
        facts=record_facts.on_file(session, person, matter.place) if person and matter.place else {},
        named=() if matter.place else which_property.named_in(session, words),
    )


def texted(session: Session, message: Message) -> dict[Matter, Outgoing]:
    """Clara's last text to a colleague about each matter, as of when they sent this text."""
    if message.channel is not Channel.TEXT or message.staff is None:
        return {}
    to_them = sa.select(Outgoing).filter_by(to=message.sender, channel=Channel.TEXT, staff_id=message.staff_id)
    lately = Outgoing.at.between(message.at - TEXTS_COUNT_FOR, message.at)
    sent = session.scalars(to_them.where(lately, Outgoing.state.in_((*SENT, Delivery.UNKNOWN))).order_by(Outgoing.id))
    last = repairs.mailed_about(session, message) | {row.matter_ids[0]: row for row in sent if len(row.matter_ids) == 1}
    return {matter: last[matter.id] for matter in rows.matters(session, sorted(last))}


def _words_by_matter(session: Session, seen: StaffSnapshot) -> dict[Matter, str]:
    """The matters that the message may act on, each with the words that are about it."""
    message = seen.message
    if message.direct and message.person:
        theirs: Sequence[Matter] = rows.own_matters(session, message.person.current)
        visible = (
            m for m in theirs if m.unanswered and (message.staff is None or message.staff.may_see(m.property_id))
        )
        return dict.fromkeys(visible, message.text)
    return {seen.about[index]: words for index, words in answers_in(message, seen.about).items()} if seen.about else {}


def _unnumbered(session: Session, message: Message) -> Message | None:
    if message.channel is not Channel.TEXT:
        return None
    theirs = sa.select(Message).filter_by(sender=message.sender, waits_for=Awaited.MATTER_NUMBER)
    return session.scalar(
        theirs.where(Message.at > clock.now() - WAITS_FOR_A_NUMBER).order_by(Message.id.desc()).limit(1)
    )
