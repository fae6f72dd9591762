"""What only resembles an emergency is paged with an "If", and a colleague can stand it down."""

import pytest

from clara.records import State, Urgency
from tests.judges.claude.test_resemblances import resemblance


def test_a_resemblance_pages_and_its_instructions_start_with_if(office):
    office.dana.emails(resemblance())
    assert "\n\nIf " in office.dana.last_mail().text and "EMERGENCY" in office.sam.last_mail().subject


@pytest.mark.parametrize("words", ["Not an emergency", "False alarm, thanks"])
def test_standing_it_down_stops_the_pages_tells_the_person_and_keeps_the_matter(office, words):
    office.dana.emails(resemblance())
    office.sam.last_mail().reply(words)
    assert "ordinary request" in office.dana.last_mail().text and "stopped paging" in office.sam.last_mail().text
    mails = len(office.outbox)
    office.waits(minutes=40)
    assert len(office.outbox) == mails
    assert (office.matter.state, office.matter.urgency) == (State.WAITING_ON_STAFF, Urgency.NORMAL)

    office.sam.last_mail().reply("Hi Dana, thank you for telling us. We will come and see you today.")
    assert "see you today" in office.dana.last_mail().text


@pytest.mark.parametrize(
    "words", ["Is this a false alarm?", "This is not a false alarm", "I hope it's not an emergency"]
)
def test_a_doubt_stands_nothing_down(office, words):
    office.dana.emails(resemblance())
    office.sam.last_mail().reply(words)
    assert office.matter.hazard and not any("ordinary request" in mail.text for mail in office.dana.mails)


def test_a_plain_sign_after_a_stand_down_pages_again(office):
    office.dana.emails(resemblance())
    office.sam.last_mail().reply("Not an emergency")
    office.dana.last_mail().reply("He is not breathing")
    assert "EMERGENCY" in office.sam.last_mail().subject and "911" in office.dana.last_mail().text


def test_somebody_on_their_way_has_not_settled_it(office):
    office.dana.emails("I smell gas in my kitchen")
    office.sam.last_mail().reply("on my way, called xcel")
    assert office.matter.unanswered and not office.matter.paging
