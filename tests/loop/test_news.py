import pytest

from clara.judges.readings import Ask, AskKind, MessageReading
from clara.records import Outgoing, Purpose

CHECK, AWAY, SAUNA = "I dropped my check in the box.", "I will be away in May.", "Is there a sauna?"


@pytest.mark.parametrize("beside", [Ask(AskKind.NEWS, CHECK), Ask(AskKind.QUESTION, SAUNA, policies=(1,))])
def test_news_reaches_the_daily_mail_whatever_comes_with_it(office, monkeypatch, beside):
    office.knows(SAUNA, "Yes, by the pool.")
    reading = MessageReading("en", (Ask(AskKind.NEWS, AWAY), beside))
    monkeypatch.setattr(office.clara.judge, "read_message", lambda *_: reading)
    office.dana.emails(f"{AWAY} {beside.words}")

    (line,) = office.all(Outgoing, Outgoing.purpose == Purpose.DAILY_LINE)
    assert AWAY in line.text and not office.matters
    assert "noted it" in office.dana.last_mail().text


def test_a_reply_that_greets_the_asker_is_no_auto_reply(office):
    office.dana.emails("Has my lease been sent yet?")
    office.outbox[-1].reply(
        "Dana, thank you for your email. We have received it and your lease will be in your inbox by 2.", by=office.maya
    )
    assert not any("automatic reply" in mail.text for mail in office.outbox)
