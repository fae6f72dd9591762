"""New mail from each folder's delta query."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote

import requests

from clara import clock
from clara.mailbox.composing import deliverable, one_line
from clara.mailbox.microsoft.graph import NAME, Graph, error_code, refusal
from clara.mailbox.reading import Trust
from clara.mailbox.servers import unreachable
from clara.mailbox.sources import (
    HISTORY,
    JUST_NOW,
    MOST_PROBES,
    PIECE,
    Cursors,
    Letter,
    Listed,
    MailboxDown,
    Withheld,
    missing_line,
)

POLL = 5  # seconds; with Inbox and Sent Items, a fortieth of the 10,000 calls allowed in ten minutes
OVERLAP = timedelta(days=3)  # listed again when a cursor expires; short, since a listing stops at 5,000

_FIELDS = "$select=receivedDateTime,isDraft,from"
_PREVIEW = "$select=from,toRecipients,subject,bodyPreview"
_EXPIRED = {"syncstatenotfound", "syncstateinvalid", "resyncrequired"}


@dataclass(frozen=True, kw_only=True)
class GraphMail(Listed):
    received: datetime
    folder: str
    entry: dict[str, Any]  # as the listing gave it


class GraphSource:
    def __init__(self, graph: Graph, cursors: Cursors, trust: Trust, sent: str, further: list[str]) -> None:
        self.graph, self.cursors, self.trust = graph, cursors, trust
        self.sent = sent or "Sent Items"
        self.names = ["Inbox", *(name for name in further if name.lower() != self.sent.lower()), self.sent]
        self.missing = ""
        self._ids = {"inbox": "inbox", "sent items": "sentitems"}  # these two hold in every language
        self._positions: dict[str, dict[str, Any]] = {}  # to save once all that was listed is acknowledged
        self._unacknowledged: set[str] = set()

    def waiting(self) -> list[GraphMail]:
        found: dict[str, GraphMail] = {}
        self._positions = {}
        with _reaching():
            for name in self.names:
                if changes := self._changes(name):
                    listed, self._positions[name] = changes
                    found = {mail.id: mail for mail in listed} | found
        self.missing = missing_line([name for name in self.names if name not in self._positions])
        self._unacknowledged = set(found)
        if not self.cursors.db.wants_quiet:
            self._move_on()
        return sorted(found.values(), key=lambda mail: (mail.received, mail.from_sent_folder))

    def earlier(self, since: datetime) -> list[GraphMail]:
        found: list[GraphMail] = []
        with _reaching():
            folders = {name: self._folder_url(name) for name in self.names}
            for name in filter(folders.get, folders):
                entries, _ = self._all_pages(self.graph.call("GET", _listing(folders[name], since)))
                mails = (entry for entry in entries if "@removed" not in entry and not entry.get("isDraft"))
                found += (self._listed(entry, name, clock.now()) for entry in mails)
        self.missing = missing_line([name for name in folders if not folders[name]])
        return sorted(found, key=lambda mail: mail.received)

    def download(self, mail: GraphMail) -> Letter | None:
        url = self._message_url(mail.id)
        try:
            with self.graph.call("GET", f"{url}/$value", stream=True) as response:
                if response.status_code == 200:
                    return Letter.of(response.iter_content(PIECE))
                failure = refusal(response, "Mail.Read")
        except OSError as error:
            failure = unreachable(NAME, error)
        with _reaching():
            _json(self.graph.call("GET", f"{self.graph.mailbox}/mailFolders/inbox"))  # raises in an outage
        with suppress(OSError):
            if error_code(self.graph.call("GET", f"{url}?{_FIELDS}")) == "ErrorItemNotFound":
                return None
        raise Withheld(failure)

    def serves_others(self, mail: GraphMail) -> bool | None:
        with _reaching():
            url = f"{self.graph.mailbox}/mailFolders/inbox/messages?$top={4 * MOST_PROBES}&{_FIELDS}"
            failing = {mail.id, *self.cursors.get("owed")}
            others = [
                entry["id"] for entry in _json(self.graph.call("GET", url))["value"] if entry["id"] not in failing
            ]
        for other in others[:MOST_PROBES]:
            with suppress(OSError), self.graph.call("GET", f"{self._message_url(other)}/$value", stream=True) as answer:
                if answer.status_code == 200:
                    return True
        return False if others else None

    def stand_in(self, mail: GraphMail) -> Letter:
        """Its subject and first words are kept apart from its MIME, and may report an emergency."""
        entry = mail.entry
        with suppress(OSError, MailboxDown):
            entry = _json(self.graph.call("GET", f"{self._message_url(mail.id)}?{_PREVIEW}"))
        sender, to = _address(entry.get("from")), ", ".join(map(_address, entry.get("toRecipients") or ()))
        subject, words = one_line(entry.get("subject") or ""), entry.get("bodyPreview") or ""
        return Letter(f"From: {sender}\nTo: {to}\nSubject: {subject}\n\n{words}".encode(errors="replace"))

    def acknowledge(self, mails: Sequence[GraphMail], *, owed: bool) -> None:
        ids = {mail.id for mail in mails}
        positions = {"owed": {key: each for key, each in self.cursors.get("owed").items() if key not in ids}}
        for mail in mails:
            if owed:
                entry = {"id": mail.id, "receivedDateTime": mail.received.isoformat()}
                positions["owed"][mail.id] = {"folder": mail.folder, "entry": entry}
            else:  # Delta names a mail again whenever it is read or moved, and its MIME is made afresh each time.
                positions[f"messages/{mail.id}"] = {"stored": True}
        self.cursors.save_all(positions)
        self._unacknowledged -= ids
        self._move_on()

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

    def _move_on(self) -> None:
        if not self._unacknowledged:
            for name, position in self._positions.items():
                self.cursors.save(f"folders/{name.lower()}", position)

    def _changes(self, name: str) -> tuple[list[GraphMail], dict[str, Any]] | None:
        """The folder's unstored mail, and the cursor to save once it is stored. None if there is no such folder."""
        if not (folder := self._folder_url(name)):
            return None
        key = f"folders/{name.lower()}"
        position = self.cursors.get(key) or self._first_sight(key)
        first_seen = datetime.fromisoformat(position["first_seen"])
        afresh = _listing(folder, datetime.fromisoformat(position["since"]))
        response = self.graph.call("GET", position.get("link") or afresh)
        if "link" in position and _has_expired(response):
            response = self.graph.call("GET", afresh)
        if response.status_code == 404 and name != "Inbox" and self._ids[name.lower()] != "sentitems":
            del self._ids[name.lower()]
            return None
        entries, link = self._all_pages(response)
        entries += [owed["entry"] for owed in self.cursors.get("owed").values() if owed["folder"] == name]
        listed = [self._listed(entry, name, first_seen) for entry in filter(None, map(self._if_unstored, entries))]
        listed = [mail for mail in listed if mail.received >= first_seen - HISTORY]
        return listed, position | {"link": link, "since": (_server_time(response) - OVERLAP).isoformat()}

    def _listed(self, entry: dict[str, Any], folder: str, first_seen: datetime) -> GraphMail:
        dated = "receivedDateTime" in entry
        received = datetime.fromisoformat(entry["receivedDateTime"]) if dated else max(clock.now(), first_seen)
        return GraphMail(
            id=entry["id"],
            from_sent_folder=folder == self.sent,
            in_exchange=True,
            history=received < first_seen,
            history_before=None if dated else first_seen,
            maybe_new=dated and received >= first_seen - JUST_NOW,
            received=received,
            folder=folder,
            entry=entry,
        )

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
            entry = _json(response) if response.ok else entry  # one mail's fault must not stop the listing
        return None if entry.get("isDraft") else entry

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


def _listing(folder: str, since: datetime) -> str:
    return f"{folder}/messages/delta?{_FIELDS}&$filter=receivedDateTime ge {since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _json(response: requests.Response) -> dict[str, Any]:
    if response.status_code != 200:
        raise MailboxDown(refusal(response, "Mail.Read"))
    return dict(response.json())


def _address(recipient: dict[str, Any] | None) -> str:
    return deliverable((recipient or {}).get("emailAddress", {}).get("address") or "")


def _has_expired(response: requests.Response) -> bool:
    """A link is also dead if its folder was deleted and made again."""
    return response.status_code in {404, 410} or (not response.ok and error_code(response).lower() in _EXPIRED)


def _server_time(response: requests.Response) -> datetime:
    return parsedate_to_datetime(response.headers["Date"]) if "Date" in response.headers else clock.now()
