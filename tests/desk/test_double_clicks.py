"""With no script to stop it, a form that arrives twice is still done once, and has one outcome."""

from clara.records import Outgoing, Purpose, Staff
from tests.app.running import at_once
from tests.desk.visitor import Visitor
from tests.office import BIKES, IN_THE_GARAGE, PARKING

NOTICES = "//p[@role='status' and not(@hidden) or @role='alert']"


def twice(page, label, **typed):
    """Both at once, as one browser sends them: with the cookie that it had before either."""
    outcomes = []

    def click():
        visitor = Visitor(page.visitor.client.application)
        visitor.client.set_cookie("clara", page.visitor.client.get_cookie("clara").value)
        outcomes.append(type(page)(visitor, page.response).press(label, **typed).texts(NOTICES))

    at_once(click, click)
    assert outcomes[0] == outcomes[1] == page.press(label, **typed).texts(NOTICES), label
    (outcome,) = outcomes[0]
    return outcome


def test_each_form_has_one_outcome(office, desk):
    office.dana.emails(BIKES)
    priya = desk(office.priya)
    assert "Your message is with Clara" in twice(priya.open("/matters/1"), "Send and keep open", text="Let me see.")
    assert office.matter.first_reply_at
    assert "yours" in twice(priya.open("/matters/1"), "Take over")
    assert "Your answer is with Clara" in twice(priya.open("/matters/1"), "Send answer", text=IN_THE_GARAGE)
    assert len(office.all(Outgoing, Outgoing.purpose.in_((Purpose.RELAY, Purpose.RELEASE)))) == 2

    assert "knows it" in twice(priya.open("/policy/new"), "Teach Clara", question=PARKING, text="It is $75 a month.")
    assert "Retired" in twice(priya.open(f"/policy/{office.policies[-1].policy_id}"), "Retire")
    assert "Saved" in twice(priya.open("/setup/properties/1"), "Save", breach_days="3")
    new = {"name": "Ivy Lam", "email": "ivy@frontrange.example", "properties": "1"}
    assert "Saved" in twice(priya.open("/setup/roster/new"), "Save", **new)
    assert len(office.all(Staff, Staff.name == "Ivy Lam")) == 1


def test_the_same_words_from_a_fresh_page_are_a_new_form(office, desk):
    priya = desk(office.priya)
    for _ in range(2):
        assert "Clara is paused" in priya.open("/setup").press("Pause at all my properties").text
        assert "Clara is paused" not in priya.open("/setup").press("Resume").text
