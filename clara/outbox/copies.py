"""Who else gets a mail to a person: those whom they copied, and the address at which they asked for replies.

Anybody can put any address in a mail, so only what is public goes there, and only so much of it.
"""

import re
from collections import Counter
from datetime import timedelta
from email.parser import BytesHeaderParser

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara import clock
from clara.escalation.drafts import Draft, Statement
from clara.guards import balances, privacy
from clara.judges.readings import Scope
from clara.records import Audience, Channel, Hazard, Matter, MatterKind, Message, Outgoing, Person, Property, Purpose
from clara.records.arrival import Proof
from clara.records.matters import SHARED
from clara.records.office import staff_at
from clara.records.outbox import GONE_OR_GOING
from clara.records.people import person_at, why_suppressed
from clara.runtime import Clara
from clara.text.no_reply import takes_no_replies

MOST_COPIED = 4  # a mail to more is a circular, and only its writer is answered
# In a day, to addresses that Clara knows only from other people's mail:
MOST_TO_A_STRANGER = 10
MOST_STRANGERS_OF_ONE = 8
MOST_STRANGERS = 200

_A_COLLEAGUES = (Purpose.RELEASE, Purpose.RELAY)
_FOR_ANYONE = (MatterKind.QUESTION, MatterKind.REQUEST, MatterKind.APPROVAL, MatterKind.UNPLACED, *SHARED)
_SERVERS_OWN = ("Delivered-To", "X-Original-To", "Envelope-To", "Resent-From", "Resent-To", "X-Forwarded-For")
_LINK = re.compile(r"(?:https?://|www\.)[\w.-]{1,200}", re.IGNORECASE)
_BETWEEN_ADDRESSES = re.compile(r"[\s<>,;:()\"]+")
_MOST_LOOKED_AT = 20
_LONGEST_HEADERS = 100_000


def recipients(clara: Clara, session: Session, draft: Draft, person: Person, row: Outgoing) -> tuple[str, list[str]]:
    """The To and the Cc of a mail that is worded, and so far addressed to the person on file."""
    asked = draft.replies_to
    if not (asked and row.to and _is_their_own_mail(asked)) or draft.address:
        return row.to, []
    reply_to, copied = _named(session, asked, person)
    if not (reply_to or copied) or not _is_public(draft, person, asked):
        return row.to, []
    theirs = {row.to, *(contact.address for contact in person.contacts)}
    copied = [each for each in copied if each not in theirs and not _is_the_offices(clara, session, asked, each)]
    named = [reply_to] * bool(reply_to and not _is_the_offices(clara, session, asked, reply_to))
    named += copied if len(copied) <= MOST_COPIED else []
    allowed = [address for address in dict.fromkeys(named) if _takes_mail(session, address)]
    allowed = _within_limits(session, asked, person, row, allowed)
    # Safety instructions always go to the address on file as well.
    to = reply_to if reply_to in allowed and draft.purpose is not Purpose.SAFETY else row.to
    return to, [address for address in allowed if address != to]


def reached(row: Outgoing | None, reply: Message) -> bool:
    """Whether this mail to a person went to the writer of the reply, as its addressee or in Cc."""
    if row is None or row.person is None:
        return False
    if row.to == reply.sender or (reply.person and reply.person.current is row.person.current):
        return True
    return reply.sender in row.cc and reply.proof is not Proof.FAILED


def _is_their_own_mail(message: Message) -> bool:
    by_a_person = message.channel is Channel.EMAIL and not (message.staff or message.direct or message.is_lead)
    return by_a_person and message.proof is not Proof.FAILED and not message.no_reply


def _named(session: Session, asked: Message, person: Person) -> tuple[str, list[str]]:
    """The Reply-To and the other readers that this person named. Somebody whom they copied can add none."""
    if asked.person and asked.person.current is person:
        return asked.reply_to, _addressees(asked)
    earlier = session.get(Outgoing, asked.answers_id) if asked.answers_id else None
    if earlier and earlier.person and earlier.person.current is person:
        return "", [earlier.to, *earlier.cc]
    return "", []


