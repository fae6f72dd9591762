"""A property-management system that mails reports and can be read, and the rolls that it gives."""

from clara.admin.imports import import_file
from clara.pms.source import Listing, Unread
from clara.records import Person, Stage
from tests.office import Correspondent

REPORTS = "reports@pms.example"
GATE, CODE = "What is the gate code?", "The gate code is 4412."
HEADER = "Property,Unit,Tenant,Email,Status,Lease To,Balance,Birthdate\n"
SURNAMES = "Ortiz Haddad Kim Novak Silva Okafor Berg Rossi Chen Patel".split()  # noqa: SIM905
NAMES = ["Dana Ortiz", "Omar Haddad", *(f"Pat{n} {SURNAMES[n]}" for n in range(2, 10))]


def line(name, unit, lease_end="12/31/2027", balance="0", place="Juniper Court"):
    return f"{place},{unit},{name},{name.split()[0].lower()}@example.net,Current,{lease_end},{balance},07/19/1984\n"


def roll(without=(), more="", **columns):
    """Ten residents in units 101 to 110. Dana is number 0."""
    return HEADER + "".join(line(name, 101 + n, **columns) for n, name in enumerate(NAMES) if n not in without) + more


def reporter(office):
    office.clara.settings.reports_from = f"other@pms.example, {REPORTS.upper()}"
    return Correspondent(office, "Reports", REPORTS)


def mails(office, table, name="report.csv", text="Your scheduled report is attached.", **more):
    more = {"subject": "Scheduled report", "proof": "pass"} | more
    return reporter(office).emails(text, documents={name: table}, **more)


def by_hand(office, table, **options):
    return import_file(office.clara, "people", "people.csv", table.encode(), **options)


def former(office):
    return [person.name for person in office.all(Person, Person.stage == Stage.FORMER)]


def records(office):
    return [(p.name, p.stage, p.unit, p.balance, p.as_of) for p in office.all(Person, Person.as_of.is_not(None))]


def hears_the_code(who):
    before = len(who.mails)
    who.emails(GATE, subject=f"Gate {before}")
    return any("4412" in mail.text for mail in who.mails[before:])


def tenants(count, place="Juniper Court", **more):
    row = {"property": place, "stage": "resident", "lease_end": "2029-12-31", **more}
    return [
        row | {"name": f"Pat Number{n}", "email": f"pat{n}@example.net", "pms_id": f"t{n}", "unit": str(n)}
        for n in range(count)
    ]


class System:
    name = "Buildium"

    def __init__(self, people):
        self.people, self.others, self.reads, self.down = people, [], 0, False

    def read(self):
        self.reads += 1
        if self.down:
            raise Unread("Buildium stopped answering on page 2.")
        return [*self.others, Listing("people", self.people, complete=True)]
