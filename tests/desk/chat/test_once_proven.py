"""What was waiting on a visitor's proof is answered when it comes."""

import pytest

from clara.records import Mode, State
from tests.desk.chat.test_addresses import link_for
from tests.desk.chat.test_unproven import MY_BALANCE, owner

GATE = "What is the gate code?"


def proves(office, visitor, who=None):
    return visitor.follows(link_for(office, who or office.dana, visitor))


@pytest.mark.parametrize("words", [MY_BALANCE, f"My email is dana@example.net. {MY_BALANCE}"])
def test_a_balance_is_told_and_staff_are_let_off(office, chatter, words):
    office.on_file(office.dana, balance="1234.50")
    visitor = proves(office, chatter().says(words))
    assert "$1,234.50" in visitor.lines[-1] and office.matter.state is State.RESOLVED
    office.tick()
    assert "Nothing is needed from you" in owner(office).last_mail().text
    assert "$1,234.50" in visitor.says(MY_BALANCE).lines[-1] and office.matter.state is State.RESOLVED


def test_so_is_a_residents_policy_though_they_asked_twice(office, chatter):
    office.on_file(office.dana)
    office.knows(GATE, "It is 4821.", audience="residents")
    visitor = chatter().says(GATE).says("Any update?")
    assert "4821" not in visitor.screen.text
    assert "4821" in proves(office, visitor).lines[-1] and office.matter.state is State.RESOLVED


def test_what_the_record_does_not_settle_stays_with_staff(office, chatter):
    office.on_file(office.dana, balance="1234.50")
    visitor = proves(office, chatter().says(f"{MY_BALANCE} Is there a sauna?"))
    assert "$1,234.50" in visitor.lines[-1] and office.matter.state is State.WAITING_ON_STAFF
    assert "$1,234.50" in visitor.says(MY_BALANCE).lines[-1] and office.matter.state is State.WAITING_ON_STAFF


def test_an_address_that_is_not_on_file_opens_nothing(office, chatter):
    office.knows(GATE, "It is 4821.", audience="residents")
    visitor = proves(office, chatter().says(GATE), office.omar)
    assert len(visitor.lines) == 2 and office.matter.state is State.WAITING_ON_STAFF


def test_a_supervised_property_still_waits_for_a_colleague(office, chatter):
    office.on_file(office.dana, balance="1234.50")
    office.sets(mode=Mode.SUPERVISED)
    assert "1,234" not in proves(office, chatter().says(MY_BALANCE)).screen.text
    assert office.matter.state is State.WAITING_ON_STAFF