def _addressees(message: Message) -> list[str]:
    """`Message.to` also holds the mailboxes through which it came, which only its headers tell apart."""
    stored = list(dict.fromkeys([*message.to, *message.cc]))[:_MOST_LOOKED_AT]
    if len(stored) < 2:  # that one is how it reached the office
        return []
    headers = BytesHeaderParser().parsebytes(message.raw[:_LONGEST_HEADERS])

    def under(*names: str) -> set[str]:
        values = (str(value) for name in names for value in headers.get_all(name, ()))
        return set(_BETWEEN_ADDRESSES.split(" ".join(values).lower()))

    written = (under("To") | set(message.cc)) - under(*_SERVERS_OWN)
    return [address for address in stored if address in written]


def _is_the_offices(clara: Clara, session: Session, asked: Message, address: str) -> bool:
    mailbox, _, domain = address.partition("@")
    plain = f"{mailbox.partition('+')[0]}@{domain}"
    of_a_property = sa.select(Property.id).where(Property.email.in_({address, plain})).limit(1)
    if plain == clara.company.address or staff_at(session, plain) or session.scalar(of_a_property):
        return True
    # The office has aliases that Clara was never told. It may also share its domain with renters, as at gmail.com.
    in_house = domain == clara.company.address.partition("@")[2] != asked.sender.partition("@")[2]
    return in_house and person_at(session, address) is None


def _takes_mail(session: Session, address: str) -> bool:
    known = person_at(session, address)
    return not (takes_no_replies(address) or why_suppressed(session, address) or (known and known.on_hold))


def _within_limits(session: Session, asked: Message, person: Person, row: Outgoing, named: list[str]) -> list[str]:
    """Her replies repeat the writer's words, so without limits she would carry anyone's spam to strangers."""
    strangers = [address for address in named if person_at(session, address) is None]
    if not strangers:
        return named
    today = sa.select(Outgoing.person_id, Outgoing.to, Outgoing.cc, Message.reply_to)
    today = today.join(Message, Message.id == Outgoing.replies_to_id).where(
        Outgoing.at > clock.now() - timedelta(days=1),
        Outgoing.person_id.is_not(None),
        GONE_OR_GOING,
        (Outgoing.to == Message.reply_to) | sa.cast(Outgoing.cc, sa.Text).contains("@"),
    )
    sent = [(id_, each) for id_, to, cc, other in session.execute(today) for each in (*cc, *[to] * (to == other))]
    counts = Counter(address for _, address in sent)
    of_this_writer = {address for id_, address in sent if id_ == person.id}.union(strangers)
    crowded = len(of_this_writer) > MOST_STRANGERS_OF_ONE or len(counts) >= MOST_STRANGERS
    repeats_a_link = _LINK.search(asked.subject) or any(link in row.text for link in _LINK.findall(asked.text))
    if crowded or (repeats_a_link and not person.as_of):
        return [address for address in named if address not in strangers]
    return [address for address in named if address not in strangers or counts[address] < MOST_TO_A_STRANGER]


def _is_public(draft: Draft, person: Person, asked: Message) -> bool:
    hazards = [*asked.hazards, *(matter.hazard for matter in draft.matters)]
    if Hazard.SELF_HARM in hazards or draft.purpose is Purpose.PROOF_LINK or draft.file_ids:
        return False
    lesson = draft.proposal.lesson if draft.proposal else None
    if lesson and lesson.audience is not Audience.PUBLIC:
        return False
    return all(map(_tells_nothing_private, draft.statements)) and all(
        _may_be_spoken_of(matter, draft, person) for matter in draft.matters
    )


def _tells_nothing_private(statement: Statement) -> bool:
    if statement.from_record or privacy.holds_secret(statement.question, statement.text):
        return False
    if statement.policies:
        return all(policy.audience is Audience.PUBLIC for policy in statement.policies)
    return not balances.speaks_of_one(f"{statement.question}\n{statement.text}")


def _may_be_spoken_of(matter: Matter, draft: Draft, person: Person) -> bool:
    """A colleague's words may tell a record without saying so. The kind of matter and of answer decide."""
    if draft.purpose not in _A_COLLEAGUES:
        # Clara's own words repeat the question, which the others have read only if it was in this very mail.
        asker = matter.asker(person)
        return matter.kind in _FOR_ANYONE or bool(asker and not asker.added)
    if matter.kind in SHARED or (draft.proposal and draft.proposal.version_ids):
        return True
    for_them_alone = bool(person.as_of) and draft.proposal is not None and draft.proposal.scope is Scope.PERSONAL
    personal = any(privacy.personal_in(statement.text) for statement in draft.statements)
    return matter.kind in _FOR_ANYONE and not (for_them_alone or personal)
