"""Tours in the chat, by text and on a call."""

from clara.loop.snapshots import tours as limits
from tests.desk.chat.chatter import Chatter
from tests.desk.chat.test_addresses import link_for
from tests.desk.visitor import Visitor
from tests.phone.phones import STRANGER, Phone
from tests.tours.diary import THURSDAY, booked, invitation


def test_a_chat_visitor_books_their_own_tour_and_reaches_nobody_elses(office, app, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNPROVEN", 1)
    office.dana.emails(THURSDAY)
    visitor = Chatter(app).says("Can I get a tour on Friday?").says("the last one")
    assert "is booked for Friday, March 5 at 4:00 PM" in visitor.lines[-1]
    visitor.says("dana@example.net")
    office.tick()
    assert any(mail.subject.startswith("Your tour") and invitation(mail)[3] == "05 23:00" for mail in office.dana.mails)
    assert "Thursday" not in visitor.says("When is my tour?").lines[-1]
    visitor.says("Please cancel my Thursday tour")
    assert "booked" not in Chatter(app).says("Can I tour Saturday at 11?").lines[-1]
    assert booked(office) == ["4 15:00 Maya", "5 16:00 Maya"]

    visitor.follows(link_for(office, office.dana, visitor))  # now the two are one person, who holds one tour
    office.tick()
    assert booked(office) == ["5 16:00 Maya"] and any("two tours" in mail.text for mail in office.dana.mails)
    chat = Visitor(app).signed_in(office.maya.address).open("/ask")
    assert "Friday, March 5 at 4:00 PM" in chat.press("Send", text="what tours do I have this week").text


def test_by_text_in_spanish_and_on_a_call(office, twilio, app):
    rosa, maya = (Phone(office, twilio, app.test_client(), number) for number in (STRANGER, "+13035550101"))
    said = rosa.texts("Hola, quisiera agendar una visita para el jueves por la tarde")
    said += rosa.texts("la segunda, por favor")
    assert "reservada para el jueves 4 de marzo a las 2:00 PM" in said and "cancel" not in said.lower()

    assert STRANGER in maya.texts("What tours do I have this week?")
    heard = maya.calls().says("What tours do I have this week?")
    assert "March 4 at 2:00 PM" in heard and STRANGER not in heard
    rosa.calls().says("Por favor, quiero cancelar mi visita")  # anybody can fake a caller's number
    assert booked(office) == ["4 14:00 Maya"]

    office.until(3, 14)
    assert "Le recuerdo" in "".join(text.body for text in rosa.received[-3:])
