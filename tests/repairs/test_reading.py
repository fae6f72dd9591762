"""Days, hours and references, read without an office."""

from datetime import date

import pytest

from clara.decisions.staff import fixed_forms
from clara.judges.claude.checks import repairs as checks
from clara.judges.claude.schemas import HeardProgress
from clara.judges.commands import visits
from clara.repairs import references

MONDAY = date(2027, 3, 1)


@pytest.mark.parametrize(
    ("text", "day", "hours"),
    [
        ("Thursday am", 4, "am"),
        ("plumber coming 3/4 between 8 and 12", 4, "between 8 and 12"),
        ("I'll swing by tomorrow", 2, ""),
        ("I'll stop by Friday at 2:30pm", 5, "at 2:30pm"),
        ("on my way", 1, ""),
        ("Thu, March 4th, 9-11", 4, "9-11"),
        ("Friday instead of Thursday", 5, ""),
        ("Tuesday of next week", 9, ""),
        ("We'd bring a 3/4 inch valve to the 2nd floor on the 10th", 10, ""),
        ("mañana por la mañana", 2, "por la mañana"),
        ("pasado mañana", 3, ""),
        ("I am coming Tuesday or Wednesday", None, ""),
        ("next Thursday", None, ""),
        ("Monday", None, ""),
        ("by Friday", None, ""),
        ("next week", None, ""),
    ],
)
def test_a_day_is_read_only_when_it_can_be_no_other(text, day, hours):
    named = visits.days_in(text, MONDAY)
    assert visits.one_day(named) == (day and MONDAY.replace(day=day))
    assert visits.hours_in(text) == hours
    assert not any(each.impossible for each in named)


@pytest.mark.parametrize("text", ["2/26", "Feb 30", "Thursday 3/5", "yesterday", "last Friday", "3/4/2026"])
def test_a_day_that_is_past_or_does_not_exist_is_impossible(text):
    assert [each.impossible for each in visits.days_in(text, MONDAY)] == [True]


@pytest.mark.parametrize(
    ("words", "on", "day"),
    [("Thursday", 4, 4), ("Thursday", 11, None), ("Friday", 5, None), ("the day before payday", 3, 3)],
)
def test_claudes_day_must_rest_on_the_words_and_agree_with_the_calendar(words, on, day):
    heard = HeardProgress(
        work="visit", day={"words": words, "on": MONDAY.replace(day=on)}, hours="at 9", says_more=False
    )
    found = checks.progress(heard, "Thursday, the day before payday", MONDAY)
    assert (found.day, found.hours) == (day and MONDAY.replace(day=day), "")


@pytest.mark.parametrize(
    ("text", "done"), [("DONE 1, 3", [0, 2]), ("2 and 3 are done, thanks", [1, 2]), ("1 done?", []), ("done 1-3", [])]
)
def test_several_of_a_list_may_be_done_at_once(text, done):
    assert fixed_forms.by_number(text, [], ["sink", "fan", "door"]) == dict.fromkeys(done, "DONE")


def test_a_reference_is_not_an_apartment():
    assert references.quoted_in("Apt #4 here, about #12 and reference number 31") == {12: False, 31: True}
