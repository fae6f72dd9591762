"""Whole sets of mail. The public set carries real addresses, so it is kept outside the repository."""

import json
from pathlib import Path

import pytest

from clara.mailbox.reading import read

INVENTED = Path(__file__).parent / "invented"
PUBLIC = Path(__file__).parents[4] / "shared" / "mail" / "public"
needs_public = pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public mail set is not beside the repository")


def samples(folder):
    cases = map(json.loads, (folder / "manifest.jsonl").read_text(encoding="utf-8").splitlines())
    return [(case, read((folder / case["file"]).read_bytes())) for case in cases]


def misread(folder):
    def passes(case, text):
        if "no_new_text" in case["tags"]:
            return not text
        return all(each in text for each in case["keep"]) and not any(each in text for each in case["drop"])

    replies = [(case, " ".join(arrival.text.split())) for case, arrival in samples(folder) if case["kind"] == "reply"]
    return len(replies), [case["file"] for case, text in replies if not passes(case, text)]


def test_every_invented_reply_gives_its_new_words():
    assert misread(INVENTED) == (20, [])


@needs_public
def test_at_least_120_public_replies_give_their_new_words():
    total, failures = misread(PUBLIC)
    assert total - len(failures) >= 120, failures


@needs_public
def test_public_automatic_mail_is_recognised_and_no_person_is_mistaken_for_it():
    found = samples(PUBLIC)
    expected = {case["file"]: "message" if case["kind"] == "reply" else case["kind"] for case, _ in found}
    assert {case["file"]: arrival.kind for case, arrival in found} == expected


@needs_public
def test_every_public_bounce_names_an_address():
    assert [case["file"] for case, arrival in samples(PUBLIC) if arrival.bounce and not arrival.bounce.addresses] == []
