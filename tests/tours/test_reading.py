"""The built-in reader of words about tours, with no office."""

import tomllib
from datetime import datetime
from pathlib import Path

import pytest

from clara.judges.builtin.judge import BuiltinJudge
from clara.judges.tours import TourPicture, Wish
from clara.leasing.tours.wishes import completed
from tests.office import DENVER

NOW, THURSDAY = datetime(2027, 3, 1, 10, tzinfo=DENVER), datetime(2027, 3, 4, 15, tzinfo=DENVER)
OFFERED = tuple(datetime(2027, 3, day, hour, tzinfo=DENVER) for day, hour in ((2, 10), (3, 14), (4, 16)))
AFTER = {
    None: TourPicture(NOW),
    "offer": TourPicture(NOW, in_thread=True, offered=OFFERED),
    "booked": TourPicture(NOW, in_thread=True, booked=THURSDAY),
    "asking": TourPicture(NOW, "colleague", True, asked="Hi, can I tour on Thursday at 3? Thanks", asked_at=NOW),
}
DOES = {Wish.BOOK: "offer", Wish.DECLINE: "offer", Wish.CANCEL: "cancel", Wish.ASK_WHEN: "tell"}


def does(text, after=None):
    picture = AFTER[after]
    reading = BuiltinJudge().read_tour(picture, text)
    moment = next(filter(None, (completed(when, picture).exact for when in reading.wanted)), None)
    return f"{moment.day} {moment:%H:%M}" if moment and reading.wish is Wish.BOOK else DOES.get(reading.wish, "nothing")


def test_whole_mails():
    mails = tomllib.loads(Path(__file__).with_name("mails.toml").read_text("utf-8"))["mails"]
    assert [(did, mail) for mail in mails if (did := does(mail["text"], mail.get("after"))) != mail["does"]] == []


@pytest.mark.parametrize(
    ("after", "texts"),
    {
        None: [
            "I'd like a tour but I have a meeting Thursday at 3.",
            "I'd like to tour, any time other than Thursday at 3.",
            "I'd like a tour any day but Thursday at 3.",
            "I can't do Monday, Tuesday at 2 or Friday for the tour.",
            "I want a tour, please call me Thursday at 3 to set it up",
            "I have a tour on Thursday at 3. Where do I park?",
            "Can I tour a week from Thursday at 3?",
            "Can I tour Thursday at 3pm EST?",
            "Can I tour Thursday at 25:00?",
            "Can I tour February 30 at 3pm?",
            "Can I tour Monday at 3?",
            "Can I tour Thursday for 2 people?",
            "Can I tour Thursday at 3? " * 400,
        ],
        "offer": [
            "4",
            "not 2",
            "I'll get back to you tomorrow at 10.",
            "I have 2 dogs",
            "2 bedrooms please",
            "How many bedrooms? 2?",
            "Can you call me at 2?",
        ],
        "booked": ["Don't cancel my tour", "Can I cancel later?", "Cancel my application", "My husband can't make it"],
        "asking": [
            "No, sorry.",
            "Thursday is full. Friday at 2 works.",
            "Yes, but make it 4",
            "Yes if the unit is ready",
        ],
    }.items(),
)
def test_these_book_and_cancel_nothing(after, texts):
    assert [text for text in texts if does(text, after) not in ("nothing", "offer", "tell")] == []


def test_these_name_one_time():
    for after, text, time in [
        (None, "We'd like to tour Thursday at 3 and move in April 1.", "4 15:00"),
        (None, "Can I tour Thursday at 3? Actually, make that Friday at 2.", "5 14:00"),
        (None, "Quiero una visita el jueves 4 a las 3", "4 15:00"),
        ("offer", "Wednesday works", "3 14:00"),
        ("offer", "2pm", "3 14:00"),
        ("offer", "Thursday at 3 works", "4 15:00"),
        ("booked", "Can we push it to Friday, same time?", "5 15:00"),
        (None, "Could I see it Friday at 2?", "5 14:00"),
        ("asking", "Sure!", "4 15:00"),
        ("asking", "See you at 3! Bring a photo ID.", "4 15:00"),
    ]:
        assert does(text, after) == time, text


def test_no_times_are_offered_to_one_who_can_come_only_after_something_else():
    assert does("My flight lands Friday at 11am. Could I tour sometime after that?") == "nothing"
