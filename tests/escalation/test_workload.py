"""The figures that the scorecard and the weekly note lead with."""

from datetime import timedelta

import pytest

from clara import clock
from clara.escalation import workload
from tests.office import BIKES, IN_THE_GARAGE, PARKING, Correspondent

AUTOMATIC = {"Auto-Submitted": "auto-replied"}


def counted(office, days=1):
    with office.clara.db.read() as session:
        span = clock.now() - timedelta(days=days), clock.now() + timedelta(seconds=1)
        return sum(workload.by_property(session, *span).values(), workload.Workload())


def test_a_mail_is_settled_alone_only_if_all_of_it_is(office):
    office.knows(PARKING, "It is $50 a month.")
    office.omar.emails(PARKING)
    office.dana.emails(f"{PARKING} {BIKES}")
    office.renter("Ann Lee").emails(BIKES)
    assert (counted(office).mails, counted(office).alone) == (3, 1)


def test_nor_is_one_that_only_adds_to_a_matter(office):
    office.dana.emails("My sink is leaking")
    office.at_the_desk(office.sam, "take_over", office.matter)
    office.at_the_desk(office.sam, "write", office.matter, text="When are you home?")
    for words in ("I am home on Friday after three.", "Saturday would work as well."):
        office.dana.last_mail().reply(words)
    assert (counted(office).mails, counted(office).alone) == (3, 0)


def test_only_the_span_is_counted(office):
    office.knows(PARKING, "It is $50 a month.")
    for day in (2, 3, 4, 5):
        office.until(day)
        office.dana.emails(PARKING)
    with office.clara.db.read() as session:
        (middle,) = workload.by_property(session, *(clock.now() - timedelta(days) for days in (2.5, 0.5))).values()
    assert middle.mails == 2


def test_nags_and_daily_lines_are_not_staff_mails(office):
    office.dana.emails(BIKES)
    office.omar.emails("You all have been wonderful, the best landlord I have ever had!")
    office.until(2, 11)
    office.until(3, 11)
    assert len(office.maya.mails) > 1 and counted(office, days=7).mails_to_staff == 1


def test_a_reply_that_is_read_back_needed_a_second_round_trip(office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    office.omar.emails("Do you rent to families with kids?")
    office.maya.last_mail().reply("No children are allowed here.")
    assert (counted(office).replies, counted(office).second_trips) == (2, 1)


@pytest.mark.parametrize(
    "words",
    [
        "This is the THIRD time im writing about the dishwasher. Its been 3 weeks. When is someone coming",
        "Any update on this?",
        "I emailed last week about my deposit and never heard back.",
        "Es la segunda vez que escribo por el lavaplatos.",
    ],
)
def test_writing_again_is_a_repeat_though_clara_saw_no_earlier_mail(office, words):
    office.dana.emails(words)
    assert counted(office).repeats == 1


@pytest.mark.parametrize("words", [BIKES, "This is my second time renting. Do you need a cosigner?"])
def test_a_first_mail_is_not(office, words):
    office.dana.emails(words)
    assert counted(office).repeats == 0


def test_a_reopened_matter_is_one_repeat(office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    office.dana.last_mail().reply("That's not what I asked.")
    assert office.matter.unanswered and counted(office).repeats == 1


def test_the_weekly_note_leads_with_them_and_names_what_was_set_aside(office):
    office.knows(PARKING, "It is $50 a month.")
    office.tick()
    office.until(2)
    office.omar.emails(PARKING)
    office.dana.emails(f"{PARKING} {BIKES}")
    office.maya.last_mail().reply(IN_THE_GARAGE)
    deals = Correspondent(office, "Deals", "news@deals.example", office.dana.writes_to)
    for _ in range(2):
        deals.emails("I am out of the office until Monday.", subject="Automatic reply", headers=AUTOMATIC)
    office.until(8)
    note = office.priya.last_mail().text
    assert note.split("\n\n")[1].startswith("Mails settled without staff: 1 of 2 (50%)\nMails to staff for each")
    assert "second round trip: 0 of 1 (0%)" in note
    assert "automatic mail or spam: 2\n  - news@deals.example (2)" in note
