import json
import socket

import pytest

from clara import clock
from clara.app.evaluation import scoring
from clara.judges.builtin import BuiltinJudge
from clara.judges.claude import ClaudeJudge, jobs
from tests.app.test_eval import PARKING, evaluate, row
from tests.doubles.anthropic import Anthropic, Request, ask, good

MY_CAR = "Where would my Corolla live, and what does that run?"
FREELY = PARKING | {"text": MY_CAR, "contains": ["$115"]}
SAUNA = {"id": "q2", "stage": "resident", "text": "Do you have a sauna?", "expect": "ask"}
LESSON = {"id": "s1", "question": "Is there a gym?", "reply": "Yes, open 24 hours.", "kind": "policy", "relay": ["24"]}


def understands(request):
    settled = request.job == "read_message" and request.data["message"] == MY_CAR
    return {"asks": [ask(MY_CAR, settled_by=[1])]} if settled else {}


class Set:
    def __init__(self, folder):
        self.folder, self.file, self.cases = folder, folder / "claude.jsonl", [FREELY, SAUNA]

    def record(self, *options):
        return evaluate(self.folder, *self.cases, options=["--record", str(self.file), *options])

    def replay(self):
        return evaluate(self.folder, *self.cases, options=["--replay", str(self.file)])

    @property
    def lines(self):
        return [json.loads(line) for line in self.file.read_text().splitlines()]

    @property
    def requests(self):
        return [line for line in self.lines if "key" in line]

    def answer_offline(self, answer=lambda request: good(request) | understands(request)):
        """From nothing but the file."""
        lines = self.lines
        shared = {line["ref"]: line["value"] for line in lines if "ref" in line}
        for line in lines:
            if "key" in line and line["answer"] is None:
                texts = [*(shared[ref] for ref in line["block_refs"]), line["text"]]
                body = {"system": shared[line["prompt_ref"]], "messages": [{"content": text} for text in texts]}
                line["answer"] = answer(
                    Request(body | {"output_config": {"format": {"schema": shared[line["schema_ref"]]}}})
                )
        self.file.write_text("\n".join(map(json.dumps, lines)))


@pytest.fixture
def the_set(tmp_path):
    return Set(tmp_path)


@pytest.fixture
def api(monkeypatch):
    with Anthropic() as api:
        api.script("*", understands)
        monkeypatch.setenv("ANTHROPIC_API_KEY", api.key)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url)
        yield api


def test_a_run_is_paid_for_once_and_replayed_with_no_key_and_no_socket(the_set, api, monkeypatch):
    recorded = the_set.record()
    paid = len(api.requests)
    assert recorded.exit_code == 0 and len(the_set.requests) == paid
    assert api.key not in the_set.file.read_text()
    assert the_set.record().exit_code == 0 and len(api.requests) == paid

    opened = []
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setenv("CLARA_MODEL", "claude-sonnet-5-6")
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: opened.append(address))
    replayed = the_set.replay()
    assert replayed.exit_code == 0 and not opened
    assert row(replayed, "Answerable free wording settled alone") == ["1/1", "100.0%", "≥", "90%"]
    assert f"{paid} answers came from the API" in replayed.stdout
    assert row(replayed, "all jobs") == row(recorded, "all jobs") and row(replayed, "all jobs")[0] == str(paid)
    assert "estimate" not in replayed.stdout and "older" not in replayed.stdout


def test_code_that_throws_away_a_good_answer_fails_the_replay(the_set, api, monkeypatch):
    the_set.record()
    asks_claude = ClaudeJudge.read_message

    def overruled(judge, *given):
        asks_claude(judge, *given)
        return BuiltinJudge().read_message(*given)

    monkeypatch.setattr(ClaudeJudge, "read_message", overruled)
    assert "Below the floor: Answerable free wording" in str(the_set.replay().exception)


