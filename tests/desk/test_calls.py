"""Calls and texts, as they read in a thread."""

from tests.desk.visitor import Visitor
from tests.office import BIKES, IN_THE_GARAGE
from tests.phone import phones
from tests.phone.conftest import app, phone, tls, twilio  # noqa: F401


def signed_in(office, application):
    visitor = Visitor(application)
    office.clara.settings.base_url = "http://localhost"
    return visitor.signed_in(office.priya.address)


def test_a_call_shows_the_number_the_keys_and_what_was_spoken(office, app, phone):  # noqa: F811
    call = phone(phones.STRANGER).calls()
    call.says(BIKES)
    call.presses("1")

    found = signed_in(office, app).open("/people?q=(720) 555-0177")
    assert found.titles == ["(720) 555-0177"] and "Pressed 1" in found.text
    thread = found.follow("(720) 555-0177")
    assert "Clara to (720) 555-0177 Spoken" in thread.text and "Pressed 1" in thread.text


def test_an_answer_that_has_not_gone_says_so_until_it_has(office, app, phone):  # noqa: F811
    phone(phones.STRANGER).texts(BIKES)
    priya = signed_in(office, app)
    priya.open("/matters/1").press("Send and keep open", text="Let me look at the bike room.")
    screen = priya.open("/matters/1").press("Send answer", text=IN_THE_GARAGE)
    assert "Wrote to them · Priya" in screen.text and "The answer has not gone yet" in screen.text

    office.tick()
    assert "The answer has not gone yet" not in priya.open("/matters/1").text
