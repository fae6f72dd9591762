"""The built-in judge reads what a person wants of a home, with no office."""

import tomllib
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import product
from pathlib import Path

import pytest

from clara.guards import fair_housing
from clara.guards.law import total_price
from clara.guards.screening import Lawfulness
from clara.judges.builtin import BuiltinJudge
from clara.judges.commands import home_words
from clara.judges.picture import Mail, Picture
from clara.judges.shopping import Criteria, Interest
from clara.leasing import homes
from clara.templates.sentences import render
from clara.text import embedding

PICTURE = Picture(datetime(2027, 3, 1, 10, tzinfo=UTC), property_name="Juniper Court")
MAILS = tomllib.loads(Path(__file__).with_name("home_mails.toml").read_text("utf-8"))["mails"]


def outcome(mail):
    judge, text = BuiltinJudge(), mail["text"]
    asks = [ask.words for ask in judge.read_message(PICTURE, Mail(text)).asks]
    read = judge.read_homes(PICTURE, Mail(text), asks)
    if "wish" not in mail or read.wish is None:
        return "wrong" if read.wish else "missed" if "wish" in mail else "right"
    wanted = Criteria(**{name: tuple(v) if isinstance(v, list) else v for name, v in mail["wish"].items()})
    more = any(read.left.get(number, True) for number in range(len(asks))) or len(asks) in read.left
    if read.wish != wanted or (mail.get("more") and not more):
        return "wrong"
    return "right" if more == mail.get("more", False) else "also asks staff"


@pytest.mark.skipif(embedding.shared() is None, reason="needs the sentence model")
def test_whole_mails_are_mostly_read_right_and_never_wrong():
    outcomes = {mail["text"]: outcome(mail) for mail in MAILS}
    assert [text for text, each in outcomes.items() if each == "wrong"] == []
    assert sum(each == "right" for each in outcomes.values()) >= 34


@pytest.mark.parametrize(
    ("text", "wish", "left"),
    [
        ("any 2 beds under 2k for April?", Criteria((2,), None, 2000, date(2027, 4, 30)), ""),
        ("a studio or 1br, $1,200-$1,500 max", Criteria((0, 1), None, 1500), ""),
        ("3+ bedrooms with 1.5 baths by 4/15", Criteria((3, 4, 5), 1.5, None, date(2027, 4, 15)), ""),
        ("any 2x2 in early May", Criteria((2,), 2, None, date(2027, 5, 10)), ""),
        ("May I ask if apt 4C or 305 is open?", Criteria(units=("4C", "305")), ""),
        ("what units are open at 1200 Juniper Street", Criteria(), ""),
        ("dos recámaras para el 1 de mayo", Criteria((2,), move_by=date(2027, 5, 1)), ""),
        ("any 1 beds with a balcony?", Criteria((1,)), "with a balcony?"),
        ("a 1 bed of at least 800 sq ft", Criteria((1,)), "800 sq ft"),
        ("a 1 bed for January 5, 2026", Criteria((1,)), "January 5, 2026"),
        ("anything but not a studio", Criteria(), "anything but not a studio"),
    ],
)
def test_the_closed_vocabularies(text, wish, left):
    request = home_words.Request(text, PICTURE.now.date())
    assert (request.wish, request.unsettled()) == (wish, left)


@pytest.mark.parametrize(
    ("text", "interest", "says_more"),
    [
        (
            "Hi Clara,\n\nWe ended up signing somewhere closer to my work. Thanks anyway!\n\nBen",
            Interest.DECLINED,
            False,
        ),
        ("please take my address off whatever list this is", Interest.OPTED_OUT, False),
        ("Ya no me manden correos, gracias", Interest.OPTED_OUT, False),
        ("Not interested anymore. Can I get my application fee back?", Interest.DECLINED, True),
        ("Thanks! I sent my application in this morning.", Interest.APPLIED, False),
        ("This is Ray with Summit Flooring. Any 2 bedrooms open?", Interest.UNSURE, True),
        ("I live in 118. What do your studios cost?", Interest.UNSURE, True),
        ("Thanks, I'll talk to my husband. Do you allow cats?", Interest.LOOKING, True),
    ],
)
def test_whether_they_are_still_looking(text, interest, says_more):
    read = BuiltinJudge().read_interest(text)
    assert (read.interest, read.says_more) == (interest, says_more)


@pytest.mark.parametrize(
    ("question", "answer", "mandatory"),
    [
        ("Is there valet trash?", "Yes, five nights a week for $25 a month.", True),
        ("What monthly fees are there?", "Pest control is $5 and the amenity fee is $30.", True),
        ("How much is parking?", "Every home pays $40/month for one space.", True),
        ("What else do I pay?", "A $45 community fee is added to rent each month.", True),
        ("What monthly fees are there?", "There are no mandatory monthly fees.", False),
        ("How much is parking?", "$75 a month.", False),
        ("Is there a pet fee?", "Pet rent is $35 a month, required for each dog.", False),
        ("Is there bike storage?", "Yes, in the garage, $10 a month.", False),
        ("Is there valet trash?", "It is optional, at $25 a month.", False),
        ("How much is the application fee?", "$40 for each adult.", False),
    ],
)
def test_a_policy_that_names_a_mandatory_monthly_fee(question, answer, mandatory):
    assert total_price.names_a_mandatory_fee(question, answer) is mandatory


def test_the_rule_on_totals_has_its_state_and_its_date():
    assert total_price.rule_in("CO", date(2026, 1, 1))
    assert not total_price.rule_in("CO", date(2025, 12, 31)) and not total_price.rule_in("TX", date(2027, 1, 1))


@pytest.mark.parametrize("language", ["en", "es"])
def test_no_answer_reads_as_a_refusal_whatever_they_told_of_themselves(language):
    """The fair-housing gate would hold such an answer for some people, and let it go to others."""
    today = PICTURE.now.date()
    free = [homes.Home("112", 1, 1, 700, Decimal(1500), Decimal(50), None, today)]
    stories = ("I have a Section 8 voucher", "I have a service dog", "I have three kids", "Tengo un vale de sección 8")
    for listed, wish in product((free, []), (Criteria(), Criteria((3,), most_rent=900), Criteria(units=("305",)))):
        text = render(homes.answer(homes.Stock(today, listed, {"305": today}, (), ()), wish, "CO", today), language)
        for story in stories:
            for question in (f"{story}.\n\nWhat is available?", f"{story}, do you have anything for me?"):
                assert fair_housing.screen(question, text, "CO").verdict is not Lawfulness.UNLAWFUL, (question, text)
