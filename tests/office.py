"""A fixed cast who use Clara as people do: by writing mail and reading what comes back.

Every step goes through the Maildirs and `clara tick`.
"""

import mailbox
from copy import copy
from datetime import datetime, time, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import format_datetime, formataddr, getaddresses, make_msgid
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from clara import clock
from clara.admin.imports import import_rows
from clara.app import work
from clara.loop.desk_forms import Form, perform
from clara.records import Matter, PolicyVersion, Property, Staff, Standing, Wake, WakeState

DENVER = ZoneInfo("America/Denver")
SHARED = "leasing@frontrange.example"
JUNIPER, ASPEN = "juniper@frontrange.example", "aspen@frontrange.example"
OUR_SERVER = "mx.frontrange.example"


class Mail:
    """One of Clara's mails, in its recipient's hands."""

    def __init__(self, office, raw, reader=None):
        self.office, self.raw, self.reader = office, raw, reader
        self.message = message_from_bytes(raw, policy=policy.default)
        self.subject = str(self.message["Subject"])
        self.text = self.message.get_body(("plain",)).get_content()
        self.to, self.cc = ([a for _, a in getaddresses(self.message.get_all(name, []))] for name in ("To", "Cc"))
        self.files = [part.get_filename() for part in self.message.iter_attachments()]

    def __repr__(self):
        return f"<to {self.to} cc {self.cc}: {self.subject}\n{self.text}>"

    def held_by(self, reader):
        theirs = copy(self)
        theirs.reader = reader
        return theirs

    def quote(self):
        return "".join(f"> {line}\n" for line in self.text.splitlines())

    def reply(self, text, *, by=None, quote=True, **more):
        """As an ordinary mail client does: to Reply-To, in the thread, above the quoted mail."""
        below = f"\n\nOn Mon, Mar 1, 2027 at 10:00 AM {self.message['From']} wrote:\n{self.quote()}" if quote else ""
        more.setdefault("to", str(self.message["Reply-To"] or self.message["From"]))
        subject = self.subject if self.subject.startswith("Re: ") else f"Re: {self.subject}"
        return (by or self.reader).emails(text + below, subject=subject, answering=self.message, **more)


class Correspondent:
    def __init__(self, office, name, address, writes_to=SHARED):
        self.office, self.name, self.address, self.writes_to = office, name, address, writes_to

    def emails(
        self,
        text,
        *,
        subject="Question",
        to=None,
        cc=(),
        answering=None,
        headers=None,
        files=(),
        documents=None,
        proof=None,
        folder="inbox",
        tick=True,
    ):
        message = EmailMessage()
        message["From"] = formataddr((self.name, self.address))
        message["To"] = to or self.writes_to
        if cc:
            message["Cc"] = ", ".join(cc)
        message["Subject"] = subject
        message["Date"] = format_datetime(clock.now())
        message["Message-ID"] = make_msgid(domain="client.example")
        if answering:
            message["In-Reply-To"] = answering["Message-ID"]
            message["References"] = f"{answering['References'] or ''} {answering['Message-ID']}".strip()
        if proof:
            message["Authentication-Results"] = f"{OUR_SERVER}; dmarc={proof} header.from={self.address.split('@')[1]}"
        for name, value in (headers or {}).items():
            message[name] = value
        message.set_content(text)
        for name in files:
            message.add_attachment(b"%PDF-1.4 " + name.encode(), "application", "pdf", filename=name)
        for name, words in (documents or {}).items():
            message.add_attachment(words, filename=name)
        self.office.arrives(message.as_bytes(), folder=folder, tick=tick)
        return message

    def tells(self, text):
        """A colleague's fresh mail to Clara, vouched for by the office's own server."""
        self.emails(text, subject="Hi", proof="pass")
        return self.last_mail()

    @property
    def mails(self):
        theirs = (mail for mail in self.office.outbox if self.address in mail.to + mail.cc)
        return [mail.held_by(self) for mail in theirs]

    def last_mail(self):
        return self.mails[-1]


