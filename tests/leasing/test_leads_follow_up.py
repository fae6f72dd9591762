"""A lead is one person with one reply, and a quiet prospect gets one follow-up."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from clara import clock
from clara.admin import backup, erasing
from clara.app.web import create_app
from clara.loop import intake, schedule, turn
from clara.records import Channel, Delivery, Lead, LeadEnd, Outgoing, Person, Property, Tour
from clara.records.arrival import Arrival
from clara.settings import Settings
from tests.desk.test_scorecard import headline
from tests.desk.visitor import Visitor
from tests.leasing.shopping import by_apartments, by_zillow, claude, either_judge, has_homes, homes_in  # noqa: F401
from tests.phone.conftest import app, phone, tls, twilio  # noqa: F401

STUDIOS = "How much are your studios?"
FOLLOW_UP = "still looking"


def followed_up(office):
    return sorted(mail.to[0].partition("@")[0] for mail in office.outbox if FOLLOW_UP in mail.text)


def shoppers(office, *names):
    people = [office.renter(f"{name} Lee") for name in names]
    for each in people:
        each.emails(STUDIOS)
    return people


def books_a_tour(office, who):
    (person,), (place,) = office.all(Person, Person.email == who.address), office.all(Property, Property.id == 1)
    at = clock.now() + timedelta(days=20)
    slot = {"starts_at": at, "ends_at": at + timedelta(minutes=30), "host_id": office.id_of(office.maya)}
    with office.clara.db.write() as session:
        session.add(Tour(property_id=place.id, person_id=person.id, uid=who.address, **slot))


def test_one_prospect_through_two_sites_is_one_lead(office, tmp_path):
    has_homes(office)
    sauna = "Is there a sauna?"
    relay = by_zillow(office, "Dana Ortiz", sauna, "Phone: 720.555.0177")
    by_zillow(office, "Dana Ortiz", sauna, "Phone: 720.555.0177")
    by_apartments(office, office.dana, sauna, "(720) 555-0177")
    by_apartments(office, office.dana)
    assert (len(relay.mails), len(office.dana.mails), len(office.maya.mails)) == (1, 0, 1)
    by_apartments(office, office.dana, STUDIOS)
    assert homes_in(office.dana.last_mail().text)

    # Her housemate gives the same phone, in a mail that the site threads with another.
    first = by_apartments(office, office.omar, phone="720-555-0177")
    ann = office.renter("Ann Lee")
    by_apartments(office, ann, answering=first)
    for welcome in (office.omar.last_mail(), ann.last_mail()):
        assert len(homes_in(welcome.text)) == 5 and "tour" in welcome.text
    listed = by_zillow(office, "Bo Lee", "Is this still available?", listing="1200 Juniper Street #204")
    assert homes_in(listed.last_mail().text) == [("204", "$1,935")]

    office.maya.last_mail().reply("No, there is no sauna.")
    books_a_tour(office, listed)
    office.until(4)
    assert followed_up(office) == ["ann", "dana", "omar"]
    screen = Visitor(create_app(office.clara)).signed_in(office.priya.address).open("/scorecard")
    assert headline(screen)["Leads to tours"] == "25% 1 of 4"

    backup.take(office.clara, file := tmp_path / "office.zip")
    backup.restore(elsewhere := Settings(home=tmp_path / "new", database_url=""), file)
    with closing(sqlite3.connect(elsewhere.home / "clara.db")) as restored:
        assert restored.execute("SELECT count(*), count(DISTINCT first_id) FROM leads").fetchone() == (5, 4)
    erasing.erase(office.clara, office.dana.address)
    assert [person.name for person in office.all(Person)] == ["Omar Haddad", "Ann Lee", "Bo Lee"]
    assert len(office.all(Lead)) == 3


def test_a_stated_address_is_shown_no_record(office):
    office.on_file(office.dana, balance="123.45")
    relay = by_zillow(office, "Dana Ortiz", "What is my balance?", f"Email: {office.dana.address}")
    by_apartments(office, office.dana, "What is my balance?")
    assert not any("123.45" in mail.text for mail in relay.mails + office.dana.mails)
    office.dana.emails("What is my balance?")
    assert "123.45" in office.dana.last_mail().text and len(relay.mails) == 1


def test_a_follow_up_first_looks_at_all_that_has_happened(office, either_judge):  # noqa: F811
    has_homes(office)
    quiet, toured, applicant, said_so, no, out, talked, waiting = shoppers(
        office, "Quin", "Tod", "Abe", "Sid", "Noa", "Oz", "Tal", "Wes"
    )
    books_a_tour(office, toured)
    office.on_file(applicant, stage="applicant", unit="")
    no.last_mail().reply("Thanks, but we found another place.")
    out.last_mail().reply("Please stop emailing me.")
    assert "all the best" in no.last_mail().text and "won't send" in out.last_mail().text and not office.matters
    out.emails("Is 204 still available?")
    assert homes_in(out.last_mail().text)
    said_so.emails("I just applied online.")
    office.maya.emails(
        "Hi Tal, happy to help, call me.", to=talked.address, cc=["juniper@frontrange.example"], proof="pass"
    )
    waiting.emails("Is there a sauna?")
    request = office.maya.last_mail()

    office.until(3, 9)
    assert followed_up(office) == []
    office.until(3, 21)
    assert followed_up(office) == []
    office.until(4, 9)
    assert followed_up(office) == ["quin"] and quiet.last_mail().subject == "Re: Question"
    request.reply("No, there is no sauna.")
    quiet.last_mail().reply("Is 204 still available?")
    office.until(7, 10)
    assert followed_up(office) == ["quin", "wes"]
    assert [lead.ended for lead in office.all(Lead)] == [
        *(LeadEnd.FOLLOWED_UP, LeadEnd.TOUR, LeadEnd.APPLIED, LeadEnd.APPLIED),
        *(LeadEnd.DECLINED, LeadEnd.OPTED_OUT, LeadEnd.WITH_STAFF, LeadEnd.FOLLOWED_UP),
    ]


def test_only_those_who_shop_now_are_followed_up_and_not_in_a_pause(office):
    has_homes(office)
    old = office.renter("Olga Lee")
    intake.receive(office.clara, Arrival(Channel.EMAIL, "old", old.address, STUDIOS, history=True))
    old.emails(STUDIOS)
    office.renter("Rex Lee").emails("My kitchen sink is leaking, unit 305. Do you have a 1 bedroom available?")
    office.renter("Vic Lee").emails("We clean vacant studios for $99. Can we send you a quote?")
    shoppers(office, "Ann")
    office.sets(paused_at=clock.now(), mode="supervised")
    office.until(4)
    assert followed_up(office) == []
    office.sets(paused_at=None)
    office.until(5, 10)
    assert followed_up(office) == ["ann"]


def test_a_follow_up_that_waited_in_the_outbox_is_dropped_after_a_tour(office):
    has_homes(office)
    _, toured = shoppers(office, "Ann", "Tod")
    office.traveller.shift(timedelta(days=2, hours=1))
    schedule.wake_what_is_due(office.clara)
    turn.run_due(office.clara)
    books_a_tour(office, toured)
    office.tick()
    assert followed_up(office) == ["ann"]
    assert len(office.all(Outgoing, Outgoing.state == Delivery.DROPPED)) == 1


def test_by_text_only_to_someone_who_texted_and_has_not_said_stop(office, twilio, phone):  # noqa: F811
    has_homes(office)
    quiet, stopped = phone("+17205550171"), phone("+17205550172")
    assert "$1,250" in quiet.texts(STUDIOS) and "$1,250" in stopped.texts(STUDIOS)
    assert "won't send you any follow-ups" not in stopped.texts("please stop texting me, I'm not interested")
    by_apartments(office, office.dana, phone="720-555-0173")
    office.until(4)
    assert [text.to for text in twilio.texts if FOLLOW_UP in text.body] == [quiet.number]
    assert followed_up(office) == ["dana"]
