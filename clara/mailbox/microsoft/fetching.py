"""New mail from each folder's delta query."""

import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote

import requests

from clara import clock
from clara.mailbox.composing import deliverable
from clara.mailbox.microsoft.graph import NAME, Graph, error_code, refusal
from clara.mailbox.reading import MAX_BYTES, Trust
from clara.mailbox.servers import unreachable
from clara.mailbox.sources import HISTORY, WITHHELD, Cursors, Letter, MailboxDown, missing_line

POLL = 5  # seconds; with Inbox and Sent Items, a fortieth of the 10,000 calls allowed in ten minutes
OVERLAP = timedelta(days=3)  # listed again when a cursor expires; short, since a listing stops at 5,000

_FIELDS = "$select=receivedDateTime,isDraft,from"
_EXPIRED = {"syncstatenotfound", "syncstateinvalid", "resyncrequired"}
_DAMAGED = {"ErrorMimeContentConversionFailed", "ErrorCorruptData", "ErrorItemCorrupt"}


@dataclass(frozen=True)
class Listed:
    id: str
    received: datetime
    sender: str
    from_sent_folder: bool
    history: bool


class GraphSource:
    def __init__(self, graph: Graph, cursors: Cursors, trust: Trust, sent: str, further: list[str]) -> None:
        self.graph, self.cursors, self.trust = graph, cursors, trust
        self.sent = sent or "Sent Items"
        self.names = ["Inbox", *(name for name in further if name.lower() != self.sent.lower()), self.sent]
        self.missing = ""
        self._ids = {"inbox": "inbox", "sent items": "sentitems"}  # these two hold in every language

    def letters(self) -> Generator[Letter]:
        found: dict[str, Listed] = {}
        positions = {}
        with _reaching():
            for name in self.names:
                if changes := self._changes(name):
                    listed, positions[name] = changes
                    found = {mail.id: mail for mail in listed} | found
        self.missing = missing_line([name for name in self.names if name not in positions])
        for mail in sorted(found.values(), key=lambda mail: (mail.received, mail.from_sent_folder)):
            with _reaching():
                letter = self._download(mail)
            if letter:
                yield letter
                # Delta names a mail again whenever it is read or moved, and its MIME is made afresh each time.
                self.cursors.save(f"messages/{mail.id}", {"stored": True})
        for name, position in positions.items():
            self.cursors.save(f"folders/{name.lower()}", position)

    def wait(self, stop: threading.Event) -> None:
        stop.wait(POLL)

    def check(self) -> str:
        with _reaching():
            _json(self.graph.call("GET", f"{self.graph.mailbox}/mailFolders/inbox/messages?$top=1&{_FIELDS}"))
            if missing := [name for name in self.names if not self._folder_url(name)]:
                raise MailboxDown(missing_line(missing))
        return f"signed in to {NAME}, and found {', '.join(self.names)}"

    def close(self) -> None:
        self.graph.close()

    def _changes(self, name: str) -> tuple[list[Listed], dict[str, Any]] | None:
        """The folder's unstored mail, and the cursor to save once it is stored. None if there is no such folder."""
        if not (folder := self._folder_url(name)):
            return None
        key = f"folders/{name.lower()}"
        position = self.cursors.get(key) or self._first_sight(key)
        first_seen = datetime.fromisoformat(position["first_seen"])
        since = datetime.fromisoformat(position["since"]).astimezone(UTC)
        afresh = f"{folder}/messages/delta?{_FIELDS}&$filter=receivedDateTime ge {since:%Y-%m-%dT%H:%M:%SZ}"
        response = self.graph.call("GET", position.get("link") or afresh)
        if "link" in position and _has_expired(response):
            response = self.graph.call("GET", afresh)
        if response.status_code == 404 and name != "Inbox" and self._ids[name.lower()] != "sentitems":
            del self._ids[name.lower()]
            return None
        entries, link = self._all_pages(response)
        listed = []
        for entry in filter(None, map(self._if_unstored, entries)):
            received = datetime.fromisoformat(entry["receivedDateTime"])
            sender = (entry.get("from") or {}).get("emailAddress", {}).get("address", "")
            if received >= first_seen - HISTORY:
                listed.append(Listed(entry["id"], received, sender, name == self.sent, received < first_seen))
        return listed, position | {"link": link, "since": (_server_time(response) - OVERLAP).isoformat()}

    def _first_sight(self, key: str) -> dict[str, Any]:
        """What came before now, by Microsoft's clock, is history. This acknowledges nothing, so it is saved at once."""
        response = self.graph.call("GET", f"{self.graph.mailbox}/mailFolders/inbox")
        _json(response)
        now = _server_time(response)
        self.cursors.save(key, position := {"first_seen": now.isoformat(), "since": (now - HISTORY).isoformat()})
        return position

    def _if_unstored(self, entry: dict[str, Any]) -> dict[str, Any] | None:
        if "@removed" in entry or self.cursors.get(f"messages/{entry['id']}"):
            return None
        if "receivedDateTime" not in entry:  # a change may carry only what changed
            response = self.graph.call("GET", f"{self._message_url(entry['id'])}?{_FIELDS}")
            if response.status_code == 404:
                return None
            entry = _json(response)
        return None if entry.get("isDraft") else entry

    def _download(self, mail: Listed) -> Letter | None:
        """None if it has been deleted meanwhile."""
        with self.graph.call("GET", f"{self._message_url(mail.id)}/$value", stream=True) as response:
            if response.status_code == 200:
                raw = bytearray()
                for piece in response.iter_content(1 << 16):
                    raw += piece
                    if len(raw) > MAX_BYTES:  # enough for the reader to set it aside
                        break
                return Letter(bytes(raw), mail.from_sent_folder, mail.history)
            if error_code(response) == "ErrorItemNotFound":
                return None
            if error_code(response) not in _DAMAGED:
                raise MailboxDown(refusal(response, "Mail.Read"))
        headers = f"From: {deliverable(mail.sender)}\nMessage-ID: <{quote(mail.id)}@graph.invalid>\n\n"
        return Letter(headers.encode(), mail.from_sent_folder, mail.history, left_behind=WITHHELD)

    def _all_pages(self, response: requests.Response) -> tuple[list[dict[str, Any]], str]:
        page = _json(response)
        entries = page["value"]
        while link := page.get("@odata.nextLink"):
            page = _json(self.graph.call("GET", link))
            entries += page["value"]
        return entries, page.get("@odata.deltaLink", "")

    def _folder_url(self, path: str) -> str:
        """Of a folder named as Outlook shows it, such as Inbox/Leads; "" if there is none."""
        key = path.lower()
        if key not in self._ids:
            above, _, name = key.rpartition("/")
            parent = self._folder_url(above) if above else f"{self.graph.mailbox}/mailFolders/msgfolderroot"
            children = self._all_pages(self.graph.call("GET", f"{parent}/childFolders"))[0] if parent else []
            if found := [child["id"] for child in children if child["displayName"].lower() == name]:
                self._ids[key] = found[0]
        return f"{self.graph.mailbox}/mailFolders/{quote(self._ids[key], safe='')}" if key in self._ids else ""

    def _message_url(self, message_id: str) -> str:
        return f"{self.graph.mailbox}/messages/{quote(message_id, safe='')}"


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except OSError as error:  # all of requests' errors are among these
        raise MailboxDown(unreachable(NAME, error)) from None


def _json(response: requests.Response) -> dict[str, Any]:
    if response.status_code != 200:
        raise MailboxDown(refusal(response, "Mail.Read"))
    return dict(response.json())


def _has_expired(response: requests.Response) -> bool:
    """A link is also dead if its folder was deleted and made again."""
    return response.status_code in {404, 410} or (not response.ok and error_code(response).lower() in _EXPIRED)


def _server_time(response: requests.Response) -> datetime:
    return parsedate_to_datetime(response.headers["Date"]) if "Date" in response.headers else clock.now()
