"""Every flood is bounded, and nothing in it is lost."""

from collections import Counter
from datetime import date
from email.utils import parsedate_to_datetime
from itertools import product

import pytest

from clara.judges import responders
from clara.records import Message, Staff, State
from tests.office import BIKES, IN_THE_GARAGE, PARKING, SHARED, Correspondent

THINGS = ["sauna", "piano", "trampoline", "darkroom", "kiln", "greenhouse", "hammock", "library", "telescope", "gazebo"]
SPOTS = ["roof", "basement", "lobby", "courtyard", "clubhouse", "annex", "terrace", "garden", "lounge", "patio"]
QUESTIONS = [f"Is there a {thing} in the {spot}?" for spot, thing in product(SPOTS, THINGS)]
SPAM = (
    "Dear friend, I came across your page and was truly impressed. Would you be open to a quick chat about a rare "
    "opening that could double your income this year? Who is the right person to speak to? Reference {}"
)
AUTOMATIC = {"subject": "Automatic reply", "headers": {"Auto-Submitted": "auto-replied"}}


def most_in_an_hour(who):
    return max(Counter(parsedate_to_datetime(mail.message["Date"]).strftime("%d %H") for mail in who.mails).values())


def strangers_write(office, texts, tick=False):
    for number, text in enumerate(texts):
        office.renter(f"Stranger{number} Lee").emails(text, tick=tick)
    office.tick()


def answers_everything(office, who, words):
    """A responder that sets no automatic header. Returns how many of Clara's mails it got."""
    answered = 0
    while answered < min(len(who.mails), 25):
        who.mails[answered].reply(words.format(answered))
        answered += 1
    return answered


@pytest.fixture
def unrecognised(monkeypatch):
    """A responder whose words pass for a person's."""
    monkeypatch.setattr(responders, "is_canned", lambda text, embedder: False)


def test_past_the_hourly_cap_the_rest_come_as_one_list_that_can_be_answered(office):
    strangers_write(office, QUESTIONS)
    office.waits(minutes=15)
    assert len(office.maya.mails) <= 60
    shown = "".join(mail.text for mail in office.maya.mails)
    assert all(matter.question in shown for matter in office.matters if matter.owner.name == "Maya Chen")

    listed = office.maya.last_mail()
    assert "in one list" in listed.subject
    second = next(line for line in listed.text.splitlines() if line.startswith("2. "))
    listed.reply("2: Yes, and it is open from 8 to 8.")
    if "Reply SEND" in office.maya.last_mail().text:
        office.maya.last_mail().reply("SEND")
    (answered,) = (matter for matter in office.matters if matter.state is State.RESOLVED)
    assert answered.question in second


def test_one_renters_flood_is_bounded_for_both_sides(office):
    for question in QUESTIONS:
        office.dana.emails(question, tick=False)
    office.tick()
    for _ in range(3):
        office.waits(hours=1)
    assert most_in_an_hour(office.maya) <= 60 and len(office.dana.mails) <= 12


def test_matters_that_pass_to_the_manager_together_are_bounded_and_pages_still_go(office):
    strangers_write(office, QUESTIONS)
    office.waits(hours=2)
    office.maya.tells("I'm away until Friday.")
    office.waits(minutes=15)
    assert len(office.priya.mails) <= 60
    shown = "".join(mail.text for mail in office.priya.mails)
    assert all(matter.question in shown for matter in office.matters if matter.owner.name == "Priya Nair")

    office.dana.emails("I smell gas in my kitchen.")
    assert "EMERGENCY" in office.priya.last_mail().subject


def test_many_copies_of_one_spam_are_no_more_work_than_one(office):
    strangers_write(office, [SPAM.format("QX")])
    one = len(office.outbox), len(office.matters), len(office.all(Message, Message.needs_look))
    for number in range(40):
        office.renter(f"Spammer{number} Lee").emails(SPAM.format("QX"), tick=False)
    office.waits(hours=1)
    assert (len(office.outbox), len(office.matters), len(office.all(Message, Message.needs_look))) == one


def test_look_alikes_that_may_be_people_all_reach_a_colleague(office):
    texts = [f"Could I keep my kayak on the balcony of unit {number} over the winter?" for number in range(100, 120)]
    strangers_write(office, texts)
    office.waits(minutes=15)
    to_staff = [mail for mail in office.outbox if mail.to[0].endswith("frontrange.example")]
    assert len(to_staff) <= 4
    waiting = {asker.words for matter in office.matters for asker in matter.askers}
    assert all(text in waiting or any(text in mail.text for mail in to_staff) for text in texts)


def test_a_crowd_with_one_question_all_get_its_answer(office):
    strangers_write(office, [BIKES] * 12)
    office.maya.last_mail().reply(IN_THE_GARAGE)
    assert sum(IN_THE_GARAGE in mail.text and "stranger" in mail.to[0] for mail in office.outbox) == 12


