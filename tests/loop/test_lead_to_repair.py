"""One person's whole way: a listing site's lead, a tour, an application and a repair, by mail, chat and text."""

import pytest

from clara.judges.builtin import BuiltinJudge
from clara.judges.claude import ClaudeJudge
from clara.records import Person, State, TourState, Usage
from tests.desk.chat.chatter import Chatter
from tests.desk.chat.test_addresses import link_for
from tests.doubles.anthropic import ask
from tests.judges.claude.conftest import api  # noqa: F401
from tests.office import Correspondent
from tests.phone.conftest import app, phone, tls, twilio  # noqa: F401
from tests.phone.phones import DANA
from tests.tours.diary import booked, invitation, offered, tours

APPLICATION = "What is the status of my application?"
SINK = "My kitchen sink is draining very slowly. You can come in any time."


def as_claude_might(request):
    words = request.data["message"]
    heard = {APPLICATION: ask(words, "record", record="application"), SINK: ask(words, "repair", may_enter=True)}
    return {"asks": [heard.get(words) or ask(words, "greeting" if words == "Hello" else "request")]}


@pytest.mark.parametrize("judge", ["built-in", "claude"])
def test_from_a_lead_to_a_finished_repair(office, judge, api, app, phone):  # noqa: F811
    if judge == "claude":
        office.clara.judge = ClaudeJudge(api.key, BuiltinJudge(), base_url=api.url)
        api.script("read_message", as_claude_might)
    dana, maya, sam, her_phone = office.dana, office.maya, office.sam, phone(DANA)
    office.sets(tour_hours="Mon-Fri 10-17")
    home = {"property": "Juniper Court", "beds": "2", "status": "available"}
    office.imports("units", home | {"unit": "204", "rent": "1800", "fees": "45"}, home | {"unit": "9", "beds": "1"})

    # By mail, through a listing site: one reply, with Colorado's total.
    Correspondent(office, "Apartments.com", "lead@apartments.com", dana.writes_to).emails(
        f"Name: Dana Ortiz\nEmail: {dana.address}\nComments: Do you have any two bedrooms available?",
        subject="You've received a new lead!",
    )
    (reply,) = dana.mails
    assert "204" in reply.text and "$1,845" in reply.text and "1,800" not in reply.text

    reply.reply("I'd like to schedule a tour.")
    assert offered(dana.last_mail())[1] == "Tuesday, March 2 at 2:00 PM"
    dana.last_mail().reply("2")
    assert booked(office) == ["2 14:00 Maya"] and invitation(dana.last_mail()) == invitation(maya.last_mail())
    office.until(2, 15)
    maya.last_mail().reply("Yes")
    assert tours(office)[0].state is TourState.HAPPENED
    heard = len(dana.mails)
    office.until(5)
    assert len(dana.mails) == heard and not office.matters  # no follow-up after a tour

    # In the chat: her record, once she has proven her address.
    office.on_file(dana, "applicant", phone=DANA, application_status="In review", blockers="proof of income")
    chat = Chatter(app).says("Hello")
    assert "proof of income" in chat.follows(link_for(office, dana, chat)).says(APPLICATION).lines[-1]

    # By text: a repair, which is missed once.
    office.until(15, 10)
    office.on_file(dana, "resident", phone=DANA, lease_end="2028-03-14")
    assert "#1" in her_phone.texts(SINK)
    sam.last_mail().reply("The plumber is coming Wednesday morning.")
    assert "Wednesday morning" in her_phone.last and office.matter.state is State.SCHEDULED
    asked = len(sam.mails)
    assert "Wednesday, March 17" in her_phone.texts("Is the plumber still coming?") and len(sam.mails) == asked

    office.until(17, 16)
    her_phone.texts("Nobody came today")
    assert "Nobody came today" in sam.last_mail().text and office.matter.state is State.WAITING_ON_STAFF
    sam.last_mail().reply("The plumber will be there Friday at 10.")
    office.until(22, 10)
    assert "DONE" in sam.last_mail().text
    sam.last_mail().reply("DONE")
    assert "done" in her_phone.last and office.matter.state is State.RESOLVED

    assert len(office.all(Person, Person.merged_into_id.is_(None))) == 1
    jobs = {call.job for call in office.all(Usage, Usage.outcome == "ok")}
    assert (jobs >= {"read_homes", "read_tour", "read_progress", "read_repair_news"}) == (judge == "claude")
