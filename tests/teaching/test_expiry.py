from datetime import date, timedelta

import pytest

from clara.teaching.expiry import last_day

TODAY = date(2027, 3, 1)


@pytest.mark.parametrize(
    ("question", "answer", "days"),
    [
        ("How much is rent?", "Studios start at $1,395 a month.", 30),
        ("What does a two bedroom go for?", "Two-bedrooms are $2,310.", 30),
        ("Any move-in specials?", "Six weeks free on a 13-month lease.", 30),
        ("Do you have any one-bedrooms available?", "Two, from April.", 30),
        ("How much is pet rent?", "$32 a month.", 365),
        ("When is rent due?", "On the 1st.", 365),
        ("How big are the apartments?", "Two-bedrooms are 1,020 square feet.", 365),
        ("Is parking available?", "Yes, $60 a month.", 365),
        ("How much is the deposit?", "$500.", 365),
    ],
)
def test_rents_specials_and_availability_expire_first(question, answer, days):
    assert last_day(question, answer, TODAY) == TODAY + timedelta(days)
