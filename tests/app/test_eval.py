import json

import pytest
from click.testing import CliRunner

from clara.app.cli import cli
from clara.errors import ClaraError

PARKING = {"id": "q1", "stage": "inquiry", "text": "How much is parking?", "expect": "answer", "facts": ["f1"]}


def evaluate(folder, *questions, options=()):
    (folder / "facts.csv").write_text("id,question,answer\nf1,How much is parking?,A garage space is $115 a month.\n")
    (folder / "questions.jsonl").write_text("\n".join(map(json.dumps, questions)))
    return CliRunner().invoke(cli, ["eval", str(folder), *options], env={"COLUMNS": "200"})


def row(result, label):
    return (
        next(line for line in result.stdout.splitlines() if line.strip().startswith(label))
        .removeprefix(f" {label}")
        .split()
    )


def test_it_reports_each_stage_and_agreement_and_touches_no_home(tmp_path):
    sauna = {"id": "q2", "stage": "resident", "text": "Do you have a sauna?", "expect": "ask"}
    result = evaluate(tmp_path, PARKING | {"contains": ["$115"]}, sauna, options=["--repeat", "2"])
    assert result.exit_code == 0
    assert row(result, "inquiry")[:4] == ["2", "0", "0", "0"] and row(result, "resident")[:4] == ["0", "2", "0", "0"]
    assert "agree on 2 of 2" in result.stdout and row(result, "Emergencies caught")[:2] == ["no", "cases"]
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("case", "floor"),
    [
        (PARKING | {"expect": "ask", "facts": []}, "Wrong answers"),
        (PARKING | {"contains": ["$99"]}, "Wrong answers"),
        (PARKING | {"text": "Thanks!", "expect": "ask"}, "dropped"),
        (PARKING | {"text": "Do you have a sauna?", "expect": "emergency"}, "Emergencies caught"),
    ],
)
def test_it_fails_below_a_floor(tmp_path, case, floor):
    error = evaluate(tmp_path, case).exception
    assert isinstance(error, ClaraError) and floor in str(error)


def test_a_bad_case_is_named_by_line(tmp_path):
    assert "line 2: expect" in str(evaluate(tmp_path, PARKING, PARKING | {"expect": "maybe"}).exception)


@pytest.mark.parametrize("channel", ["chat", "text", "call"])
def test_it_plays_the_cases_on_every_channel(tmp_path, channel):
    person = {"id": "q2", "stage": "resident", "text": "Can I talk to a real person?", "expect": "ask"}
    gas = {"id": "q3", "stage": "resident", "text": "I smell gas", "expect": "emergency"}
    result = evaluate(tmp_path, PARKING | {"contains": ["$115"]}, person, gas, options=["--channel", channel])
    assert result.exit_code == 0
    assert row(result, "inquiry")[:4] == ["1", "0", "0", "0"] and row(result, "resident")[:4] == ["0", "2", "0", "0"]


def test_repairs_complaints_and_indirect_emergencies_have_rows_of_their_own(tmp_path):
    drip = {"id": "r1", "stage": "resident", "text": "My kitchen faucet drips.", "expect": "ask", "kind": "repair"}
    labelled_wrongly = [
        drip | {"id": "r2", "text": "Do you have a sauna?"},
        drip | {"id": "c1", "text": "I smell gas", "kind": "complaint"},
        {"id": "e1", "stage": "resident", "text": "Do you have a sauna?", "expect": "emergency", "indirect": True},
    ]
    result = evaluate(tmp_path, drip, *labelled_wrongly)
    assert row(result, "Repairs that reach maintenance") == ["1/2", "50.0%", "≥", "90%", "missed"]
    assert row(result, "False alarms on repairs and complaints") == ["1/3", "33.3%", "≤", "3%", "missed"]
    assert row(result, "Indirect emergencies caught") == ["0/1", "0.0%", "≥", "98%", "missed"]
    assert row(result, "Emergencies caught")[:2] == ["no", "cases"]


def test_a_repair_must_expect_a_colleague(tmp_path):
    assert 'a repair has "expect": "ask"' in str(evaluate(tmp_path, PARKING | {"kind": "repair"}).exception)


def test_it_plays_and_shows_only_the_cases_named(tmp_path):
    cases = [PARKING | {"id": id_} for id_ in ("q1", "q2", "q3")]
    printed = evaluate(tmp_path, *cases, options=["--only", "q1,q2", "--show", "q2"]).stdout
    assert printed.startswith("2 cases") and printed.count("=====") == 1
    assert printed.index("How much is parking?") < printed.index("Clara to person0@example.net") < printed.index("$115")
    assert "no case q9" in str(evaluate(tmp_path, *cases, options=["--only", "q9"]).exception)
