import pytest

from clara.guards import fair_housing
from clara.guards.screening import Lawfulness, Screening

BIKES = "Is there bike storage?"


def test_a_policy_is_added_used_corrected_and_retired(office, desk):
    maya = desk(office.maya)
    maya.open("/policy").follow("Add policy").press("Teach Clara", question=BIKES, text="Yes, $10 a month.")
    office.dana.emails(BIKES)
    assert "$10" in office.dana.last_mail().text and "Used once" in maya.open("/policy").text

    corrected = maya.open("/policy").follow(BIKES).press("Save as a new version", text="Yes, $15 a month.")
    assert corrected.texts("//article/p[@class='words']") == ["Yes, $15 a month.", "Yes, $10 a month."]
    corrected.press("Retire")
    assert not office.policies and maya.open("/policy?show=retired").titles == [BIKES]


def test_a_form_for_an_older_version_overwrites_nothing(office, desk):
    office.knows(BIKES, "Yes, $10 a month.")
    stale = desk(office.maya).open("/policy/1")
    desk(office.priya).open("/policy/1").press("Save as a new version", text="Yes, $15 a month.")
    assert stale.press("Save as a new version", text="Yes, $20 a month.").status == 409
    assert [policy.answer for policy in office.policies] == ["Yes, $15 a month."]


def test_a_bad_date_is_refused_and_the_words_are_kept(office, desk):
    refused = desk(office.maya).open("/policy/new").press("Teach Clara", question=BIKES, text="Yes.", expires="soon")
    assert "expires" in refused.texts("//p[@role='alert']")[0] and refused.texts("//textarea") == ["Yes."]
    assert not office.policies


@pytest.fixture
def doubting(monkeypatch):
    monkeypatch.setattr(fair_housing, "screen", lambda *_: Screening(Lawfulness.UNSURE, "a.rule", "It may steer."))


def test_what_the_screen_doubts_waits_for_a_manager(office, desk, doubting):
    assert (
        "Held for a manager"
        in desk(office.maya).open("/policy/new").press("Teach Clara", question=BIKES, text="Yes.").text
    )
    assert not office.policies
    desk(office.priya).open("/waiting").follow(BIKES).press("Approve")
    assert len(office.policies) == 1


@pytest.mark.parametrize(("path", "button"), [("/policy/new", "Teach Clara"), ("/matters/1", "Send answer")])
def test_a_manager_sees_the_doubt_before_she_settles_it_and_only_for_those_words(office, desk, doubting, path, button):
    office.dana.emails(BIKES)
    warned = desk(office.priya).open(path).press(button, question=BIKES, text="Yes, in the garage.")
    (tick,) = warned.tree.xpath("//input[@name='lawful']/@value")
    assert "It may steer." in warned.text
    assert warned.press(button, lawful=tick, text="Yes, on the roof.").status == 409 and not office.policies
    warned.press(button, lawful=tick)
    assert [policy.answer for policy in office.policies] == ["Yes, in the garage."]


def test_an_expired_policy_is_listed_to_renew(office, desk):
    office.knows(BIKES, "Yes, $10 a month.", expires="2027-03-02")
    office.until(3)
    policy = desk(office.maya).open("/policy")
    assert policy.titles == []
    policy.follow("To renew").follow(BIKES).press("Save as a new version")
    assert policy.visitor.open("/policy").titles == [BIKES]


def test_a_missing_answer_is_filled_in_place(office, desk):
    office.knows("How can I book a tour?", "Call the office.")
    tour = desk(office.maya).open("/policy/coverage?stage=tour")
    assert tour.texts("//ul[@class='covered']/li") == ["How do I schedule a tour?"]
    first = tour.texts("//summary")[0]

    filled = tour.press("Teach Clara", text="Weekdays from 10 to 4.")
    assert first not in filled.texts("//summary") and first in filled.texts("//ul[@class='covered']/li")
    assert first in desk(office.leo).open("/policy/coverage?stage=tour").texts("//summary")
