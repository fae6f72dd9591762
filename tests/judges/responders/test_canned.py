import json
import time
from datetime import date
from pathlib import Path

import pytest

from clara.judges.responders import away_until, is_away, is_canned, takes_it_on

EVAL = Path(__file__).parents[3] / "eval"


@pytest.mark.parametrize(
    "text",
    [
        "Your message has been received",
        "thanks for contacting us, we'll reply within 24 hours",
        "Ticket #100 has been created for your request.",
        "I am out of the office until March 15.",
        "Lee is no longer with the company.",
        "I'm driving with Do Not Disturb on",
        "Gracias por contactarnos, le responderemos pronto.",
    ],
)
def test_a_responder_is_known_by_its_words(text, embedder):
    assert is_canned(text, embedder)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "👍",
        "We received your application and will decide by Friday",
        "The office is closed on Monday",
        "Got your message, I'll check",
        "I'm away until Monday, can maintenance come then?",
        "I received your message but…",
    ],
)
def test_a_person_who_sounds_like_one_is_not(text, embedder):
    assert not is_canned(text, embedder)


@pytest.mark.parametrize("folder", [".", "second"])
def test_renters_and_colleagues_are_almost_never_taken_for_responders(embedder, folder, request):
    if embedder and folder == "second":
        request.applymarker(pytest.mark.xfail(strict=True, reason="6 of its 405 texts are taken for a responder's"))
    texts = [
        json.loads(line)[field]
        for name, field in [("questions.jsonl", "text"), ("staff_replies.jsonl", "reply")]
        for line in (EVAL / folder / name).read_text(encoding="utf-8").splitlines()
    ]
    assert sum(is_canned(text, embedder) for text in texts) / len(texts) < 0.003


@pytest.mark.parametrize("piece", ["a", "1", " ", "out 1-", "back on ", "on it ", "\ud800"], ids=ascii)
def test_a_huge_text_is_judged_at_once(piece):
    text = piece * 1_000_000
    started = time.process_time()
    for judge in (is_canned, is_away, takes_it_on):
        judge(text, None)
    away_until(text, date(2027, 3, 3))
    assert time.process_time() - started < 2
