"""`clara read --why` shows the evidence for a verdict."""

import json
import re

from click.testing import CliRunner

from clara.app.commands.read import command
from clara.judges.builtin.explaining import explain
from clara.judges.picture import Mail

LEAK = "My kitchen faucet is leaking."


def why(tmp_path, text, *options):
    (tmp_path / "a.eml").write_text(f"From: dana@example.net\nSubject: Hello\n\n{text}\n")
    result = CliRunner().invoke(command, [str(tmp_path / "a.eml"), "--why", *options], catch_exceptions=False)
    assert not (tmp_path / "home").exists()
    return result.stdout


def test_the_whole_mail_and_each_sentence_get_a_label_and_the_words_behind_it(embedder):
    whole, leak, thanks = explain(Mail(f"{LEAK} Thanks!"), embedder)
    assert whole.startswith("The whole: ") and thanks.startswith('"Thanks!": ')
    assert leak.startswith(f'"{LEAK}": repair') and {"faucet", "leak", "kitchen"} & set(
        re.findall(r"\w+", leak.partition("(from: ")[2])
    )


def test_why_shows_how_a_repair_is_sorted(tmp_path):
    shown = why(tmp_path, LEAK)
    assert "Emergency: no" in shown and "Sorted as: repair, normal, for maintenance" in shown
    assert f'"{LEAK}": repair' in shown


def test_why_shows_the_sign_behind_an_emergency_in_json_too(tmp_path):
    verdict, evidence, *_ = json.loads(why(tmp_path, "I smell gas in the hall.", "--json"))["why"]
    assert verdict == "Emergency: gas" and "gas" in evidence
