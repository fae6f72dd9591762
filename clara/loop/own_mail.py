"""Finding Clara's own mail in what arrives: the mail that a reply answers, and her own copies."""

import re
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.outbox import composing, receipts
from clara.records import (
    Channel,
    Delivery,
    Outgoing,
    locks,
)
from clara.records.arrival import Arrival
from clara.runtime import Clara

LATEST_REFERENCES = 50
LATEST_SENT = 500  # to one address, among which a copy's original is looked for

_LAYOUT = re.compile(r"<[^<>\s]{1,2000}+>|[\W_]")  # white space, marks and the links that Exchange spells out


def named(session: Session, tokens: Sequence[str], references: Sequence[str]) -> list[Outgoing]:
    """The outbox rows that a mail refers to by token or Message-ID, starting with the one that it directly answers."""
    tokens, references = tokens[:LATEST_REFERENCES], references[:LATEST_REFERENCES]
    if not tokens and not references:
        return []
    order = [*references[:1], *tokens, *references[1:]]
    rows = session.scalars(sa.select(Outgoing).where(Outgoing.token.in_(tokens) | Outgoing.mail_id.in_(references)))
    return sorted(rows, key=lambda row: min(order.index(name) for name in (row.token, row.mail_id) if name in order))


def inviting(session: Session, arrival: Arrival) -> Outgoing | None:
    """The invitation that a calendar's answer is to. Such a mail names the event, and no mail."""
    if not arrival.event:
        return None
    theirs = sa.select(Outgoing).where(Outgoing.to == arrival.sender, Outgoing.invitation != "")
    return session.scalar(
        theirs.where(Outgoing.offer["tour"].as_string() == arrival.event).order_by(Outgoing.id.desc())
    )


def is_hers(clara: Clara, session: Session, arrival: Arrival) -> bool:
    """Whether this is a copy of Clara's own mail.

    A copy in the Sent folder also marks the mail as sent, and gives the Message-ID that the provider assigned.
    """
    if not arrival.from_sent_folder and (arrival.sender != clara.company.address or arrival.lead):
        return False
    own = named(
        session, [arrival.own_token] if arrival.own_token else [], [arrival.message_id] if arrival.message_id else []
    )
    if not (row := own[0] if own else _with_the_same_words(session, arrival)):
        return False
    if arrival.from_sent_folder:
        locks.lock(session, [row.property_id] if row.property_id else None)  # its courier may be accepting it
        session.refresh(row)
        row.mail_id = arrival.message_id or row.mail_id
        if row.state is Delivery.UNKNOWN or (row.state is Delivery.PENDING and row.resent):
            receipts.accept(session, row)
    return True


def _with_the_same_words(session: Session, arrival: Arrival) -> Outgoing | None:
    """Graph may drop her headers and replace the Message-ID. A colleague who quotes her mail adds words to it."""
    # A token finds the mail too, since Exchange turns a colleague's alias into their main address.
    addressed = Outgoing.to.in_(arrival.to[:1]) | Outgoing.token.in_(arrival.tokens[:LATEST_REFERENCES])
    sent = sa.select(Outgoing).where(addressed, Outgoing.channel == Channel.EMAIL, Outgoing.sent_at.is_not(None))
    subject, words = _letters(arrival.subject), _letters(arrival.whole_text)
    same = [
        row
        for row in session.scalars(sent.order_by(Outgoing.id.desc()).limit(LATEST_SENT))
        if _letters(row.subject) == subject and _letters(composing.as_sent(row)) == words
    ]

    def distance(row: Outgoing) -> tuple[bool, bool, float, int]:
        """Sort key for mails with the same words: prefer no copy seen yet, then the same thread, then the time."""
        apart = abs((row.sent_at - arrival.written_at).total_seconds()) if row.sent_at and arrival.written_at else 0
        return row.token not in row.mail_id, row.references[-1:] != list(arrival.references[:1]), apart, row.id

    return min(same, key=distance, default=None)


def _letters(text: str) -> str:
    return _LAYOUT.sub("", text)
