"""A visitor who has proven no address reads nothing personal in the chat."""

import pytest

from clara.records import Outgoing, State
from tests.desk.chat.test_addresses import link_for
from tests.office import BIKES, IN_THE_GARAGE, Correspondent

MY_BALANCE, OWED = "What is my balance?", "Your balance is $1,234.50."


def owner(office):
    return Correspondent(office, office.matter.owner.name, office.matter.owner.email)


def answers(office, words):
    """The owner replies, and says SEND if Clara reads it back."""
    office.tick()
    owner(office).last_mail().reply(words)
    if "I haven't sent anything yet" in owner(office).last_mail().text:
        owner(office).last_mail().reply("SEND ALL" if "I left out" in owner(office).last_mail().text else "SEND")


def chat_of(visitor):
    return " ".join(visitor.reload().lines)


@pytest.fixture
def as_dana(office, chatter):
    office.on_file(office.dana, balance="1234.50")
    return chatter().press("Save", email=office.dana.address)


def test_staff_are_told_and_a_personal_answer_goes_only_to_the_address(office, desk, as_dana):
    as_dana.says(MY_BALANCE)
    office.tick()
    request = owner(office).last_mail()
    assert "came by chat" in request.text and "typed dana@example.net, unproven" in request.text
    for path in ("/", "/people", f"/matters/{office.matter.id}", f"/people/{office.matter.askers[0].person_id}"):
        assert "Unproven chat visitor" in desk(office.priya).open(path).text

    request.reply(OWED)
    assert OWED in office.dana.last_mail().text and office.matter.state is State.RESOLVED
    assert "1,234" not in chat_of(as_dana) and "only to dana@example.net" in as_dana.lines[-1]
    assert "not to the unproven chat" in owner(office).last_mail().text


@pytest.mark.parametrize(
    ("question", "words", "private"),
    [
        (MY_BALANCE, "It's 1234.50 as of today.", "1234"),
        ("Was my application approved?", "No, it was denied for an eviction in 2024.", "eviction"),
        (MY_BALANCE, "Do you mean before or after the bounced check?", "bounced"),
        (BIKES, "Are you the one who is being evicted?", "evicted"),
        (BIKES, "Yes, in the garage. Your balance is $1,234.50, by the way.", "1,234"),
        (BIKES, "Just this once, it's free for you.", "free for you"),
        ("What is the gate code?", "The gate code is 4821.", "4821"),
        ("My sink is leaking", "Sam will use the spare key at 3 tomorrow.", "spare key"),
    ],
)
def test_no_kind_of_reply_shows_it_in_the_chat(office, as_dana, question, words, private):
    as_dana.says(question)
    answers(office, words)
    assert private in office.dana.last_mail().text
    as_dana.says("Any update?")
    office.waits(days=3)
    assert private not in chat_of(as_dana)


@pytest.mark.parametrize("action", ["answer", "write"])
def test_nor_does_the_desk(office, as_dana, action):
    as_dana.says(MY_BALANCE)
    assert office.at_the_desk(office.priya, action, office.matter, text=OWED) == ""
    assert OWED in office.dana.last_mail().text and "1,234" not in chat_of(as_dana)


def test_nor_does_a_correction(office, as_dana):
    as_dana.says(MY_BALANCE)
    answers(office, OWED)
    answers(office, "Correction: your balance is $987.00.")
    assert "$987.00" in office.dana.last_mail().text
    release = office.all(Outgoing, Outgoing.purpose == "release")[-1]
    assert office.at_the_desk(office.priya, "mark_wrong", outgoing_id=release.id, text="It is $654.00.") == ""
    assert "$654.00" in office.dana.last_mail().text and "$" not in chat_of(as_dana)


def test_a_general_answer_shows_in_the_chat(office, as_dana):
    as_dana.says(BIKES)
    answers(office, IN_THE_GARAGE)
    assert IN_THE_GARAGE in chat_of(as_dana)


def test_words_for_someone_in_danger_show_in_the_chat(office, as_dana):
    as_dana.says("I smell gas in my kitchen")
    office.at_the_desk(office.sam, "write", office.matter, text="Wait across the street. The gas company is coming.")
    assert "Wait across the street" in chat_of(as_dana)


def test_a_visitor_with_no_address_can_be_asked_a_plain_question(office, chatter):
    visitor = chatter().says("My sink is leaking")
    answers(office, "Which apartment are you in?")
    assert "Which apartment are you in?" in chat_of(visitor)


def test_with_no_address_a_personal_answer_waits_until_staff_have_seen_one(office, chatter):
    visitor = chatter().says(f"This is Dana Ortiz. {MY_BALANCE}")
    answers(office, OWED)
    assert "Leave your email address" in chat_of(visitor) and office.matter.unanswered
    assert not any(mail.text.startswith("Sent to") for mail in owner(office).mails)

    visitor.press("Save", email=office.dana.address)
    office.tick()
    assert not office.dana.mails and "typed dana@example.net" in owner(office).last_mail().text
    owner(office).last_mail().reply("SEND")
    assert OWED in office.dana.last_mail().text and "1,234" not in chat_of(visitor)


@pytest.mark.parametrize("proves", [False, True])
def test_an_address_swapped_after_the_request_is_shown_to_staff_first(office, as_dana, proves):
    as_dana.says(MY_BALANCE)
    office.tick()
    request, form = owner(office).last_mail(), office.matter
    if proves:
        as_dana.follows(link_for(office, office.omar, as_dana))
    else:
        as_dana.press("Save", email=office.omar.address)
    request.reply(OWED)
    assert "Their address is new" in owner(office).last_mail().text
    assert office.omar.address in owner(office).last_mail().text
    assert "has changed" in office.at_the_desk(office.priya, "answer", form, text=OWED)
    assert not any("1,234" in mail.text for mail in office.omar.mails) and "1,234" not in chat_of(as_dana)


def test_a_visitor_who_proves_the_typed_address_reads_the_answer_in_the_chat(office, as_dana):
    as_dana.says("Can I get my late fee waived?")
    as_dana.follows(link_for(office, office.dana, as_dana))
    assert office.at_the_desk(office.priya, "answer", office.matter, text="Yes, I took it off your account.") == ""
    assert "off your account" in chat_of(as_dana)


def test_staff_are_told_when_a_form_names_a_resident(office):
    office.on_file(office.dana)
    form = Correspondent(office, "Website", "no-reply@forms.example", office.dana.writes_to)
    form.emails(f"Name: Dana Ortiz\nEmail: {office.dana.address}\nMessage: {BIKES}", subject="New form submission")
    assert "no proof of who it was" in office.maya.last_mail().text
