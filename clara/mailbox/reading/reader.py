"""One mail, from its bytes to an `Arrival`."""

import hashlib
import logging
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from clara.mailbox.reading import automatic, bounces, calendar_answers, forwards, history, mime, quotes
from clara.mailbox.reading.body import Body, body_of, is_body
from clara.mailbox.reading.boilerplate import without_tag
from clara.mailbox.reading.files import files_in
from clara.mailbox.reading.forwards import Forward
from clara.mailbox.reading.headers import Address, Headers
from clara.mailbox.reading.leads import behind_group, lead_in, personal_reply_to
from clara.mailbox.reading.mime import Part, Unreadable
from clara.mailbox.reading.new_words import new_words, scrubbed, tidy
from clara.mailbox.reading.proof import Trust, proof_of
from clara.mailbox.reading.sections import parts_in
from clara.mailbox.reading.wrapped import is_winmail, unwrap
from clara.records import tokens
from clara.records.arrival import Arrival, Writer
from clara.records.vocabulary import Channel, MessageKind

Sent = Callable[[Sequence[str], Sequence[str]], Sequence[str]]
Signature = Callable[[str], str]

log = logging.getLogger(__name__)

_NOBODY = Trust()
# A mailbox that redirects a mail leaves its own address in Resent-From.
_RECIPIENTS = ("to", "delivered-to", "x-original-to", "envelope-to", "resent-from", "resent-to", "x-forwarded-for")
_ENCRYPTED = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}
_HEADERS_END = re.compile(rb"\n\r?\n")
_MOST_IDS = 50
_MOST_SALVAGED = 10  # parts


def read(
    raw: bytes,
    *,
    trust: Trust = _NOBODY,
    sent: Sent | None = None,
    signature: Signature | None = None,
    colleagues: Collection[str] = (),
) -> Arrival:
    """Read one mail. Whatever cannot be read comes back as `UNREADABLE`, with the reason.

    `sent(tokens, references)` gives the exact text of Clara's mails that this one answers, and
    `signature(sender)` gives the signature learned for a colleague. `unseen_quote` comes back holding all
    that the mail quotes, for the caller to narrow down.
    """
    body = Body()
    try:
        mail = mime.parse(raw)
        unwrap(mail)
        body = body_of(mail)
        return _read(mail, body, _envelope(mail.headers, raw, trust), sent, signature, colleagues)
    except Unreadable as refusal:
        reason = str(refusal)
    except Exception as error:  # one bad mail must not block the inbox
        log.error("A mail was set aside after %s", type(error).__name__)
        reason = "it could not be read"
    return unreadable(raw, reason, trust, body.text)


def unreadable(raw: bytes, reason: str, trust: Trust, text: str = "") -> Arrival:
    """A mail that is set aside, with what its headers say and whatever words can be reached."""
    arrival = _envelope(mime.top_headers(raw), raw, trust)
    # Servers add headers to a redelivered mail, and leave what follows them alone.
    content = "" if arrival.message_id else hashlib.sha256(_HEADERS_END.split(raw, 1)[-1][: 2**20]).hexdigest()
    text = tidy(text or _salvaged(raw))  # life safety still reads it
    return replace(arrival, kind=MessageKind.UNREADABLE, reason=reason, key=_key(arrival, content), text=text)


def _salvaged(raw: bytes) -> str:
    """The words of a mail that could not be taken apart."""
    with suppress(Exception):  # whatever stopped the reader may stop this too
        texts = list(islice((part for part in parts_in(raw) if is_body(part) and part.encoded), _MOST_SALVAGED))
        plain = [part for part in texts if part.type == "text/plain" and part.content.strip()]
        return body_of(Part(Headers(), children=plain or texts)).text
    return ""


