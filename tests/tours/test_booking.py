"""A visitor books, moves and cancels by mail."""

import threading
from datetime import datetime

import pytest
import sqlalchemy as sa
import time_machine

from clara.admin.erasure import erase
from clara.judges.builtin.judge import BuiltinJudge
from clara.loop import schedule, turn
from clara.records import Mode, Outgoing, Staff, TourState, Wake, WakeState
from tests.app.running import at_once, stored
from tests.doubles.tours import a_time
from tests.office import ASPEN, BIKES, DENVER, IN_THE_GARAGE
from tests.servers.radicale import radicale, radicale_port  # noqa: F401
from tests.tours.diary import THURSDAY, booked, invitation, offered, tours


@pytest.mark.parametrize("judge", ["built-in", "claude"])
def test_a_tour_is_offered_chosen_moved_reminded_of_and_asked_after(office, request, judge):
    if judge == "claude":
        request.getfixturevalue("claude")
    dana, maya = office.dana, office.maya
    dana.emails("Hi,\n\nI'd like to schedule a tour.\n\nThanks,\nDana")
    offer = dana.last_mail()
    assert offered(offer) == [
        "Monday, March 1 at 1:00 PM",
        "Tuesday, March 2 at 2:00 PM",
        "Wednesday, March 3 at 4:00 PM",
    ]
    assert "booked" not in offer.text and not tours(office) and not maya.mails

    offer.reply("2")
    assert booked(office) == ["2 14:00 Maya"] and "is booked for Tuesday, March 2 at 2:00 PM" in dana.last_mail().text
    method, uid, sequence, start = invitation(dana.last_mail())
    assert (method, sequence, start) == ("REQUEST", 0, "02 21:00")
    assert invitation(maya.last_mail()) == invitation(dana.last_mail())

    dana.last_mail().reply("So sorry, can we move it to Monday, March 15 at 10am?")  # the clocks have changed by then
    assert invitation(dana.last_mail()) == invitation(maya.last_mail()) == ("REQUEST", uid, 1, "15 16:00")
    dana.last_mail().reply("Great, see you then!")
    office.until(14, 9, 59)
    assert len(dana.mails) == 3
    office.until(14, 10)
    assert "A reminder: your tour is on Monday, March 15 at 10:00 AM MDT" in dana.last_mail().text

    office.until(15, 11)
    question = maya.last_mail()
    assert "Did Dana Ortiz come" in question.text
    office.until(18, 11)
    question.reply("Yes")
    assert tours(office)[0].state is TourState.HAPPENED
    assert (len(dana.mails), len(maya.mails), office.matters) == (4, 3, [])


def test_a_time_that_cannot_be_had_gets_an_offer_and_an_old_offer_is_checked_again(office):
    office.omar.emails("Could I tour on Friday afternoon?")
    old = office.omar.last_mail()
    assert offered(old) == [f"Friday, March 5 at {hour}:00 PM" for hour in (12, 2, 4)]
    office.dana.emails("Can I tour Friday at 2?")
    old.reply("The second one, please.")
    assert "Friday, March 5 at 2:00 PM isn't free" in office.omar.last_mail().text

    for words, why in [
        ("Can I tour on February 25 at 3pm?", "has already passed"),
        ("Can I tour Thursday, March 5 at 3pm?", "I want to be sure"),
        ("Can I tour Thursday at 4:45?", "We don't give tours"),
        ("Can I tour today at 10:30?", "too soon"),
    ]:
        office.omar.emails(words)
        assert why in office.omar.last_mail().text and len(offered(office.omar.last_mail())) == 3
    old.reply("Probably the first one, but I have to ask my boss.")
    assert "I had offered: (1) Friday, March 5 at 12:00 PM" in office.maya.last_mail().text
    old.reply("3")  # it is the third of that mail, whatever she has offered since
    assert booked(office) == ["5 14:00 Maya", "5 16:00 Maya"] and len(office.matters) == 1

    office.sets("Aspen Flats", tour_hours="Mon-Fri 10-12, 13-17")
    office.tess.emails("Can I tour tomorrow at 11:45?")
    assert "We don't give tours" in office.tess.last_mail().text and "12:" not in office.tess.last_mail().text

    office.traveller.move_to(datetime(2027, 5, 28, 16, tzinfo=DENVER).timestamp())
    office.tess.emails("Can I tour Monday at 11?")  # Memorial Day
    assert len(offered(office.tess.last_mail())) == 3 and "May 31" not in str(offered(office.tess.last_mail()))


