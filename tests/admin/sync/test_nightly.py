import sqlite3
import threading
from contextlib import ExitStack
from datetime import timedelta
from unittest.mock import Mock

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from clara.admin import erasure, sync
from clara.admin.erasing import compacting
from clara.admin.importing import writes
from clara.app import doctor
from clara.app.cli import cli
from clara.app.web import create_app
from clara.errors import ClaraError
from clara.pms import buildium
from clara.pms.source import Listing
from clara.records import Contact, Erasure, Person, Property, Unit, WorkOrder
from tests.admin.sync.rolls import System, by_hand, former, line, mails, records, roll, tenants
from tests.admin.test_erasure import remains
from tests.app.running import at_once
from tests.desk.visitor import Visitor


@pytest.fixture
def system(monkeypatch):
    system = System(tenants(10))
    monkeypatch.setattr(buildium, "source", lambda settings: system)
    return system


def findings(office):
    return [(each.health, each.text) for each in doctor.examine(office.clara) if each.subject == "Records"]


def test_the_system_is_read_once_a_night_and_again_after_a_failure(office, system):
    system.others = [Listing("properties", [{"name": "Juniper Court"}, {"name": "Elm Court"}], complete=True)]
    system.people += [{"name": "Zed Away", "property": "Elm Court", "stage": "resident"}]
    at_once(*[lambda: sync.run_due(office.clara, system)] * 3)
    office.until(2, hour=1)
    assert (system.reads, len(records(office)), len(office.all(Property))) == (1, 10, 2)
    assert "last read 2027-03-01 17:00 UTC" in findings(office)[0][1] and "Elm Court" in findings(office)[0][1]

    system.down = True
    for minutes, reads in [(60, 2), (10, 2), (5, 3), (45, 3), (15, 4)]:
        office.waits(minutes=minutes)
        assert system.reads == reads
    (told,) = office.priya.mails
    assert "stopped answering on page 2" in told.text and findings(office)[0][0] == "FAILED"
    page = Visitor(create_app(office.clara)).signed_in(office.ada.address).open("/setup").text
    assert "Records from Buildium were last read" in page and "stopped answering" in page

    system.down, system.people = False, tenants(8)
    office.waits(hours=4)
    office.waits(hours=4)
    assert system.reads == 5 and len(former(office)) == 2
    office.traveller.shift(timedelta(days=2))
    assert "overdue" in findings(office)[0][1]


def test_mailed_reports_are_overdue_by_their_own_rhythm(office):
    for _ in range(2):
        mails(office, roll())
        office.traveller.shift(timedelta(days=7))
    assert [health for health, _ in findings(office)] == ["note", "ok"]
    office.traveller.shift(timedelta(days=1))
    assert "overdue" in findings(office)[1][1]


def test_a_refused_read_changes_nothing_of_any_kind(office, system):
    assert "People: 10 added" in CliRunner().invoke(cli, ["sync"]).output
    before, home = records(office), {"property": "Juniper Court", "unit": "1", "status": "available", "rent": 900}
    system.others = [Listing("units", [home], complete=True)]
    for system.people, reason in [([], "no residents"), (tenants(10, lease_end="soon"), r"of the people \(t0\)")]:
        with pytest.raises(ClaraError, match=reason):
            sync.run(office.clara, system)
    system.people = tenants(7, balance=5)
    assert "3 of the 10" in str(CliRunner().invoke(cli, ["sync"]).exception)
    assert records(office) == before and not office.all(Unit)

    office.tick()
    office.on_file(office.dana, unit="77")  # the manager is not asked about her
    reads = system.reads
    office.priya.last_mail().reply("Yes")
    assert len(former(office)) == 3 and office.all(Unit)[0].rent == 900 and system.reads == reads


