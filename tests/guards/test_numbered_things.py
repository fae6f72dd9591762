import pytest

from clara.guards.privacy import holds_secret


@pytest.mark.parametrize(
    ("question", "answer", "secret"),
    [
        ("Is a one bedroom free in April?", "Yes, #215 on April 1 at $1,495.", False),
        ("Our invoice is past due", "Check went out Friday, #10442.", False),
        ("When will we be paid?", "January was paid 2/24, check 10552.", False),
        ("How do I get in?", "Press #215 and push.", True),
        ("I paid today. What opens the gate?", "Now that you have paid, #4471.", True),
    ],
)
def test_the_number_of_a_home_or_a_check_is_no_door_code(question, answer, secret):
    assert holds_secret(question, answer) is secret