def _envelope(headers: Headers, raw: bytes, trust: Trust) -> Arrival:
    """What the headers alone say."""
    sender = headers.address("from")
    references = [*headers.ids("in-reply-to"), *reversed(headers.ids("references"))]
    return Arrival(
        channel=Channel.EMAIL,
        key="",
        sender=sender.address,
        text="",
        sender_name=sender.name[:200],
        proof=proof_of(headers, trust),
        to=_distinct(each.address for each in headers.addresses(*_RECIPIENTS)),
        delivered_to=_distinct(each.address for each in headers.addresses(*_RECIPIENTS[1:])),
        cc=_distinct(each.address for each in headers.addresses("cc")),
        reply_to=personal_reply_to(headers),
        subject=scrubbed(without_tag(headers.text("subject")))[:1_000].strip(),
        written_at=headers.date(),
        message_id=next(iter(headers.ids("message-id")), ""),
        references=_distinct(references)[:_MOST_IDS],
        tokens=_tokens(headers, "", references),
        own_token=next(iter(tokens.found_in(headers.first(tokens.HEADER.lower()))), ""),
        raw=raw,
    )


def _read(
    mail: Part,
    body: Body,
    arrival: Arrival,
    sent: Sent | None,
    signature: Signature | None,
    colleagues: Collection[str],
) -> Arrival:
    headers, sender = mail.headers, Address(arrival.sender_name, arrival.sender)
    arrival = replace(
        arrival,
        key=_key(arrival, body.text, "" if arrival.message_id else _beside_the_text(mail)),
        tokens=_tokens(headers, body.text if tokens.PATTERN.search(body.text) else body.html, arrival.references),
        html=body.html,
        whole_text=body.text,
        shortened=body.shortened,
    )
    if bounce := bounces.bounce_in(mail, sender, arrival.subject, body.text):
        reason = "it reports a failed delivery" if bounce.permanent else "it warns of a delayed delivery"
        return replace(_as_report(mail, arrival, body), kind=MessageKind.BOUNCE, reason=reason, bounce=bounce)
    if mail.type == "multipart/report":
        arrival = _as_report(mail, arrival, body)

    if pressed := calendar_answers.answer_in(mail):
        if not pressed.words:
            return replace(arrival, kind=MessageKind.RECEIPT, reason="it accepts a calendar invitation")
        return replace(arrival, text=tidy(pressed.words), event=pressed.event)

    answers = bool(arrival.references or arrival.tokens)
    replying = answers or bool(quotes.REPLY_SUBJECT.match(arrival.subject))
    pasted = forwards.pasted(body.text, arrival.subject)
    words = new_words(
        body.text,
        sender,
        replying=replying or bool(pasted),
        sent=sent(arrival.tokens, arrival.references) if sent and answers else (),
        signature=signature(arrival.sender) if signature and arrival.sender else "",
    )
    doubtful = words.doubtful or body.shortened
    arrival = replace(arrival, text=words.text, inline=words.inline, trimmed=words.trimmed, doubtful=doubtful)
    if verdict := automatic.response(mail, arrival.subject, words.text):
        return replace(arrival, kind=verdict[0], reason=verdict[1])

    from_a_colleague = arrival.sender in colleagues
    # What a colleague quotes was said inside the office, and is no part of their answer.
    quoted = "" if from_a_colleague or pasted else words.quoted
    files = tuple(files_in(mail, arrival.html, replying=replying and not pasted))
    arrival = replace(arrival, unseen_quote=quoted[: history.LONGEST], files=files)
    if forward := pasted or forwards.attached(mail):
        arrival = _with_forward(mail, arrival, forwards.chain_from(forward, colleagues if from_a_colleague else ()))
    _refuse_unread(mail, arrival, body)
    return _as_written_by(headers, arrival, body)


