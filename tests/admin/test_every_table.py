"""Homes, leads, tours, announcements and the sync's tables are backed up, and are reached by an erasure."""

# ruff: noqa: F401, F811
from clara.admin import backup, erasure
from clara.records import Announcement, Lead, PmsRead, ResidentRequest, SentForm, Tour, Unit
from tests.admin.sync.rolls import mails
from tests.admin.test_backup import file, move, rows_of, target
from tests.admin.test_erasure import remains
from tests.leasing.shopping import by_zillow, has_homes
from tests.pms.buildium_office import buildium, connect
from tests.servers.fixtures import tls

TABLES = (Announcement, Lead, PmsRead, ResidentRequest, SentForm, Tour, Unit)
CUT_SHORT = (
    "Property,Unit,First Name,Last Name,Status,Lease To\n"
    "Juniper Court,204,Dana,Ortiz,Current,12/31/2027\nJuniper Court,205,Al"
)


def test_they_survive_a_restore_and_keep_nothing_of_an_erased_person(office, buildium, move, target):
    connect(office, buildium, write=True)
    office.dana.emails("My kitchen sink is leaking on my xylophone.")
    office.priya.tells("Tell all Juniper Court residents that Dana Ortiz has found a cat").reply("SEND")
    mails(office, CUT_SHORT)
    has_homes(office)
    office.sets(tour_hours="Mon-Fri 10-17")
    by_zillow(
        office, "Quilla Brandywine", "How much are your studios?", "Phone: 720.555.0177\nEmail: quilla@example.net"
    )
    visitor = office.renter("Quilla Brandywine")
    visitor.emails("Can I tour Tuesday at 3?")
    (mononym := office.renter("Zephyrine")).emails("Can I tour Tuesday at 1?")
    office.until(2, 9)
    office.until(2, 17)
    with office.clara.db.write() as session:
        session.add(
            SentForm(digest="d", location="/search?q=dana%40example.net", notices=[["message", "Sent to Dana."]])
        )
    assert all(map(office.all, TABLES)) and office.all(PmsRead, PmsRead.state == "held")

    before, units = rows_of(office.clara), rows_of(office.clara)["units"]
    move(target)
    assert rows_of(office.clara) == before

    assert len(office.all(Tour)) == 2
    for who in (office.dana, visitor, mononym):
        erasure.erase(office.clara, who.address)
    assert remains(office, "zephyrine") == []
    assert remains(office, "dana", "ortiz", "xylophone", "quilla", "brandywine", "5550177", "555.0177") == []
    assert not any(map(office.all, (Lead, ResidentRequest, SentForm, Tour)))
    assert "found a cat" in office.all(Announcement)[0].text and rows_of(office.clara)["units"] == units
    office.tick()


def test_a_fresh_office_that_has_only_tried_a_sync_is_replaced(clara, file):
    backup.take(clara, file)
    with clara.db.write() as session:
        session.add(PmsRead(source="Buildium", state="failed"))
    backup.restore(clara.settings, file)
    assert not rows_of(clara)["pms_reads"]
