"""Inbound Parse: a mail that SendGrid posts, with the results of its SPF and DKIM checks."""

import json
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from werkzeug.sansio.multipart import Data, Epilogue, Field, File, MultipartDecoder, NeedData

from clara.errors import ClaraError
from clara.mailbox.keeping import raw_mail_of
from clara.mailbox.reading import Trust
from clara.mailbox.sendgrid.signatures import public_key
from clara.mailbox.sources import Letter, Listed
from clara.records.raw_mail import Origin, RawMail
from clara.settings import Settings

_DKIM = re.compile(r"[\w.+-]*@([\w.-]+) : (\w+)")


class PostedSource:
    """There is nothing to fetch: the hook stores each mail as it comes."""

    missing = ""

    def __init__(self, settings: Settings) -> None:
        public_key(settings.sendgrid_inbound_key, "CLARA_SENDGRID_INBOUND_KEY")
        self.url = f"{settings.base_url}/hooks/sendgrid/inbound"
        self.trust = Trust(settings.mail_authserv_id)

    def waiting(self) -> list[Listed]:
        return []

    def earlier(self, since: datetime) -> list[Listed]:
        raise ClaraError("SendGrid keeps no old mail. Set CLARA_MAIL_IN to the office's own mailbox for this command.")

    def download(self, mail: Listed) -> None:
        return None

    def serves_others(self, mail: Listed) -> None:
        return None

    def stand_in(self, mail: Listed) -> Letter:
        return Letter(b"")

    def acknowledge(self, mails: Sequence[Listed], *, owed: bool) -> None:
        pass

    def wait(self, stop: threading.Event) -> None:
        stop.wait()

    def check(self) -> str:
        return f"SendGrid is to post each mail to {self.url}"

    def close(self) -> None:
        pass


def form_in(body: Iterable[bytes], boundary: str) -> tuple[Letter | None, dict[str, bytes]]:
    """The mail, and what SendGrid says of it. Flask's own form would spoil a mail that is not UTF-8."""
    letter, fields = None, {}
    for name, pieces in groupby(_form_pieces(body, boundary), key=itemgetter(0)):
        if name == "email":
            letter = Letter.of(piece for _, piece in pieces)
        elif name in {"envelope", "SPF", "dkim"}:
            fields[name] = b"".join(piece for _, piece in pieces)
    return letter, fields


def _form_pieces(body: Iterable[bytes], boundary: str) -> Iterator[tuple[str, bytes]]:
    decoder, name = MultipartDecoder(boundary.encode()), ""
    for piece in body:
        decoder.receive_data(piece)
        while not isinstance(event := decoder.next_event(), NeedData | Epilogue):
            if isinstance(event, Field | File):
                name = event.name
            elif isinstance(event, Data):
                yield name, event.data


def posted_mail(settings: Settings, letter: Letter, fields: dict[str, bytes]) -> RawMail:
    envelope = json.loads(fields.get("envelope", b"{}").decode(errors="replace"))
    spf, dkim = (fields.get(name, b"")[:2_000].decode(errors="replace").strip().lower() for name in ("SPF", "dkim"))
    signed = [_DKIM.fullmatch(each.strip()) for each in dkim.strip("{}").split(",")]
    results = [((envelope.get("from") or "").rpartition("@")[2], spf)]
    if all(signed):  # a signer's name is echoed here, so a list with anything odd in it proves nothing
        results += [(each[1], each[2]) for each in signed if each]
    mail = raw_mail_of(letter, Trust(settings.mail_authserv_id), Listed(id=""), Origin.POSTED)
    mail.delivered_to = [address.lower() for address in envelope.get("to", ())]
    mail.passed_for = [domain for domain, verdict in results if verdict == "pass"]
    mail.failed_for = [domain for domain, verdict in results if verdict == "fail"]  # a softfail is no verdict
    return mail
