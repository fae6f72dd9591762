"""Juniper Court's homes, and the listing sites that send it leads."""

import re
from dataclasses import replace

import pytest

from clara.judges.builtin import BuiltinJudge
from clara.judges.claude import ClaudeJudge
from tests.doubles.anthropic import Anthropic
from tests.office import JUNIPER, Correspondent

COLUMNS = ("unit", "beds", "baths", "rent", "fees", "available_on", "status")
UNITS = [
    ("101", "0", "1", "1200", "50", "", "available"),
    ("112", "1", "1", "1500", "50", "2027-03-01", "available"),
    ("204", "2", "2", "1850", "85", "2027-04-01", "available"),
    ("208", "2", "2", "1950", "85", "2027-03-15", "available"),
    ("210", "2", "1", "1700", "85", "2027-06-01", "available"),
    ("305", "3", "2", "2345", "85", "", "leased"),
]


def has_homes(office, **columns):
    office.imports(
        "units", *(dict(zip(COLUMNS, row, strict=True), property="Juniper Court") | columns for row in UNITS)
    )


def homes_in(text):
    return re.findall(r"- Uni(?:t|dad) (\w+): (\$[\d,]+)", text)


def by_zillow(office, name, question="", fields="", listing="1200 Juniper Street", **more):
    relay = Correspondent(office, name, f"{name.split()[0].lower()}7k2@convo.zillow.com", JUNIPER)
    says = f"{name} says:\n\n{question}\n\n" if question else ""
    relay.emails(f"{says}{fields}", subject=f"{name} is requesting information about {listing}", **more)
    return relay


def by_apartments(office, who, question="", phone="", **more):
    site = Correspondent(office, "Apartments.com", "lead@apartments.com", JUNIPER)
    fields = {"Name": who.name, "Email": who.address, "Phone": phone, "Comments": question}
    body = "\n".join(f"{label}: {value}" for label, value in fields.items() if value)
    return site.emails(body, subject="You've received a new lead!", **more)


@pytest.fixture
def claude(office):
    """The stand-in for Claude, as this office's judge."""
    with Anthropic() as api:
        office.clara = replace(office.clara, judge=ClaudeJudge(api.key, BuiltinJudge(), base_url=api.url))
        yield api


@pytest.fixture(params=["built-in", "claude"])
def either_judge(request):
    if request.param == "claude":
        request.getfixturevalue("claude")
