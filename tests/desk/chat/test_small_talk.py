"""In the chat as by mail: one request, and nothing opened by what needs nobody."""

import pytest

from tests.judges.claude.test_resemblances import resemblance
from tests.office import BIKES, IN_THE_GARAGE


@pytest.mark.parametrize("words", ["never mind", "Never mind, I don't need it anymore.", "Olvídelo"])
def test_several_questions_are_one_request_and_never_mind_withdraws_it(office, chatter, words):
    visitor = chatter().says("Is there a sauna? Do you have a guest suite?")
    office.tick()
    assert len(office.maya.mails) == 1
    visitor.says(words)
    office.tick()
    assert not office.matter.unanswered and "no longer needs" in office.maya.last_mail().text


@pytest.mark.parametrize("words", ["Thank you so much, that is all", "ok", "bye"])
def test_a_courtesy_opens_nothing(office, chatter, words):
    office.knows(BIKES, IN_THE_GARAGE)
    chatter().says(BIKES).says(words)
    assert not office.matters


def test_she_says_that_she_is_an_ai(office, chatter):
    assert "not a person" in chatter().says("Are you a real person?").lines[-1] and not office.matters


def test_a_visitor_is_told_when_their_alarm_is_stood_down(office, chatter):
    visitor = chatter().says(resemblance())
    office.tick()
    office.sam.last_mail().reply("Not an emergency")
    assert "ordinary request" in visitor.reload().lines[-1]
