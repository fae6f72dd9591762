"""Reading the mailbox's old mail into memory. Nothing is stored or marked as read, and no cursor moves."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from clara.loop import own_mail
from clara.mailbox import connect, keeping, letters
from clara.mailbox.sources import Listed, Source, Withheld
from clara.records import MessageKind
from clara.records.arrival import Arrival
from clara.records.raw_mail import Origin
from clara.runtime import Clara

MOST = 5000  # mails received, and as many sent. Graph lists no more of a folder.
LONGEST = 10_000  # characters kept of a mail


@dataclass
class Earlier:
    mails: list[Arrival] = field(default_factory=list)  # what people wrote, without its bytes
    automatic: int = 0  # Clara's own among them
    unreadable: int = 0
    over_the_limit: int = 0
    missing: str = ""  # a line on folders that are not there


def read(clara: Clara, since: datetime, progress: Callable[[int, int], None]) -> Earlier:
    staff = letters.staff_addresses(clara)
    with closing(connect.onlooker(clara)) as source:
        listed = source.earlier(since)
        # One folder after the other, which saves IMAP from opening them in turns.
        sides = ([mail for mail in listed if mail.from_sent_folder is sent] for sent in (False, True))
        newest = [mail for side in sides for mail in side[-MOST:]]
        found = Earlier(over_the_limit=len(listed) - len(newest), missing=source.missing)
        for done, mail in enumerate(newest, 1):
            arrival = _download(clara, source, mail, staff)
            if arrival is None or arrival.kind is MessageKind.UNREADABLE or arrival.written_at is None:
                found.unreadable += 1
            elif arrival.written_at < since:
                pass
            elif arrival.kind is not MessageKind.MESSAGE or _is_claras(clara, arrival):
                found.automatic += 1
            else:
                found.mails.append(_only_its_words(arrival))
            progress(done, len(newest))
    return found


def _download(clara: Clara, source: Source[Any], mail: Listed, staff: set[str]) -> Arrival | None:
    try:
        letter = source.download(mail)
    except Withheld:
        return None
    old = replace(mail, history=True, maybe_new=False)
    if letter is None:
        return None
    return letters.arrival_of(clara, keeping.raw_mail_of(letter, source.trust, old, Origin.FETCHED), staff)


def _is_claras(clara: Clara, arrival: Arrival) -> bool:
    """It is looked up as mail that came in, since finding her copy in Sent would also record it as sent."""
    sender = clara.company.address if arrival.from_sent_folder else arrival.sender
    with clara.db.read() as session:
        as_received = replace(arrival, from_sent_folder=False, sender=sender)
        return bool(arrival.own_token) or own_mail.is_hers(clara, session, as_received)


def _only_its_words(arrival: Arrival) -> Arrival:
    text = arrival.lead.text if arrival.lead else arrival.text
    return replace(
        arrival,
        text=text[:LONGEST],
        trimmed=arrival.trimmed[:LONGEST],
        doubtful=arrival.doubtful or len(text) > LONGEST,
        files=tuple(replace(file, content=b"") for file in arrival.files),
        raw=b"",
        html="",
        whole_text="",
    )
