"""`clara import history`: old answers become proposals, and nothing else changes."""

import pytest
import time_machine

from clara.records import Apart, Audience, Cursor, Message, Outgoing, Person, PolicyVersion
from tests.app.commands.test_import_export import run
from tests.history.old_mail import THREADS, a_year, connected, thread
from tests.mailbox.ways import over
from tests.office import ASPEN, BIKES, IN_THE_GARAGE, PARKING, SHARED


def words(version):
    return " | ".join(
        (version.question, version.answer, version.source, version.source_words, version.heading, version.why)
    )


@over("maildir")
def test_a_year_of_mail_gives_its_general_facts_and_nothing_of_any_renter(office, way):
    a_year(way)
    said = run("import", "history")
    proposals = office.all(PolicyVersion)
    everything = "\n".join(map(words, proposals))
    facts = {each["fact"] for each in THREADS if "fact" in each}
    private = [word for each in THREADS for word in (*each.get("private", ()), *each["who"].split())]
    found = {fact for fact in facts if fact in everything}
    assert "100% of 60 mails" in said and "set up a tour" not in everything
    assert [word for word in (*private, "example.net") if word in everything] == []
    assert len(found) >= 0.7 * len(facts)
    assert office.all(Message) == office.all(Person) == office.all(Outgoing) == office.all(Cursor) == []

    assert "nothing new" in run("import", "history")
    assert len(office.all(PolicyVersion)) == len(proposals)


@over("maildir", "graph")
def test_repeats_are_merged_and_a_disagreement_shows_both(office, way):
    thread(way, PARKING, "Parking is $50 a month.", days=300)
    thread(way, PARKING, "Parking is $60 a month.", days=100, who="Omar Haddad")
    thread(way, BIKES, IN_THE_GARAGE, days=200)
    thread(way, BIKES, IN_THE_GARAGE, days=50, who="Omar Haddad")
    assert "dry run" in run("import", "history", "--dry-run")
    assert office.all(PolicyVersion) == []

    run("import", "history")
    bikes, parking = office.all(PolicyVersion)
    assert (bikes.answer, bikes.apart, bikes.source) == (IN_THE_GARAGE, None, "Mail from Maya Chen, 2027-01-10 11:00")
    assert ("$60" in parking.answer, parking.apart, "$50" in parking.why) == (True, Apart.AT_ODDS, True)
    assert office.all(Cursor) == []


@over("maildir")
def test_an_unknown_property_is_counted_and_never_guessed(office, way):
    thread(way, BIKES, IN_THE_GARAGE, to=SHARED)
    thread(way, PARKING, "Parking is $50 a month.", to=ASPEN, who="Tess Walker")
    said = run("import", "history", "--property", "Juniper Court")
    assert "another property: 1" in said
    assert ["names no property" in each.why for each in office.all(PolicyVersion)] == [True]

    said = run("import", "history")
    assert "under that one): 1" in said and "Aspen Flats: 1 proposed" in said


@over("maildir")
def test_what_is_not_a_colleagues_recent_answer_teaches_nothing(office, way):
    office.knows(PARKING, "Parking is $50 a month.")
    office.dana.emails(PARKING)
    way.arrive(office.dana.last_mail().raw, "sent")
    thread(way, BIKES, IN_THE_GARAGE, headers={"Auto-Submitted": "auto-replied"})
    thread(way, BIKES, IN_THE_GARAGE, headers={"Authentication-Results": "mx.google.com; dmarc=fail"})
    thread(way, BIKES, IN_THE_GARAGE, days=100)
    assert "answered threads 0" in run("import", "history", "--since", "2027-01-01")


@over("maildir")
def test_secrets_are_for_residents_and_what_is_unlawful_or_ended_is_never_ready(office, way):
    thread(way, "What is the gate code?", "The gate code is 4417.")
    thread(way, "Are children allowed?", "No, we do not rent to families with children.", days=6)
    thread(way, "Are there any move-in specials?", "The first month is free on all leases until July 31.", days=250)
    run("import", "history")
    run("approve", "--property", "Juniper Court")
    assert [each.audience for each in office.all(PolicyVersion) if "4417" in each.answer] == [Audience.RESIDENTS]
    assert all("4417" in each.answer for each in office.policies)


@over("imap")
def test_from_a_real_mailbox_to_an_answer_and_a_handover(office, way):
    office.traveller.move_to(time_machine.escape_hatch.time.time())  # Dovecot files nothing under a day to come
    thread(way, BIKES, IN_THE_GARAGE, days=400)
    thread(way, BIKES, who="Omar Haddad", days=3)
    assert "Juniper Court: 1 proposed (1 ready)" in run("import", "history")
    assert way.carried == office.all(Cursor) == []
    client = way.inbox.source.account.open()
    client.select_folder("INBOX", readonly=True)
    assert len(client.search(["UNSEEN"])) == 2
    client.logout()

    run("approve", "--property", "Juniper Court")
    office = connected(office, way)
    office.priya.last_mail().reply("TAKE 1")
    assert IN_THE_GARAGE in office.omar.last_mail().text


@pytest.mark.parametrize(
    "arguments", [["people"], ["history", __file__], ["people", __file__, "--since", "2026-01-01"]]
)
def test_a_wrong_command_is_explained(arguments):
    assert "Error:" in run("import", *arguments)
