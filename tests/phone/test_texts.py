import re

from clara.records import Attachment, Channel, Delivery, Outgoing, State, Suppression
from tests.doubles.twilio import error
from tests.office import BIKES, IN_THE_GARAGE, PARKING
from tests.phone.phones import ASPEN_LINE, JUNIPER_LINE, SHARED_LINE

GAS = "I smell gas in my kitchen"


def texts_in(office):
    return office.all(Outgoing, Outgoing.channel == Channel.TEXT)


def test_a_text_is_asked_of_staff_and_answered_by_text_from_the_same_number(office, stranger):
    first = stranger.texts(BIKES)
    assert "AI assistant" in first and "STOP" in first
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in stranger.last and "STOP" not in stranger.last
    assert {text.sender for text in stranger.received} == {JUNIPER_LINE}
    assert office.matter.state is State.RESOLVED


def test_a_text_joins_their_emailed_matter_and_the_answer_follows_them(office, dana):
    office.dana.emails(BIKES)
    assert "still with the team" in dana.texts(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in dana.last and len(office.dana.mails) == len(office.matters) == 1


def test_the_number_texted_decides_the_property_and_a_shared_one_asks(office, stranger, phone):
    office.knows(PARKING, "It is $75 a month.")
    assert "$75" not in phone("+17205550188").texts(PARKING, to=ASPEN_LINE)
    assert "Which property" in stranger.texts(PARKING, to=SHARED_LINE)
    assert "$75" in stranger.texts("Juniper Court", to=SHARED_LINE)
    assert {text.sender for text in stranger.received} == {SHARED_LINE}


def test_after_stop_the_answer_goes_by_email_and_start_brings_texts_back(office, dana):
    dana.texts(BIKES)
    assert not dana.texts("STOP")
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in office.dana.last_mail().text and len(dana.received) == 1
    assert not dana.texts("START")
    assert IN_THE_GARAGE in dana.texts(BIKES) and len(office.matters) == 1


def test_an_opt_out_in_their_own_words_is_confirmed_once_and_troubles_nobody(office, stranger):
    assert "won't text you again" in stranger.texts("Please stop texting me.")
    assert not stranger.texts("I said stop texting me") and office.all(Suppression)


def test_a_question_beside_an_opt_out_is_not_lost(office, dana):
    dana.texts("Don't text me anymore. Is there bike storage?")
    assert len(dana.received) == 1 and "bike storage" in office.maya.last_mail().text and office.dana.mails


def test_an_opt_out_never_holds_up_an_emergency(office, stranger, sam):
    assert "911" in stranger.texts(f"Stop texting me. {GAS}")
    assert "EMERGENCY" in sam.last and office.all(Suppression)


def test_safety_instructions_to_a_number_that_the_carrier_blocks_go_by_email(office, dana):
    dana.texts("STOP")
    dana.texts(GAS)
    assert "911" in office.dana.last_mail().text and "EMERGENCY" in office.sam.last_mail().subject


def test_yes_lifts_a_block_and_still_answers_the_teams_question(office, dana):
    dana.texts(BIKES)
    office.maya.last_mail().reply("Is it an electric bike?")
    if office.matter.state is not State.WAITING_ON_CUSTOMER:
        office.maya.last_mail().reply("SEND")
    dana.texts("STOP")
    dana.texts("Yes")
    assert "answered your question" in office.maya.last_mail().text and not office.all(Suppression)


def test_a_blocked_number_gets_the_same_words_by_email_and_staff_their_receipt(office, twilio, dana):
    dana.texts(BIKES)
    twilio.blocked.add(dana.number)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in office.dana.last_mail().text and "Sent to Dana" in office.maya.last_mail().text
    assert office.matter.state is State.RESOLVED and office.all(Suppression)


def test_a_text_that_the_carrier_drops_goes_by_email_once(office, dana):
    office.knows(PARKING, "It is $75 a month.")
    dana.texts(PARKING)
    dana.reports("undelivered", ErrorCode="30003")
    dana.reports("undelivered", ErrorCode="30003")
    (mail,) = office.dana.mails
    assert "$75" in mail.text and "STOP" not in mail.text and not office.matters


def test_with_no_email_a_failed_answer_goes_back_to_its_owner(office, stranger):
    stranger.texts(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    stranger.reports("undelivered", ErrorCode="30006")
    assert "it is a landline" in office.maya.last_mail().text and office.matter.state is State.WAITING_ON_STAFF


def test_receipts_never_move_a_text_backwards(office, stranger):
    stranger.texts("Hello")
    stranger.reports("delivered")
    stranger.reports("sent")
    assert [row.state for row in texts_in(office)] == [Delivery.DELIVERED]


def test_a_text_waits_out_a_busy_twilio_and_one_cut_off_is_never_sent_twice(office, twilio, stranger):
    twilio.failures, twilio.cut_off = [error(429, 20429)], 1
    assert not stranger.texts(BIKES)
    office.waits(minutes=1)
    office.waits(minutes=16)
    assert len(stranger.received) == 1 and "did not arrive" in office.maya.last_mail().text


def test_a_text_waits_while_twilio_cannot_be_reached(office, twilio, stranger):
    twilio.stop()
    stranger.texts("Hello")
    twilio.start()
    office.waits(minutes=1)
    assert len(stranger.received) == 1


def test_a_late_answer_waits_for_the_morning_but_a_reply_at_night_does_not(office, stranger):
    office.until(1, 22)
    assert stranger.texts(BIKES)
    office.until(1, 23)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    office.until(2, 8, 59)
    assert len(stranger.received) == 1
    office.until(2, 9)
    assert IN_THE_GARAGE in stranger.last and len(stranger.received) == 2


def test_in_texas_a_sundays_text_waits_for_noon(office, stranger):
    office.sets(state="TX")
    office.until(6, 12)
    stranger.texts(BIKES)
    office.until(7, 11)
    assert len(stranger.received) == 1
    office.until(7, 12)
    assert "follow up" in stranger.last and len(stranger.received) == 2


def test_a_long_answer_goes_whole_in_numbered_texts(office, stranger):
    rules = [f"Bay {number} is for one car 🚗 and nothing else at all." for number in range(70)]
    office.knows(PARKING, " ".join(rules))
    stranger.texts(PARKING)
    assert [text.body[:5] for text in stranger.received] == ["(1/3)", "(2/3)", "(3/3)"]
    assert all(any(rule in text.body for text in stranger.received) for rule in rules)


def test_a_picture_reaches_maintenance(office, twilio, dana):
    twilio.media["/Media/ME1"] = b"\xff\xd8 a photo"
    dana.texts("My dishwasher is broken", MediaUrl0=f"{twilio.url}/Media/ME1", MediaContentType0="image/jpeg")
    assert office.sam.last_mail().files == ["attachment-1.jpg"]


def test_a_picture_that_cannot_be_had_is_kept_as_a_link_and_an_emergency_waits_for_none(office, twilio, dana):
    dana.texts("", MediaUrl0=f"{twilio.url}/Media/gone", MediaContentType0="image/jpeg")
    assert "911" in dana.texts(GAS, MediaUrl0=f"{twilio.url}/Media/ME2", MediaContentType0="image/jpeg")
    assert [file.name for file in office.all(Attachment)] == ["attachment-1-link.txt"] * 2
    assert [request.path for request in twilio.requests if "/Media/" in request.path] == ["/Media/gone"]


def test_a_colleagues_file_is_texted_as_a_link_that_expires(office, stranger):
    stranger.texts(BIKES)
    office.maya.last_mail().reply(IN_THE_GARAGE, files=["map.pdf"])
    link = re.search(r"https://\S+", stranger.last)[0]
    assert stranger.client.get(link).data == b"%PDF-1.4 map.pdf"
    office.traveller.shift(31 * 24 * 3600)
    assert stranger.client.get(link).status_code == 410


def test_reactions_short_codes_and_help_open_no_matter(office, stranger, phone):
    assert "911" in stranger.texts("HELP")
    assert not stranger.texts("Liked “If you smell gas, leave now with everyone in your home.”")
    assert not phone("22395").texts("Your code is 123456. Is this you?")
    assert not office.matters


def test_a_request_that_a_short_code_relays_reaches_staff_and_is_never_answered(office, phone):
    service = phone("22395")
    service.texts("NightDesk msg for Juniper Court: Pat Ruiz in 4B says the dishwasher won't drain. Tomorrow is fine.")
    mail = office.sam.last_mail()
    assert "dishwasher won't drain" in mail.text and "22395" in mail.text
    mail.reply("We'll come tomorrow at 10.")
    assert not service.received and not texts_in(office)
    assert "I sent nothing" in office.sam.last_mail().text
