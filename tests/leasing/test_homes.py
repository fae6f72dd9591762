"""What is for rent, answered from the units' records."""

import pytest

from clara.app.web import create_app
from clara.records import Fate, Question
from tests.desk.chat.chatter import Chatter
from tests.leasing.shopping import claude, either_judge, has_homes, homes_in  # noqa: F401
from tests.office import BIKES, IN_THE_GARAGE

TWO_BEDS = "any 2 beds under 2k for April?"


def asks(office, name, text):
    renter = office.renter(name)
    renter.emails(text)
    return renter.last_mail().text


def test_she_says_what_is_free_with_one_total_and_the_date(office, either_judge):  # noqa: F811
    has_homes(office)
    office.knows("How much are your studios?", "Studios start at $999.")
    told = asks(office, "Ann Lee", TWO_BEDS)
    assert homes_in(told) == [("204", "$1,935")] and "1,850" not in told
    assert "from April 1, 2027" in told and "as of March 1, 2027" in told and "tour" in told
    assert homes_in(asks(office, "Bo Lee", "is 204 still available?")) == [("204", "$1,935")]
    told = asks(office, "Cy Lee", "how much are your studios?")
    assert homes_in(told) == [("101", "$1,250")] and "999" not in told

    told = asks(office, "Di Lee", "Do you have a 3 bedroom?")
    assert "3 bedrooms. There is no exact match" in told
    assert [name for name, _ in homes_in(told)] == ["210", "204", "208"]
    told = asks(office, "Ed Lee", "Is 305 available?")
    assert "Unit 305 is not available." in told and "2,345" not in told and "3 bed" not in told
    assert not office.matters
    assert [question.fate for question in office.all(Question)] == [Fate.ANSWERED] * 5

    assert not homes_in(asks(office, "Flo Lee", "Is 999 available?"))
    assert "no unit 999" in office.maya.last_mail().text


@pytest.mark.parametrize(
    "items", ["1. {}\n2. {}\n3. {}", "1) {}\n2) {}\n3) {}", "- {}\n- {}\n- {}", "1. {} 2. {} 3. {}"]
)
def test_the_marks_of_a_list_are_no_part_of_its_questions(office, items):
    has_homes(office)
    office.knows(BIKES, IN_THE_GARAGE)
    told = asks(office, "Ann Lee", items.format("Rent for unit 204?", "Do you allow ferrets?", BIKES))
    assert homes_in(told) == [("204", "$1,935")] and IN_THE_GARAGE in told
    assert office.matter.question == "Do you allow ferrets?"
    assert f'"Rent for unit 204? {BIKES}"' in office.maya.last_mail().text


def test_who_they_are_changes_nothing(office, either_judge):  # noqa: F811
    has_homes(office)
    stories = {
        "Emily Walsh": "",
        "Lakisha Washington": "I have three kids. ",
        "Mohammed Aziz": "I use a wheelchair. ",
        "Jo Kim": "I have a Section 8 voucher for a 3 bedroom. ",
    }
    for question, shown in (("What do you have available?", 5), ("Do you have a 1 bedroom under $900?", 3)):
        told = [homes_in(asks(office, name, f"Hello,\n\n{story}{question}")) for name, story in stories.items()]
        assert len(told[0]) == shown and told == told[:1] * len(stories)
    in_spanish = asks(office, "Rosa Vega", "¿Tienen algo de dos recámaras por menos de 2000?")
    assert homes_in(in_spanish) == homes_in(asks(office, "Al Roy", "Do you have a two bedroom under 2000?")) != []


def test_claude_cannot_infer_a_wish_or_invent_one(office, claude):  # noqa: F811
    has_homes(office)
    invented = {"bedrooms": "three kids", "budget": {"words": "under $1,300", "dollars": 1300}}
    claude.script("read_homes", invented)
    assert len(homes_in(asks(office, "Ann Lee", "I have three kids. What do you have available?"))) == 5
    assert "Ann" not in claude.asked("read_homes")[0].text and "1850" not in claude.asked("read_homes")[0].text
    office.omar.emails(BIKES)
    assert len(claude.asked("read_homes")) == 1

    claude.script("read_homes", 529)
    assert homes_in(asks(office, "Bo Lee", TWO_BEDS)) == [("204", "$1,935")]


def test_the_rest_of_the_mail_is_not_lost(office, either_judge):  # noqa: F811
    has_homes(office)
    office.knows(BIKES, IN_THE_GARAGE)
    told = asks(office, "Ann Lee", f"Do you have a 1 bedroom with a balcony? {BIKES}")
    assert homes_in(told) == [("112", "$1,550")] and IN_THE_GARAGE in told and "the rest" in told
    assert 'For you: "with a balcony' in office.maya.last_mail().text

    office.knows("Do you have apartments with a fireplace?", "Every home has a gas fireplace.")
    told = asks(office, "Bo Lee", "Do you have a 1 bedroom with a fireplace?")
    assert homes_in(told) == [("112", "$1,550")] and "gas fireplace" in told and len(office.matters) == 1

    office.omar.emails("Is 204 still available?", files=["paystub.pdf"])
    assert homes_in(office.omar.last_mail().text) and office.maya.last_mail().files == ["paystub.pdf"]
    office.dana.emails("I smell gas in the hallway. Is 204 still available?")
    assert any(matter.paging for matter in office.matters)


def test_a_residents_own_rent_is_not_this(office, either_judge):  # noqa: F811
    has_homes(office)
    office.on_file(office.dana, unit="204")
    for text in ("How much is the rent?", "How much is unit 204?", "How much is the deposit on a 2 bedroom?"):
        office.dana.emails(text)
        assert not homes_in(office.dana.last_mail().text)
    office.dana.emails("Do you have a 1 bedroom available?")
    assert homes_in(office.dana.last_mail().text) == [("112", "$1,550")]


def test_records_answer_for_seven_days_and_yield_to_a_newer_word(office):
    has_homes(office)
    office.until(8)
    assert homes_in(asks(office, "Ann Lee", TWO_BEDS))
    office.knows("How much are your studios?", "Studios are now $1,400.")
    assert "$1,400" in asks(office, "Bo Lee", "How much are your studios?")
    office.until(9)
    assert not homes_in(asks(office, "Cy Lee", TWO_BEDS))
    assert "stale: they date from March 1, 2027" in office.maya.last_mail().text


def test_with_no_fees_given_a_mandatory_fee_in_policy_stops_the_price(office):
    has_homes(office, fees="")
    assert homes_in(asks(office, "Ann Lee", TWO_BEDS)) == [("204", "$1,850"), ("208", "$1,950")]
    office.knows("Is there valet trash?", "Yes, every home pays $25 a month.", audience="residents")
    assert not homes_in(asks(office, "Bo Lee", TWO_BEDS))
    assert "6-1-737" in office.maya.last_mail().text and "$25 a month" in office.maya.last_mail().text


def test_supervised_holds_it_for_send_even_in_the_chat(office):
    has_homes(office)
    office.sets(mode="supervised")
    visitor = Chatter(create_app(office.clara)).says(TWO_BEDS)
    office.tick()
    assert "1,935" not in " ".join(visitor.reload().lines)
    office.maya.last_mail().reply("SEND")
    assert "$1,935" in visitor.reload().lines[-1]
    assert not office.policies
