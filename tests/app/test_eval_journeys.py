import json
import re

from tests.app.test_eval import evaluate

STEPS = [
    {"stage": "lead", "subject": "Homes", "text": "Do you have any two bedrooms available?", "told": ["204"]},
    {"stage": "tour", "channel": "chat", "text": "Can I tour Thursday at 3pm?", "tour": "2027-03-04T15:00"},
    {"stage": "application", "at": "2027-03-08T10:00", "by": "records", "record": {"stage": "resident", "unit": "204"}},
    {"stage": "application", "subject": "Key", "text": "Is there a sauna?", "if_asked": "No.", "alone": True},
    {"stage": "repair", "channel": "text", "text": "My dryer won't start.", "reaches": "maintenance", "repair": "open"},
    {"stage": "repair", "by": "maintenance", "text": "The technician is coming Wednesday.", "repair": "2027-03-10"},
    {"stage": "repair", "at": "2027-03-11T10:00", "by": "maintenance", "text": "DONE", "repair": "done"},
]


def test_each_stage_is_marked_and_a_wrong_time_fails_the_run(tmp_path):
    mislabelled = [STEPS[0] | {"told": ["999"]}, STEPS[1] | {"tour": "2027-03-04T16:00"}]
    journeys = [{"id": "right", "steps": STEPS}, {"id": "wrong", "steps": mislabelled}]
    who = {"name": "Dana Ortiz", "address": "dana@example.net"}
    (tmp_path / "journeys.jsonl").write_text("\n".join(json.dumps(who | each) for each in journeys))
    (tmp_path / "units.csv").write_text("unit,beds,rent,status\n204,2,1800,available\n")

    result = evaluate(tmp_path, options=["--misses"])

    counts = dict(re.findall(r"(\w+) +(\d+/\d+)", result.output))
    assert counts == {
        "lead": "1/2",
        "tour": "1/2",
        "application": "1/1",
        "repair": "1/1",
        "none": "0/1",
        "back": "0/3",
        "word": "1/9",
    }
    assert result.exit_code == 1 and "wrong time, state or word: wrong" in result.output
