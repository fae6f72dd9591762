"""A parcel as a mail. Whatever people wrote stays text: it can add no header and no recipient."""

import re
from dataclasses import replace
from email import policy
from email.header import Header
from email.message import EmailMessage
from email.utils import format_datetime, formataddr

from clara import clock
from clara.outbox.couriers import Parcel, Refused, with_ascii_domain
from clara.records import tokens
from clara.records.arrival import File

_AS_WRITTEN = policy.SMTP.clone(cte_type="7bit", refold_source="none")
_MAILBOX = r"[\w!#$%&'*+/=?^`{|}~.\xa1-\U0010ffff-]{1,128}"
_ADDRESS = re.compile(_MAILBOX + r"@[a-zA-Z0-9-]{1,63}(?:\.[a-zA-Z0-9-]{1,63}){0,12}", re.ASCII)
_MAIL_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_MEDIA_TYPE = re.compile(r"(?!multipart/|message/)[\w.+-]{1,100}/[\w.+-]{1,100}", re.ASCII)
_MOST_REFERENCES = 20


class TooLarge(Refused):
    """The server refused the mail for its size. It may accept it without its files."""


def compose(parcel: Parcel) -> bytes:
    """The whole mail, with CRLF line ends. It is in ASCII unless an address cannot be (RFC 6532)."""
    to, *cc = recipients(parcel)
    sender, name = deliverable(parcel.sender), one_line(parcel.sender_name)
    addressing = {
        "From": f"{_encoded(name)} <{sender}>" if _needs_encoding(name) else formataddr((name, sender)),
        "To": to,
        "Cc": ",\n ".join(cc),
        "Reply-To": deliverable(parcel.reply_to),
        "Subject": _subject(one_line(parcel.subject)),
        "Date": format_datetime(clock.now()),
    }
    mail = EmailMessage(_AS_WRITTEN.clone(utf8=not all(map(str.isascii, addressing.values()))))
    for header, value in (addressing | labels(parcel)).items():
        if value:
            # Setting it the usual way would decode what only looks like an encoded word.
            mail.set_raw(header, value.replace("> <", ">\n <") if header == "References" else value)
    mail.set_content(parcel.text, cte=None if parcel.text.isascii() and "\0" not in parcel.text else "quoted-printable")
    if parcel.invitation:  # beside the text and with its method, or mail programs show a file and no buttons
        method = "CANCEL" if "\nMETHOD:CANCEL" in parcel.invitation else "REQUEST"
        mail.add_alternative(parcel.invitation, "calendar", cte="base64", params={"method": method})
    for file in parcel.files:
        maintype, _, subtype = media_type(file).partition("/")
        mail.add_attachment(file.content, maintype, subtype, filename=file_name(file))
    return mail.as_bytes()


def labels(parcel: Parcel) -> dict[str, str]:
    """The headers that thread a mail, and mark it as Clara's and as automatic."""
    earlier = [each for each in parcel.references if _MAIL_ID.fullmatch(each)]
    del earlier[1 : 1 - _MOST_REFERENCES]
    found = {
        "Message-ID": parcel.mail_id or f"<{parcel.token}@{deliverable(parcel.sender).rpartition('@')[2]}>",
        "In-Reply-To": earlier[-1] if earlier else "",
        "References": " ".join(earlier),
        tokens.HEADER: parcel.token,
        "Auto-Submitted": "auto-replied" if parcel.prompted else "auto-generated",
        # Not "All": a bounce reopens a matter, and an out-of-office passes it to the next owner.
        "X-Auto-Response-Suppress": "DR, RN, NRN",
        "x-ms-reactions": "disallow",
    }
    return {header: value for header, value in found.items() if value}


def recipients(parcel: Parcel) -> list[str]:
    """To, then each Cc that mail can reach, with none twice."""
    if not deliverable(parcel.to):
        raise Refused("That is not an address that mail can be sent to.", dead_address=parcel.to.isascii())
    return list(dict.fromkeys(filter(None, (deliverable(each.lower()) for each in (parcel.to, *parcel.cc)))))


def in_ascii(parcel: Parcel, carrier: object) -> Parcel:
    """For a carrier without SMTPUTF8. An accent in a domain has an ASCII spelling, and one before the @ has none."""
    if not (deliverable(parcel.to) + deliverable(parcel.sender)).isascii():
        raise Refused(f"{carrier} cannot carry mail for an address with accents or other such letters before the @.")
    return replace(parcel, cc=tuple(each for each in parcel.cc if deliverable(each).isascii()))


def deliverable(address: str) -> str:
    """The address as mail servers take it, or "" if it is not one plain address."""
    address = with_ascii_domain(address)
    return address if _ADDRESS.fullmatch(address) and address.isprintable() and "=?" not in address else ""


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text).strip()


def plain_line(text: str) -> str:
    """For a header that other code writes, and might leave looking like an encoded word (RFC 2047)."""
    return one_line(text).replace("=?", "= ?")


def file_name(file: File) -> str:
    return re.sub(r"[/\\]", "_", plain_line(file.name))[-200:] or "attachment"


def media_type(file: File) -> str:
    """A file's MIME type. A mail or a multipart is labelled as plain bytes, since base64 is barred for them."""
    kind = file.content_type.lower()
    return kind if _MEDIA_TYPE.fullmatch(kind) else "application/octet-stream"


def _subject(text: str) -> str:
    charset = "utf-8" if _needs_encoding(text) else "us-ascii"
    return Header(text, charset, header_name="Subject").encode()


def _encoded(text: str) -> str:
    return Header(text, "utf-8").encode()


def _needs_encoding(text: str) -> bool:
    return not text.isascii() or "=?" in text or any(len(word) > 68 for word in text.split())
