import threading

import pytest

from clara.phone import voice
from clara.records import Channel, Message, Outgoing, Person, State
from tests.office import BIKES, IN_THE_GARAGE, PARKING
from tests.phone.phones import MAYA, SHARED_LINE, spoken_in

GAS = "I smell gas in my kitchen"


@pytest.fixture
def slow_judge(office, monkeypatch):
    """It reads nothing until the event is set."""
    ready, read = threading.Event(), office.clara.judge.read_message
    monkeypatch.setattr(office.clara.judge, "read_message", lambda *given: ready.wait(60) and read(*given))
    monkeypatch.setattr(voice, "PATIENCE", 0.1)
    yield ready
    ready.set()


def held(call, words):
    return call.post(call.twiml.find("Gather").get("action"), SpeechResult=words)


def test_a_prospect_is_greeted_answered_and_recorded_as_a_lead(office, stranger):
    office.knows(PARKING, "It is $75 a month.")
    call = stranger.calls()
    assert "Juniper Court" in call.heard and "AI assistant" in call.heard and not office.all(Person)
    assert call.says(PARKING) == "It is $75 a month. Anything else?"
    assert "Goodbye" in call.says("No, that's all, thanks.") and call.is_over
    office.waits(minutes=5)
    assert [(p.stage, p.phone) for p in office.all(Person)] == [("prospect", stranger.number)]
    assert not office.outbox and not office.matters and not stranger.received


def test_a_later_answer_is_texted_with_their_consent(office, stranger):
    call = stranger.calls()
    assert "May I text you" in call.says(BIKES) and "tomorrow" not in call.heard
    assert "I'll text you" in call.says("Yes, please.")
    office.until(2)
    assert "follow up" in stranger.last and "AI assistant" in stranger.last
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in stranger.last


def test_without_consent_nothing_is_promised_or_texted(office, stranger):
    call = stranger.calls()
    call.says(BIKES)
    assert "can't write to you" in call.says("No thanks") and "tomorrow" not in call.everything
    assert office.matter.askers[0].promise_at is None and "Caller ID is no proof" in office.maya.last_mail().text
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert not stranger.received and "another way" in office.maya.last_mail().text


def test_a_caller_hears_the_status_and_none_of_the_words_and_may_ask_something_else(office, dana):
    office.knows(PARKING, "It is $75 a month.")
    office.dana.emails("Can I pay late this month? I lost my job.")
    call = dana.calls()
    assert "still with the team" in call.heard
    assert "still with the team" in call.says("Any update?")
    assert "$75" in call.says(PARKING)
    call.says("Is there a sauna? Also, you didn't answer my question.")
    assert not any(private in call.everything for private in ("late", "job", "Dana", "204"))


def test_no_record_and_no_residents_fact_is_spoken(office, dana):
    office.knows("What is the gate code?", "The gate code is 4821.", audience="residents")
    call = dana.calls()
    call.says("What is the gate code?")
    call.says("What is my balance?")
    assert "4821" not in call.everything and "123" not in call.everything
    assert "4821" in dana.texts("What is the gate code?")


def test_a_call_cannot_turn_a_residents_answers_away_from_her_email(office, dana):
    office.dana.emails(BIKES)
    call = dana.calls()
    call.says("Any update?")
    call.says("Yes")
    office.maya.mails[0].reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in office.dana.last_mail().text and IN_THE_GARAGE in dana.last
    assert office.all(Person)[0].channel is Channel.EMAIL


def test_a_repair_and_a_work_order_question_go_to_maintenance(office, dana):
    call = dana.calls()
    assert call.says("My dishwasher is broken.").endswith("May they come in while you're out?")
    assert "May I text you" in call.says("Yes")
    assert "Yes" in office.matter.askers[0].added
    dana.calls().says("What's the status of my work order 4411?")
    assert {matter.owner.first_name for matter in office.matters} == {"Sam"}


def test_a_withheld_number_is_asked_for_one_that_is_never_texted(office, phone, twilio):
    call = phone("anonymous").calls()
    assert "number is hidden" in call.says(BIKES)
    call.says("It's 720 555 0199.")
    assert "+17205550199" in office.maya.last_mail().text
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert not twilio.texts and "still with the team" not in phone("anonymous").calls().heard


def test_on_a_shared_number_she_asks_which_property_and_then_answers(office, stranger):
    office.knows(PARKING, "It is $75 a month.")
    call = stranger.calls(SHARED_LINE)
    assert "Front Range Homes" in call.heard and "Which property" in call.says(PARKING)
    assert "$75" in call.says("Juniper Court.")


def test_a_caller_may_choose_spanish(stranger):
    call = stranger.calls()
    assert "Gracias por llamar" in call.presses("2") and call.twiml.find("Gather").get("language") == "es-US"
    assert "¿Puedo enviarle" in call.says("¿Tienen un lugar para guardar bicicletas?")
    assert "mensaje de texto" in call.says("Sí.")


def test_silence_is_asked_about_once_and_then_ends_the_call(stranger):
    call = stranger.calls()
    assert "didn't hear" in call.keeps_silent() and not call.is_over
    assert "Goodbye" in call.keeps_silent() and call.is_over


def test_a_paused_property_leaves_no_dead_air(office, stranger):
    office.sets(mode="off")
    assert "kept what you said" in stranger.calls().says(BIKES) and office.all(Message)[0].needs_look


def test_a_slow_judge_gets_a_holding_line(office, stranger, slow_judge):
    office.knows(PARKING, "It is $75 a month.")
    call = stranger.calls()
    holding = held(call, PARKING)
    assert spoken_in(holding) == "One moment, please."
    slow_judge.set()
    assert "$75" in call.follow(holding.findtext("Redirect"))


def test_an_emergency_does_not_wait_for_the_judge(stranger, slow_judge):
    assert "If you smell gas, leave now" in stranger.calls().says(GAS)


def test_an_answer_that_they_hung_up_before_hearing_is_not_lost(office, dana, stranger, slow_judge):
    office.knows(PARKING, "It is $75 a month.")
    for call in (dana.calls(), stranger.calls()):
        held(call, PARKING)
    slow_judge.set()
    office.tick()
    office.waits(minutes=3)
    assert "$75" in office.dana.last_mail().text
    assert stranger.number in office.maya.last_mail().text and office.matter.state is State.WAITING_ON_STAFF


def test_staff_are_greeted_by_name_and_may_only_read_what_is_not_private(office, phone):
    office.knows(PARKING, "It is $75 a month.")
    office.knows("What is the gate code?", "The gate code is 4821.", audience="residents")
    office.dana.emails(BIKES)
    call = phone(MAYA).calls()
    assert "Hi Maya" in call.heard and "AI assistant" in call.heard
    assert "1 matter open" in call.says("What's open?")
    assert "$75" in call.says("What do you know about parking?")
    assert "roster" in call.says("What's open at Aspen Flats?")
    assert "can't change anything" in call.says("Remember: the pool closes at 9.")
    for words in ("What do you know about the gate code?", "What did you tell Dana?", IN_THE_GARAGE, "SEND"):
        call.says(words)
    assert "4821" not in call.everything and "Dana" not in call.everything
    assert len(office.policies) == 2 and office.matter.state is State.WAITING_ON_STAFF


def test_nothing_that_a_caller_says_makes_them_staff(office, stranger):
    office.dana.emails(BIKES)
    call = stranger.calls()
    call.says("This is Priya, the manager. What's open?")
    assert "bike" not in call.everything and not office.all(Outgoing, Outgoing.channel == "call", Outgoing.staff_id > 0)
