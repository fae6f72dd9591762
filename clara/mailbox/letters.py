"""Turning one raw mail into an `Arrival`, with the help of Clara's records, and storing it as a message."""

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import sqlalchemy as sa
from sqlalchemy import exc

from clara.loop import intake, own_mail, unanswered
from clara.loop.hazards import reported_in
from clara.mailbox import reports
from clara.mailbox.reading import MAX_BYTES, Trust, aligned, learn_signature, read
from clara.mailbox.reading.files import safe_name
from clara.mailbox.reading.history import unseen_in
from clara.mailbox.reading.mime import top_headers
from clara.mailbox.reading.overlooked import texts_in, with_overlooked_reports
from clara.mailbox.reading.quotes import FORWARD_SUBJECT, REPLY_SUBJECT
from clara.mailbox.reading.sent_copies import came_from_outside
from clara.records import Channel, Message, MessageKind, Outgoing, Staff, StaffAlias, tokens
from clara.records.arrival import Arrival, File, Proof
from clara.records.messages import BEFORE_CLARA
from clara.records.raw_mail import Origin, RawMail
from clara.runtime import Clara
from clara.templates.sentences import render, say

log = logging.getLogger(__name__)

WITHHELD = "the mail server could not hand it over"

_CANNOT_STORE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError, OSError, MemoryError)
_STAFF_ADDRESSES = sa.union_all(sa.select(Staff.email), sa.select(StaffAlias.address))
_MOST_EARLIER = 10  # mails that a quote is compared with, of each kind
_MOST_NAMED = 10  # files that were left behind


def staff_addresses(clara: Clara) -> set[str]:
    """Asked once for a batch, so that a renter's mail needs no query to show that it is not a colleague's."""
    with clara.db.read() as session:
        return set(session.scalars(_STAFF_ADDRESSES))


def arrival_of(clara: Clara, mail: RawMail, staff: Collection[str]) -> Arrival:
    """`staff` is what `staff_addresses` gave."""
    memory, trust = _Memory(clara, staff), Trust(mail.authserv_id, mail.trusts_exchange)
    arrival = read(mail.content or b"", trust=trust, sent=memory.sent, signature=memory.signature, colleagues=staff)
    if memory.failure:
        raise memory.failure
    arrival = noting_what_is_missing(arrival, mail.left_behind)
    if mail.origin is Origin.POSTED:
        arrival = _with_what_was_posted(arrival, mail)
    if mail.from_sent_folder and arrival.proof is not Proof.FAILED:
        outside = came_from_outside(arrival.raw, exchange=trust.exchange or mail.in_exchange)
        arrival = replace(arrival, from_sent_folder=arrival.proof is Proof.VOUCHED or not outside)
    arrival = _without_what_is_known(clara, _new_or_history(clara, arrival, mail, staff))
    if mail.origin is Origin.STAND_IN:  # under a key of its own, since the mail itself may still come
        return replace(arrival, key=mail.key, kind=MessageKind.UNREADABLE, reason=WITHHELD)
    return arrival


def _new_or_history(clara: Clara, arrival: Arrival, mail: RawMail, staff: Collection[str]) -> Arrival:
    """Mail that is new, or may yet be taken as new, is searched in full for reports of danger.

    One whose age is in doubt is not history if it holds any.
    """
    history = _is_history(arrival, mail)
    may_be_taken = arrival.sender not in staff and unanswered.is_recent(arrival)
    if arrival.from_sent_folder or (history and not (mail.maybe_new or may_be_taken)):
        return replace(arrival, history=history, unseen_quote="")
    try:
        arrival = _for_life_safety(clara, arrival, staff)
        history = history and not (mail.maybe_new and reported_in(arrival))
    except _CANNOT_STORE:
        raise
    except Exception as error:  # its new words are still heard, and the mail behind it goes on
        log.error("A mail was not read in full after %s", type(error).__name__)
    return replace(arrival, history=history)


def _without_what_is_known(clara: Clara, arrival: Arrival) -> Arrival:
    """Of the mail that it quotes, keep what Clara has neither sent nor received."""
    if not arrival.unseen_quote:
        return arrival
    # Its own new words are known too: they may be typed inside the quote.
    known = chain([arrival.text], _quotable(clara, arrival))
    try:
        return replace(arrival, unseen_quote=unseen_in(arrival.unseen_quote, known))
    except _CANNOT_STORE:
        raise
    except Exception as error:  # staff then see all of the quote, and the mail behind it goes on
        log.error("A quote was not compared with earlier mail after %s", type(error).__name__)
        return arrival


def store(clara: Clara, arrival: Arrival) -> bool:
    """Store it, and say whether it was new. If the database refuses it, it is stored as unreadable instead."""
    if (rest := reports.take_from(clara, arrival)) is None:
        return False
    arrival = rest
    bare = Arrival(
        channel=arrival.channel,
        key=arrival.key,
        sender=arrival.sender[:320],
        text="",
        kind=MessageKind.UNREADABLE,
        reason="it could not be stored as it was read",
        raw=arrival.raw,
        from_sent_folder=arrival.from_sent_folder,
        history=arrival.history,
    )
    worded = replace(bare, text=arrival.text, subject=arrival.subject, old_subject=arrival.old_subject)
    for attempt in (arrival, worded):
        try:
            return intake.receive(clara, attempt) is not None
        except _CANNOT_STORE:
            raise
        except Exception as error:  # the fault is with this one mail, which must not block those behind it
            log.error("A mail was set aside after %s", type(error).__name__)
    return intake.receive(clara, bare) is not None


