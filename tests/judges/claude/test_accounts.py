"""Keys, accounts and models that differ from the usual ones."""

from datetime import date
from enum import StrEnum
from typing import Literal

import anthropic
import pytest
from pydantic import BaseModel

from clara import settings
from clara.app import wiring
from clara.judges.claude import breaker, calls, jobs
from clara.judges.claude.briefs import Brief

BRIEF = Brief('<exchange>{"question": "Is there parking?", "answer": "Yes."}</exchange>')


def caller(api, key="", model="claude-sonnet-5-5"):
    return calls.Caller(anthropic.Anthropic(api_key=api.key + key, base_url=api.url, max_retries=0), model, model)


def outcome(claude, **more):
    return claude.call(jobs.SCREEN, BRIEF, **more)[1].outcome


@pytest.mark.parametrize(("workspace", "expected"), [("", "no_workspace"), ("wrkspc_1", "ok")])
def test_an_identity_linked_key_needs_its_workspace(api, monkeypatch, workspace, expected):
    monkeypatch.setenv("ANTHROPIC_API_KEY", f"{api.key}-linked")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", api.url)
    monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", workspace)
    judge = wiring.choose_judge(settings.load())
    assert judge.screen("Is there parking?", "Yes.", "CO").calls[0].outcome == expected


def test_a_rejection_is_shown_in_anthropics_own_words(api):
    api.script("*", 400)
    claude = caller(api)
    assert outcome(claude) == "rejected"
    assert '"scripted"' in claude.trouble()


def test_a_spend_cap_stays_on_the_desk_and_is_not_called_a_rate_limit(frozen, api):
    claude = caller(api, "-capped")
    assert outcome(claude) == "spend_cap"
    frozen.shift(breaker.SHOWN["outage"])
    assert "spending limit" in claude.trouble() and "rate" not in claude.trouble()


def test_a_model_without_effort_levels_is_asked_with_one_only_once(api):
    claude = caller(api, model="claude-haiku-4-5")
    assert [outcome(claude), outcome(claude)] == ["ok", "ok"]
    assert ["effort" in each.body["output_config"] for each in api.requests] == [True, False, False]


def test_a_call_may_be_given_less_time_than_the_rest(api):
    api.script("*", "hang")
    assert outcome(caller(api), seconds=0.1) == "timeout"


def test_a_verdict_in_another_case_is_read(api):
    api.script("*", {"verdict": "Clear"})
    assert caller(api).call(jobs.SCREEN, BRIEF)[0].verdict == "clear"


def test_only_enum_values_lose_their_case():
    class Kind(StrEnum):
        REPAIR = "repair"

    class Ask(BaseModel):
        words: str
        kind: Kind | None
        role: Literal["leasing", "manager"] | Literal["ONLY"]
        on: date

    class Heard(BaseModel):
        asks: list[Ask]

    text = '{"asks": [{"words": "REPAIR", "kind": "REPAIR", "role": "Manager", "on": "2027-03-01"}]}'
    assert calls.in_shape(text, Heard).asks == [Ask(words="REPAIR", kind="repair", role="manager", on="2027-03-01")]
    with pytest.raises(ValueError, match="role"):
        calls.in_shape(text.replace("Manager", "Owner"), Heard)