def test_a_crash_midway_is_mended_and_a_newcomer_meanwhile_keeps_their_thread(office, system, monkeypatch):
    monkeypatch.setattr(writes, "ROWS_A_WRITE", 2)
    monkeypatch.setattr(writes, "LONGEST_HOLD", 0)

    def crash():
        raise KeyboardInterrupt

    monkeypatch.setattr(office.clara.db, "give_way", crash)
    with pytest.raises(KeyboardInterrupt):
        sync.run(office.clara, system)
    assert len(records(office)) == 2

    def last_tenant_writes_in():
        if not office.all(Contact, Contact.address == "pat9@example.net"):
            with office.clara.db.write() as session:
                session.add(Person(source="wrote in", contacts=[Contact(address="pat9@example.net")]))

    monkeypatch.setattr(office.clara.db, "give_way", last_tenant_writes_in)
    office.waits(minutes=15)
    assert len(records(office)) == len(office.all(Person)) == len(office.all(Contact)) == 10
    assert office.all(Person, Person.source == "wrote in")[0].name == "Pat Number9"


def test_another_process_writes_throughout_a_large_sync(office, monkeypatch):
    if office.clara.db.is_postgres:
        pytest.skip("PostgreSQL has many writers")
    monkeypatch.setattr(writes, "LONGEST_HOLD", 0)
    syncing = threading.Thread(target=sync.run, args=[office.clara, System(tenants(1500))])
    other, seen = sqlite3.connect(office.clara.settings.home / "clara.db", timeout=30, isolation_level=None), set()
    syncing.start()
    while syncing.is_alive():
        other.execute("BEGIN IMMEDIATE")
        seen |= set(other.execute("SELECT count(*) FROM people").fetchone())
        other.execute("COMMIT")
        syncing.join(0.02)
    other.close()
    assert len(seen - {0, 1500}) >= 3 and len(records(office)) == 1500


def test_an_erasure_that_waits_for_a_reader_keeps_no_writer_waiting(office, monkeypatch):
    if office.clara.db.is_postgres:
        pytest.skip("PostgreSQL has many writers")
    office.on_file(office.dana)
    reader = sqlite3.connect(office.clara.settings.home / "clara.db", isolation_level=None)
    reader.executescript("BEGIN; SELECT count(*) FROM people")

    def write_and_let_go():
        with office.clara.db.write() as session:
            session.execute(sa.update(Property).values(pass_days=Property.pass_days + 1))
        if office.all(Property)[0].pass_days == 9:
            reader.close()

    monkeypatch.setattr(office.clara.db, "give_way", write_and_let_go)
    assert erasure.erase(office.clara, office.dana.address).compacted
    assert office.all(Property)[0].pass_days == 9 and not records(office)


def test_a_long_rewrite_gives_way_to_a_writer_and_is_finished_later(office, monkeypatch):
    db = office.clara.db
    if db.is_postgres:
        pytest.skip("PostgreSQL has many writers")
    mails(office, roll(more="".join(line(f"Pat Number{n}", 200 + n).replace("pat@", f"p{n}@") for n in range(500))))
    with db.engine.connect() as connection:  # a copy in unused space, as a row leaves when it moves between pages
        connection.detach()
        script = "CREATE TABLE t AS SELECT zeroblob(9000) || 'dana@example.net'; DROP TABLE t"
        connection.connection.executescript(f"PRAGMA secure_delete=OFF; {script}")

    def another_writes():
        with db.write() as session:
            session.execute(sa.update(Property).values(pass_days=9))

    with monkeypatch.context() as patch:
        patch.setattr(compacting, "HOLDS_FOR", 0)
        patch.setattr(db, "give_way", another_writes)
        assert not erasure.erase(office.clara, office.dana.address).compacted
    assert remains(office, "dana@example.net")
    assert not (office.clara.settings.home / "clara.db-wal").read_bytes().count(b"dana@example.net")
    office.waits(minutes=3)
    assert not remains(office, "dana@example.net") and office.all(Erasure)[0].compact_at is None


def test_a_writer_who_was_at_work_when_a_rewrite_began_is_heard(office):
    db = office.clara.db
    if db.is_postgres:
        pytest.skip("PostgreSQL has many writers")
    with db.exclusive("compact"), ExitStack() as listening:
        with db.write():
            has_knocked = listening.enter_context(db.listening_for_writers())
            assert not has_knocked()
        assert has_knocked()


