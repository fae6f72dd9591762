"""Fills a mailbox with what an office wrote before Clara."""

import tomllib
from datetime import timedelta
from email import message_from_bytes
from pathlib import Path

from clara import clock
from tests.mailbox.test_main_job import ConnectedOffice
from tests.mailbox.ways import letter
from tests.office import JUNIPER

THREADS = tomllib.loads(Path(__file__).with_name("threads.toml").read_text("utf-8"))["threads"]
MAYA = "Maya Chen <maya@frontrange.example>"


def thread(way, *mails, who="Dana Ortiz", days=5, subject="A question", to=JUNIPER, by=MAYA, headers=None):
    """The asker and the colleague take turns, and each quotes the mail before. `headers` are the colleague's."""
    asker, ids, below, theirs = f"{who} <{who.split()[0].lower()}@example.net>", [], "", False
    for number, text in enumerate(mails):
        theirs = theirs if text.startswith("+") else not theirs
        at, sender = clock.now() - timedelta(days=days, hours=-number), asker if theirs else by
        more = {"Subject": f"Re: {subject}", "In-Reply-To": ids[-1], "References": " ".join(ids)} if ids else {}
        more = {"Subject": subject} | more | ({} if theirs else headers or {})
        body = text.removeprefix("+") + below
        raw = letter(body, sender=sender, to=to if theirs else asker, at=at, **more)
        way.arrive(raw, "inbox" if theirs else "sent", at=at)
        ids.append("".join(message_from_bytes(raw)["Message-ID"].split()))
        quote = "".join(f"> {line}\n" for line in body.splitlines())
        below = f"\n\nOn {at:%a, %b %d, %Y at %I:%M %p} {sender} wrote:\n{quote}"


def a_year(way):
    for each in THREADS:
        thread(way, *each["mails"], who=each["who"], days=each["days"], subject=each["subject"])


def connected(office, way):
    """The same office, once Clara has read this mailbox for the first time."""
    return ConnectedOffice(way, office.traveller)