def test_neighbours_who_word_a_repair_alike_each_get_a_matter(office):
    strangers_write(office, [f"The dishwasher in unit {number} is not draining, please fix it." for number in range(8)])
    assert len(office.matters) == 8


@pytest.mark.parametrize(
    "words",
    [
        "Your message has been received",
        "Thanks for your email. We have opened ticket {} and will get back to you within one business day.",
    ],
)
def test_a_colleagues_responder_is_not_relayed_and_does_not_loop(office, words):
    office.dana.emails(BIKES)
    assert answers_everything(office, office.maya, words) == 2
    assert len(office.dana.mails) == 1 and not office.policies
    assert (office.matter.state, office.matter.owner.name) == (State.WAITING_ON_STAFF, "Maya Chen")


def test_a_colleague_whose_answer_read_like_a_responder_can_say_that_she_wrote_it(office, monkeypatch):
    answer = "We have a bike room in the garage."
    monkeypatch.setattr(responders, "is_canned", lambda text, embedder: text == answer)
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(answer)
    assert len(office.dana.mails) == 1
    office.maya.last_mail().reply("SEND")
    assert answer in office.dana.last_mail().text


@pytest.mark.parametrize("words", ["We value your business and your time", "Noted under case {}, with our regards"])
def test_a_colleagues_responder_that_passes_for_a_person_stops_within_five_rounds(office, unrecognised, words):
    office.dana.emails(BIKES)
    assert answers_everything(office, office.maya, words) <= 5


@pytest.mark.parametrize("words", ["Which account is this about?", "What is the code for case {}?"])
def test_an_outsiders_responder_that_passes_for_a_person_stops_within_five_rounds(office, unrecognised, words):
    office.dana.emails(BIKES)
    assert answers_everything(office, office.dana, words) <= 5


@pytest.mark.parametrize("recognised", [True, False])
def test_a_responder_with_a_new_address_each_time_and_no_thread_stops(office, request, recognised):
    if not recognised:
        request.getfixturevalue("unrecognised")
    for rounds in range(1, 26):
        robot = Correspondent(office, "", f"case-{rounds}@example.org", office.dana.writes_to)
        words = f"We received your request and opened ticket {rounds}. Where can we reach you about it?"
        robot.emails(words, subject=f"Ticket {rounds} received")
        if not robot.mails:
            break
    assert rounds <= 5 and len(office.matters) <= 3


def test_a_person_who_takes_their_time_may_write_as_often_as_they_like(office):
    office.dana.emails(BIKES)
    for question in QUESTIONS[:7]:
        office.waits(minutes=10)
        office.dana.last_mail().reply(question)
    assert len(office.dana.mails) == 8


def test_an_out_of_office_means_that_she_is_away_until_its_day(office):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("I am out of the office and will be back on March 9.", headers=AUTOMATIC["headers"])
    office.omar.emails(PARKING)
    assert [matter.owner.name for matter in office.matters] == ["Priya Nair"] * 2
    assert office.all(Staff, Staff.email == office.maya.address)[0].back_on == date(2027, 3, 9)

    office.until(9)
    office.renter("Ann Wu").emails("Do you have a sauna?")
    assert office.matters[-1].owner.name == "Maya Chen"


@pytest.mark.parametrize("proof", [None, "fail"])
def test_a_forged_out_of_office_changes_nothing(office, proof):
    office.dana.emails(BIKES)
    office.maya.emails("I am out of the office until March 9.", to=SHARED, proof=proof, **AUTOMATIC)
    assert office.matter.owner.name == "Maya Chen" and not office.all(Staff, Staff.back_on.is_not(None))


def test_a_popular_question_is_no_spam_at_another_property_or_on_another_day(office):
    question = "Is the two bedroom still available?"
    for number in range(4):
        office.renter(f"Renter{number} Lee").emails(question)
    office.tess.emails(question)
    assert office.tess.mails and question in office.leo.last_mail().text

    office.waits(days=1)
    office.omar.emails(question)
    assert office.omar.mails


@pytest.mark.parametrize(
    "text",
    [
        "Sent everything in this morning and I'm already refreshing my inbox like a maniac. How long do people sit?",
        "The people above me apparently own a bowling alley. Six months of this and all you've done is send a "
        '"friendly reminder." Useless.',
    ],
)
def test_a_person_who_reads_like_a_responder_still_reaches_staff(office, text):
    office.dana.emails(BIKES)
    office.dana.emails(text, subject="Hello")
    assert any(text[:40] in mail.text for mail in office.maya.mails + office.priya.mails)


def test_what_is_taken_for_a_responder_is_a_line_in_the_next_daily_mail(office):
    office.dana.emails(BIKES)
    office.dana.last_mail().reply("Your message has been received.")
    assert len(office.maya.mails) == len(office.dana.mails) == 1
    office.until(2)
    assert "Your message has been received." in office.maya.last_mail().text
