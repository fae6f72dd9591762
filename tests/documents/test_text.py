from pathlib import Path

import pytest

from clara.documents import passages_of, read
from tests.documents.handbooks import one

SAMPLES = Path(__file__).with_name("samples")


def sample(name, encoding="utf-8"):
    return read(name, (SAMPLES / name).read_text("utf-8").encode(encoding)).passages


def pairs(passages):
    return [(each.heading, each.text) for each in passages]


def test_a_web_page_gives_its_own_words_and_nothing_around_or_behind_them():
    passages = sample("page.html")
    assert pairs(passages) == [
        ("Pets > Do you allow dogs?", "Yes, two per home, up to 60 lbs."),
        ("Pets > Is there a dog wash?", "It is by the café, and costs $5."),
        ("Fees > Application", "Fee: Application; Amount: $45†\n† For each adult."),
        ("Fees > Storage", "Fee: Storage; Amount: $30"),
        ("Applying", "Apply on our site (https://birch.example/apply)."),
        ("Applying", "They even waived my deposit!"),
    ]
    assert [each.kind for each in passages[-2:]] == ["text", "quotation"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_typed_rules(encoding):
    assert pairs(sample("rules.txt", encoding)) == [
        (
            "QUIET HOURS",
            "Quiet hours run from 10 p.m. to 7 a.m. on every night of the week, in the halls as well as in the homes.",
        ),
        ("QUIET HOURS > Laundry", "The café-side washers cost $2.25 a load."),
        ("CHARGES > Lockout", "Item: Lockout; Amount: $45; When: After hours"),
        ("CHARGES > Lost fob", "Item: Lost fob; Amount: $60; When: Any time"),
        ("GUESTS > How long may a guest stay?", "Up to 14 nights."),
    ]


def test_markdown():
    passages = sample("guide.md")
    cat = one(passages, "Cat")
    assert cat.heading == "Pet Addendum > Fees > Cat"
    assert cat.text == "Animal: Cat; Deposit: $200; Monthly: $25\nHowever, assistance animals are free."
    assert one(passages, "Waste").text == "Waste left on the lawn costs $50."
    assert one(passages, "the pet form (https://elm.example/pets)").heading == "Pet Addendum > Rules > Vaccines"
    assert one(passages, "beagle").kind == "quotation"


def test_a_many_sided_answer_is_divided_by_subject():
    rules = [
        "Dogs are welcome up to 50 lbs. No pit bulls. The deposit is $300. It is refundable.",
        "Parking is $75 a month. However, the first month is free.",
        "The pool opens at 9 a.m. and closes at 10 p.m. Glass is banned at the pool.",
        "Packages go to www.JuniperCourt.example/lockers with <your unit> on them.",
    ]
    assert [each.text for each in passages_of(" ".join(rules))] == rules


@pytest.mark.parametrize(
    "exception",
    ["However, cats are free.", "They may be paid in parts.", "Exception: fish.", "Service animals are exempt."],
)
@pytest.mark.parametrize("between", [" ", "\n\n"])
def test_an_exception_stays_with_its_rule_however_long(exception, between):
    rule = f"Deposits are $300 {'for each and every animal that is kept in the home, ' * 9}without fail."
    assert "$300" in one(passages_of(f"Rent is due on the 1st. {rule}{between}{exception}"), exception).text


def test_each_part_of_a_long_list_repeats_its_introduction():
    items = [f"- grills of the model numbered {number}" for number in range(40)]
    passages = passages_of("\n".join(["These are banned on balconies:", *items]))
    assert all(each.text.startswith("These are banned on balconies:\n") and len(each.text) < 500 for each in passages)
    assert [line for each in passages for line in each.text.splitlines()[1:]] == items


def test_opening_hours_stay_together():
    passages = passages_of("## Office hours\nMonday to Friday: 9 to 6\nSaturday: 10 to 2\nSunday: closed")
    assert "Saturday: 10 to 2" in one(passages, "Sunday: closed").text


def test_a_capital_line_with_nothing_under_it_is_a_rule():
    assert one(passages_of("# Pool\n\nNO GLASS\n\n# Gym\n\nThe gym never closes."), "NO GLASS").heading == "Pool"


@pytest.mark.parametrize("text", ["", " \n", "---", "<!-- nothing -->"])
def test_no_words_give_no_passages(text):
    assert passages_of(text) == []


def test_utf8_is_not_taken_for_another_encoding():
    page = (SAMPLES / "page.html").read_text("utf-8").replace("60 lbs.", "60 lbs. 铲筹给熬")
    assert one(read("page.html", page.encode()).passages, "铲筹给熬")


def test_a_clause_without_a_title_does_not_inherit_the_one_before():
    text = "7\\. MOVE-IN. Keys are ready at noon on the first day.\n\n8\\. Only those named here may live in the home."
    assert pairs(passages_of(text))[1] == ("", "Only those named here may live in the home.")


def test_a_numbered_rule_is_no_heading():
    passages = passages_of("# Pets\n\n1. Dogs stay out of the gym.\n\nCats may go anywhere in the building.")
    assert pairs(passages) == [("Pets", "Dogs stay out of the gym."), ("Pets", "Cats may go anywhere in the building.")]


def test_a_second_list_does_not_borrow_the_introduction_of_the_first():
    page = b"<p>Banned:</p><ul><li>grills<li>kegs</ul><ul><li>Plants are welcome on balconies.</ul>"
    assert [each.text for each in read("a.html", page).passages] == [
        "Banned:\n- grills\n- kegs",
        "Plants are welcome on balconies.",
    ]
