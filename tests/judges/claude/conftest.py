from dataclasses import replace

import pytest

from clara.judges.builtin import BuiltinJudge
from clara.judges.claude import ClaudeJudge
from tests.doubles.anthropic import Anthropic
from tests.office import Office


@pytest.fixture
def api():
    with Anthropic() as api:
        yield api


@pytest.fixture
def builtin():
    """Without its model: the checks must hold on the weakest floor that an office can have."""
    return BuiltinJudge(embedder=lambda: None)


@pytest.fixture
def judge(api, builtin):
    return ClaudeJudge(api.key, builtin, base_url=api.url)


@pytest.fixture
def office(frozen, clara, judge):
    return Office(replace(clara, judge=judge), frozen)
