"""By text as by mail: one request, words that fit, and a colleague's commands kept from the person."""

from clara.records import State, Urgency
from tests.judges.claude.test_resemblances import resemblance
from tests.office import BIKES

NO_HOT_WATER = "We have no hot water at all"


def test_one_text_is_one_request_and_never_mind_withdraws_it(office, dana):
    dana.texts("Is there a sauna? Do you have a guest suite?")
    assert len(office.maya.mails) == 1
    assert "no longer need" in dana.texts("Never mind, I don't need it anymore.") and not office.matter.unanswered


def test_she_says_that_she_is_an_ai_and_thanks_get_no_text(office, dana):
    assert "not a person" in dana.texts("Are you a real person?")
    assert not dana.texts("ok") and not dana.texts("Thank you so much, that is all") and not office.matters


def test_a_texted_reply_is_read_back_with_what_was_left_out(office, dana, sam):
    dana.texts(NO_HOT_WATER)
    assert "I left out" in sam.texts("We will fix it today at 3. Between us, she complains about everything.")
    sam.texts("SEND")
    assert "today at 3" in dana.last and "complains" not in dana.last


def test_a_texted_answer_goes_whole(office, dana, sam):
    dana.texts(NO_HOT_WATER)
    sam.texts(words := "Dana, I'm sorry. We will fix your water heater today at 3.")
    assert words in dana.last


def test_close_by_text_sends_the_person_nothing(office, dana, sam):
    dana.texts(NO_HOT_WATER)
    assert "Closed" in sam.texts("CLOSE")
    assert office.matter.state is State.CLOSED and len(dana.received) == 1


def test_a_hold_stops_texts_until_release(office, dana, sam):
    office.knows(BIKES, "Yes, in the garage.")
    dana.texts(NO_HOT_WATER)
    sam.texts("HOLD")
    assert not dana.texts(BIKES)
    assert "again" in sam.texts("RELEASE")
    assert "garage" in dana.texts("Is there bike storage here?")


def test_an_alarm_is_stood_down_by_text(office, dana, sam):
    dana.texts(resemblance())
    assert "stopped paging" in sam.texts("not an emergency")
    assert "ordinary request" in dana.last and office.matter.urgency is Urgency.NORMAL
