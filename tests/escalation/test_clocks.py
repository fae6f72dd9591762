from datetime import UTC, date, datetime

import pytest

from clara.escalation.calendar import Calendar
from clara.records import State
from clara.text import office_hours
from tests.office import BIKES, DENVER, IN_THE_GARAGE, PARKING

WEEKDAYS = Calendar(DENVER, office_hours.parse("Mon-Fri 9-17"))


@pytest.mark.parametrize(
    ("after", "opening"),
    [
        ("2027-03-05T23:00", "2027-03-08T16:00"),  # a weekend
        ("2027-03-12T20:00", "2027-03-15T15:00"),  # the clocks go forward
        ("2027-11-05T20:00", "2027-11-08T16:00"),  # and back
        ("2026-12-31T20:00", "2027-01-04T16:00"),  # New Year's Day
        ("2027-07-02T20:00", "2027-07-06T15:00"),  # a Sunday holiday, kept on the Monday
        ("2027-03-02T03:00", "2027-03-02T16:00"),  # still Monday evening in Denver
    ],
)
def test_the_next_opening_is_in_the_propertys_own_time(after, opening):
    after, opening = (datetime.fromisoformat(at).replace(tzinfo=UTC) for at in (after, opening))
    assert WEEKDAYS.opening_after(after) == opening


def test_an_office_may_open_on_holidays():
    assert Calendar(DENVER, WEEKDAYS.week, closed_on_holidays=False).is_office_day(date(2027, 1, 1))


def test_no_nag_goes_at_the_weekend_but_her_promise_is_kept(office):
    office.until(5, 15)
    office.dana.emails(BIKES)
    office.until(6, 8)
    assert len(office.dana.mails) == 1
    office.until(6, 9)
    assert "I'll write again by Tuesday, March 9" in office.dana.last_mail().text
    office.until(7)
    assert len(office.maya.mails) == 1
    office.until(9)
    assert len(office.dana.mails) == 3


def test_no_check_in_follows_an_answer(office):
    office.dana.emails(BIKES)
    office.traveller.shift(60 * 60 * 24)
    office.maya.last_mail().reply(IN_THE_GARAGE)  # it arrives in the same tick as the clocks strike
    office.until(4)
    assert IN_THE_GARAGE in office.dana.last_mail().text and len(office.dana.mails) == 2
    assert not any("still waiting" in mail.text for mail in office.maya.mails)


def test_on_the_fourth_office_day_it_passes_to_the_next_owner(office):
    office.dana.emails(BIKES)
    for day in (2, 3, 4):
        office.until(day)
    assert office.matter.owner.name == "Maya Chen"
    office.until(5)
    assert office.matter.owner.name == "Priya Nair"
    assert "Maya Chen hasn't answered this in 4 office days" in office.priya.last_mail().text


def test_after_downtime_there_is_one_catch_up_and_it_waits_for_office_hours(office):
    office.dana.emails(BIKES)
    office.until(3, 22)
    assert (len(office.maya.mails), len(office.dana.mails)) == (1, 1)
    office.until(4, 9)
    assert (len(office.maya.mails), len(office.dana.mails)) == (2, 2)


@pytest.fixture
def digest(office):
    office.dana.emails(BIKES)
    office.omar.emails(PARKING)
    office.until(2)
    assert len(office.maya.mails) == 3
    return office.maya.last_mail()


@pytest.mark.parametrize("form", ["2: {}", "2. {}", "#2) {}", "Hi Clara,\n\n2 - {}\n\nThanks"])
def test_a_digest_is_answered_by_number(office, digest, form):
    digest.reply(form.format("A parking space costs $40 a month."))
    assert "$40" in office.omar.last_mail().text and "$40" not in office.dana.last_mail().text
    assert [matter.state for matter in office.matters] == [State.WAITING_ON_STAFF, State.RESOLVED]


@pytest.mark.parametrize("between", ["\n", "; "])
def test_one_reply_may_answer_several(office, digest, between):
    digest.reply(f"1: {IN_THE_GARAGE}{between}2: A parking space costs $40 a month.")
    assert "$10" in office.dana.last_mail().text and "$40" not in office.dana.last_mail().text
    assert "$40" in office.omar.last_mail().text


def test_a_digest_is_answered_inline(office, digest):
    typed = "".join(
        line + ("\nA parking space costs $40 a month.\n\n" if PARKING in line else "")
        for line in digest.quote().splitlines(True)
    )
    digest.reply(f"On Tue, Mar 2, 2027 at 9:00 AM Clara wrote:\n{typed}", quote=False)
    assert "$40" in office.omar.last_mail().text and "$40" not in office.dana.last_mail().text


@pytest.mark.parametrize("words", ["Yes, $40 a month.", "SEND", "3: yes"])
def test_an_answer_that_could_be_for_either_goes_to_nobody(office, digest, words):
    digest.reply(words)
    assert all(matter.unanswered for matter in office.matters)
    assert "couldn't tell which" in office.maya.last_mail().text


def test_a_manager_is_never_copied_on_another_propertys_matters(office):
    office.imports("staff", {"name": "Leo Park", "email": office.leo.address, "role": "leasing", "active": "no"})
    office.hires("Maya Chen", "leasing", "Juniper Court; Aspen Flats")
    office.dana.emails(BIKES)
    office.tess.emails(PARKING)
    office.until(3)
    assert office.maya.last_mail().cc == []
    assert BIKES in office.priya.last_mail().text and "Tess" not in office.priya.last_mail().text
    assert PARKING in office.nora.last_mail().text and "Dana" not in office.nora.last_mail().text


def test_an_urgent_matter_is_chased_hourly_in_office_hours(office):
    office.until(1, 14)
    office.dana.emails("I'm locked out of my apartment")
    owner = office.outbox[-1].to
    office.until(1, 15)
    assert (office.outbox[-1].to, office.outbox[-1].cc) == (owner, [])
    office.until(1, 16)
    assert office.outbox[-1].cc == [office.priya.address]
    sent = len(office.outbox)
    office.until(1, 23)
    assert len(office.outbox) == sent


def test_habitability_runs_through_the_night_and_cites_the_law(office):
    office.until(5, 22)
    office.dana.emails("We have had no running water since this morning.")
    office.until(6, 1)
    nag = office.sam.last_mail()
    assert "38-12-503" in nag.text and nag.cc == [office.priya.address]
    assert "hours" not in office.sam.mails[0].text


def test_whoever_is_away_or_has_left_is_covered(office):
    office.dana.emails(BIKES)
    assert "away until Monday, March 8" in "".join(m.text for m in [office.maya.tells("I'm away until Monday")])
    assert office.matter.owner.name == "Priya Nair"

    office.imports("staff", {"name": "Priya Nair", "email": office.priya.address, "role": "manager", "active": "no"})
    office.tick()
    assert office.matter.owner.email == office.ada.address
    office.priya.last_mail().reply(IN_THE_GARAGE)
    assert office.matter.unanswered

    office.until(8)
    office.omar.emails(PARKING)
    assert PARKING in office.maya.last_mail().subject


def test_each_manager_gets_a_weekly_note_on_her_own_properties(office):
    office.dana.emails(BIKES)
    office.waits(minutes=30)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    office.omar.emails(BIKES)
    office.until(8)
    office.until(9)
    (note,) = office.priya.mails
    assert "Mails settled without staff: 1 of 2 (50%)" in note.text and "30 minutes" in note.text
    assert IN_THE_GARAGE in note.text and not office.nora.mails