def test_the_rest_of_the_mail_is_not_lost_and_cancelling_calls_off_both_sides(office):
    office.knows(BIKES, IN_THE_GARAGE)
    dana, maya = office.dana, office.maya
    dana.emails(f"{THURSDAY} {BIKES} Do you take Great Danes?")
    assert len(dana.mails) == 1 and IN_THE_GARAGE in dana.last_mail().text and "is booked" in dana.last_mail().text
    assert "Great Danes" in office.matter.question and "tour" not in office.matter.question

    dana.last_mail().reply("I can't make it Thursday.")
    assert booked(office) == ["4 15:00 Maya"] and "may not come" in maya.last_mail().subject
    assert not any("Thursday" in time for time in offered(dana.last_mail()))
    dana.emails("Please cancel my tour.", proof="fail")
    assert booked(office) == ["4 15:00 Maya"]
    dana.emails("Hello,\n\nPlease cancel my tour.\n\nDana")
    assert invitation(dana.last_mail())[::2] == invitation(maya.last_mail())[::2] == ("CANCEL", 1)
    assert not booked(office)

    dana.emails("Can I tour Friday at 2?")
    erase(office.clara, dana.address)
    office.tick()
    assert invitation(maya.last_mail())[::2] == ("CANCEL", 1) and b"Dana" not in maya.last_mail().raw
    assert not tours(office) and not any("ana" in row.invitation for row in office.all(Outgoing))


def test_what_is_not_hers_to_book_goes_to_a_colleague(office):
    office.on_file(office.dana)
    office.dana.emails("Can someone come see the apartment Thursday at 3?")
    office.omar.emails("If I get off work I might tour Thursday at 3. Thanks!")
    office.renter("Ivy Lam").emails("Can I tour Aspen Flats Thursday at 3?")
    office.renter("Kit Roe").emails("Can I tour on June 10 at 3pm?")
    office.sets("Aspen Flats", mode=Mode.SUPERVISED)
    office.tess.emails("Could I come for a tour Thursday at 3?")
    assert not tours(office) and len(office.matters) == 5
    office.renter("Gus Poe").emails(f"I smell gas in the hallway! Also, {THURSDAY}")
    assert office.matters[-1].hazard and not tours(office)


