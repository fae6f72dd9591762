"""Mail for the reader's tests."""

import textwrap
from email.message import EmailMessage

from clara.mailbox.reading import read

MAYA = "Maya Chen <maya@office.example>"
DANA = "Dana Ortiz <dana@example.net>"
TOKEN = "clara-abcdefgh23456777"

REQUEST = f"""\
Maya, Dana Ortiz (applicant, unit 204, dana@example.net) asks:

  "Is there bike storage? I have two."

What should I tell Dana? Reply, and I'll pass your answer on and remember it for Juniper Court.
Write "just this once" for an exception; anything after "note:" stays between us.

Ref: {TOKEN}
"""
DIGEST = f"""\
Maya, these are waiting for you. Answer by number, or under each one.

1. Dana Ortiz, Juniper Court: Is there bike storage?
2. Omar Haddad, Juniper Court: Can I paint the bedroom?
3. Lee Park, Aspen Row: How much is a second key?

Ref: {TOKEN}
"""
GMAIL = "On Mon, Jan 5, 2026 at 9:00 AM Clara <clara@office.example> wrote:\n"
OUTLOOK = """\
________________________________
From: Clara <clara@office.example>
Sent: Monday, January 5, 2026 9:00 AM
To: Maya Chen <maya@office.example>
Subject: Decision needed

"""


def mail(text="", *, sender=DANA, subject="A question", html=None, **headers):
    message = EmailMessage()
    message["From"] = sender
    message["Subject"] = subject
    for name, value in {"To": "clara@office.example", "Date": "Mon, 05 Jan 2026 10:00:00 -0700", **headers}.items():
        message[name.replace("_", "-")] = value
    if html and not text:
        message.set_content(html, subtype="html")
    else:
        message.set_content(text)
        if html:
            message.add_alternative(html, subtype="html")
    return message


def arrival(text="", **details):
    return read(bytes(mail(text, **details)))


def reply(text="", *, to=None, signature="", **details):
    """Maya's reply. `to` is the text that Clara had sent her."""
    message = mail(text, sender=MAYA, subject="Re: Decision needed", In_Reply_To="<1@office.example>", **details)
    return read(bytes(message), sent=lambda *_: [to] if to else [], signature=lambda _: signature)


def quoted(text):
    return textwrap.indent(text, "> ", lambda _: True)
