"""Whichever door a lesson comes through, it meets the same checks, and what it replaces is shown."""

from datetime import date

import pytest
import sqlalchemy as sa

from clara.app.web import create_app
from clara.guards.screening import Lawfulness, Screening
from clara.records import MatterKind, PolicyVersion, Standing
from tests.desk.visitor import Visitor
from tests.office import BIKES, IN_THE_GARAGE, PARKING


@pytest.fixture
def desk(office):
    return lambda colleague: Visitor(create_app(office.clara)).signed_in(colleague.address)


def add(visitor, question, answer, **more):
    return visitor.open("/policy/new").press("Teach Clara", question=question, text=answer, **more)


def answers(office):
    return sorted(policy.answer for policy in office.policies)


@pytest.mark.parametrize("door", ["desk", "mail"])
def test_what_the_judge_doubts_waits_for_the_manager(office, desk, monkeypatch, door):
    judge, doubt = type(office.clara.judge), Screening(Lawfulness.UNSURE, reason="It may keep some renters out.")
    monkeypatch.setattr(judge, "screen", lambda *_: doubt)
    if door == "desk":
        add(desk(office.maya), BIKES, IN_THE_GARAGE)
        office.tick()
    else:
        office.maya.tells(f"Remember: {BIKES} {IN_THE_GARAGE}")
    assert not office.policies and office.all(PolicyVersion, PolicyVersion.standing == Standing.HELD)
    assert (office.matter.kind, office.matter.owner.email) == (MatterKind.SCREENING, office.priya.address)


def test_two_kinds_of_one_thing_both_stand(office, desk):
    maya = desk(office.maya)
    add(maya, "How much is covered parking?", "$75 a month.")
    add(maya, "How much is garage parking?", "$125 a month.")
    assert answers(office) == ["$125 a month.", "$75 a month."]


def test_the_desk_shows_a_replacement_and_can_undo_it(office, desk):
    office.knows(PARKING, "$50 a month.")
    taught = add(desk(office.maya), PARKING, "$75 a month.")
    assert "It replaces “$50 a month.”" in taught.text
    taught.press("Go back to the earlier answer")
    assert answers(office) == ["$50 a month."]


def test_a_new_price_in_other_words_replaces_the_old_or_she_asks(office):
    office.knows(PARKING, "Parking is $50 a month.")
    receipt = office.maya.tells("Remember: a spot in the lot now runs $90")
    assert "$50" in receipt.text
    if len(office.policies) > 1:
        receipt.reply("REPLACE")
    assert len(office.policies) == 1 and "$90" in office.policies[0].answer


def test_a_fee_for_all_properties_shows_the_old_one_at_each(office, desk):
    office.knows(PARKING, "Parking is $50 a month.")
    office.knows(PARKING, "Parking is $60 a month.", property="Aspen Flats")
    taught = add(desk(office.ada), "What does a spot in the lot run?", "$90 a month.", everywhere="yes")
    assert "$50" in taught.text and "$60" in taught.text


def test_the_desk_offers_to_retire_what_may_be_out_of_date(office, desk):
    office.knows("How much is covered parking?", "$75 a month.")
    add(desk(office.maya), "How much is garage parking?", "$125 a month.").press("Retire that one")
    assert answers(office) == ["$125 a month."]


def test_forget_brings_back_what_the_lesson_replaced(office):
    office.knows(PARKING, "$50 a month.")
    receipt = office.maya.tells(f"Remember: {PARKING} $75 a month.")
    assert answers(office) == ["$75 a month."] and "$50" in receipt.text
    receipt.reply("FORGET")
    assert answers(office) == ["$50 a month."] and "$50" in office.maya.last_mail().text


def test_new_words_keep_the_last_day(office, desk):
    office.knows(BIKES, IN_THE_GARAGE, expires="2027-03-20")
    desk(office.maya).open("/policy").follow(BIKES).press("Save as a new version", text="Yes, in the shed.")
    assert [(policy.answer, policy.expires) for policy in office.policies] == [("Yes, in the shed.", date(2027, 3, 20))]


def test_a_last_day_in_the_past_is_refused(office, desk):
    assert "has passed" in add(desk(office.maya), BIKES, IN_THE_GARAGE, expires="2027-02-01").text
    assert not office.all(PolicyVersion)


def test_remembering_with_no_question_asks_for_one(office, desk):
    office.dana.emails("Can you waive my late fee?")
    assert "write the question" in office.at_the_desk(office.priya, "answer", office.matter, text="No.", remember=True)
    assert office.matter.unanswered


def test_the_database_allows_one_live_version_of_a_policy(office):
    office.knows(PARKING, "$50 a month.")
    office.knows(PARKING, "$75 a month.")
    with pytest.raises(sa.exc.IntegrityError), office.clara.db.write() as session:
        session.execute(sa.update(PolicyVersion).values(standing=Standing.LIVE))
