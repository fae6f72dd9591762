import pytest

from clara.teaching import amending
from tests.office import IN_THE_GARAGE


@pytest.mark.parametrize("later", ["Sorry, it's $15 a month.", "Oops, make that $15", "$15"])
def test_a_reply_that_only_changes_a_figure_keeps_the_rest_of_the_answer(later):
    assert amending.with_new_figure(IN_THE_GARAGE, later) == "Yes, in the garage, $15 a month."


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (IN_THE_GARAGE, "It's not $15."),
        (IN_THE_GARAGE, "It's $15 a year."),
        (IN_THE_GARAGE, "The pool closes at 9."),
        (IN_THE_GARAGE, "Make that 15"),
        ("$10 a month, or $100 a year.", "Sorry, $15"),
        ("Parking is $50 for 1 car.", "Sorry, 75"),
        ("Parking is $50 a month, on level 2.", "Oops, parking is 75 a month"),
    ],
)
def test_no_figure_is_changed_on_a_guess(earlier, later):
    assert amending.with_new_figure(earlier, later) is None


def test_a_count_beside_a_price_is_changed_when_the_reply_says_what_it_counts():
    assert amending.with_new_figure("$35 each, up to 2 pets.", "Sorry, 3 pets") == "$35 each, up to 3 pets."


def test_an_addition_is_told_by_its_opening():
    assert amending.adds("Oh, and bring a lock.") and amending.adds("P.S. Bring a lock.")
    assert not amending.adds("Android phones work too.") and not amending.adds("No, and there never was.")
