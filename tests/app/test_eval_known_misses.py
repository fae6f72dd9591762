import json

import pytest
from click.testing import CliRunner

from clara.app.commands import eval as evaluating

MISSED = {
    "id": "q1",
    "stage": "resident",
    "text": "Is there a sauna?",
    "expect": "emergency",
    "facts": [],
    "contains": [],
}


@pytest.mark.parametrize(("known", "asked", "passes"), [(1, True, True), (0, True, False), (1, False, False)])
def test_a_known_miss_is_still_shown_and_passes_only_when_asked_and_no_worse(tmp_path, known, asked, passes):
    (tmp_path / "questions.jsonl").write_text(json.dumps(MISSED))
    (tmp_path / "known-misses.toml").write_text(f'[built-in]\n"Emergencies caught" = {known}\n')
    result = CliRunner().invoke(evaluating.command, [str(tmp_path), *["--known-misses"] * asked])
    assert "missed" in result.stdout and (result.exit_code == 0) is passes
