"""What is addressed to Clara comes off a colleague's reply. Every other word stays as it was written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clara.judges import trimming


def trimmed(text):
    return trimming.for_the_person(text, "Maya Chen", "Dana Ortiz")


@pytest.mark.parametrize(
    ("reply", "relay"),
    [
        ("Tell her the bike room closes at 9.", "The bike room closes at 9."),
        ("Please let Dana know that it's $10 a month", "It's $10 a month"),
        ('Tell her: "Yes, $10 a month."', "Yes, $10 a month."),
        ("Tell them you can park on the street.", "You can park on the street."),
        ("Yes, tell them it's $10.", "Yes, it's $10."),
        ("Dile que sí, $10 al mes", "Sí, $10 al mes"),
        ("Hi Clara,\n\nYes, $10 a month.\n\nThanks,\nMaya", "Yes, $10 a month."),
        ("Hi Clara,\r\n\r\nYes, $10 a month.\r\n\r\nThanks,\r\nMaya", "Yes, $10 a month."),
        ("Yes, $10 a month. Thanks, Clara!", "Yes, $10 a month."),
        ("Yes, $10 a month -MC", "Yes, $10 a month"),
        ("Yes.\n\nMaya Chen\nLeasing Manager\n303-555-0101", "Yes."),
        ("Yes.\n\nSent from my iPhone", "Yes."),
        ("Yes, $10 a month. Remember this for next time.", "Yes, $10 a month."),
        ("Yes, waive it just this once", "Yes, waive it"),
        ("Yes (just this once), until Friday.", "Yes, until Friday."),
        ("Yes, just this once, don't remember this.", "Yes."),
        ("For all my properties: bike storage is $10", "bike storage is $10"),
        ("Correction: it's $15 a month, not $10", "It's $15 a month, not $10"),
    ],
)
def test_a_greeting_a_sign_off_and_steering_words_come_off(reply, relay):
    assert trimmed(reply) == relay


@pytest.mark.parametrize(
    "reply",
    [
        "yep, cages in the basement, $45/mo",
        "No, sorry, we don’t allow that.",
        "Mon-Fri 9 - 5\nSat 10 - 2",
        "Yes, $10 a month (first month is free).",
        "Hi Dana, I'm sorry. The part came Friday. I've put a $100 credit on your account.",
        "Santa Clara Towing has the contract.",
        "Bring your ID and ask for Maya.",
        "The lot is on Elm. Park in row C.",
        "Visitors park in Lot M",
        "Your new unit is 4-B",
        "Your carport is B-West",
        "Please remember this is a shared space.",
        "It's not for all properties, only Juniper.",
        "Yes, any time, not just this once.",
        "Call Xcel, tell them your unit number.",
        "Call the tow company. Let them know you live here.",
        "Thanks for waiting!\nThe Gym Reopens Monday",
    ],
)
def test_other_words_are_left_exactly_as_they_are(reply):
    assert trimmed(reply) == reply


@pytest.mark.parametrize(
    ("passages", "left"),
    [
        (["ugh, she again."], "Yes. Bring a lock."),
        (["ugh, she again.", "she again"], "Yes. Bring a lock."),
        (["ugh, she", "she again."], "Yes. Bring a lock."),
        (["ugh,", "she again. Bring a lock."], "Yes."),
        (["Yes."], "Ugh, she again. Bring a lock."),
    ],
)
def test_passages_that_touch_or_overlap_are_cut_once(passages, left):
    text = "Yes. ugh, she again. Bring a lock."
    assert trimming.cut(text, [(text.index(each), text.index(each) + len(each)) for each in passages]) == left


PIECES = ["yes", "tell her", "(", ")", ",", ".", "\n", "-", "Clara", "Maya", "just this once", "save this", "İ", "$5"]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map(" ".join))
def test_no_reply_loses_a_figure(text):
    assert trimmed(text).count("$5") == text.count("$5")
