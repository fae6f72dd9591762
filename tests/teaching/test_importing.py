from datetime import date, timedelta

import pytest

from clara.guards.fair_housing.verdicts import CLEAR
from clara.judges.readings import Lesson
from clara.records import Policy, PolicyVersion, Staff, Wording
from clara.teaching import writer
from tests.admin.importing.files import Files, counts

BIKES = "Is there bike storage?"


@pytest.fixture
def files(clara, frozen):
    files = Files(clara, "properties", "staff")
    with clara.db.write() as session:  # those of the properties' hours, phones and addresses
        for table in (Wording, PolicyVersion, Policy):
            session.query(table).delete()
    return files


def load(files, *lines, header="question,answer"):
    return files.load("policies", "\n".join([header, *lines]), property_name="Juniper Court")


def live(files):
    return [(version.answer, version.audience) for version in files.all(PolicyVersion, standing="live")]


def staff_teach(files, answer, question=BIKES):
    with files.clara.db.write() as session:
        policy, maya = session.query(Policy).first(), session.get(Staff, 3)
        writer.teach(session, policy, Lesson(question, answer), writer.Provenance(maya), screening=CLEAR, personal=None)


def test_a_changed_answer_is_a_new_version_of_the_same_policy(files):
    load(files, f"{BIKES},In the garage.")
    assert counts(load(files, "is there BIKE storage,In the basement.")) == (0, 1, 0)
    assert [version.standing for version in files.one(Policy).versions] == ["replaced", "live"]


def test_the_old_file_does_not_undo_what_staff_taught_since(files):
    load(files, f"{BIKES},In the garage.")
    staff_teach(files, "In the shed.", question="Where do bikes go?")
    assert "newer answer" in load(files, f"{BIKES},In the garage.").notes[0]
    assert live(files) == [("In the shed.", "public")]
    load(files, f"{BIKES},On the roof.")
    assert live(files) == [("On the roof.", "public")]


def test_the_old_file_does_not_revive_a_retired_policy(files):
    load(files, f"{BIKES},In the garage.")
    with files.clara.db.write() as session:
        writer.retire(session.query(PolicyVersion).first(), session.get(Staff, 1))
    assert counts(load(files, f"{BIKES},In the garage.,2030-01-01", header="question,answer,expires")) == (0, 0, 1)
    assert live(files) == []


def test_only_a_new_date_renews_an_expired_policy(files, frozen):
    load(files, f"{BIKES},In the garage.")
    frozen.shift(timedelta(days=400))
    assert "expired on" in load(files, f"{BIKES},In the garage.").notes[0]
    load(files, f"{BIKES},In the garage.,1/1/2030", header="question,answer,expires")
    assert files.one(PolicyVersion, standing="live").expires == date(2030, 1, 1)


def test_an_unlawful_answer_is_held_and_named_and_the_rest_go_live(files):
    report = load(files, f"{BIKES},In the garage.", "Can I live there with my kids?,No children allowed. Adults only.")
    assert live(files) == [("In the garage.", "public")]
    assert report.notes == [
        f"Line 3 (Juniper Court): held, and answers nobody. {files.one(PolicyVersion, standing='held').why}"
    ]


def test_a_door_code_is_for_residents_unless_the_file_says_otherwise(files):
    load(files, "What is the gate code?,The gate code is 4821.")
    assert live(files) == [("The gate code is 4821.", "residents")]


def test_a_narrower_audience_takes_the_answer_from_the_public_and_stays(files):
    load(files, f"{BIKES},In the garage.")
    load(files, f"{BIKES},In the garage.,Staff only", header="question,answer,audience")
    load(files, f"{BIKES},In the shed.")
    assert live(files) == [("In the shed.", "staff")]


def test_each_audience_may_have_its_own_answer(files):
    rows = f"{BIKES},Yes.,public", f"{BIKES},Behind door B.,residents"
    load(files, *rows, header="question,answer,audience")
    assert counts(load(files, *rows, header="question,answer,audience")) == (0, 0, 2)
    assert live(files) == [("Yes.", "public"), ("Behind door B.", "residents")]


def test_two_answers_to_one_question_are_refused(files):
    text = f"question,answer,property\n{BIKES},Yes.,Juniper\n{BIKES},No.,Juniper\n"
    assert "also on line 2, with another answer" in files.refusal("policies", text)


def test_a_policy_needs_its_property_and_all_makes_one_copy_each(files):
    assert "--property" in files.refusal("policies", f"question,answer\n{BIKES},Yes.\n")
    assert files.load("policies", f"question,answer,property\n{BIKES},Yes.,All\n").added == 2
