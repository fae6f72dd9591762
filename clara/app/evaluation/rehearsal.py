"""A throwaway office with one live property. It starts each case afresh, and its mail goes nowhere."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from email.message import EmailMessage
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from clara import clock
from clara.admin.imports import import_file, import_rows
from clara.app import wiring
from clara.app.evaluation import learning, mails
from clara.app.evaluation.cases import Cases, WholeMail
from clara.db import Table
from clara.errors import ClaraError
from clara.judges.readings import Judge
from clara.loop import calls, intake, schedule, turn
from clara.mailbox import keeping, letters
from clara.mailbox.reading import Trust
from clara.mailbox.sources import Letter, Listed
from clara.outbox import delivery
from clara.outbox.couriers import Parcel
from clara.records import (
    Channel,
    Contact,
    Matter,
    Outgoing,
    Person,
    PolicyVersion,
    Property,
    Role,
    Stage,
    Standing,
    Usage,
    Wake,
)
from clara.records.arrival import Arrival
from clara.records.raw_mail import Origin
from clara.settings import Settings
from clara.teaching import writer

Row = TypeVar("Row", bound=Table)
ZONE = "America/Denver"
MONDAY_MORNING = datetime(2027, 3, 1, 10, 0, tzinfo=ZoneInfo(ZONE))
TOUR_HOURS = "Mon-Fri 10-17; Sat 10-14"
NAMES = ("Dana Ortiz", "Omar Haddad")
STAFF = {
    Role.LEASING: "Maya Chen",
    Role.MAINTENANCE: "Sam Reyes",
    Role.ACCOUNTING: "Leo Park",
    Role.MANAGER: "Priya Nair",
}
ROLE_AT = {f"{role}@example.com": role for role in (*STAFF, Role.ADMIN)}


class Unanswered(Exception):
    """A request to Claude got no answer, so what would follow is not what Claude would have led to."""


@dataclass
class Wastebasket:
    """The courier. It accepts everything, and keeps it to be read."""

    parcels: dict[str, Parcel] = field(default_factory=dict)  # by token

    def send(self, parcel: Parcel) -> str:
        self.parcels[parcel.token] = parcel
        return ""

    def has_sent(self, parcel: Parcel) -> bool:
        return parcel.token in self.parcels

    def close(self) -> None:
        pass


@dataclass
class Exchange:
    """All that happened in one case, which no rewind takes back."""

    said: list[Arrival | Parcel | Outgoing] = field(default_factory=list)  # a row is what no courier carried
    calls: list[Usage] = field(default_factory=list)


class Rehearsal:
    def __init__(self, home: Path, judge: Judge, cases: Cases, channel: Channel, state: str) -> None:
        # Nothing comes from the environment: no real database, mailbox or number.
        settings = Settings.model_construct(home=home, keep_texts=True)
        wiring.create(settings, "Example Homes", mails.MAILBOX, "admin@example.com")
        self.clara, self.channel, self.basket = wiring.start(settings), channel, Wastebasket()
        self.seconds: list[float] = []
        self.exchange = Exchange()
        self.unanswered: Callable[[], int] = lambda: 0  # a count of requests; a turn that raises it ends the case
        self._arrived = 0
        place = {"name": "Example Court", "state": state, "timezone": ZONE, "mode": "live"}
        import_rows(self.clara, "properties", [place | ({"tour_hours": TOUR_HOURS} if cases.journeys else {})])
        self._units = cases.units
        with self.clara.db.write() as session:  # only for texts and calls: an imported number would be one more fact
            session.execute(sa.update(Property).values(phone="+13035550100"))
        import_rows(
            self.clara,
            "staff",
            [{"name": name, "email": f"{role}@example.com", "role": role} for role, name in STAFF.items()],
        )
        if facts := cases.facts:
            import_rows(self.clara, "policies", [{k: v for k, v in fact.items() if k != "id"} for fact in facts])
        self.morning_comes()
        self._clear_doubted_facts()
        self.clara.judge = judge  # only now: the facts are given, and both judges start from the same office
        ids = {" ".join(fact["question"].split()): fact["id"] for fact in facts}
        self.fact_of = {
            version.id: ids.get(" ".join(version.question.split()), "") for version in self.all(PolicyVersion)
        }
        self.from_documents = bool(cases.documents)
        if self.from_documents:
            learning.learn(self.clara, cases.documents)
            self.settle()
        self.live = self.all(PolicyVersion, PolicyVersion.standing == Standing.LIVE)
        self.facts_in = learning.facts_in(self.live, cases.expected)
        self.import_calls = self.all(Usage)
        self._start = self.snapshot()

    def snapshot(self) -> sqlite3.Connection:
        copy = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.clara.settings.home / "clara.db")) as live:
            live.backup(copy)
        return copy

    def start_afresh(self) -> None:
        self.exchange, self._arrived = Exchange(), 0
        self.rewind(self._start)

    def rewind(self, to: sqlite3.Connection) -> None:
        self.basket.parcels.clear()
        with closing(sqlite3.connect(self.clara.settings.home / "clara.db")) as live:
            to.backup(live)

    def person_writes(self, text: str, stage: Stage = Stage.PROSPECT, who: int = 0) -> int:
        """Return the message's id."""
        name, email, phone = NAMES[who], f"person{who}@example.net", f"+1303555015{who}"
        sender = {Channel.EMAIL: email, Channel.CHAT: f"visitor-{who}"}.get(self.channel, phone)
        self.put_on_file(name, [email, sender], stage)
        if self.channel is Channel.EMAIL:
            return self.mailed(mails.plain(name, email, "Hello", text))
        call = f"call-{who}" if self.channel is Channel.CALL else ""
        return self.arrives(Arrival(self.channel, f"line-{self._arrived}", sender, text, property_id=1, call=call))

    def person_mails(self, case: WholeMail) -> int:
        if case.stage not in ("prospect", "other"):
            self.put_on_file(case.name, [case.address.lower()], Stage(case.stage), case.unit)
        return self.mailed(mails.whole(case))

    def morning_comes(self) -> None:
        """The PMS sends its nightly report."""
        if self._units:
            import_file(self.clara, "units", "units.csv", self._units)
        self.settle()

    def keep_clocks(self) -> None:
        with self._noting():
            schedule.wake_what_is_due(self.clara)

    def colleague_replies(self, text: str, to: Outgoing | None = None) -> None:
        """To that mail, or else to the last one that Clara sent to staff."""
        parcel = self.basket.parcels[(to or self.staff_mails()[-1]).token]
        self.mailed(mails.reply(STAFF.get(ROLE_AT[parcel.to], ""), parcel, text))

    def staff_mails(self) -> list[Outgoing]:
        """Those that left, with a colleague among their readers."""
        return [row for row in self.sent() if ROLE_AT.keys() & {row.to, *row.cc}]

    def sent(self) -> list[Outgoing]:
        return self.all(Outgoing, Outgoing.token.in_(self.basket.parcels))

    def told(self, message_id: int) -> list[Outgoing]:
        """What the person was told in reply to one message, now or later."""
        return self.all(
            Outgoing, Outgoing.replies_to_id == message_id, Outgoing.person_id.is_not(None), Outgoing.held_by.is_(None)
        )

    def taught(self) -> list[PolicyVersion]:
        return self.all(PolicyVersion, PolicyVersion.taught_by_id.is_not(None), PolicyVersion.standing == Standing.LIVE)

    def all(self, table: type[Row], *where: sa.ColumnElement[bool]) -> list[Row]:
        with self.clara.db.read() as session:
            return list(session.scalars(sa.select(table).where(*where).order_by(*table.__table__.primary_key)))

    def _clear_doubted_facts(self) -> None:
        """As a manager would at set-up. A fact that the screen finds unlawful has no matter, and stays held."""
        doubted = sa.select(PolicyVersion).join(Matter, Matter.screened_version_id == PolicyVersion.id)
        with self.clara.db.write() as session:
            for version in session.scalars(doubted).all():
                writer.put_in_force(session, version)

    def put_on_file(self, name: str, addresses: Iterable[str], stage: Stage, unit: str = "") -> None:
        contacts = [Contact(address=address) for address in dict.fromkeys(addresses)]
        record = {"stage": stage, "unit": unit, "property_id": 1, "as_of": clock.now().date()}
        with self.clara.db.write() as session:
            session.add(Person(name=name, email=contacts[0].address, contacts=contacts, **record))

    def mailed(self, mail: EmailMessage) -> int:
        if "Message-ID" not in mail:
            mail["Message-ID"] = f"<mail-{self._arrived}@example.net>"
        raw = keeping.raw_mail_of(Letter(mail.as_bytes()), Trust(mails.OUR_SERVER), Listed(id=""), Origin.FETCHED)
        return self.arrives(letters.arrival_of(self.clara, raw, ROLE_AT))

    def arrives(self, arrival: Arrival) -> int:
        self._arrived += 1
        with self._noting(arrival):
            started = time.perf_counter()
            message_id = intake.receive(self.clara, arrival)
            turn.run_due(self.clara)
            self.seconds.append(time.perf_counter() - started)
            if arrival.call:  # they hear the reply, and hang up
                call = calls.Call(arrival.call, arrival.sender, "")
                calls.reply(self.clara, call, arrival.key, None, "en")
                calls.report(self.clara, call, "hung_up")
        assert message_id
        return message_id

    @contextmanager
    def _noting(self, *cause: Arrival) -> Iterator[None]:
        """Run all that follows, and add it to the exchange."""
        with self.clara.db.read() as session:
            last_row, last_call = (session.scalar(sa.select(sa.func.max(t.id))) or 0 for t in (Outgoing, Usage))
        unanswered = self.unanswered()
        yield
        self.settle()
        if failed := self.all(Wake, Wake.attempts > 0):
            raise ClaraError(f"{failed[0].outcome}.")
        if self.unanswered() > unanswered:
            raise Unanswered
        rows = self.all(Outgoing, Outgoing.id > last_row)
        self.exchange.said += [*cause, *(self.basket.parcels.get(row.token, row) for row in rows)]
        self.exchange.calls += self.all(Usage, Usage.id > last_call)

    def settle(self) -> None:
        """Until nothing more leaves, since a receipt waits for the mail that it reports."""
        turn.run_due(self.clara)
        while sum(delivery.deliver(self.clara, channel, self.basket) for channel in (Channel.TEXT, Channel.EMAIL)):
            turn.run_due(self.clara)
