import pytest

from clara.records import State
from tests.office import BIKES
from tests.phone.phones import DANA, MAYA, OMAR, PRIYA

NO_HOT_WATER = "We have no hot water at all"
ON_THE_WAY = "The plumber will be there at 3pm today."


@pytest.fixture
def two_urgent(office, phone, dana):
    office.on_file(office.omar, unit="112", phone=OMAR)
    dana.texts(NO_HOT_WATER)
    phone(OMAR).texts("My only toilet is clogged and won't flush")
    assert [(m.urgency, m.owner.first_name) for m in office.matters] == [("urgent", "Sam")] * 2


def confirmed(colleague, reply):
    return colleague.texts("SEND") if "Reply SEND" in reply else reply


def test_an_urgent_matter_is_texted_to_its_owner_who_answers_by_text(office, dana, sam):
    dana.texts(NO_HOT_WATER)
    assert sam.last.startswith("#1 Urgent") and office.sam.mails
    receipt = confirmed(sam, sam.texts(ON_THE_WAY))
    assert "3pm" in dana.last and "Sent to Dana" in receipt and len(receipt) < 160


def test_a_normal_matter_texts_nobody(office, dana, twilio):
    dana.texts(BIKES)
    assert [text.to for text in twilio.texts] == [DANA]


def test_with_several_open_she_asks_which_and_the_number_alone_settles_it(office, two_urgent, phone, dana, sam):
    question = sam.texts(ON_THE_WAY)
    assert "#1" in question and "#2" in question
    assert "Which is that for" not in sam.texts("What's open?") and "3pm" not in dana.last + phone(OMAR).last
    confirmed(sam, sam.texts("1"))
    assert "3pm" in dana.last and "3pm" not in phone(OMAR).last
    assert [matter.state for matter in office.matters] == [State.SCHEDULED, State.WAITING_ON_STAFF]


def test_a_number_before_the_answer_names_the_matter_and_is_not_passed_on(office, two_urgent, phone, dana, sam):
    confirmed(sam, sam.texts(f"#2 {ON_THE_WAY}"))
    assert ON_THE_WAY in phone(OMAR).last and "#2" not in phone(OMAR).last and "3pm" not in dana.last
    assert "Which is that for" in sam.texts("Make that 4pm.")  # a correction, or the answer to the other?


def test_a_wrong_number_or_two_at_once_sends_nothing(office, two_urgent, sam):
    assert "sent nothing" in sam.texts(f"#7 {ON_THE_WAY}")
    assert "and then your answer" in sam.texts("1")
    assert "one text for each" in sam.texts(f"#1 {ON_THE_WAY}\n#2 Try a plunger first.")
    assert {matter.state for matter in office.matters} == {State.WAITING_ON_STAFF}


def test_a_colleagues_yes_stops_the_paging_and_a_phones_own_reply_does_not(office, dana, sam, phone):
    dana.texts("I smell gas in the hallway")
    phone(PRIYA).texts(f"Liked “{phone(PRIYA).last}”")
    assert office.matter.state is State.WAITING_ON_STAFF
    assert "Paging has stopped" in sam.texts("Yes") and office.matter.state is State.HUMAN_OWNED


def test_a_colleague_may_speak_of_a_known_emergency_and_report_another(office, dana, sam):
    dana.texts("I smell gas in the hallway")
    sam.texts("On my way to the gas leak")
    assert len(office.matters) == 1
    sam.texts("There is a fire in the laundry room")
    assert [matter.hazard for matter in office.matters] == ["gas", "fire"]


def test_a_colleague_who_stops_texts_is_told_so_by_email_and_still_asked_there(office, dana, sam):
    sam.texts("CANCEL")
    assert "START" in office.sam.last_mail().text
    dana.texts(NO_HOT_WATER)
    assert not sam.received and "hot water" in office.sam.last_mail().text


def test_a_text_with_nothing_open_goes_to_no_renter(office, dana, phone):
    dana.texts(BIKES)
    assert "didn't follow" in phone(MAYA).texts("Yes, in the garage.") and len(dana.received) == 1


def test_every_page_is_texted_day_and_night(office, dana, sam):
    office.until(1, 23)
    dana.texts("I smell gas in the hallway")
    office.waits(minutes=15)
    office.waits(minutes=15)
    assert len(sam.received) == 3