def test_a_hosts_calendar_blocks_its_busy_times_and_a_feed_that_is_down_is_not_free(office, radicale):  # noqa: F811
    def keeps_her_calendar_at(url):
        with office.clara.db.write() as session:
            session.execute(sa.update(Staff).filter_by(email=office.maya.address).values(calendar_url=url))

    office.clara.settings.loopback_calendars = True
    keeps_her_calendar_at(radicale.url)
    radicale.add(datetime(2027, 3, 4, 12, tzinfo=DENVER), datetime(2027, 3, 4, 15, 15, tzinfo=DENVER))
    office.dana.emails(THURSDAY)
    assert offered(office.dana.last_mail()) == [
        f"Thursday, March 4 at {at}" for at in ("11:30 AM", "3:30 PM", "4:30 PM")
    ]

    keeps_her_calendar_at(f"{radicale.url}gone.ics")
    office.dana.last_mail().reply("2")
    assert not tours(office) and "couldn't read Maya Chen's calendar" in office.maya.last_mail().text
    assert "They want Thursday, March 4 at 3:30 PM" in office.maya.last_mail().text
    office.maya.last_mail().reply("Yes, that works.")
    assert booked(office) == ["4 15:30 Maya"]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_two_who_ask_in_the_same_instant_get_one_booking_and_one_offer(office, elsewhere):
    both_have_read, readers = threading.Barrier(2), []

    class InStep(BuiltinJudge):
        def read_tour(self, picture, text):
            readers.append(text)
            if len(readers) <= 2:
                both_have_read.wait(60)
            return super().read_tour(picture, text)

    office.dana.emails(THURSDAY, tick=False)
    if elsewhere:  # the same host, a zone to the east, a quarter of an hour into Dana's tour
        office.hires("Maya Chen", "leasing", "Juniper Court; Aspen Flats")
        office.sets("Aspen Flats", timezone="America/Chicago")
        office.omar.emails("Could I tour Thursday at 4:15?", to=ASPEN, tick=False)
        with office.clara.db.write() as session:
            session.execute(sa.update(Staff).filter_by(email=office.leo.address).values(active=False))
    else:
        office.omar.emails("Could I tour on Thursday at 3pm?", tick=False)
    stored(office)
    office.clara.judge = InStep()
    pending = office.all(Wake, Wake.state == WakeState.PENDING, Wake.kind == "message")
    at_once(*(lambda wake=wake: turn.run(office.clara, wake.id) for wake in pending))
    office.tick()

    loser, winner = sorted((*office.dana.mails, *office.omar.mails), key=lambda mail: "booked" in mail.text)
    assert len(tours(office)) == 1 and "is booked" in winner.text and len(readers) == 3
    assert "booked" not in loser.text and len(offered(loser)) == 3


def test_claude_reads_freer_wording_and_code_checks_it(office, claude):
    def hears(text, time):
        claude.script("read_tour", {"wish": "book", "words": [text], "other": [], "times": [time]})
        office.dana.emails(text)

    office.omar.emails(BIKES)
    assert not claude.asked("read_tour")
    hears(THURSDAY, a_time("Thursday at 3", "2027-03-05", "15:00"))
    hears("Can I tour on Thursday?", a_time("on Thursday", "2027-03-04", "15:00"))
    hears("Can I have a tour?", a_time("Thursday at 3", "2027-03-04", "15:00"))
    assert not tours(office) and [len(offered(mail)) for mail in office.dana.mails] == [3, 3, 0]
    hears("Might we tour Thursday at half past three?", a_time("Thursday at half past three", "2027-03-04", "15:30"))
    assert booked(office) == ["4 15:30 Maya"]

    claude.script("read_tour", 529)
    office.tess.emails(THURSDAY)
    assert booked(office)[1:] == ["4 15:00 Leo"]


def test_a_day_alone_takes_no_offered_time_when_another_hour_is_named(office):
    office.dana.emails("I'd like to schedule a tour.")
    office.dana.last_mail().reply("Let us say Wednesday, then, at twenty past ten in the morning.")
    assert not booked(office)
    office.omar.emails("Can I tour Friday at half past ten?")
    assert booked(office) == ["5 10:30 Maya"]


def test_a_lead_need_not_say_tour_and_a_home_that_is_not_for_rent_is_not_shown(office):
    office.imports(
        "units", {"property": "Juniper Court", "unit": "204", "beds": "2", "rent": "1800", "status": "available"}
    )
    office.omar.emails("I saw unit 918 on a listing site. Can we tour Wednesday at 2pm?")
    assert not booked(office) and "unit 918" in office.maya.last_mail().text

    office.dana.emails("Do you have any two bedrooms available?")
    office.dana.emails("Could we come and look round on Friday at 2?", subject="Friday")
    office.maya.last_mail().reply("Yes, Friday March 5 at 2pm works.")
    assert booked(office) == ["5 14:00 Maya"]


def test_the_reminder_goes_while_the_clock_is_running(office):
    office.dana.emails("Can I tour Thursday at 3?")
    with time_machine.travel(datetime(2027, 3, 3, 15, 1, tzinfo=DENVER).timestamp()):
        schedule.wake_what_is_due(office.clara)
        turn.run_due(office.clara)
        assert tours(office)[0].reminded
