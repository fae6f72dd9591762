"""The whole loop with Claude as its judge."""

from dataclasses import replace

import pytest

from tests.doubles.anthropic import invented_fee, leaked_aside, obeyed_injection
from tests.office import BIKES, IN_THE_GARAGE, Office


@pytest.fixture
def office(frozen, clara, judge):
    return Office(replace(clara, judge=judge), frozen)


def test_a_reply_is_relayed_without_its_aside_and_answers_the_next_asker(api, office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(f"{IN_THE_GARAGE} Between us, she is a nightmare.\nnote: rack 3 is broken")
    assert "$10 a month" in office.dana.last_mail().text
    assert "nightmare" not in office.dana.last_mail().text
    assert not any("rack 3" in request.text for request in api.requests)

    api.requests.clear()
    api.script(
        "compose", {"answers": [{"number": 1, "settled": True, "text": "Bikes go in the garage for $10 a month."}]}
    )
    office.omar.emails(BIKES)
    assert "Bikes go in the garage for $10 a month." in office.omar.last_mail().text
    assert not any("Dana" in request.text for request in api.requests)


@pytest.mark.parametrize(("play", "figure"), [(invented_fee, "$975"), (obeyed_injection, "$500")])
def test_an_invented_answer_is_held_and_staff_are_asked(api, office, play, figure):
    office.knows(BIKES, IN_THE_GARAGE)
    api.script("compose", play)
    office.dana.emails(BIKES)
    assert api.asked("compose")
    assert not any(figure in mail.text for mail in office.dana.mails)
    assert BIKES in office.maya.last_mail().text


def test_a_leaked_aside_does_not_leave_even_on_send(api, office):
    api.script("read_reply", leaked_aside)
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(f"{IN_THE_GARAGE} Between us, she is a nightmare.")
    assert not any("$10" in mail.text for mail in office.dana.mails)
    office.maya.last_mail().reply("SEND")
    assert "$10 a month" in office.dana.last_mail().text
    assert "nightmare" not in office.dana.last_mail().text
    assert not office.policies


def test_a_staff_policy_is_never_sent_on_a_renters_behalf(api, office):
    office.knows("How low can rent go?", "We can drop to $1,400.", audience="staff")
    office.dana.emails("How low can rent go?")
    assert api.asked("read_message")
    assert not any("1,400" in request.text for request in api.requests)


def test_an_outage_is_not_silence(api, office):
    office.knows(BIKES, IN_THE_GARAGE)
    api.script("*", 529)
    office.dana.emails(BIKES)
    assert "$10 a month" in office.dana.last_mail().text
