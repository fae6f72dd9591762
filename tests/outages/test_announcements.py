"""A manager writes to all of a property's residents."""

from clara.app import work
from clara.loop import turn
from clara.mailbox import connect
from clara.outbox import delivery
from clara.records import Channel, Message, Outgoing, Suppression
from clara.repairs import announcements
from tests.office import BIKES

OFF = "Tell all Juniper Court residents that the water is off until 2"
WORDS = "The water is off until 2"


def test_an_announcement_is_read_back_sent_once_and_answers_reports(office, residents):
    one, two, three, four, dead = residents(5)
    office.on_file(office.dana, stage="former")
    with office.clara.db.write() as session:
        session.add(Suppression(address=dead.address, reason="no such user"))
    read_back = office.priya.tells(OFF)
    assert f'"{WORDS}"' in read_back.text and "For 4 residents" in read_back.text and "reach 1 more" in read_back.text
    assert not one.mails

    read_back.reply("SEND")
    assert len(office.priya.mails) == 2 and "went to 4 residents" in office.priya.last_mail().text
    read_back.reply("SEND")
    for person in (one, two, three, four):
        (mail,) = person.mails
        assert WORDS in mail.text and (mail.to, mail.cc) == ([person.address], [])
    assert not dead.mails and not office.dana.mails

    before = len(office.outbox)
    one.last_mail().reply("Thanks for letting us know!")
    two.last_mail().reply("I am out of the office.", headers={"Auto-Submitted": "auto-replied"})
    assert len(office.outbox) == before and not office.matters and not office.all(Message, Message.needs_look)
    three.emails("We have no water!")
    assert WORDS in three.last_mail().text and not office.matters
    four.last_mail().reply("Does that include the townhomes?")
    assert "townhomes" in office.priya.last_mail().text and f'announcement: "{WORDS}' in office.priya.last_mail().text

    office.until(1, 14, 30)
    three.emails("Still no water")
    assert WORDS not in three.last_mail().text and "Still no water" in office.sam.last_mail().text


def test_who_may_announce_what_and_where(office, residents):
    (resident,) = residents(1)
    assert "Only a manager" in office.sam.tells(OFF).text
    assert "isn't one" in office.priya.tells("Tell all Aspen Flats residents that the pool is closed").text
    assert "can't send" in office.priya.tells("Tell all residents that we no longer rent to families with kids").text
    assert "a code" in office.priya.tells("Tell all residents that the gate code is 4412").text

    assert "Which property" in office.ada.tells("Let all the tenants know that the pool is closed").text
    office.ada.last_mail().reply("Juniper")
    replaced = office.ada.last_mail()
    replaced.reply("The pool is closed until noon.")
    replaced.reply("SEND")
    office.until(1, 12, 30)
    office.ada.mails[-2].reply("SEND")
    assert "has passed" in office.ada.last_mail().text and not resident.mails


def test_a_planned_shutoff_answers_no_report_before_it_begins(office, residents):
    one, other = residents(2)
    office.priya.tells("Announce: the water will be off on Thursday from 9 to 1.").reply("SEND")
    office.until(4, 10)
    one.emails("No water here")
    assert "Monday, March 1" in one.last_mail().text and not office.matters
    office.priya.tells("Announce: the power will be off tomorrow from 9 to 1.").reply("SEND")
    other.emails("The power is out")
    assert "tomorrow from 9" not in other.last_mail().text and office.matter


def test_it_is_queued_a_few_at_a_time_behind_other_mail_and_stops_for_a_pause(office, residents, monkeypatch):
    monkeypatch.setattr(announcements, "AT_ONCE", 2)
    people, clara = residents(5), office.clara
    office.priya.tells(OFF).reply("SEND", tick=False)
    office.omar.emails(BIKES, tick=False)
    connect.inbox(clara).fetch()
    turn.run_due(clara)
    assert len(office.all(Outgoing, Outgoing.announcement_id.is_not(None))) == 2
    before = len(office.outbox)
    delivery.deliver(clara, Channel.EMAIL, work.couriers(clara)[Channel.EMAIL])
    assert [WORDS in mail.text for mail in office.outbox[before:]] == [False, False, True, True]

    office.sets(mode="off")
    office.waits(minutes=1)
    assert sum(len(person.mails) for person in people) == 2
    office.sets(mode="supervised")
    office.waits(minutes=1)
    assert [len(person.mails) for person in people] == [1] * 5 and "went to 5" in office.priya.last_mail().text


def test_by_text_while_an_urgent_matter_is_open(office, residents, phone):
    one, other = residents(2)
    one.emails("We have no hot water at all")
    priya = phone("+13035550103")
    assert "For 2 residents" in priya.texts("Tell everyone at Juniper Court the boiler is down until 4")
    assert "went to 2" in priya.texts("SEND") and "The boiler is down until 4" in other.last_mail().text


def test_a_resident_on_hold_is_passed_over(office, residents):
    held, held_since, other = residents(3)

    def hold(person):
        person.emails("Can I get a second key?")
        next(mail for mail in office.outbox[::-1] if "frontrange" in mail.to[0]).held_by(office.maya).reply("HOLD")

    hold(held)
    read_back = office.priya.tells(OFF)
    assert "For 2 residents" in read_back.text and "reach 1 more" in read_back.text
    hold(held_since)
    read_back.reply("SEND")
    assert [sum(WORDS in mail.text for mail in person.mails) for person in (held, held_since, other)] == [0, 0, 1]
    assert "went to 1 resident" in office.priya.last_mail().text


def test_from_the_desks_chat(office, residents, desk):
    people = residents(2)
    chat = desk(office.priya).open("/ask").press("Send", text=OFF)
    office.tick()
    assert "For 2 residents" in chat.text and not office.outbox
    chat.press("Send", text="SEND")
    office.tick()
    assert [[WORDS in mail.text for mail in person.mails] for person in people] == [[True], [True]]
    assert "went to 2 residents" in desk(office.priya).open("/ask").text