class Office:
    """Two live properties in Colorado. It is Monday, 1 March 2027, 10:00 in Denver."""

    def __init__(self, clara, traveller=None):
        self.clara, self.traveller, self._read = clara, traveller, {}
        clara.settings.mail_authserv_id = OUR_SERVER
        place = {"state": "CO", "timezone": "America/Denver", "mode": "live"}
        self.imports(
            "properties",
            place | {"name": "Juniper Court", "email": JUNIPER},
            place | {"name": "Aspen Flats", "email": ASPEN},
        )
        # Imported, these would be policies, and the office starts with none.
        self.sets(address="1200 Juniper Street", phone="+13035550100")
        self.sets("Aspen Flats", address="88 Quaking Way", phone="+13035550200")
        self.ada = Correspondent(self, "Ada", "ada@frontrange.example")
        self.maya = self.hires("Maya Chen", "leasing", "Juniper Court", phone="+13035550101")
        self.sam = self.hires("Sam Reyes", "maintenance", "Juniper Court", phone="+13035550102", on_call="yes")
        self.priya = self.hires("Priya Nair", "manager", "Juniper Court", phone="+13035550103")
        self.leo = self.hires("Leo Park", "leasing", "Aspen Flats")
        self.nora = self.hires("Nora Diaz", "manager", "Aspen Flats")
        self.dana = self.renter("Dana Ortiz")
        self.omar = self.renter("Omar Haddad")
        self.tess = self.renter("Tess Walker", ASPEN)

    def imports(self, kind, *rows):
        import_rows(self.clara, kind, list(rows))

    def hires(self, name, role, properties, **more):
        address = f"{name.split()[0].lower()}@frontrange.example"
        self.imports("staff", {"name": name, "email": address, "role": role, "properties": properties, **more})
        return Correspondent(self, name, address)

    def renter(self, name, writes_to=JUNIPER):
        return Correspondent(self, name, f"{name.split()[0].lower()}@example.net", writes_to)

    def on_file(self, who, stage="resident", unit="204", **more):
        row = {"name": who.name, "email": who.address, "property": "Juniper Court", "stage": stage, "unit": unit}
        self.imports("people", row | more)

    def knows(self, question, answer, **more):
        self.imports("policies", {"question": question, "answer": answer, "property": "Juniper Court", **more})

    def sets(self, place="Juniper Court", /, **columns):
        with self.clara.db.write() as session:
            session.execute(sa.update(Property).filter_by(name=place).values(**columns))

    @property
    def shared_mailbox(self):
        return Correspondent(self, "Front Range Homes", SHARED)

    def arrives(self, raw, *, folder="inbox", tick=True):
        mailbox.Maildir(self.clara.settings.home / "mail" / folder).add(raw)
        if tick:
            self.tick()

    def tick(self):
        work.tick(self.clara)
        faults = [wake.outcome for wake in self.all(Wake, Wake.attempts > 0, Wake.state != WakeState.DONE)]
        assert not faults, faults[0]

    def waits(self, **span):
        self.traveller.shift(timedelta(**span))
        self.tick()

    def until(self, day, hour=9, minute=0):
        """Jump to that day of March 2027, in Denver."""
        self.traveller.move_to(
            datetime.combine(datetime(2027, 3, day, tzinfo=DENVER), time(hour, minute), DENVER).timestamp()
        )
        self.tick()

    def id_of(self, colleague):
        return self.all(Staff, Staff.email == colleague.address)[0].id

    def at_the_desk(self, who, name, matter=None, **more):
        on = {"matter_id": matter.id, "version": matter.version} if matter else {}
        refusal = perform(self.clara, Form(name=name, staff_id=self.id_of(who), **on, **more))
        self.tick()
        return refusal

    def all(self, table, *where, load=()):
        with self.clara.db.read() as session:
            found = sa.select(table).where(*where).options(*map(sa.orm.selectinload, load))
            return list(session.scalars(found.order_by(*table.__table__.primary_key)))

    @property
    def outbox(self):
        paths = set((self.clara.settings.home / "mail" / "outbox" / "new").iterdir())
        self._read |= {path: Mail(self, path.read_bytes()) for path in sorted(paths) if path not in self._read}
        return [mail for path, mail in self._read.items() if path in paths]  # as they came, whatever the clock did

    @property
    def matters(self):
        return self.all(Matter, load=(Matter.owner, Matter.askers, Matter.place, Matter.events))

    @property
    def matter(self):
        (only,) = self.matters
        return only

    @property
    def policies(self):
        return self.all(PolicyVersion, PolicyVersion.standing == Standing.LIVE, load=(PolicyVersion.taught_by,))


BIKES = "Is there bike storage?"
IN_THE_GARAGE = "Yes, in the garage, $10 a month."
PARKING = "How much is parking?"


def bounce_of(mail, status="5.1.1", action="failed"):
    """A mail server's delivery report (RFC 3464) on one of Clara's mails."""
    headers = mail.raw.replace(b"\r\n", b"\n").partition(b"\n\n")[0].decode()
    return (
        f"From: Mail Delivery System <MAILER-DAEMON@{OUR_SERVER}>\nTo: {SHARED}\nSubject: Undelivered Mail\n"
        f"Message-ID: {make_msgid(domain=OUR_SERVER)}\nAuto-Submitted: auto-replied\nMIME-Version: 1.0\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: text/plain\n\nYour message could not be delivered.\n"
        f"--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; {OUR_SERVER}\n\n"
        f"Final-Recipient: rfc822; {mail.to[0]}\nAction: {action}\nStatus: {status}\n"
        f"Diagnostic-Code: smtp; 550 {status} refused\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{headers}\n\n--b--\n"
    ).encode()
