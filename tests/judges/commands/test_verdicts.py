import pytest

from clara.judges import commands


@pytest.mark.parametrize(
    "text",
    [
        "yes",
        "YES!",
        "Approved.",
        "Yes, she lives in 204",
        "Hi Clara,\nYes, approved.\nThanks,\nMaya",
        "yes\n\nMaya Chen",
        "Sí, vive en el 204",
        "Yes, Dana lives in 204",
        "Yes, that's her. Thanks!",
    ],
)
def test_an_explicit_yes(text):
    assert commands.verdict(text) is True


@pytest.mark.parametrize(
    "text",
    [
        "no",
        "Nope.",
        "Denied",
        "No, she doesn't live here",
        "Not a resident",
        "No, 204 is vacant",
        "No, she lives in 305",
    ],
)
def test_an_explicit_no(text):
    assert commands.verdict(text) is False


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ok",
        "👍",
        "I think so",
        "yes but let me check",
        "yes?",
        "Yes, she moved out",
        "yes, she is not a resident",
        "No problem",
        "No idea",
        "Yes\nNo",
        "approved if she shows ID",
        "Yesterday she came in",
        "Yes, Never heard of her",
    ],
)
def test_anything_less_is_no_verdict(text):
    assert commands.verdict(text) is None