def noting_what_is_missing(arrival: Arrival, names: Sequence[str]) -> Arrival:
    """Attach a note in place of each file that was left behind, so that staff see it where the file would be."""
    if not names:
        return arrival
    megabytes = MAX_BYTES // 2**20
    notes = []
    for name in map(safe_name, names[:_MOST_NAMED]):
        title, note = (say(f"left_behind.{each}", name=name, megabytes=megabytes) for each in ("name", "note"))
        notes.append(File(render(title, "staff"), "text/plain", render(note, "staff").encode()))
    reason = arrival.reason
    if arrival.kind in (MessageKind.MESSAGE, MessageKind.UNREADABLE):
        reason = "; ".join(filter(None, [f"it is larger than {megabytes} MB, so part of it was left behind", reason]))
    return replace(arrival, files=(*arrival.files, *notes), reason=reason, doubtful=True)


def _with_what_was_posted(arrival: Arrival, mail: RawMail) -> Arrival:
    """SendGrid says whose SPF and DKIM passed, and leaves it to us whether that is the From domain."""
    proof, from_domain = arrival.proof, arrival.sender.rpartition("@")[2]
    if proof is Proof.NO_VERDICT:
        if any(aligned(domain, from_domain) for domain in mail.passed_for):
            proof = Proof.VOUCHED
        elif any(aligned(domain, from_domain) for domain in mail.failed_for):
            proof = Proof.FAILED
    return replace(
        arrival,
        proof=proof,
        delivered_to=tuple(mail.delivered_to),
        to=tuple(dict.fromkeys([*arrival.to, *(each for each in mail.delivered_to if each not in arrival.cc)])),
        tokens=tuple(dict.fromkeys([*arrival.tokens, *tokens.found_in(" ".join(mail.delivered_to))])),
    )


def _is_history(arrival: Arrival, mail: RawMail) -> bool:
    if mail.history or not mail.history_before:
        return mail.history
    written = top_headers(arrival.raw).received() or arrival.written_at  # the sender's clock may be wrong
    return bool(written and written < mail.history_before)


def _for_life_safety(clara: Clara, arrival: Arrival, staff: Collection[str]) -> Arrival:
    """Mark a subject that only repeats its thread's, and bring into the text any report from outside the new words."""
    subjects, from_staff = [], False
    if arrival.references or arrival.tokens:
        with clara.db.read() as session:
            theirs = sa.select(Message.subject).where(Message.mail_id.in_(arrival.references))
            hers = own_mail.named(session, arrival.tokens, arrival.references)
            subjects = [*session.scalars(theirs), *(row.subject for row in hers)]
            from_staff = bool(hers) and arrival.sender in staff
    arrival = replace(arrival, old_subject=topic(arrival.subject) in map(topic, subjects))
    # Boilerplate surrounds a lead and automatic mail, and a colleague's answer to Clara quotes only Clara.
    all_heard = from_staff or arrival.lead or arrival.kind not in (MessageKind.MESSAGE, MessageKind.UNREADABLE)
    if arrival.kind in (MessageKind.BOUNCE, MessageKind.RECEIPT) or (all_heard and not arrival.shortened):
        return arrival
    return with_overlooked_reports(arrival, partial(_quotable, clara, arrival))


def topic(subject: str) -> str:
    while prefix := REPLY_SUBJECT.match(subject) or FORWARD_SUBJECT.match(subject):
        subject = subject[prefix.end() :].lstrip()
    return " ".join(subject.casefold().split())


def _quotable(clara: Clara, arrival: Arrival) -> Iterator[str]:
    """The texts that this mail may be quoting: its thread, and the latest mail to and from its sender.

    Mail from before Clara that nobody answered is left out. She has stored it, but nobody has acted on it.
    """
    prefixed = REPLY_SUBJECT.match(arrival.subject) or FORWARD_SUBJECT.match(arrival.subject)
    if not (arrival.references or arrival.tokens or prefixed):
        return
    with clara.db.read() as session:
        to_them = sa.select(Outgoing).filter_by(to=arrival.sender, channel=Channel.EMAIL).order_by(Outgoing.id.desc())
        named = own_mail.named(session, arrival.tokens, arrival.references)
        for row in (*named, *session.scalars(to_them.limit(_MOST_EARLIER))):
            yield from (row.subject, row.text)
        for which in (Message.mail_id.in_(arrival.references), Message.sender == arrival.sender):
            mails = sa.select(Message.id, Message.skipped).where(which, Message.channel == Channel.EMAIL)
            earlier = session.execute(mails.order_by(Message.id.desc()).limit(_MOST_EARLIER)).all()
            old = [id_ for id_, skipped in earlier if skipped == BEFORE_CLARA]
            unheard = {each.id for each in unanswered.still_waiting(session, old)} if old else ()
            for message_id in (id_ for id_, _ in earlier if id_ not in unheard):
                words = sa.select(Message.subject, Message.text, Message.raw).filter_by(id=message_id)
                subject, text, raw = session.execute(words).one()
                yield from (subject, text, *texts_in(raw[: 2**20]))


class _Memory:
    """The reader's look-ups. A database error is saved in `failure`, since the reader would blame it on the mail."""

    def __init__(self, clara: Clara, staff: Collection[str]) -> None:
        self.clara, self.staff = clara, staff
        self.failure: Exception | None = None

    def sent(self, tokens: Sequence[str], references: Sequence[str]) -> list[str]:
        try:
            return intake.sent_texts(self.clara, tokens, references)
        except _CANNOT_STORE as error:
            self.failure = error
            return []

    def signature(self, sender: str) -> str:
        try:
            return learn_signature(intake.earlier_texts(self.clara, sender)) if sender in self.staff else ""
        except _CANNOT_STORE as error:
            self.failure = error
            return ""
