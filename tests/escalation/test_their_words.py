"""A colleague's words go whole or are read back, and what is meant for Clara never goes at all."""

import pytest

from clara.records import State
from tests.office import BIKES, IN_THE_GARAGE

BROKEN = "My dishwasher is broken and won't drain."
FIXED_SOON = "Hi Dana, we will fix your dishwasher on Tuesday at 10."
WITH_AN_ASIDE = "We will fix it on Tuesday at 10. Between us, she complains about everything."
PETS = {"Do you allow dogs?": "Dogs under 50 pounds are welcome.", "Do you allow cats?": "Up to two cats are welcome."}


@pytest.fixture
def repair(office):
    """Sam's request about Dana's dishwasher."""
    office.on_file(office.dana)
    office.dana.emails(BROKEN)
    return office.sam.last_mail()


@pytest.fixture
def suggested(office):
    """Maya's request, with two policies that come close."""
    for question, answer in PETS.items():
        office.knows(question, answer)
    office.omar.emails("Could my dog and my cat both live there with me?")
    request = office.maya.last_mail()
    assert all(answer in request.text for answer in PETS.values())
    return request


def test_an_apology_and_a_credit_go_whole(office, repair):
    words = (
        "Dana, I'm sorry. The part came Friday and Luis is installing it today. "
        "I've put a $100 credit on your account. Rent is still due in full."
    )
    repair.reply(words)
    assert words in office.dana.last_mail().text and not office.policies


def test_what_went_as_written_earns_no_receipt_and_is_in_the_daily_mail_once(office, repair):
    repair.reply(FIXED_SOON)
    assert FIXED_SOON in office.dana.last_mail().text and len(office.sam.mails) == 1
    office.until(2, 10)
    office.until(2, 16)
    _, daily = office.sam.mails
    assert f'Sent to Dana Ortiz: "{FIXED_SOON}"' in daily.text
    daily.reply("Thanks")
    assert len(office.sam.mails) == 2


def test_daily_lines_ride_with_a_nag(office, repair):
    repair.reply(FIXED_SOON)
    office.omar.emails("My bathroom faucet is dripping.")
    office.until(2, 11)
    *_, nag = office.sam.mails
    assert len(office.sam.mails) == 3 and "faucet" in nag.text and FIXED_SOON in nag.text


def test_what_she_would_leave_out_is_named_and_stays_out_on_send(office, repair):
    repair.reply(WITH_AN_ASIDE)
    assert 'I left out: "Between us' in office.sam.last_mail().text and len(office.dana.mails) == 1
    office.sam.last_mail().reply("SEND")
    assert "Tuesday at 10" in office.dana.last_mail().text and "complains" not in office.dana.last_mail().text


def test_send_all_restores_it_but_never_a_note(office, repair):
    repair.reply(f"{WITH_AN_ASIDE}\nnote: bill the owner")
    read_back = office.sam.last_mail()
    read_back.reply("SEND ALL")
    read_back.reply("SEND ALL")
    _, answer = office.dana.mails
    assert WITH_AN_ASIDE in answer.text and "owner" not in answer.text


@pytest.mark.parametrize("words", ["SEND 1, 2", "SEND 1 and 2", "send 2,1", "SEND ALL"])
def test_several_suggestions_go_as_one_answer(office, suggested, words):
    suggested.reply(words)
    _, answer = office.omar.mails
    assert all(each in answer.text for each in PETS.values()) and words not in answer.text
    assert len(office.policies) == 2 and not office.matter.unanswered


def test_a_bare_number_picks_a_suggestion(office, suggested):
    suggested.reply("1")
    assert sum(each in office.omar.last_mail().text for each in PETS.values()) == 1 and len(office.policies) == 2


@pytest.mark.parametrize("words", ["SEND 1, 3", "Same as Aspen Flats", "see above", "SEND 1 and tell him hi"])
def test_what_points_at_nothing_is_asked_about(office, suggested, words):
    suggested.reply(words)
    assert len(office.omar.mails) == 1 and len(office.maya.mails) == 2
    assert len(office.policies) == 2 and office.matter.unanswered


def test_the_nag_shows_a_read_back_that_was_missed_and_send_sends_it(office, repair):
    repair.reply(WITH_AN_ASIDE)
    office.until(2, 11)
    nag = office.sam.last_mail()
    assert "still waiting" in nag.text and "has not gone yet" in nag.text and "Tuesday at 10" in nag.text
    nag.reply("SEND")
    assert "Tuesday at 10" in office.dana.last_mail().text and "complains" not in office.dana.last_mail().text


def test_i_already_said_sends_what_was_waiting(office, repair):
    repair.reply("Part lands friday install monday. Between us, she complains about everything.")
    office.until(2, 11)
    office.sam.last_mail().reply("I already said part lands friday install monday")
    assert "install monday" in office.dana.last_mail().text.lower()
    assert "already said" not in office.dana.last_mail().text and "Sent to Dana" in office.sam.last_mail().text


def test_close_ends_it_with_nothing_sent_and_no_more_mail(office, repair):
    repair.reply("CLOSE")
    office.until(2, 11)
    office.until(3, 11)
    assert office.matter.state is State.CLOSED and len(office.dana.mails) == 1
    _, daily = office.sam.mails
    assert "Closed, with nothing sent" in daily.text


def test_close_with_more_words_does_nothing(office, repair):
    repair.reply("CLOSE\nShe is a pain")
    assert office.matter.unanswered and len(office.dana.mails) == 1 and "alone" in office.sam.last_mail().text


def test_close_does_not_silence_a_page(office):
    office.dana.emails("I smell gas")
    office.sam.last_mail().reply("CLOSE")
    office.waits(minutes=16)
    assert office.matter.paging and any("still paging" in mail.text for mail in office.sam.mails)


@pytest.mark.parametrize("rule", [IN_THE_GARAGE, "Bikes can be stored in the garage for $10 a month."])
def test_a_plain_rule_in_answer_to_a_teach_back_is_kept(office, rule):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("Handled, I called her.")
    office.maya.last_mail().reply(rule)
    assert [policy.answer for policy in office.policies] == [rule] and len(office.dana.mails) == 1


def test_an_emoji_in_the_quoted_mail_is_not_the_colleagues(office):
    office.dana.emails("Is there bike storage? 🙏")
    office.maya.last_mail().reply("Yes, in the garage, $10 a month.")
    assert "$10 a month" in office.dana.last_mail().text and "🙏" not in office.dana.last_mail().text
