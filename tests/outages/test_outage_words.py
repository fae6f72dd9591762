"""The fixed readers: who is to be told what, and until when that holds."""

from datetime import date, datetime

import pytest

from clara.judges.builtin import BuiltinJudge
from clara.judges.commands import announcements, stated_times
from clara.judges.picture import StaffPicture
from tests.office import DENVER

PRIYA = StaffPicture(date(2027, 3, 1), "Priya Nair", ("Birch Flats", "The Pines"))
OFF = "The water is off until 2"


@pytest.mark.parametrize(
    ("text", "where", "words"),
    [
        ("Tell all Birch Flats residents that the water is off until 2", "Birch Flats", OFF),
        ("Hi Clara,\n\nPlease let everyone at Birch Flats know the water is off until 2\n\nPriya", "Birch Flats", OFF),
        ("tell the residents of birch the water is off until 2", "birch", OFF),
        ("Can you email all tenants: the water is off until 2", "", OFF),
        ("Tell all residents the water is off until 2, sorry that it's late", "", f"{OFF}, sorry that it's late"),
        ('Send a notice to all residents at The Pines saying "The water is off until 2"', "Pines", OFF),
        ("Announcement for Birch Flats: the water is off until 2", "Birch Flats", OFF),
        ("Announce that the water is off until 2", "", OFF),
        ("Tell Birch Flats that the water is off until 2", "Birch Flats", OFF),
        ("Notify the whole building that the water is off until 2", "", OFF),
        ("Tell all Elm Towers residents that the water is off until 2", "Elm Towers", OFF),
        ("Tell all residents on the 3rd floor that the water is off until 2", "on 3rd floor", OFF),
        ("Tell everyone in building B that the water is off until 2", "building B", OFF),
        ("Tell all residents to move their cars by 8", "", "Move their cars by 8"),
        ("Email all Birch Flats residents about the water", "Birch Flats", ""),
        ("Avisa a todos los residentes de Birch Flats que no hay agua", "Birch Flats", "No hay agua"),
    ],
)
def test_an_order_to_tell_the_residents(text, where, words):
    heard = announcements.read(PRIYA, text)
    assert (heard.where, heard.words) == (where, words)


@pytest.mark.parametrize(
    "text",
    [
        "Tell Dana that all residents must park outside",
        "Tell Dana all residents must park outside",
        "Tell me what's open",
    ],
)
def test_words_for_one_person_are_no_announcement(text):
    assert announcements.read(PRIYA, text) is None


@pytest.mark.parametrize(
    ("text", "starts", "ends"),
    [
        ("Back by 2.", "1 10:00", "1 14:00"),
        ("Off until noon in all 3 buildings", "1 10:00", "1 12:00"),
        ("Crew arrives at 11, back around 1:30pm", "1 10:00", "1 13:30"),
        ("Another 45 minutes", "1 10:00", "1 10:45"),
        ("Back in half an hour", "1 10:00", "1 10:30"),
        ("We're working on it, call 303-555-0100", "1 10:00", "1 14:00"),
        ("The elevator is out until Friday", "1 10:00", "5 23:59"),
        ("Water is off Thursday 9-1", "4 09:00", "4 13:00"),
        ("Off from 2 to 4", "1 14:00", "1 16:00"),
        ("Should be back tomorrow by 8", "1 10:00", "2 08:00"),
        ("It was meant to be back at 9am", "1 10:00", "1 09:00"),
    ],
)
def test_the_time_that_a_notice_speaks_of(text, starts, ends):
    found = stated_times.stretch(text, datetime(2027, 3, 1, 10, tzinfo=DENVER))
    assert [f"{each.day} {each:%H:%M}" for each in found] == [starts, ends]


def test_a_report_is_of_the_service_that_is_out_and_not_of_one_that_works():
    assert BuiltinJudge().read_outage_report("No water here. The lights are on, at least.", None).service == "water"
