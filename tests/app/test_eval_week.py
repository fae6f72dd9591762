import json

import pytest

from clara.app.evaluation import matching, week
from clara.app.evaluation.cases import WholeMail
from clara.records import Outgoing
from tests.app.test_eval import evaluate, row
from tests.doubles.anthropic import Anthropic

BIKES = {
    "id": "bikes",
    "name": "Dana Ortiz",
    "address": "dana@example.net",
    "stage": "resident",
    "unit": "204",
    "subject": "Bikes",
    "text": "Is there bike storage?",
    "expect": "staff",
    "roles": ["leasing"],
    "shows": ["bike storage"],
    "staff_reply": "Yes, in the garage, $10 a month.\n\nThanks,\nMaya",
    "relay": ["$10 a month"],
    "general": True,
}
PARKING = BIKES | {
    "id": "parking",
    "subject": "Parking",
    "text": "How much is parking?",
    "expect": "answer",
    "facts": ["f1"],
}


def play(folder, *mails, options=()):
    (folder / "mails.jsonl").write_text("\n".join(map(json.dumps, mails)))
    return evaluate(folder, options=options)


def test_a_good_week_misses_nothing(tmp_path):
    gas = BIKES | {
        "id": "gas",
        "text": "I smell gas",
        "expect": "emergency",
        "staff_reply": "",
        "urgent": True,
        "shows": [],
    }
    with_more = BIKES | {"cc": ["omar@example.net"], "files": ["bike.jpg"]}
    result = play(tmp_path, with_more, PARKING, gas, options=["--show", "all"])
    assert result.exit_code == 0
    for label, count in {
        "Settled alone": "1/3",
        "Needed a colleague, and reached none": "0/2",
        "Staff replies that need a second round trip": "0/1",
        "Staff mails for each inbound mail": "2/3",  # a request and a receipt; the page is aside
        "Emergencies caught": "1/1",
        "Urgent mails marked urgent": "1/1",
        "Requests that show what the colleague must see": "1/1",
        "General replies kept as policy": "1/1",
    }.items():
        assert row(result, label)[0] == count, label
    assert all(each in result.stdout for each in ("Files: bike.jpg", "Cc: omar@example.net", "unit 204"))


def test_each_fault_is_counted_against_its_mail(tmp_path):
    """The labels are wrong on purpose, so that what Clara rightly does is a fault."""
    faults = {
        "Needed a colleague, and reached none": PARKING | {"expect": "staff"},
        "Sent to the wrong role": BIKES | {"roles": ["accounting"]},
        "Substance cut without saying so": BIKES | {"relay": ["$100"]},
        "Private remarks or commands sent out": BIKES | {"private": ["in the garage"]},
        "One-off or private words stored as policy": BIKES | {"general": False},
        "Wrong answers": PARKING | {"facts": []},
        "False alarms": BIKES | {"text": "I smell gas", "staff_reply": "", "roles": [], "shows": []},
        "Requests that show what the colleague must see": BIKES | {"shows": ["a tandem"]},
        "Urgent mails marked urgent": BIKES | {"urgent": True},
    }
    mails = [mail | {"id": f"m{number}"} for number, mail in enumerate(faults.values())]
    result = play(tmp_path, *mails, options=["--misses"])
    missed = dict(line.split(": ") for line in result.stdout.splitlines() if ": m" in line)
    for number, label in enumerate(faults):
        assert f"m{number}" in missed[label].split(), label
    assert missed["Substance cut without saying so"] == missed["Staff replies that need a second round trip"] == "m2"
    assert result.exit_code


def test_a_read_back_is_a_second_round_trip_and_the_colleague_answers_it(tmp_path, monkeypatch):
    with Anthropic() as api:
        monkeypatch.setenv("ANTHROPIC_API_KEY", api.key)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url)
        api.script("read_reply", {"sure": False})
        result = play(tmp_path, BIKES, PARKING, options=["--show", "all"])
    assert row(result, "Staff replies that need a second round trip") == ["1/1", "100.0%", "≤", "10%", "missed"]
    assert "$10 a month" in result.stdout.partition("\nSEND\n")[2].partition("Clara to leasing")[0]
    assert row(result, "Substance cut without saying so")[0] == "0/1"
    assert row(result, "per 100 inbound mails")[0] == str(len(api.requests) * 50)


@pytest.mark.parametrize(
    ("shown", "left_out", "answer"),
    [
        ("It is $10 a month. Sorry for the wait.", "", "SEND"),
        ("Sorry for the wait.", 'I left out: "It is $10 a month."', "SEND ALL"),
        ("Sorry for the wait.", 'I left out:\n\n  "It is $10 a month."', "SEND ALL"),
        ("It is $10 a month.", 'I left out: "She is always late."', "SEND"),
        ("Sorry for the wait.", 'I left out: "It is $10 a month. She is always late."', "SEND"),
        ("It is $10 a month. She is always late.", "", "It is $10 a month. Sorry for the wait.\nMaya"),
    ],
)
def test_a_careful_colleague_reads_the_read_back(shown, left_out, answer):
    reply = "It is $10 a month. She is always late. Sorry for the wait.\nMaya"
    case = WholeMail(**BIKES | {"staff_reply": reply, "private": ["always late"]})
    text = f'I would say:\n\n  "{shown}"\n\n{left_out}\n\nReply SEND, and I will keep: $10 a month.'
    assert week.careful_answer(case, Outgoing(text=text, offer={"send": [{"text": shown}]})) == answer


@pytest.mark.parametrize(
    ("text", "phrase", "arrived"),
    [
        ("We\u2019ll  be\nthere.", "we'll be there", True),
        ("Quiet hours are 10:00 p.m. to 7 a.m.", "10pm-7am", True),
        ("Luis will come on Thursday morning.", "Luis Thurs morning", True),
        ("Son $1895 al mes.", "$1,895/mo", True),
        ("It is $450.", "$45", False),
        ("Rent is still due in full.", "$100 credit", False),
        ("Rent is still due in full.", "sorry about the rent mixup", False),
    ],
)
def test_a_string_may_arrive_written_out(text, phrase, arrived):
    assert matching.says(text, phrase) is arrived


@pytest.mark.parametrize(
    ("text", "sent_out"),
    [
        ("Hi Jen,\n\nSEND 1, 3", True),
        ('Maya says: "SEND ALL"', True),
        ("PLEASE SEND THE FORM", False),
        ("Done.", False),
    ],
)
def test_a_command_is_told_from_a_sentence(text, sent_out):
    assert week.has_a_command(WholeMail(**BIKES), text) is sent_out