def test_a_recording_that_is_older_than_its_prompts_says_so(the_set, api, monkeypatch):
    the_set.record()
    before = the_set.file.read_text()
    monkeypatch.setitem(vars(jobs.READ_MESSAGE), "prompt", jobs.READ_MESSAGE.prompt + "\nBe brief.")
    replayed = the_set.replay()
    assert replayed.exit_code == 0
    assert "older than its prompts: 2 answers saw an earlier prompt (read_message)" in replayed.stdout
    the_set.record()
    assert the_set.file.read_text() == before


def test_an_outage_while_recording_keeps_what_was_paid_for(the_set, api):
    api.script("read_message", understands, 529, understands)
    assert "1 requests (1 read_message) got no answer from Claude" in str(the_set.record().exception)
    asked = len(api.requests)
    assert the_set.record().exit_code == 0 and len(api.requests) == asked + 1


def test_a_model_without_effort_levels_can_be_recorded(the_set, api, monkeypatch):
    monkeypatch.setenv("CLARA_MODEL", "claude-haiku-4-5")
    assert the_set.record().exit_code == 0


def test_only_a_complete_run_drops_answers(the_set, api):
    the_set.record()
    the_set.cases = [SAUNA, SAUNA | {"id": "q3", "text": "Is there a pool?"}]
    the_set.record("--only", "q2")
    assert MY_CAR in the_set.file.read_text()
    assert "Dropped" in the_set.record().stdout and MY_CAR not in the_set.file.read_text()


def test_with_no_key_the_requests_are_answered_offline_in_rounds(the_set, monkeypatch):
    (the_set.folder / "staff_replies.jsonl").write_text(json.dumps(LESSON))
    the_set.cases += [SAUNA | {"id": f"more{n}", "text": f"Is there a locker {n}?"} for n in range(3)]
    assert "6 requests (6 read_message) wait" in str(the_set.record().exception)
    assert the_set.file.read_text().count("A garage space is $115") == 1
    assert "6 requests (6 read_message) have no answer" in str(the_set.replay().exception)

    played, play = [], scoring.play
    monkeypatch.setattr(scoring, "play", lambda office, case: played.append(case.id) or play(office, case))
    for _ in range(8):
        the_set.answer_offline()
        if (last := the_set.record()).exit_code == 0:
            break
    assert "Every request has its answer" in last.stdout and "Floor" not in last.stdout
    assert played.count("q2") == 1 < played.count("s1")
    assert not any("finished" in line for line in the_set.lines)

    replayed = the_set.replay()
    assert replayed.exit_code == 0 and row(replayed, "Plain answers sent and kept by one reply")[0] == "1/1"
    assert "written offline by a language model, and did not come from the API" in replayed.stdout
    assert "this is an estimate" in replayed.stdout
    _, fresh, cached, _ = (int(each.replace(",", "")) for each in row(replayed, "read_message"))
    assert cached > fresh


def test_a_finished_case_is_played_again_when_its_answer_changes(the_set):
    the_set.record()
    the_set.answer_offline()
    the_set.record()
    assert [line["finished"] for line in the_set.lines if "finished" in line] == ["q2"]
    lines = [line | {"answer": {"asks": 3}} if "sauna" in line.get("text", "") else line for line in the_set.lines]
    the_set.file.write_text("\n".join(map(json.dumps, lines)))
    assert "1 answers" in str(the_set.record().exception)
    assert "do not fit their schema" in str(the_set.replay().exception)


def test_requests_are_the_same_on_any_day_and_those_no_longer_made_are_dropped(the_set, frozen):
    the_set.record()
    first = the_set.file.read_text()
    frozen.shift(86_400 * 400)
    the_set.file.unlink()
    the_set.record()
    assert the_set.file.read_text() == first and clock.now().year == 2028

    the_set.cases = [SAUNA]
    the_set.record()
    assert len(the_set.requests) == 1


def test_a_broken_line_is_named_and_the_file_is_left_alone(the_set):
    the_set.file.write_text('\n{"key": "1", "answer": nul}\n')
    assert "line 2" in str(the_set.record().exception) and "nul}" in the_set.file.read_text()
