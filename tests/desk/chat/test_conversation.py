import tomllib
from pathlib import Path

import pytest

from clara.app.web import create_app
from clara.desk import chat
from clara.records import Message, Mode, Outgoing, Person, State, Urgency
from tests.desk.chat.chatter import JUNIPER_CHAT, Chatter
from tests.office import BIKES, IN_THE_GARAGE, PARKING


def test_a_known_question_is_answered_in_the_same_response(office, chatter):
    office.knows(BIKES, IN_THE_GARAGE)
    visitor = chatter()
    assert "an AI assistant" in visitor.screen.text
    question, answer = visitor.says(BIKES).lines
    assert question == f"You: {BIKES}" and IN_THE_GARAGE in answer
    assert office.matters == []


def test_a_staff_answer_appears_in_the_askers_chat_and_in_no_other(office, chatter):
    asker, other = chatter().says(BIKES), chatter().says("Hello")
    office.tick()
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in asker.reload().lines[-1]
    assert "bike" not in other.reload().screen.text
    assert office.matter.state is State.RESOLVED


def test_opening_and_polling_store_nothing(office, chatter):
    visitor = chatter()
    poll = visitor.client.get(f"{JUNIPER_CHAT}/lines", headers={"X-Clara-Visitor": visitor.pass_})
    assert poll.status_code == 200
    assert office.all(Person) == office.all(Message) == []


def test_it_works_in_a_frame_that_gets_no_cookies(office, chatter):
    office.knows(BIKES, IN_THE_GARAGE)
    assert len(chatter(cookies=False).says("Hello").says(BIKES).lines) == 4
    assert len(office.all(Person)) == 1


def test_over_https_the_cookie_is_one_that_a_frame_may_keep(office):
    office.clara.settings.base_url = "https://clara.example/desk"
    cookie = create_app(office.clara).test_client().get(JUNIPER_CHAT).headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "Partitioned", "SameSite=None", f"Path=/desk{JUNIPER_CHAT}"} < set(cookie.split("; "))


def test_only_the_chat_may_be_framed(office, stranger):
    def ancestors(path):
        return stranger.client.get(path).headers["Content-Security-Policy"].partition("frame-ancestors ")[2]

    assert ancestors(JUNIPER_CHAT) == "*"
    assert [ancestors(path) for path in ("/", "/sign-in", f"{JUNIPER_CHAT}/prove/x")] == ["'none'"] * 3


def test_a_double_submit_has_one_effect_and_a_new_text_on_an_old_form_is_heard(office, chatter):
    form = chatter().screen
    for text in (BIKES, BIKES, PARKING):
        form.press("Send", text=text)
    assert [message.text for message in office.all(Message)] == [BIKES, PARKING]


