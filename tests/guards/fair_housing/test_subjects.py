"""A limit holds for its own subject, and for nothing else that borrows its words."""

import pytest

from clara.guards.fair_housing import screen
from clara.guards.screening import Lawfulness

CLAIM = "There is a 5 day grace period, then we file a claim with the carrier"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("My package never came. What happens now?", CLAIM),
        (CLAIM, CLAIM),
        ("My tags expired, will I be towed?", "There's a 3 day grace period before we tow"),
        ("Is there a grace period for picking up packages?", "3 days, then it's $5 a day"),
        ("My kayak is still on the dock", "You have a 2 day grace period to move it"),
        ("Can I be a bit behind for my tour?", "Sorry, there is no grace period"),
        ("The plumber is late", "He is 2 days late, sorry"),
        ("What's the late fee for the clubhouse key?", "$75"),
        ("Can I book the guest suite?", "Yes, with a $2,000 deposit"),
        ("When do I get my keg deposit back?", "Within 90 days"),
    ],
)
def test_a_limit_does_not_reach_another_subject(question, answer):
    assert screen(question, answer, "CO").verdict is Lawfulness.CLEAR


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Is there a grace period?", "3 days, and you can leave it in the package room"),
        ("I'm new here and was wondering about the grace period", "3 days"),
        ("What if I'm short this month?", "There is a 3 day grace period"),
        ("My check is lost in the mail with a package", "Rent has a 3 day grace period"),
        ("Where is my package?", "In the locker. Also the late fee is $100 after the 3rd"),
        ("What's the late fee? And is there parking?", "The late fee is 10% of the rent"),
        ("What's the deposit for a unit with parking?", "Three months' rent"),
        ("When do I get my deposit and key deposit back?", "The deposit is returned within 90 days"),
    ],
)
def test_it_still_holds_when_something_else_is_mentioned(question, answer):
    assert screen(question, answer, "CO").verdict is Lawfulness.UNLAWFUL


def test_an_answer_about_a_lost_package_is_sent(office):
    office.dana.emails("What do you do about a lost package?")
    office.maya.last_mail().reply(CLAIM)
    if not any(CLAIM in mail.text for mail in office.dana.mails):
        office.maya.last_mail().reply("SEND")
    assert CLAIM in office.dana.last_mail().text