def _as_written_by(headers: Headers, arrival: Arrival, body: Body) -> Arrival:
    """Tell a lead, mass mail and a person's mail apart. A lead comes first, since it may have bulk headers."""
    sender = Address(arrival.sender_name, arrival.sender)
    member = behind_group(headers, sender)
    writer = member if member.address else sender
    answers_us = "in-reply-to" in headers or bool(arrival.tokens)
    verdict = automatic.bulk(headers, writer, arrival.text, answers_us=answers_us)
    listed, reply_to = "list-unsubscribe" in headers, headers.address("reply-to")
    if lead := lead_in(body.text, arrival.subject, writer, reply_to, listed=listed, automatic=bool(verdict)):
        return replace(_undivided(arrival, body, lead.text), lead=lead, forwarded=None, reply_to="")
    if verdict:
        # What looks like a signature or a quote in a notice is its case number, its amount or its date.
        whole = _undivided(arrival, body, tidy(body.text))
        return replace(whole, kind=verdict[0], reason=verdict[1], mass_mail=listed, no_reply=not arrival.reply_to)
    if member.address:
        lead = Writer(member.address, member.name, text=arrival.text, subject=arrival.subject, source="mailing list")
    return replace(arrival, lead=lead)


def _as_report(mail: Part, arrival: Arrival, body: Body) -> Arrival:
    """Tie a bounce or a receipt to our mail, by the ids and tokens in the copy that it carries."""
    copy, ids = bounces.returned(mail, body.text)
    return replace(
        arrival,
        text=tidy(body.text),
        references=_distinct([*ids, *arrival.references])[:_MOST_IDS],
        tokens=_tokens(mail.headers, copy, arrival.references),
    )


def _undivided(arrival: Arrival, body: Body, text: str) -> Arrival:
    return replace(arrival, text=text, inline=(), trimmed="", unseen_quote="", doubtful=body.shortened)


def _with_forward(mail: Part, arrival: Arrival, chain: list[Forward]) -> Arrival:
    """The last of the chain is the forwarded mail. An attached mail that is read gives way to its own files."""
    files = list(arrival.files)
    for inner in (forward.mail for forward in chain if forward.mail):
        enclosed = next(part for part in mail.leaves() if part.children)
        files = [file for file in files if file.content is not enclosed.content]
        files += files_in(inner, body_of(inner).html, replying=False)
        mail = inner
    writer, quoted = chain[-1].read()
    quoted = f"{quoted}\n\n{arrival.unseen_quote}".strip()[: history.LONGEST]
    return replace(arrival, forwarded=writer, unseen_quote=quoted, files=tuple(files))


def _refuse_unread(mail: Part, arrival: Arrival, body: Body) -> None:
    """Raise Unreadable for a mail with no sender, or whose content is missing, encrypted or out of reach."""
    if not arrival.sender:
        raise Unreadable("it has no sender's address")
    if mail.type in _ENCRYPTED:
        raise Unreadable("it is encrypted")
    if body.text.strip() or arrival.files or arrival.forwarded:
        return
    if any(map(is_winmail, mail.leaves())):
        raise Unreadable("its content is only in winmail.dat, which Outlook alone can open")
    if not arrival.subject:
        raise Unreadable("it has no subject and no content")


def _tokens(headers: Headers, text: str, references: Iterable[str]) -> tuple[str, ...]:
    places = [
        headers.all("to", "cc", *_RECIPIENTS[1:]),
        *headers.ids("in-reply-to"),
        headers.text("in-reply-to"),
        text,
        *references,
        headers.text("subject"),
    ]
    return _distinct(tokens.found_in("\n".join(places)))[:_MOST_IDS]


def _key(arrival: Arrival, *content: str) -> str:
    """What identifies a redelivery. It uses the whole body, since the new words vary with what Clara knows."""
    when = arrival.message_id or (arrival.written_at.isoformat() if arrival.written_at else "")
    pieces = (" ".join(piece.split()) for piece in (when, arrival.sender, arrival.subject, *content))
    return hashlib.sha256("\n".join(pieces).encode()).hexdigest()


def _beside_the_text(mail: Part) -> str:
    """Reply-To and a hash of each file, which tell apart two mails with the same text and no Message-ID."""
    parts = (part for part in mail.leaves() if part.name or not part.type.startswith("text/"))
    return mail.headers.address("reply-to").address + "".join(hashlib.sha256(p.content).hexdigest() for p in parts)


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))