def test_a_form_needs_this_chats_own_pass_from_this_site(office, chatter):
    visitor, elsewhere = chatter(), chatter(path="/chat/aspen-flats")
    for pass_ in ("", "é", visitor.pass_[1:], elsewhere.pass_):
        assert visitor.client.post(JUNIPER_CHAT, data={"text": BIKES, "csrf_token": pass_}).status_code == 400
    form = {"text": BIKES, "csrf_token": visitor.pass_}
    assert visitor.client.post(JUNIPER_CHAT, data=form, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 400
    assert office.all(Message) == []


def test_a_suggestion_answers_once_and_leaves_their_question_open(office, chatter):
    office.knows("Is there bike storage?", IN_THE_GARAGE)
    offered = chatter().says("Is there kayak storage?").screen
    for _ in range(2):
        after = offered.press(BIKES)
    assert after.text.count(IN_THE_GARAGE) == 1
    assert after.texts("//*[@id='suggestions']//button") == []
    assert "Did that answer your question?" in after.text and office.matter.state is State.WAITING_ON_STAFF


def test_a_stored_question_with_a_strangers_link_is_shown_to_nobody(office, chatter):
    office.knows("Is there bike storage, as bikes.example/deal says?", IN_THE_GARAGE)
    office.knows("Is there a gym?", "Yes, on the first floor.")
    assert "bikes.example" not in chatter().says("Is there kayak storage?").screen.text
    office.dana.emails("Is there a gym? Is there bike storage, as bikes.example/deal says?")
    said = office.dana.last_mail().text
    assert IN_THE_GARAGE in said and 'answer to "Is there a gym?"' in said and 'answer to "Is there bike' not in said


@pytest.mark.parametrize("words", ["Yes", "yep, that answers it, thanks!", "Sí, gracias"])
def test_a_yes_after_a_suggestion_withdraws_the_question(office, chatter, words):
    office.knows(BIKES, IN_THE_GARAGE)
    chatter().says("Is there kayak storage?").press(BIKES).says(words)
    assert office.matter.state is State.RESOLVED


@pytest.mark.parametrize(
    "words", ["No", "not really", "No, mine is a 12 foot kayak", "That's not what I asked", "Thanks", "Yes, but no"]
)
def test_anything_else_leaves_it_open_and_opens_no_other(office, chatter, words):
    office.knows(BIKES, IN_THE_GARAGE)
    chatter().says("Is there kayak storage?").press(BIKES).says(words)
    assert office.matter.state is State.WAITING_ON_STAFF


def test_a_yes_to_nothing_withdraws_nothing(office, chatter):
    chatter().says("Is there kayak storage?").says("Yes")
    assert office.matters[0].state is State.WAITING_ON_STAFF


def test_a_policy_that_was_not_offered_cannot_be_chosen(office, chatter):
    office.knows(BIKES, IN_THE_GARAGE)
    visitor = chatter().says("Hello")
    page = visitor.client.post(f"{JUNIPER_CHAT}/choice", data={"csrf_token": visitor.pass_, "policy": 1})
    assert page.status_code == 200 and IN_THE_GARAGE not in page.text


def test_an_answer_that_waits_for_staff_is_not_shown(office, chatter):
    office.knows(BIKES, IN_THE_GARAGE)
    office.sets(mode=Mode.SUPERVISED)
    assert IN_THE_GARAGE not in chatter().says(BIKES).screen.text
    assert any(IN_THE_GARAGE in row.text and row.person_id for row in office.all(Outgoing))


def test_a_paused_property_says_so_and_still_hears_an_emergency(office, chatter):
    office.sets(mode=Mode.OFF)
    visitor = chatter().says(BIKES)
    assert "Nobody is answering" in visitor.screen.text and len(visitor.lines) == 1
    assert "leave now" in visitor.says("I smell gas in my kitchen").lines[-1]
    assert office.matter.urgency is Urgency.EMERGENCY


@pytest.mark.parametrize(("length", "kept"), [(4001, True), (200_000, False)])
def test_a_message_that_is_too_long_is_refused_with_the_limit(office, chatter, length, kept):
    visitor = chatter().says("a" * length)
    assert visitor.screen.status == 413 and "4000" in visitor.notice and "911" in visitor.notice
    assert (visitor.screen.texts("//textarea") == ["a" * length]) is kept
    assert office.all(Message) == []


def test_a_visitor_and_a_network_address_each_have_a_limit(office, chatter):
    first = chatter()
    assert [first.says(" ").screen.status for _ in range(21)] == [422] * 20 + [429]
    assert "911" in first.notice
    statuses = [chatter().says(" ").screen.status for _ in range(41)]
    assert (statuses[0], statuses[-1]) == (422, 429)


def test_what_a_visitor_types_stays_text(office, chatter):
    screen = chatter().says("<img src=x> Is there a sauna?").screen
    assert "<img src=x>" in screen.text and not screen.tree.xpath("//img")


def test_the_page_follows_the_browsers_language_and_can_be_switched(office, chatter):
    visitor = chatter(language="es-MX,es;q=0.9")
    assert visitor.screen.tree.get("lang") == "es"
    assert "Soy Clara" in visitor.press("Enviar", text="ok").lines[-1]
    assert "How can I help?" in visitor.screen.follow("English").text


def test_the_page_has_every_word_in_both_languages():
    words = tomllib.loads(Path(chat.__file__).with_name("words.toml").read_text("utf-8"))
    assert words["en"].keys() == words["es"].keys()


def test_ending_the_chat_leaves_nothing_for_the_next_person(office, chatter):
    assert chatter().says(BIKES).press("End chat").reload().lines == []


def test_an_unknown_property_has_no_chat(app, office):
    assert Chatter(app, "/chat/nowhere").screen.status == 404
