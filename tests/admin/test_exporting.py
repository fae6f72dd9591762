import csv
import io
import json
from datetime import datetime

import pytest

from clara.admin import exporting
from clara.admin.imports import import_rows
from clara.records import Asker, Contact, Matter, Message, Outgoing, Person, Policy, PolicyVersion, Staff, Tour, tokens
from clara.records.policies import THE_RECORD
from clara.teaching import writer
from tests.admin.importing.files import Files, counts


@pytest.fixture
def files(clara, frozen):
    return Files(clara, "properties", "staff", "people", "policies")


def rows(files, kind, property_ids=None):
    with files.clara.db.read() as session:
        return [json.loads(line) for line in exporting.as_json_lines(exporting.rows(session, kind, property_ids))]


def as_csv(files, kind):
    with files.clara.db.read() as session:
        return "".join(exporting.as_csv(kind, exporting.rows(session, kind)))


def add(files, *records):
    with files.clara.db.write() as session:
        session.add_all(records)


def test_a_matter_names_its_property_people_and_owner(files):
    message = Message(key="1", channel="email", sender="dana@example.net", text="Pets?")
    asker = Asker(person_id=files.at("dana@example.net").id, message=message, words="Pets?")
    add(files, Matter(property_id=1, kind="question", role="leasing", question="Pets?", owner_id=3, askers=[asker]))
    (row,) = rows(files, "matters")
    assert (row["property"], row["people"]) == ("Juniper Court", ["dana@example.net"])
    assert (row["state"], row["urgency"], row["owner"]) == ("waiting_on_staff", "normal", "maya@frontrange.example")
    assert datetime.fromisoformat(row["opened_at"]) == datetime.fromisoformat("2027-03-01T10:00-07:00")
    assert rows(files, "matters", [2]) == []


@pytest.mark.parametrize("kind", ["policies", "people"])
def test_an_export_keeps_to_the_given_properties(files, kind):
    assert {row["property"] for row in rows(files, kind, [2])} == {"Aspen Flats"}
    assert rows(files, kind, []) == []


def test_messages_go_both_ways_and_carry_no_way_in(files):
    token, link = tokens.new(), "https://clara.example/sign-in/0123456789abcdef"
    reply = f"Yes. Ref {token} {link}"
    add(
        files,
        Message(key="1", channel="email", sender="maya@frontrange.example", to=[f"l+{token}@x.example"], text=reply),
        Message(key="2", channel="chat", sender="visitor-secret", text="Hello"),
        Outgoing(token=token, purpose="sign_in", channel="email", to="maya@frontrange.example", text=link),
        Outgoing(token="t", purpose="answer", channel="chat", to="visitor-secret", text="Hi", state="delivered"),
    )
    exported = rows(files, "messages")
    assert [(row["direction"], row["state"]) for row in exported] == [
        *(("in", "received"), ("in", "received"), ("out", "pending"), ("out", "delivered")),
    ]
    assert not any(secret in str(exported) for secret in (token, "0123456789abcdef", "visitor-secret"))


def test_an_empty_export_still_has_its_header(files):
    assert as_csv(files, "matters").startswith("id,property,people,question,state,urgency,owner,opened_at")


def test_words_never_run_as_formulas_but_a_credit_stays_a_number(files):
    import_rows(files.clara, "people", [{"name": name} for name in ("=1+1", "@SUM(A1)", "-2+3")])
    people = list(csv.DictReader(io.StringIO(as_csv(files, "people"))))
    assert [person["name"] for person in people[-3:]] == ["'=1+1", "'@SUM(A1)", "'-2+3"]
    assert people[2]["balance"] == "-45.0"


def test_exported_policies_import_again_to_the_same_answers(files):
    answer = '- Bins are by the "north" gate, níveis 1–2.\n- Portal: https://portal.example/login?p=7'
    import_rows(files.clara, "policies", [{"question": "Where is trash?", "answer": answer}], property_name="Aspen")
    with files.clara.db.write() as session:
        writer.retire(
            session.query(PolicyVersion).filter(PolicyVersion.source != THE_RECORD).first(), session.get(Staff, 1)
        )
    exported = as_csv(files, "policies").encode()
    fields = ("property", "question", "answer", "audience", "expires")
    before = [[row[name] for name in fields] for row in rows(files, "policies") if row["status"] == "live"]
    assert counts(files.load("policies", exported)) == (0, 0, 4)

    with files.clara.db.write() as session:
        session.query(PolicyVersion).delete()
        session.query(Policy).delete()
    files.load("policies", exported)
    assert [[row[name] for name in fields] for row in rows(files, "policies")] == before
    assert before[-1][2] == answer


def test_exported_people_import_again_unchanged(files):
    more = {"name": "Eve", "email": "eve@example.net; eve@example.org", "blockers": ["Pay stubs, last two"]}
    import_rows(files.clara, "people", [more], property_name="Aspen")
    assert counts(files.load("people", as_csv(files, "people").encode())) == (0, 0, 5)


def test_those_who_only_wrote_in_import_again_unchanged_and_an_edited_row_counts(files):
    files.wrote_in("zoe@example.net", name="Zoe Li", property_id=1)
    files.wrote_in("+13035550177")
    add(files, Person(name="A visitor"), Contact(address="omar@work.example", person_id=2))
    exported, before = as_csv(files, "people"), files.everything()
    assert counts(files.load("people", exported.encode()))[:2] == (0, 0)
    assert files.everything() == before
    assert counts(files.load("people", exported.replace("prospect", "applicant", 1).encode()))[:2] == (0, 1)
    assert files.at("zoe@example.net").stage == "applicant"


def test_a_tour_names_its_guest_and_host(files):
    at = datetime.fromisoformat("2027-03-02T15:00-07:00")
    add(files, Tour(property_id=1, person_id=1, host_id=3, starts_at=at, ends_at=at, uid="u"))
    (row,) = rows(files, "tours")
    assert (row["person"], row["host"], row["state"]) == ("dana@example.net", "maya@frontrange.example", "booked")
    assert datetime.fromisoformat(row["starts_at"]) == at and rows(files, "tours", [2]) == []
