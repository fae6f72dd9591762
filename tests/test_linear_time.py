"""Ten times the text costs about ten times as much, so that no message can hold up the mail behind it.

Time is the processor's, so a busy machine does not matter. Other values of `SEED` try other texts.
"""

import importlib
import os
import time
from random import Random

import pytest

import clara
from tests.linear_time.growth import measuring, too_steep
from tests.linear_time.patterns import uses_in
from tests.linear_time.readers import READERS
from tests.linear_time.shapes import COMMON, Shape, shapes_for

SEED = os.environ.get("SEED", "1")


@pytest.fixture(scope="module")
def uses():
    return uses_in(clara)


def slow_among(uses):
    slow = {}
    with measuring():
        for use in uses:
            shapes = shapes_for(use.pattern, Random(f"{SEED} {use.pattern.pattern!a}"))
            if found := next(filter(None, (too_steep(use, shape, 600) for shape in shapes)), None):
                slow[use.where] = f"{use.how} of {use.pattern.pattern[:80]!r} on {found}"
    return slow


def test_every_pattern_takes_linear_time(uses):
    slow = slow_among(uses)
    assert not slow, "\n".join(f"{where}: {what}" for where, what in slow.items())


def test_the_phrases_of_every_notation_are_among_the_patterns(uses):
    sources = " ".join(str(use.pattern.pattern) for use in uses)
    # Of life safety, fair housing, the phone, renters' details, staff's phrases and mail programs.
    for phrase in ("monoxide", "wheelchair", "stopall", "permission to", "on my plate", "iphone"):
        assert phrase in sources.lower()


@pytest.mark.parametrize("name", READERS)
def test_every_reader_takes_linear_time(name):
    reader = READERS[name]
    shapes = [*COMMON, *(Shape("", phrase) for phrase in reader.phrases)]
    reader.read("".join(reader.phrases))  # loads its word lists
    with measuring():
        slow = [found for shape in shapes if (found := too_steep(reader.read, shape, 1200))]
    assert not slow, "\n".join(slow)


PLANTED = r"""
import re
import tomllib
from functools import cache
from pathlib import Path

ADDRESS = re.compile(r"\w+@")
ADDRESS_AT_THE_START = re.compile(r"\w+@\w")
STEM = re.compile(r"(.*[aeiou].*)ing")

def read(text):
    return ADDRESS.search(text), ADDRESS_AT_THE_START.match(text), STEM.fullmatch(text), re.sub(r" +$", "", text)

def quick(text):
    return re.findall(r"\b\w+@|x.{0,300}y", text)

@cache
def phrase(name) -> re.Pattern[str]:
    return re.compile(tomllib.loads(Path(__file__).with_name("phrases.toml").read_text())[name])
"""


def test_slow_patterns_are_found_wherever_they_are_planted(tmp_path, monkeypatch):
    (package := tmp_path / "planted").mkdir()
    (package / "__init__.py").touch()
    (package / "reading.py").write_text(PLANTED)
    (package / "phrases.toml").write_text("begging = '(?:pretty please )*help'\nthanks = 'thank you'")
    monkeypatch.syspath_prepend(tmp_path)

    slow = slow_among(uses_in(importlib.import_module("planted")))
    assert set(slow) == {f"planted.reading{place}" for place in (".ADDRESS", ".STEM", ":12", ".phrase(begging)")}


def test_a_slow_loop_is_found():
    with measuring():
        assert too_steep(lambda text: [text[at:].split() for at in range(len(text))], Shape("", "a "), 2000)


@pytest.mark.parametrize("word", ["a" * 25_000, "ab" * 12_500], ids=["one letter", "two letters"])
def test_a_gas_report_behind_a_word_of_25000_letters_is_paged_without_waiting(office, word):
    office.knows("Is there bike storage?", "Yes, in the garage.")
    office.tess.emails("Can I paint my bedroom?")  # the first mail of the day loads the word lists
    office.omar.emails(word, tick=False)
    office.dana.emails("I smell gas in my kitchen.", tick=False)

    started = time.process_time()
    office.tick()
    assert time.process_time() - started < 2
    assert "EMERGENCY" in office.sam.last_mail().subject
