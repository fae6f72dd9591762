"""The mails that people and colleagues write in a rehearsal, as a mail client would make them."""

import mimetypes
from email.message import EmailMessage
from email.utils import format_datetime, formataddr

from clara import clock
from clara.app.evaluation.cases import WholeMail
from clara.outbox.couriers import Parcel

MAILBOX = "office@example.com"
OUR_SERVER = "mx.example.com"


def plain(name: str, address: str, subject: str, text: str, to: str = MAILBOX) -> EmailMessage:
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = formataddr((name, address)), to, " ".join(subject.split())
    mail["Date"] = format_datetime(clock.now())
    mail.set_content(text)
    return mail


def whole(case: WholeMail) -> EmailMessage:
    mail = plain(case.name, case.address, case.subject, case.text)
    if case.cc:
        mail["Cc"] = ", ".join(case.cc)
    for header, value in case.headers.items():
        del mail[header]
        mail[header] = value
    for name in case.files:
        maintype, _, subtype = (mimetypes.guess_type(name)[0] or "application/octet-stream").partition("/")
        mail.add_attachment(f"The contents of {name}".encode(), maintype, subtype, filename=name)
    return mail


def reply(name: str, parcel: Parcel, text: str) -> EmailMessage:
    """To Reply-To, in the thread, above the quoted mail, and vouched for by the office's server."""
    wrote = f"On {clock.now():%a, %b %d, %Y at %H:%M} {parcel.sender_name} <{parcel.sender}> wrote:"
    quote = "".join(f"> {line}\n" for line in parcel.text.splitlines())
    subject = f"Re: {parcel.subject.removeprefix('Re: ')}"
    mail = plain(name, parcel.to, subject, f"{text}\n\n{wrote}\n{quote}", to=parcel.reply_to or parcel.sender)
    mail["In-Reply-To"], mail["References"] = parcel.mail_id, " ".join([*parcel.references, parcel.mail_id])
    mail["Authentication-Results"] = f"{OUR_SERVER}; dmarc=pass header.from={parcel.to.partition('@')[2]}"
    return mail
