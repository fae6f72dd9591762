# ruff: noqa: F401, F811
import logging
import traceback
from datetime import date
from decimal import Decimal

import pytest

from clara.app import doctor
from clara.db import Table
from clara.pms import buildium as api
from clara.pms.buildium import client
from clara.pms.buildium.client import GAP
from clara.pms.source import Unread
from clara.records import Person, Unit, WorkOrder
from clara.settings import Settings
from tests.doubles.buildium import (
    BALANCES,
    BORN,
    HANG_UP,
    LEASES,
    SECRET,
    TAX_ID,
    TENANTS,
    Buildium,
    error,
)
from tests.pms.buildium_office import buildium, connect, source_of
from tests.servers.fixtures import tls
from tests.servers.https import Response


def people_in(source):
    return next(listing.rows for listing in source.read() if listing.kind == "people")


def test_an_account_becomes_the_offices_records(office, buildium, caplog):
    caplog.set_level(logging.DEBUG)
    b, juniper = buildium, buildium.juniper
    shared, promised, empty, garage = (b.unit(juniper, number) for number in ("301", "302", "303", "G1"))
    b.advertise(b.unit(juniper, "304", UnitBedrooms="Studio", UnitBathrooms="NotSet"), 1395.0, "2027-04-01")
    b.advertise(promised, 1800.0, "2027-03-15")
    omar, ex = (
        b.tenant("Omar Haddad", "omar at example", Cell="555", Fax="303-555-0180"),
        b.tenant("Eve Low", "e@x.net"),
    )
    b.lease(shared, omar, ex, owes=900, LeaseType="AtWill")["Tenants"][1]["Status"] = "MovedOut"
    b.lease(promised, b.tenant("Ines Vega", "ines@example.net"), status="Future", owes=-50)
    old = b.lease(b.home, b.tenant("Paul Gone", "paul@example.net"), status="Past")
    b.lease(garage, b.tenant("Dana Ortiz", "Dana@example.net"), rent=80.0, owes=80)
    b.tenant("No Lease", "none@example.net")
    b.lease(b.unit(b.rental("Elm House"), "1"), b.tenant("Far Away", "far@example.net"))
    b.applicant("Ana Ruiz", "ana@example.net", empty, "Cancelled")
    b.applicant("Ana Ruiz", "ana@example.net", empty, "Undecided")
    b.applicant("Rex Noh", "rex@example.net", empty, "Rejected")
    b.applicant("Ines Vega", "ines@example.net", promised, "AddedToLease")
    b.task(old, "Bed bugs", "Completed")
    b.task(b.danas, "Sink drips", "InProgress")

    for _ in range(2):
        connect(office, b, write=False)
        assert [(p.name, p.pms_id, p.stage, p.unit, p.balance, p.application_status) for p in office.all(Person)] == [
            ("Dana Ortiz", "1", "resident", "204", Decimal("205.50"), ""),
            ("Omar Haddad", "2", "resident", "301", Decimal(900), ""),
            ("Eve Low", "3", "former", "301", None, ""),
            ("Ines Vega", "4", "incoming", "302", None, ""),
            ("Paul Gone", "5", "former", "204", None, ""),
            ("Ana Ruiz", "applicant-1", "applicant", "303", None, "under review"),
            ("Rex Noh", "applicant-3", "applicant", "303", None, ""),
        ]
    dana, omar, *_ = office.all(Person)
    assert (dana.email, dana.phone, dana.lease_end) == ("dana@example.net", "+13035550171", date(2027, 7, 31))
    assert (omar.email, omar.phone, omar.lease_end) == ("", "", None)
    assert {u.name: (u.status, u.beds, u.baths, u.rent, u.available_on) for u in office.all(Unit)} == {
        **dict.fromkeys(("204", "301", "302", "G1"), ("leased", 2, 1.5, 1700, None)),
        "303": ("off_market", 2, 1.5, 1700, None),
        "304": ("available", 0, None, 1395, date(2027, 4, 1)),
    }
    assert [(o.number, o.status, o.unit) for o in office.all(WorkOrder)] == [
        ("501", "completed", ""),
        ("502", "in progress", "204"),
    ]
    with office.clara.db.read() as session:
        stored = str([session.execute(table.select()).all() for table in Table.metadata.sorted_tables])
    assert "Dana Ortiz" in stored
    assert not [secret for secret in (TAX_ID, BORN, SECRET) if secret in stored + caplog.text]

    for balance in b.lists[BALANCES]:
        balance["TotalBalance"] = 0
    b.failures["GET", BALANCES] = [Response(200, [], {"X-Total-Count": 2})]
    with pytest.raises(Exception, match="counted 2 balances, and gave 0"):
        connect(office, b, write=False)
    assert office.all(Person)[0].balance == Decimal("205.50")
    connect(office, b, write=False)
    assert office.all(Person)[0].balance is None

    assert doctor._buildium(office.clara) == (
        "ok",
        "every list can be read (properties: 2, tenants: 8); writing is off",
    )
    b.forbidden.add(("GET", BALANCES))
    with pytest.raises(Unread, match=r"does not let this key read balances \(403\)"):
        doctor._buildium(office.clara)


