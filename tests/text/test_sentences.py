import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clara.text import sentences

LONG_LINE = "There is a locked bike room on the first level of the garage, next to"


@pytest.mark.parametrize(
    "marked",
    [
        "Is there a gym?| I run a lot.| Thanks!",
        "Really?!| Wow...| ok",
        'He said "no."| Then he left.',
        "It leaks.|Please come.",
        "¿Hay gimnasio?| Gracias.",
        "Rent is $1,250.50 at www.example.com/pay.html today.",
        "Dr. Lee in Apt. 4 comes at 9 a.m. on Jan. 5.",
        "Hi Maya,|\n\nMy sink leaks|\nDana",
        "Two things:|\n1. The gym|\n2. The pool|\n- and parking",
        "Two things:|\r\n1. The gym|\r\n12. The pool",
        "1. Is there a gym?| 2. And a pool?| 12. Parking.",
        "The code is 4.| Use the side door.",
        f"{LONG_LINE}\nthe elevator.| Bring a lock.",
        f"{LONG_LINE}|\n\nthe elevator",
        f"{LONG_LINE}|\n- the elevator",
    ],
)
def test_a_text_parts_where_a_reader_would_pause(marked):
    found = sentences.split(marked.replace("|", ""))
    assert [span.text for span in found] == [part.strip() for part in marked.split("|")]


@given(st.text('aB1 .?!\n\r-"…', max_size=40))
def test_the_sentences_hold_all_of_the_text_once_and_in_order(text):
    found = [span.text for span in sentences.split(text)]
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(each and each == each.strip() for each in found)


def test_the_parts_of_a_sentence_keep_their_place_in_the_whole_text():
    second = sentences.split("Hi, you. Yes, , in the garage")[1]
    assert [(part.start, part.text) for part in second.split(re.compile(","))] == [(9, "Yes"), (16, "in the garage")]
