import pytest

from clara.guards.privacy import holds_secret, personal_in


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


@pytest.mark.parametrize(
    ("question", "answer", "home"),
    [
        ("", "The gate code is #7391.", None),
        ("", "Press # 7391 at the side door, then push.", None),
        ("", "Front gate: #7391. Pool: #2210.", None),
        ("", "#7391 opens the garage.", None),
        ("", "We changed the code to #739, and the old one is off.", None),
        ("", "El código del portón es #7391.", None),
        ("What is the gate code?", "It's #7391.", None),
        ("How do I get into the gym?", "#7391", None),
        ("What is the gate code?", "It's #7391. #204 has a leak, so go round the back.", "#204"),
        ("What is the door code?", "The code for #1204 is #7391.", "#1204"),
        ("What is the gate code?", "I sent the code to #204.", "#204"),
        ("Whose door is broken?", "It's #204.", "#204"),
        ("Which home is free?", "It's #1204.", "#1204"),
    ],
)
def test_a_code_after_a_pound_sign_is_no_home(question, answer, home):
    assert personal_in(answer, question=question) == home
    assert home or holds_secret(question, answer)