def test_a_resident_who_moves_under_a_new_id_stays_one_person(office, buildium):
    connect(office, buildium, write=False)
    buildium.danas["LeaseStatus"] = "Past"
    buildium.lease(buildium.unit(buildium.juniper, "305"), buildium.tenant("Dana Ortiz", "dana@example.net"))
    for _ in range(2):
        connect(office, buildium, write=False)
        (dana,) = office.all(Person)
        assert (dana.pms_id, dana.stage, dana.unit, dana.household) == ("2", "resident", "305", "buildium-lease-2")


def test_namesakes_are_not_taken_for_one_property(buildium):
    buildium.rental("Aspen Flats")
    buildium.rental("Aspen Flats", IsActive=False)
    buildium.rental("juniper court")
    names = [row["name"] for row in source_of(buildium).read()[0].rows]
    assert names == ["Juniper Court, Buildium 1", "Aspen Flats", "juniper court, Buildium 4"]


def test_pages_are_read_to_the_end_unless_the_list_moves(buildium, monkeypatch):
    monkeypatch.setattr(client, "PAGE", 4)
    for number in range(9):
        buildium.lease(buildium.home, buildium.tenant(f"Kim Lee{number}", f"kim{number}@example.net"))
    assert len(people_in(source_of(buildium))) == 10
    tenants = buildium.lists[TENANTS]

    def between_pages(change):
        buildium.before_each = lambda asked: asked.path == TENANTS and asked.query["offset"] == "3" and change()

    for change in (lambda: buildium.tenant("New One", ""), lambda: tenants.append(tenants.pop(0))):
        between_pages(change)
        with pytest.raises(Unread, match="tenants changed while Clara was reading"):
            source_of(buildium).read()
    between_pages(lambda: None)
    del tenants[0]
    with pytest.raises(Unread, match="leases name tenants"):
        source_of(buildium).read()


def test_she_keeps_to_the_limit_and_waits_out_a_bad_moment(buildium, monkeypatch):
    monkeypatch.setattr(client, "GAP", GAP)
    monkeypatch.setattr(client, "PAGE", 2)
    buildium.a_second = 10
    for number in range(6):
        buildium.unit(buildium.juniper, str(number))
    buildium.failures["GET", TENANTS] = [error(429), HANG_UP]
    buildium.failures["GET", LEASES] = [error(503)]
    assert len(people_in(source_of(buildium))) == 1
    assert len(buildium.requests) > 15 and buildium.throttled == 0


def test_each_failure_is_named_and_gives_nothing_away(buildium, tls, monkeypatch):
    def failure(**settings):
        with pytest.raises(Unread) as raised:
            source_of(buildium, **settings).read()
        told = "".join(traceback.format_exception(raised.value))
        assert not [secret for secret in (TAX_ID, BORN, SECRET, "Dana") if secret in told]
        return str(raised.value)

    assert "(401): check CLARA_BUILDIUM_CLIENT_ID" in failure(buildium_client_secret="stale")
    assert len(buildium.requests) == 1
    bad_record = buildium.lists[TENANTS][0] | {"Id": TAX_ID}
    with Buildium(tls) as elsewhere:
        for replies, words in [
            ([error(429)] * client.TRIES, "slow down (429)"),
            ([error(500, TAX_ID)] * client.TRIES, "would not read tenants (500)"),
            ([error(302, headers={"Location": elsewhere.url + TENANTS})], "redirected"),
            ([Response(200, [])], "did not say how many tenants"),
            ([Response(200, b"<html>", {"X-Total-Count": 1})], "not in the form"),
            ([Response(200, [bad_record], {"X-Total-Count": 1})], "not in the form that Clara knows (Id)"),
        ]:
            buildium.failures["GET", TENANTS] = replies
            assert words in failure()
        assert not elsewhere.requests
    monkeypatch.setattr(client, "TIMEOUT", 0.05)
    buildium.before_each = lambda _: client.time.sleep(0.3)
    assert "Timeout" in failure()


def test_a_wrong_setting_fails_the_read_and_sends_nothing(buildium):
    assert api.source(Settings(home="unused")) is None and not Settings(home="unused").buildium_write
    assert Settings(home="unused", **buildium.settings | {"buildium_url": "http://pms.example"}).buildium_mistake
    for wrong in (
        {"buildium_url": f"{buildium.url}/v1"},
        {"buildium_client_id": ""},
        {"buildium_client_secret": "a\nb"},
    ):
        with pytest.raises(Unread, match="CLARA_BUILDIUM_"):
            source_of(buildium, **wrong).read()
    assert not buildium.requests