def test_a_rewrite_that_fails_is_tried_again_only_after_a_pause(office, monkeypatch):
    office.on_file(office.dana)
    with monkeypatch.context() as patch:
        patch.setattr(compacting, "_rewrite", Mock(side_effect=OSError))
        with pytest.raises(OSError):
            erasure.erase(office.clara, office.dana.address)
        with pytest.raises(OSError):
            office.waits(minutes=3)
        office.waits(minutes=1)
    office.waits(minutes=3)
    assert office.all(Erasure)[0].compact_at is None


@pytest.mark.parametrize("column", ["Email", "Notes"])
def test_an_erased_person_stays_out_while_the_system_still_lists_them(office, column):
    office.on_file(office.dana, unit="101")
    roommate = {"name": "Rue Mate", "email": "rue@example.net", "unit": "101", "stage": "resident"}
    office.imports("people", roommate | {"property": "Juniper Court"})
    listing = roll().replace("Email", column)
    mails(office, listing)
    erasure.erase(office.clara, office.dana.address)
    for _ in range(2):
        office.waits(days=1)
        mails(office, listing)
    assert not [place for place in remains(office, "dana", "ortiz") if "mail/inbox" not in place]  # the mail server's
    assert len(records(office)) == 10
    assert not (former(office) or office.priya.mails)

    # Her successor has her unit and her family's address.
    mails(office, roll(without=[0], more=line("Dana Reyes", 101)).replace("Email", column))
    assert "Dana Reyes" in [name for name, *_ in records(office)]


def test_a_middle_initial_does_not_bring_an_erased_person_back(office):
    mails(office, roll())
    erasure.erase(office.clara, office.dana.address)
    mails(office, roll().replace("Dana Ortiz", "Dana M. Ortiz"))
    assert len(records(office)) == 9


@pytest.mark.parametrize("wrote", [False, True], ids=["silent", "wrote before"])
@pytest.mark.parametrize("listed", [True, False], ids=["still listed", "no longer listed"])
def test_an_erased_person_is_not_taken_for_the_housemate_whose_address_they_share(office, listed, wrote):
    rows = tenants(10)
    rows[0] |= {"name": "Dana Ortiz", "email": office.dana.address, "phone": "303-555-0141"}
    rows[1] |= {"name": "Rue Mate", "email": office.dana.address, "balance": "987"}
    sync.run(office.clara, System(rows))
    if wrote:
        office.dana.emails("Is there a gym?", proof="pass")
    erasure.erase(office.clara, "303-555-0141")
    office.waits(days=1)
    sync.run(office.clara, System(rows if listed else rows[1:]))
    assert len(records(office)) == 9
    office.dana.emails("What is my balance?", subject="Balance", proof="pass")
    assert office.dana.mails and not any("987" in mail.text for mail in office.dana.mails)


def test_an_erased_person_is_synced_again_once_they_write_or_are_imported_by_hand(office):
    mails(office, roll())
    for who in (office.dana, office.omar):
        erasure.erase(office.clara, who.address)
    office.dana.emails("Is there a gym?")
    mails(office, roll(balance="5"))
    assert len(records(office)) == 9 and office.dana.name in [name for name, *_ in records(office)]
    by_hand(office, roll())
    mails(office, roll(balance="7"))
    assert [balance for *_, balance, _ in records(office)] == [7] * 10


def test_a_sync_brings_back_no_words_that_were_erased_from_a_work_order(office, system):
    vendor = {"name": "Zap Electric", "email": "zap@example.net", "stage": "vendor", "property": "Juniper Court"}
    order = {"property": "Juniper Court", "status": "Open", "unit": "1", "vendor": "Zap Electric"}
    system.people.append(vendor)
    orders = [order | {"number": "7", "description": "Pat Number1 has a dead outlet"}]
    system.others = [Listing("work-orders", orders, complete=False)]
    sync.run(office.clara, system)
    for address in ("zap@example.net", "pat1@example.net"):
        erasure.erase(office.clara, address)
    orders.append(order | {"number": "8", "description": "Hall light"})
    orders[0]["status"] = "Completed"
    sync.run(office.clara, system)
    assert [order.status for order in office.all(WorkOrder)] == ["Completed", "Open"]
    assert not remains(office, "zap electric", "zap@", "number1")

    office.imports("people", vendor)
    sync.run(office.clara, system)
    assert office.all(WorkOrder)[1].vendor == "Zap Electric"
