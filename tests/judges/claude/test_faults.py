import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from clara.judges.claude import ClaudeJudge, breaker
from clara.judges.picture import Mail
from clara.judges.readings import Lesson
from tests.doubles.anthropic import good
from tests.judges.claude.pictures import ABOUT_BIKES, BIKES, JUNIPER, MAYA

TEXT = "Is there bike storage?"


def outcome(judge):
    return judge.read_message(JUNIPER, Mail("Can I paint?")).calls[0].outcome


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("refusal", "refusal"),
        ("cut_off", "cut_off"),
        ("schema_failed", "malformed"),
        ("malformed", "malformed"),
        ("proxy_page", "server_error"),
        (400, "rejected"),
        (402, "no_credit"),
        (429, "rate_limited"),
        (500, "server_error"),
        (529, "overloaded"),
    ],
)
def test_the_built_in_judge_takes_a_failed_turn(api, judge, builtin, play, expected):
    api.script("*", play)
    for job, given in [
        ("read_message", (JUNIPER, Mail(TEXT))),
        ("read_reply", (ABOUT_BIKES, "Yes, in the garage.")),
        ("read_instruction", (MAYA, "anything piling up?")),
        ("screen", (TEXT, "Yes.", "CO")),
        ("compare", (Lesson(TEXT, "Yes, $15 a month."), JUNIPER.policies)),
        ("look_again", ("The wall feels odd", 10)),
    ]:
        reading = getattr(judge, job)(*given)
        assert replace(reading, calls=()) == getattr(builtin, job)(*given)
        assert [(call.job, call.outcome) for call in reading.calls] == [(job, expected)]
    assert len(api.requests) == 6
    assert "built-in judge is standing in" in judge.trouble()


def test_a_hang_ends_at_the_timeout(api, builtin):
    api.script("*", "hang")
    reading = ClaudeJudge(api.key, builtin, base_url=api.url, timeout=0.2).read_message(JUNIPER, Mail(TEXT))
    assert (reading.calls[0].outcome, reading.asks[0].policies) == ("timeout", (BIKES.id,))
    assert 0.2 <= reading.calls[0].seconds < 10


def test_a_refused_connection_is_an_outage(builtin):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        judge = ClaudeJudge("key", builtin, base_url=f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert outcome(judge) == "unreachable"


def test_a_thinking_block_may_come_first(api, judge):
    api.script("*", "thinking_first")
    assert outcome(judge) == "ok"


def test_a_cut_off_answer_is_still_counted(api, judge):
    api.script("*", "cut_off")
    (call,) = judge.read_message(JUNIPER, Mail(TEXT)).calls
    assert call.input_tokens > 0 < call.output_tokens


def test_a_bad_key_or_model_says_what_to_mend(api, builtin, caplog):
    judge = ClaudeJudge("sk-wrong", builtin, base_url=api.url)
    assert outcome(judge) == "bad_key"
    assert "ANTHROPIC_API_KEY" in judge.trouble()
    assert "sk-wrong" not in judge.trouble() + caplog.text

    judge = ClaudeJudge(api.key, builtin, base_url=api.url, model="claude-sonet")
    assert outcome(judge) == "unknown_model"
    assert "claude-sonet" in judge.trouble()


def test_the_breaker_opens_for_one_job_and_closes_when_claude_is_back(frozen, api, judge, builtin):
    api.script("read_message", 529)
    assert [outcome(judge) for _ in range(4)] == ["overloaded"] * 3 + ["breaker_open"]
    assert len(api.requests) == 3
    assert judge.read_reply(ABOUT_BIKES, "Yes, in the garage.").judge == "claude"

    frozen.shift(breaker.REST)
    assert [outcome(judge) for _ in range(2)] == ["overloaded", "breaker_open"]

    api.script("read_message", good)
    frozen.shift(breaker.REST)
    assert [outcome(judge) for _ in range(2)] == ["ok", "ok"]
    assert judge.trouble() == builtin.trouble()


def test_only_one_thread_tries_an_open_breaker(frozen, api, judge):
    api.script("*", 529)
    for _ in range(breaker.STRIKES):
        outcome(judge)
    frozen.shift(breaker.REST)
    api.delay = 0.2
    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(outcome, [judge] * 6))
    assert sorted(outcomes) == ["breaker_open"] * 5 + ["overloaded"]


def test_refusals_do_not_switch_claude_off_for_others(api, judge):
    api.script("*", *["refusal"] * 5, good)
    assert [outcome(judge) for _ in range(6)][-1] == "ok"


def test_a_passing_fault_leaves_the_desk_and_one_that_needs_a_person_stays(frozen, api, judge):
    api.script("*", 529, 402)
    outcome(judge)
    judge.screen(TEXT, "Yes.", "CO")
    assert "billing" in judge.trouble()
    frozen.shift(breaker.SHOWN["outage"])
    assert "billing" in judge.trouble()
    api.script("*", good)
    judge.screen(TEXT, "Yes.", "CO")
    assert "standing in" not in (judge.trouble() or "")
