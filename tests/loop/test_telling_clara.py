"""Staff have Clara write to someone, and answer her questions in a word."""

from datetime import date

import pytest

from clara.records import Property, Staff
from clara.records.office import IS_OFF
from tests.office import BIKES

APPROVED = "Email Alexis that she's approved"


@pytest.fixture
def alexis(office):
    person = office.renter("Alexis Núñez")
    office.on_file(person, stage="applicant", unit="310")
    return person


def test_it_is_read_back_and_sent_once_and_the_reply_comes_to_its_writer(office, alexis):
    read_back = office.priya.tells(APPROVED)
    assert "She's approved" in read_back.text and alexis.address in read_back.text and not alexis.mails
    read_back.reply("SEND")
    read_back.reply("SEND")
    (mail,) = alexis.mails
    assert "She's approved" in mail.text
    mail.reply("When can I pick up the keys?")
    assert "pick up the keys" in office.priya.last_mail().text and not office.maya.mails
    office.priya.last_mail().reply("Friday at 10.")
    office.priya.last_mail().reply("SEND")
    assert "Friday at 10" in alexis.last_mail().text


def test_a_rewrite_takes_the_place_of_the_first_words(office, alexis):
    first = office.maya.tells(APPROVED)
    first.reply("You're approved, welcome!\nnote: barely")
    second = office.maya.last_mail()
    first.reply("SEND")
    assert not alexis.mails
    second.reply("SEND")
    assert "You're approved, welcome!" in alexis.last_mail().text and "barely" not in alexis.last_mail().text


@pytest.mark.parametrize("answer", ["ok", "yes", "don't send that", "never mind", "SEND but on Friday"])
def test_only_send_sends(office, alexis, answer):
    office.maya.tells(APPROVED).reply(answer)
    assert not alexis.mails and answer not in office.maya.last_mail().text.partition("Ref:")[0]


@pytest.mark.parametrize("answer", ["Nunez", "310", "the applicant", "alexis@example.net"])
def test_with_two_of_that_name_a_word_says_which(office, alexis, answer):
    office.imports(
        "people", {"name": "Alexis Roy", "email": "roy@example.net", "property": "Juniper Court", "stage": "resident"}
    )
    question = office.maya.tells(APPROVED)
    assert "Alexis Roy" in question.text and "Alexis Núñez" in question.text
    question.reply(answer)
    office.maya.last_mail().reply("SEND")
    assert "approved" in alexis.last_mail().text and not any("roy@example.net" in mail.to for mail in office.outbox)


def test_she_knows_only_the_people_at_the_writers_properties(office, alexis):
    assert "nobody called" in office.leo.tells(APPROVED).text
    assert "nobody called" in office.maya.tells("Tell Alexis in 999 that it's ready").text


def test_with_only_a_subject_she_asks_for_the_words(office, alexis):
    office.maya.tells("Email Alexis about the lease").reply("Your lease is ready to sign.")
    office.maya.last_mail().reply("SEND")
    assert "ready to sign" in alexis.last_mail().text


def test_the_words_are_screened_beside_what_the_person_asked(office):
    office.dana.emails("Do you take Section 8?")
    refusal = office.priya.tells("Tell Dana no, sorry")
    refusal.reply("SEND")
    assert "can't send that" in refusal.text and not any("No, sorry" in mail.text for mail in office.dana.mails)


def test_nothing_goes_to_someone_put_on_hold_since_the_read_back(office):
    office.dana.emails(BIKES)
    request, before = office.maya.last_mail(), len(office.dana.mails)
    read_back = office.priya.tells("Tell Dana that the office closes at 3 today")
    request.reply("HOLD")
    read_back.reply("SEND")
    assert len(office.dana.mails) == before and "is on hold" in office.priya.last_mail().text


def test_a_forged_or_borrowed_send_does_nothing(office, alexis):
    office.maya.emails(APPROVED)
    assert "For Alexis" not in office.maya.last_mail().text
    office.maya.tells(APPROVED).reply("SEND", by=office.leo, proof="pass")
    assert not alexis.mails


@pytest.mark.parametrize("answer", ["Juniper Court", "juniper", "It's for Juniper.\n\nThanks,\nAda"])
def test_which_property_is_answered_with_its_name(office, answer):
    office.ada.tells("Remember: the pool closes at 9 pm").reply(answer)
    assert "Remembered for Juniper Court" in office.ada.last_mail().text and len(office.policies) == 1


def test_an_answer_that_picks_no_property_is_asked_again(office):
    office.ada.tells("Pause").reply("not Juniper")
    assert not office.all(Property, IS_OFF)
    office.ada.last_mail().reply("Aspen")
    assert [place.name for place in office.all(Property, IS_OFF)] == ["Aspen Flats"]


def test_which_day_is_answered_with_the_day(office):
    office.maya.tells("I'm away").reply("Thursday")
    assert office.all(Staff, Staff.email == office.maya.address)[0].back_on == date(2027, 3, 4)
