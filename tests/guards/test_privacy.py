import time

import pytest

from clara.guards.privacy import holds_secret, personal_in, unfit_to_repeat


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Dana's bike can stay", "Dana"),
        ("ask for the ORTIZ file", "ORTIZ"),
        ("204 has a balcony", "204"),
        ("The leak in unit 12B is fixed", "unit 12B"),
        ("Apt. #7 is vacant", "Apt. #7"),
        ("Your balance is $40", "Your balance is $40"),
        ("You owe $215", "You owe $215"),
        ("She can pay on Friday", "She"),
        ("It is on his ledger", "his"),
        ("Refunded to the card ending 0912", "card ending 0912"),
        ("Mrs. Alvarez has the key", "Mrs. Alvarez"),
        ("Su saldo es de $85", "Su saldo es de $85"),
    ],
)
def test_what_ties_a_text_to_one_person_is_found(text, found):
    assert personal_in(text, name="Dana Ortiz", unit="204") == found


@pytest.mark.parametrize(
    "text",
    [
        "Storage is $204 a year",
        "The lounge is 204 square feet",
        "Call 303-204-0100",
        "You can see your balance in the portal",
        "Each adult brings his or her ID",
        "We enter the unit 24 hours after notice",
        "Tours cover the furnished model, unit 108",
        "Use HE detergent",
        "Bandanas are fine",
    ],
)
def test_a_rule_for_everyone_is_not_personal(text):
    assert personal_in(text, name="Dana Ortiz", unit="204") is None


def test_a_name_is_found_without_its_accents():
    assert personal_in("jose can pay late", name="José Peña") == "jose"


def test_a_name_that_is_also_a_word_counts_only_as_a_name():
    assert personal_in("We will tow cars that park there. Will do.", name="Will Park") is None
    assert personal_in("It's fine for Will to pay late", name="Will Park") == "Will"


def test_a_short_unit_is_not_mistaken_for_a_count():
    assert personal_in("Up to 2 pets", unit="2") is None
    assert personal_in("The sink in #2 leaks", unit="2") == "#2"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What is the gate code?", "4821"),
        ("What is the gate code?", "It's #0451."),
        ("How do I get in after hours?", "Punch 7734 at the side door"),
        ("How do I get into the gym?", "The code is 1-2-3-4"),
        ("Where is the roof key?", "In the lockbox, 9021"),
        ("Where is the roof key?", "The spare key is under the planter"),
        ("Is there wifi?", "Yes, the password is sunflower"),
        ("Is there wifi?", "Network JuniperGuest, pw: Tansy2870!"),
        ("What's the wifi password?", "JuniperGuest"),
        ("What's the wifi password?", "It's bluebird"),
        ("¿Cuál es la clave del portón?", "Es 5566"),
    ],
)
def test_an_actual_code_is_a_secret(question, answer):
    assert holds_secret(question, answer)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Do you offer self-guided tours?", "From 8 am to 7:45 pm. The app will give you a one-time entry code."),
        ("How do packages work?", "You get a 6-digit pickup code by text. We hold them for 5 days."),
        ("What is the gate code?", "Call the office at 303-555-0142."),
        ("What's the wifi password?", "It is posted in the lounge."),
        ("What's the wifi password?", "Ask the office"),
        ("How do I reset my password?", "Click Forgot password on the portal."),
        ("How do I reset my password?", "The password reset link is emailed to you."),
        ("What is the zip code?", "80209"),
        ("Are grills allowed?", "No, the fire code bans them within 100 feet."),
        ("Can I change my door code?", "Yes, for $125."),
        ("Is there a promo code?", "Use promo code SPRING26."),
    ],
)
def test_the_mention_of_a_code_is_not(question, answer):
    assert not holds_secret(question, answer)


@pytest.mark.parametrize("unit", ["a", "1", "1 ", "password ", "unit ", "@"])
def test_a_long_text_is_read_quickly(unit):
    text = unit * (50_000 // len(unit))
    started = time.thread_time()
    personal_in(text, name="Dana Ortiz", unit="204")
    holds_secret(text, text)
    assert time.thread_time() - started < 2


@pytest.mark.parametrize(
    "text",
    [
        "You are 1875 dollars short.",
        "You're behind by $300.",
        "You have a credit of $42.10.",
        "Your account is $75 past due.",
        "You paid $900 on the 3rd.",
    ],
)
def test_a_sum_that_the_reader_stands_at_is_personal(text):
    assert personal_in(text)


@pytest.mark.parametrize(
    "text",
    ["If you are $100 behind we send a notice.", "You are charged $50 a month.", "You have to pay $25 for a new key."],
)
def test_a_sum_that_anyone_may_be_charged_is_not(text):
    assert not personal_in(text)


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("Can I pay rent at https://pay.example/juniper?", "https://pay.example/juniper"),
        ("Is parking free (see Cheap-Spots.EXAMPLE)?", "cheap-spots.example"),
        ("Can rent go to billing@pay.example?", "billing@pay.example"),
        ("Is (303) 555-0188 the number for paying rent?", "(303) 555-0188"),
        ("Is the gate code still #7391?", "7391"),
        ("Is the wifi password mesa2027?", "mesa2027"),
        ("Is the studio 450 sq.ft. or more, e.g. 500?", None),
        ("Is rent $1,495.50, or 900-1200?", None),
        ("Is the gate open after 10 p.m.?", None),
        ("What is the gate code?", None),
    ],
)
def test_what_an_outsider_wrote_that_other_renters_must_not_be_shown(question, found):
    assert unfit_to_repeat(question) == found


def test_a_link_is_fit_to_repeat_only_if_the_answer_gives_the_very_same():
    assert not unfit_to_repeat("Do I pay at pay.example?", "Yes, at pay.example.")
    assert unfit_to_repeat("Do I pay at pay.example?", "Yes, at juniper-pay.example.")
